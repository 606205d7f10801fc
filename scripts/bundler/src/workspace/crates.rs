//! The crates that Cargo builds for one problem, with their versions and features.

use anyhow::{Context, Result};
use cargo_metadata::semver::Version;
use cargo_metadata::{Metadata, NodeDep, Package, PackageId, Target};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The index of the solution in a problem's crates.
pub const SOLUTION: usize = 0;

#[derive(Clone)]
pub struct Crate {
    pub package: Package,
    /// What code calls it, unless a manifest renames it.
    pub name: String,
    pub root_file: PathBuf,
    pub edition: u16,
    pub features: Vec<String>,
    /// The crates that it can name, each with its index.
    pub dependencies: Vec<(String, usize)>,
    /// Whether it is the user's work: reached by path alone, and not through a `[patch]`.
    pub own: bool,
    pub is_proc_macro: bool,
}

impl Crate {
    fn new(package: &Package, target: &Target, features: &str, own: bool) -> Result<Crate> {
        let features = features.split(',').filter(|name| !name.is_empty());
        Ok(Crate {
            package: package.clone(),
            name: target.name.replace('-', "_"),
            root_file: target.src_path.clone().into(),
            edition: target.edition.as_str().parse().context("unknown edition")?,
            features: features.map(String::from).collect(),
            dependencies: Vec::new(),
            own,
            is_proc_macro: target.is_proc_macro(),
        })
    }

    pub fn folder(&self) -> &Path {
        let manifest = self.package.manifest_path.as_std_path();
        manifest.parent().unwrap_or(manifest)
    }

    /// The package and its version, for a report.
    pub fn title(&self) -> String {
        format!("{} {}", self.package.name, self.package.version)
    }

    /// Whether it is as published, with no patch.
    pub fn is_published(&self) -> bool {
        (self.package.source.as_ref()).is_some_and(|source| source.is_crates_io())
    }

    pub fn rust_version(&self) -> Option<&Version> {
        self.package.rust_version.as_ref()
    }

    pub fn build_script(&self) -> Option<&Path> {
        let script = self.package.targets.iter().find(|t| t.is_custom_build());
        script.map(|script| script.src_path.as_std_path())
    }
}

/// The arguments for the `cargo tree` that `from_tree` reads. The metadata alone will not
/// do: it merges the features of the whole workspace, tests included.
pub const TREE: [&str; 6] = [
    "tree",
    "--edges=normal",
    "--prefix=depth",
    "--no-dedupe",
    "--color=never",
    "--format=|{f}|{p}",
];

pub fn from_tree(
    metadata: &Metadata,
    problem: &Package,
    main: &Target,
    tree: &str,
) -> Result<Vec<Crate>> {
    let mut crates: Vec<Crate> = Vec::new();
    let mut known: HashMap<&PackageId, usize> = HashMap::new();
    // The crates above the current line; `None` below a procedural macro.
    let mut above: Vec<Option<usize>> = Vec::new();
    for line in tree.lines() {
        let unreadable = || format!("cannot follow `cargo tree` at {line:?}");
        let (depth, rest) = line.split_once('|').with_context(unreadable)?;
        let (features, title) = rest.split_once('|').with_context(unreadable)?;
        above.truncate(depth.parse().with_context(unreadable)?);
        let id = match above.last() {
            None => {
                crates.push(Crate::new(problem, main, features, true)?);
                SOLUTION
            }
            Some(&Some(parent)) if !crates[parent].is_proc_macro => {
                let user = &crates[parent];
                let edge = edge(metadata, &user.package.id, title).with_context(unreadable)?;
                let package = &metadata[&edge.pkg];
                let by_path = (user.package.dependencies.iter())
                    .any(|wanted| package.name == wanted.name && wanted.path.is_some());
                let own = user.own && by_path && package.source.is_none();
                let id = *known.entry(&edge.pkg).or_insert(crates.len());
                if id == crates.len() {
                    let target = library(package).with_context(unreadable)?;
                    crates.push(Crate::new(package, target, features, own)?);
                }
                let dependency = (edge.name.clone(), id);
                if !crates[parent].dependencies.contains(&dependency) {
                    crates[parent].dependencies.push(dependency);
                }
                id
            }
            Some(_) => {
                above.push(None);
                continue;
            }
        };
        above.push(Some(id));
    }
    let solution = crates.first().context("`cargo tree` printed nothing")?;
    if let Some(target) = library(problem) {
        let mut own = Crate::new(problem, target, &solution.features.join(","), true)?;
        own.dependencies = solution.dependencies.clone();
        let dependency = (own.name.clone(), crates.len());
        crates[SOLUTION].dependencies.push(dependency);
        crates.push(own);
    }
    Ok(crates)
}

/// The dependency of `parent` that `cargo tree` shows as `title`.
fn edge<'a>(metadata: &'a Metadata, parent: &PackageId, title: &str) -> Option<&'a NodeDep> {
    let nodes = &metadata.resolve.as_ref()?.nodes;
    let edges = &nodes.iter().find(|node| node.id == *parent)?.deps;
    let mut matching = edges.iter().filter(|edge| {
        let package = &metadata[&edge.pkg];
        format!("{title} ").starts_with(&format!("{} v{} ", package.name, package.version))
    });
    // One version may come from two places. The title then ends with its folder, if it has one.
    let in_place = |edge: &&NodeDep| match &metadata[&edge.pkg] {
        package if package.source.is_some() => !title.ends_with(')'),
        package => {
            (package.manifest_path.parent()).is_some_and(|p| title.ends_with(&format!("({p})")))
        }
    };
    matching.clone().find(in_place).or(matching.next())
}

fn library(package: &Package) -> Option<&Target> {
    (package.targets.iter())
        .find(|t| t.is_lib() || t.is_rlib() || t.is_dylib() || t.is_proc_macro())
}
