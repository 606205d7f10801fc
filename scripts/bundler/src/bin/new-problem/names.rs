//! Which names a new problem may have.

use anyhow::{Result, bail};
use bundler::workspace::Workspace;
use std::fs;

pub fn check_form(name: &str) -> Result<()> {
    // Cargo would take a path, or a name that it only warns of.
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_allowed) {
        bail!(
            "{name:?} is not a crate name; start with a letter, and use ASCII letters, digits, - and _"
        );
    }
    if let Some(reason) = why_reserved(name) {
        bail!("{name:?} is not a crate name to use, since {reason}; choose another");
    }
    Ok(())
}

/// Cargo refuses these names, or they cause trouble later.
fn why_reserved(name: &str) -> Option<&'static str> {
    let lower = name.to_ascii_lowercase();
    let is_port = |kind| {
        lower
            .strip_prefix(kind)
            .is_some_and(|n| matches!(n.as_bytes(), [b'1'..=b'9']))
    };
    if ["alloc", "core", "proc-macro", "proc_macro", "std", "test"].contains(&name) {
        Some("Rust's standard library has it")
    } else if syn::parse_str::<syn::Ident>(&name.replace('-', "_")).is_err() {
        Some("it is a keyword")
    } else if ["build", "deps", "examples", "incremental"].contains(&name) {
        Some("Cargo has a build folder of that name")
    } else if ["aux", "con", "nul", "prn"].contains(&&lower[..]) || is_port("com") || is_port("lpt")
    {
        Some("Windows allows no folder of that name")
    } else {
        None
    }
}

pub fn is_problem(workspace: &Workspace, name: &str) -> bool {
    (workspace.problems().iter()).any(|problem| problem.name == name)
}

pub fn check_is_free(workspace: &Workspace, name: &str) -> Result<()> {
    if let Some(other) = namesake(workspace, name)? {
        bail!(
            "`{other}` already exists in this workspace or its dependencies; choose another name"
        );
    }
    Ok(())
}

/// `wanted`, or else `wanted-2` and so on.
pub fn first_free(workspace: &Workspace, wanted: &str) -> Result<String> {
    let (mut name, mut number) = (wanted.to_string(), 1);
    while why_reserved(&name).is_some() || namesake(workspace, &name)?.is_some() {
        number += 1;
        name = format!("{wanted}-{number}");
    }
    Ok(name)
}

/// A namesake among the dependencies would make `cargo test -p NAME` ambiguous, and one in
/// another case would share the folder on Windows and macOS.
fn namesake(workspace: &Workspace, name: &str) -> Result<Option<String>> {
    let plain = |name: &str| name.to_lowercase().replace('-', "_");
    let packages = workspace.metadata.packages.iter();
    let mut taken = Vec::from_iter(packages.map(|package| package.name.to_string()));
    taken.push("target".to_string());
    for entry in fs::read_dir(&workspace.root)? {
        taken.push(entry?.file_name().to_string_lossy().into_owned());
    }
    Ok(taken.into_iter().find(|other| plain(other) == plain(name)))
}
