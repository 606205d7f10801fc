//! Finds the problems of a workspace through Cargo's metadata.

pub mod dialects;

use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::{Dependency, DependencyKind, MetadataCommand, Package, Target};
use dialects::Dialects;
use std::path::{Path, PathBuf};

pub const COMMON: &str = "common";
pub const CRATES: [&str; 2] = ["proconio", "itertools"];

pub struct Workspace {
    pub root: PathBuf,
    members: Vec<Package>,
}

pub struct Problem {
    pub name: String,
    pub edition: String,
    pub folder: PathBuf,
    pub dialects: Dialects,
    pub solution: Crate,
    pub common: Option<Crate>,
}

/// A crate of the user's that goes into a bundle.
pub struct Crate {
    pub root_file: PathBuf,
    /// The crates it can name that no bundle holds.
    pub foreign: Vec<String>,
    /// The features that Cargo turns on.
    pub features: Vec<String>,
}

impl Workspace {
    /// The workspace that holds `folder`.
    pub fn find(folder: &Path) -> Result<Workspace> {
        let metadata = MetadataCommand::new().current_dir(folder).no_deps().exec();
        let metadata = metadata.map_err(|error| match error {
            cargo_metadata::Error::CargoMetadata { stderr } => {
                anyhow!("{}", stderr.trim().trim_start_matches("error: "))
            }
            error => anyhow!("cannot run cargo in {}: {error}", folder.display()),
        })?;
        Ok(Workspace {
            root: metadata.workspace_root.into(),
            members: metadata.packages,
        })
    }

    /// A problem is a member with an executable, outside `scripts/`.
    fn problems(&self) -> impl Iterator<Item = &Package> {
        self.members.iter().filter(|member| {
            member.targets.iter().any(Target::is_bin)
                && !member.manifest_path.starts_with(self.root.join("scripts"))
        })
    }

    pub fn problem_names(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .problems()
            .map(|problem| problem.name.to_string())
            .collect();
        names.sort();
        names
    }

    pub fn problem(&self, name: &str) -> Result<Problem> {
        let Some(package) = self.problems().find(|problem| problem.name == name) else {
            bail!(
                "no such problem; the problems are {}",
                self.problem_names().join(", ")
            );
        };
        let executables: Vec<_> = package.targets.iter().filter(|t| t.is_bin()).collect();
        let main = match executables[..] {
            [only] => only,
            _ => (executables
                .into_iter()
                .find(|target| target.src_path.ends_with("src/main.rs")))
            .context("it has several executables, and none is src/main.rs")?,
        };
        let mut solution = self.describe(package, main, vec!["default".to_string()])?;
        let own_library = package.targets.iter().filter(|target| target.is_lib());
        solution
            .foreign
            .extend(own_library.map(|target| target.name.clone()));
        let common = package
            .dependencies
            .iter()
            .find(|dependency| is_common(dependency));
        Ok(Problem {
            name: name.to_string(),
            edition: main.edition.to_string(),
            folder: package.manifest_path.with_file_name("").into(),
            dialects: Dialects::from_metadata(&package.metadata)?,
            solution,
            common: common
                .map(|dependency| self.common(dependency))
                .transpose()?,
        })
    }

    fn common(&self, dependency: &Dependency) -> Result<Crate> {
        let missing = "`common` is not a library in this workspace";
        let package = self
            .members
            .iter()
            .find(|member| member.name == COMMON)
            .context(missing)?;
        let library = package
            .targets
            .iter()
            .find(|target| target.is_lib())
            .context(missing)?;
        let mut features = dependency.features.clone();
        features.extend(
            dependency
                .uses_default_features
                .then(|| "default".to_string()),
        );
        self.describe(package, library, features)
    }

    fn describe(
        &self,
        package: &Package,
        target: &Target,
        mut wanted: Vec<String>,
    ) -> Result<Crate> {
        if let Some(script) = package
            .targets
            .iter()
            .find(|target| target.is_custom_build())
        {
            let file = script
                .src_path
                .strip_prefix(&self.root)
                .unwrap_or(&script.src_path);
            bail!("{file}:1: a build script cannot be bundled");
        }
        let mut features = Vec::new();
        while let Some(feature) = wanted.pop() {
            if !features.contains(&feature) {
                wanted.extend(
                    package
                        .features
                        .get(&feature)
                        .into_iter()
                        .flatten()
                        .cloned(),
                );
                features.push(feature);
            }
        }
        let foreign = (package.dependencies.iter())
            .filter(|dependency| dependency.kind == DependencyKind::Normal)
            .filter(|dependency| !is_common(dependency) && !has_stand_in(dependency))
            .map(|dependency| {
                dependency
                    .rename
                    .as_ref()
                    .unwrap_or(&dependency.name)
                    .replace('-', "_")
            })
            .collect();
        let root_file = target.src_path.clone().into();
        Ok(Crate {
            root_file,
            foreign,
            features,
        })
    }

    /// The files and folders that hold the user's own work.
    pub fn sources(&self) -> Vec<PathBuf> {
        let mut sources = vec![self.root.join("Cargo.toml"), self.root.join("Cargo.lock")];
        for member in &self.members {
            sources.push(member.manifest_path.clone().into());
            sources.push(member.manifest_path.with_file_name("samples").into());
            let folders = member
                .targets
                .iter()
                .filter_map(|target| target.src_path.parent());
            sources.extend(folders.map(PathBuf::from));
        }
        sources
    }
}

fn is_common(dependency: &Dependency) -> bool {
    dependency.name == COMMON
        && dependency.kind == DependencyKind::Normal
        && dependency.path.is_some()
        && dependency.rename.is_none()
}

fn has_stand_in(dependency: &Dependency) -> bool {
    CRATES.contains(&dependency.name.as_str())
        && dependency.path.is_none()
        && dependency.rename.is_none()
}
