//! Reads a problem's crate graph from `cargo tree`. The metadata alone will not do: it merges
//! the features of the whole workspace, tests included.

use super::graph::{Crate, CrateId, Graph, SOLUTION, Supplier};
use anyhow::{Context, Result};
use cargo_metadata::{Metadata, NodeDep, Package, PackageId, Target};
use std::collections::HashMap;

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
    let mut known: HashMap<&PackageId, CrateId> = HashMap::new();
    // The crates above the current line; `None` below a procedural macro.
    let mut above: Vec<Option<CrateId>> = Vec::new();
    for line in tree.lines() {
        let unreadable = || format!("cannot follow `cargo tree` at {line:?}");
        let (depth, rest) = line.split_once('|').with_context(unreadable)?;
        let (features, title) = rest.split_once('|').with_context(unreadable)?;
        above.truncate(depth.parse().with_context(unreadable)?);
        above.push(match above.last() {
            None => Some(crates.add(Crate::new(problem, main, features, Supplier::User)?)),
            Some(&Some(parent)) if !crates[parent].is_proc_macro => {
                let user = &crates[parent];
                let edge = edge(metadata, &user.package.id, title).with_context(unreadable)?;
                let package = &metadata[&edge.pkg];
                let by_path = (user.package.dependencies.iter())
                    .any(|wanted| package.name == wanted.name && wanted.path.is_some());
                let supplier = match user.is_own() && by_path && package.source.is_none() {
                    true => Supplier::User,
                    false => Supplier::ThirdParty,
                };
                let target = library(package).with_context(unreadable)?;
                if !known.contains_key(&edge.pkg) {
                    let id = crates.add(Crate::new(package, target, features, supplier)?);
                    known.insert(&edge.pkg, id);
                }
                let dependency = (edge.name.clone(), known[&edge.pkg]);
                if !crates[parent].dependencies.contains(&dependency) {
                    crates[parent].dependencies.push(dependency);
                }
                Some(known[&edge.pkg])
            }
            Some(_) => None,
        });
    }
    let solution = crates
        .iter()
        .next()
        .context("`cargo tree` printed nothing")?;
    if let Some(target) = library(problem) {
        let mut own = Crate::new(
            problem,
            target,
            &solution.features.join(","),
            Supplier::User,
        )?;
        own.dependencies = solution.dependencies.clone();
        let dependency = (own.name.clone(), crates.add(own));
        crates[SOLUTION].dependencies.push(dependency);
    }
    Ok(crates)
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
            Some(source) if source.is_crates_io() => return 1,
            Some(source) => source.repr.trim_start_matches("git+").split('#').next(),
            None => package.manifest_path.parent().map(|folder| folder.as_str()),
        };
        let is_named = title.split(['(', ')', '#']).any(|part| Some(part) == place);
        2 * u8::from(is_named)
    })
}

fn library(package: &Package) -> Option<&Target> {
    (package.targets.iter())
        .find(|t| t.is_lib() || t.is_rlib() || t.is_dylib() || t.is_proc_macro())
}
