//! What Cargo knows: problems, and their libraries and features.

pub mod build;
pub mod cargo;
pub mod graph;
pub mod release;
pub mod snapshot;
mod tree;

use anyhow::{Context, Result, bail};
use cargo::Cargo;
use cargo_metadata::{Metadata, Package, Target};
use graph::Graph;
use problem_settings::Settings;
use problem_settings::dialects::Dialects;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Workspace {
    pub root: PathBuf,
    pub cargo: Cargo,
    pub metadata: Metadata,
}

impl Workspace {
    /// The workspace that holds `folder`.
    pub fn find(folder: &Path) -> Result<Workspace> {
        let cargo = Cargo::find(folder)?;
        let metadata = cargo.metadata(folder)?;
        let root = metadata.workspace_root.clone().into();
        Ok(Workspace {
            root,
            cargo,
            metadata,
        })
    }

    /// A problem is a member with an executable, outside `scripts/`. They come in name order.
    pub fn problems(&self) -> Vec<&Package> {
        let mut members = self.metadata.workspace_packages();
        members.retain(|member| {
            member.targets.iter().any(Target::is_bin)
                && !member.manifest_path.starts_with(self.root.join("scripts"))
        });
        members.sort_by_key(|member| &member.name);
        members
    }

    /// The problem with this name, or else the one whose folder holds this path.
    pub fn problem(&self, wanted: &str) -> Result<&Package> {
        let problems = self.problems();
        // A shell completes a folder's name with a slash.
        let name = wanted.trim_end_matches(['/', '\\']);
        let named = problems.iter().find(|problem| problem.name == name);
        let path = Path::new(wanted).canonicalize().ok();
        let holds_path = |problem: &&&Package| {
            let folder = problem.manifest_path.with_file_name("").canonicalize();
            folder.is_ok_and(|folder| path.as_ref().is_some_and(|path| path.starts_with(folder)))
        };
        let around = problems.iter().filter(holds_path);
        let innermost = around.max_by_key(|problem| problem.manifest_path.components().count());
        let problem = named.or(innermost).copied();
        let problem = problem
            .with_context(|| format!("no such problem; the problems are {}", names(&problems)))?;
        if let (None, Some(path)) = (named, &path)
            && is_another_program(problem, path)?
        {
            let main = &main_target(problem)?.src_path;
            bail!(
                "this is not the solution, and only that can be bundled; move its code to {}",
                main.strip_prefix(&self.root).unwrap_or(main)
            );
        }
        Ok(problem)
    }

    /// The problems that have a dialect.
    pub fn problems_with(&self, dialect: &str) -> Result<Vec<&Package>> {
        let mut problems = self.problems();
        if problems.is_empty() {
            bail!("the workspace in {} has no problems", self.root.display());
        }
        let mut offered = Dialects::default();
        problems.retain(|problem| {
            // A problem that cannot be read stays in, to report why.
            let Ok(dialects) = settings(problem).and_then(|all| all.dialects()) else {
                return true;
            };
            offered.0.extend(dialects.0.clone());
            dialects.get(dialect).is_ok()
        });
        if problems.is_empty() {
            offered.get(dialect)?;
        }
        Ok(problems)
    }

    /// The solution, then every library that Cargo builds for it.
    pub fn crates(&self, problem: &Package) -> Result<Graph> {
        let main = main_target(problem)?;
        let package = cargo::selection(problem);
        let tree = cargo::ask(&self.root, &[&tree::ARGUMENTS[..], &[&package]].concat())?;
        tree::read(&self.metadata, problem, main, &tree)
    }

    /// The files and folders that hold the user's own work.
    pub fn sources(&self) -> Vec<PathBuf> {
        let mut sources = vec![self.root.join("Cargo.toml"), self.root.join("Cargo.lock")];
        for package in self.metadata.packages.iter().filter(|p| p.source.is_none()) {
            let samples = settings(package).and_then(|all| all.samples());
            let checker = samples.unwrap_or_default().checker.unwrap_or_default();
            let is_file = |word: &&str| package.manifest_path.with_file_name(word).is_file();
            let names = ["Cargo.toml", "samples", "test", "tests"].into_iter();
            for name in names.chain(checker.iter().map(String::as_str).filter(is_file)) {
                sources.push(package.manifest_path.with_file_name(name).into());
            }
            let folders = (package.targets.iter()).filter_map(|target| target.src_path.parent());
            sources.extend(folders.map(PathBuf::from));
        }
        sources
    }
}

pub fn settings(problem: &Package) -> Result<Settings> {
    Settings::read(problem.manifest_path.with_file_name(""))
}

fn main_target(problem: &Package) -> Result<&Target> {
    let executables: Vec<_> = problem.targets.iter().filter(|t| t.is_bin()).collect();
    match executables[..] {
        [only] => Ok(only),
        _ => (executables.into_iter())
            .find(|target| target.src_path.ends_with("src/main.rs"))
            .context("it has several executables, and none is src/main.rs"),
    }
}

/// Whether a path names an executable or an example of the problem's other than its solution.
fn is_another_program(problem: &Package, path: &Path) -> Result<bool> {
    let main = main_target(problem)?;
    let real = |target: &Target| target.src_path.canonicalize().unwrap_or_default();
    let is_named = |target: &Target| {
        let file = real(target);
        // A `main.rs` stands for its whole folder.
        let whole = file.parent().filter(|_| file.ends_with("main.rs"));
        file.exists() && path.starts_with(whole.unwrap_or(&file))
    };
    let mut programs = (problem.targets.iter()).filter(|t| t.is_bin() || t.is_example());
    Ok(path != real(main) && programs.any(|target| target != main && is_named(target)))
}

pub fn names(problems: &[&Package]) -> String {
    let names: Vec<_> = problems
        .iter()
        .map(|problem| problem.name.as_str())
        .collect();
    names.join(", ")
}
