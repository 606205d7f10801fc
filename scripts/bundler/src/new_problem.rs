//! The `new-problem` command: adds a problem to a workspace, whole or not at all.

use crate::judges::{self, Judge};
use crate::workspace::{Workspace, cargo};
use anyhow::{Context, Result, bail};
use clap::Parser;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Adds a problem to the workspace: a crate with a short main.rs and a test of its samples.
#[derive(Parser)]
#[command(name = "new-problem", version, args_override_self = true)]
struct Options {
    /// The name of the crate and of its folder
    name: String,

    #[arg(long, value_name = "NAME", help = format!("The judge that it is for: {}", judges::names()))]
    judge: Option<String>,

    /// Add it to the workspace that holds DIR [default: the current folder; for scripts/new, its own]
    #[arg(long, value_name = "DIR")]
    workspace: Option<PathBuf>,
}

const MANIFEST: &str = include_str!("../template/manifest.toml");
const SOLUTION: &str = include_str!("../template/src/main.rs");
const SAMPLE_TEST: &str = include_str!("../template/tests/samples.rs");

/// That of a problem without a judge.
const EDITION: u16 = 2021;
/// The template's imports need it, and so does `common`.
const OLDEST_EDITION: u16 = 2018;

pub fn new_problem_command() -> ExitCode {
    let options = Options::parse();
    if let Err(error) = add(&options) {
        let _ = writeln!(io::stderr(), "error: {error:#}");
        return ExitCode::FAILURE;
    }
    let _ = writeln!(io::stdout(), "{}", next_steps(&options));
    ExitCode::SUCCESS
}

fn add(options: &Options) -> Result<()> {
    let name = options.name.as_str();
    let judge = options.judge.as_deref().map(Judge::find).transpose()?;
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
    let workspace = Workspace::find(options.workspace.as_deref().unwrap_or(Path::new(".")))?;
    check_is_free(&workspace, name)?;
    let root = &workspace.root;
    let manifest = fs::read_to_string(root.join("Cargo.toml"))?;
    fs::create_dir(root.join(name)).with_context(|| format!("cannot create {name}/"))?;
    let files = files(name, &judge.unwrap_or_default());
    fill(&workspace, name, &manifest, &files).or_else(|error| {
        fs::remove_dir_all(root.join(name))?;
        fs::write(root.join("Cargo.toml"), manifest)?;
        Err(error)
    })
}

/// Cargo takes these names with a warning, and they cause trouble later.
fn why_reserved(name: &str) -> Option<&'static str> {
    let lower = name.to_ascii_lowercase();
    let is_port = |kind| {
        lower
            .strip_prefix(kind)
            .is_some_and(|n| matches!(n.as_bytes(), [b'1'..=b'9']))
    };
    if ["alloc", "core", "proc-macro", "proc_macro", "std"].contains(&name) {
        Some("Rust's standard library has it")
    } else if ["aux", "con", "nul", "prn"].contains(&&lower[..]) || is_port("com") || is_port("lpt")
    {
        Some("Windows allows no folder of that name")
    } else {
        None
    }
}

/// A namesake among the dependencies would make `cargo test -p NAME` ambiguous, and one in
/// another case would share the folder on Windows and macOS.
fn check_is_free(workspace: &Workspace, name: &str) -> Result<()> {
    let plain = |name: &str| name.to_lowercase().replace('-', "_");
    let packages = workspace.metadata.packages.iter();
    let mut taken = Vec::from_iter(packages.map(|package| package.name.to_string()));
    taken.push("target".to_string());
    for entry in fs::read_dir(&workspace.root)? {
        taken.push(entry?.file_name().to_string_lossy().into_owned());
    }
    if let Some(other) = taken.iter().find(|other| plain(other) == plain(name)) {
        bail!(
            "`{other}` already exists in this workspace or its dependencies; choose another name"
        );
    }
    Ok(())
}

/// Each file of a new problem, with its text.
fn files(name: &str, judge: &Judge) -> Vec<(&'static str, String)> {
    let newest = judge.editions.iter().copied().max();
    let edition = newest.unwrap_or(EDITION).max(OLDEST_EDITION);
    let mut manifest = (MANIFEST.replace("EDITION", &edition.to_string())).replace("NAME", name);
    if let Some(judge) = &judge.name {
        manifest += &format!("\n[package.metadata.bundle]\njudge = \"{judge}\"\n");
    }
    let mut files = vec![
        ("Cargo.toml", manifest),
        ("src/main.rs", SOLUTION.to_string()),
        ("tests/samples.rs", SAMPLE_TEST.to_string()),
    ];
    // Cargo's `rust-version` would tell clippy too, but it cannot be older than the edition, nor
    // newer than the user's compiler.
    if let Some(release) = judge.compiler {
        let settings = format!("# The judge's release of Rust.\nmsrv = \"{release}\"\n");
        files.push((".clippy.toml", settings));
    }
    files
}

/// `manifest` is the workspace's, as it was.
fn fill(workspace: &Workspace, name: &str, manifest: &str, files: &[(&str, String)]) -> Result<()> {
    let (root, folder) = (&workspace.root, workspace.root.join(name));
    // Cargo refuses the names that it reserves, and adds the member unless a glob covers it.
    let init = ["init", "--quiet", "--vcs=none", "--edition=2021", name];
    if let Err(reason) = cargo::ask(root, &init) {
        let reason = cargo::first_line(reason.to_string().as_bytes());
        bail!("{name:?} is not a crate name that Cargo takes here: {reason}");
    }
    // But it lays the list out anew.
    let is_listed = fs::read_to_string(root.join("Cargo.toml"))? != manifest;
    if let Some(manifest) = with_member(manifest, name).filter(|_| is_listed) {
        fs::write(root.join("Cargo.toml"), manifest)?;
    }
    for inner in ["samples", "tests"] {
        fs::create_dir(folder.join(inner))?;
    }
    for (file, text) in files {
        fs::write(folder.join(file), text)?;
    }
    // This brings Cargo.lock up to date, and proves that the manifest is sound.
    workspace.cargo.metadata(root).map(drop)
}

/// The manifest with one more member: before the first that sorts after it, or else the last.
fn with_member(manifest: &str, name: &str) -> Option<String> {
    let table = toml::de::DeTable::parse(manifest).ok()?;
    let workspace = table.get_ref().get("workspace")?.get_ref();
    let members = workspace.get("members")?.get_ref().as_array()?;
    let mut later = (members.iter()).filter(|member| member.get_ref().as_str() > Some(name));
    let (before, after) = manifest.split_at(later.next().or(members.last())?.span().start);
    // The new one is followed by whatever line break and indent the next one has before it.
    let gap = &before[before.trim_end().len()..];
    let line_break = gap.rfind("\r\n").or(gap.rfind('\n'));
    let gap = line_break.map_or(" ", |at| &gap[at..]);
    Some(format!("{before}\"{name}\",{gap}{after}"))
}

fn next_steps(options: &Options) -> String {
    let name = &options.name;
    let judge = match options.judge {
        Some(_) => "",
        None => " --judge JUDGE",
    };
    let bundle = match cfg!(windows) {
        true => "cargo run -q -p bundler --",
        false => "scripts/bundle",
    };
    format!(
        "Created {name}. Next, from the workspace's root:
  1. Put NAME.in and NAME.out pairs in {name}/samples, or: oj download -d {name}/samples URL
  2. Write the solution in {name}/src/main.rs
  3. cargo test -p {name}
  4. {bundle} {name}{judge}
  5. Paste target/submit/{name}/main.rs"
    )
}
