//! Reads a problem's crate graph from `cargo tree`. The metadata alone will not do: it merges
//! the features of the whole workspace, tests included.

use super::graph::{Crate, CrateId, Dependency, Graph, SOLUTION, Supplier};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, NodeDep, Package, PackageId, Source, Target};

pub const ARGUMENTS: [&str; 6] = [
    "tree",
    "--edges=normal",
    "--prefix=depth",
    "--no-dedupe",
    "--color=never",
    "--format=|{f}|{p}",
];

pub fn read(metadata: &Metadata, problem: &Package, main: &Target, tree: &str) -> Result<Graph> {
    let mut crates = Graph::default();
    // The crates above the current line; `None` below a procedural macro, which is not followed.
    let mut above: Vec<Option<CrateId>> = Vec::new();
    for line in tree.lines() {
        let unreadable = || format!("cannot follow `cargo tree` at {line:?}");
        let (depth, rest) = line.split_once('|').with_context(unreadable)?;
        let (features, title) = rest.split_once('|').with_context(unreadable)?;
        above.truncate(depth.parse().with_context(unreadable)?);
        above.push(match above.last() {
            None => Some(crates.add(Crate::new(problem, main, features, Supplier::User)?)),
            Some(&Some(user)) if !crates[user].is_proc_macro => {
                let edge = edge(metadata, &crates[user].package.id, title);
                let edge = edge.with_context(unreadable)?;
                Some(add_dependency(
                    &mut crates,
                    user,
                    &edge.name,
                    &metadata[&edge.pkg],
                    features,
                )?)
            }
            Some(_) => None,
        });
    }
    ensure!(
        crates.iter().next().is_some(),
        "`cargo tree` printed nothing"
    );
    if let Some(target) = library(problem) {
        add_own_library(&mut crates, problem, target)?;
    }
    Ok(crates)
}

/// `user` depends on `package` under this name. The package is added if it is new.
fn add_dependency(
    crates: &mut Graph,
    user: CrateId,
    name: &str,
    package: &Package,
    features: &str,
) -> Result<CrateId> {
    let known = crates.ids().find(|&id| crates[id].package.id == package.id);
    let id = match known {
        Some(id) => id,
        None => {
            let target =
                library(package).with_context(|| format!("{} is no library", package.name))?;
            let supplier = supplier(&crates[user], package);
            crates.add(Crate::new(package, target, features, supplier)?)
        }
    };
    let name = name.to_string();
    let dependency = Dependency { name, id };
    if !crates[user].dependencies.contains(&dependency) {
        crates[user].dependencies.push(dependency);
    }
    Ok(id)
}

fn supplier(user: &Crate, package: &Package) -> Supplier {
    let mut entries = user.package.dependencies.iter();
    let by_path = entries.any(|entry| package.name == entry.name && entry.path.is_some());
    match user.is_own() && by_path && package.source.is_none() {
        true => Supplier::User,
        false => Supplier::ThirdParty,
    }
}

/// A problem's `lib.rs` is a crate of its own, with the solution's features and dependencies.
fn add_own_library(crates: &mut Graph, problem: &Package, target: &Target) -> Result<()> {
    let features = crates[SOLUTION].features.join(",");
    let mut library = Crate::new(problem, target, &features, Supplier::User)?;
    library.dependencies = crates[SOLUTION].dependencies.clone();
    let dependency = Dependency {
        name: library.name.clone(),
        id: crates.add(library),
    };
    crates[SOLUTION].dependencies.push(dependency);
    Ok(())
}

/// The dependency of `parent` that `cargo tree` shows as `title`.
fn edge<'a>(metadata: &'a Metadata, parent: &PackageId, title: &str) -> Option<&'a NodeDep> {
    let nodes = &metadata.resolve.as_ref()?.nodes;
    let edges = &nodes.iter().find(|node| node.id == *parent)?.deps;
    let matching = edges.iter().filter(|edge| {
        let package = &metadata[&edge.pkg];
        format!("{title} ").starts_with(&format!("{} v{} ", package.name, package.version))
    });
    // One version may come from several places. The title names any but crates.io in brackets.
    matching.max_by_key(|edge| {
        let package = &metadata[&edge.pkg];
        let place = match &package.source {
            Some(source) => source.repr.trim_start_matches("git+").split('#').next(),
            None => package.manifest_path.parent().map(|folder| folder.as_str()),
        };
        let is_named = title.split(['(', ')', '#']).any(|part| Some(part) == place);
        let is_published = package.source.as_ref().is_some_and(Source::is_crates_io);
        (is_named, is_published)
    })
}

fn library(package: &Package) -> Option<&Target> {
    (package.targets.iter())
        .find(|t| t.is_lib() || t.is_rlib() || t.is_dylib() || t.is_proc_macro())
}
