//! Adds a problem to a workspace, whole or not at all.

#[allow(dead_code, reason = "the bundler uses the rest")]
#[path = "../workspace/cargo.rs"]
mod cargo;

use anyhow::{Context, Result, bail};
use cargo_metadata::Metadata;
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

    /// Add it to the workspace that holds DIR [default: the current folder; for scripts/new, its own]
    #[arg(long, value_name = "DIR")]
    workspace: Option<PathBuf>,
}

const FILES: [(&str, &str); 3] = [
    ("Cargo.toml", include_str!("../../template/manifest.toml")),
    ("src/main.rs", include_str!("../../template/src/main.rs")),
    (
        "tests/samples.rs",
        include_str!("../../template/tests/samples.rs"),
    ),
];

/// Rust's own crates, and the folders that Cargo keeps beside an executable.
const RESERVED: &str = "alloc build core deps examples incremental proc_macro std target test";

fn main() -> ExitCode {
    let options = Options::parse();
    let folder = options.workspace.as_deref().unwrap_or(Path::new("."));
    if let Err(error) = add(folder, &options.name) {
        let _ = writeln!(io::stderr(), "error: {error:#}");
        return ExitCode::FAILURE;
    }
    let _ = writeln!(io::stdout(), "{}", next_steps(&options.name));
    ExitCode::SUCCESS
}

fn add(folder: &Path, name: &str) -> Result<()> {
    check_spelling(name)?;
    let metadata = cargo::metadata(folder)?;
    check_is_free(&metadata, name)?;
    let root = metadata.workspace_root.as_std_path();
    let manifest = fs::read(root.join("Cargo.toml"))?;
    fs::create_dir(root.join(name)).with_context(|| format!("cannot create {name}/"))?;
    fill(root, name).or_else(|error| {
        fs::remove_dir_all(root.join(name))?;
        fs::write(root.join("Cargo.toml"), manifest)?;
        Err(error)
    })
}

fn check_spelling(name: &str) -> Result<()> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_allowed) {
        bail!(
            "{name:?} is not a crate name; start with a letter, and use ASCII letters, digits, - and _"
        );
    }
    let word = name.replace('-', "_");
    if RESERVED.split(' ').any(|reserved| reserved == word)
        || syn::parse_str::<syn::Ident>(&word).is_err()
    {
        bail!("{name:?} is not a crate name; Rust or Cargo reserves it");
    }
    Ok(())
}

/// A namesake among the dependencies would make `cargo test -p NAME` ambiguous, and one in
/// another case would share the folder on Windows and macOS.
fn check_is_free(metadata: &Metadata, name: &str) -> Result<()> {
    let plain = |name: &str| name.to_lowercase().replace('-', "_");
    let mut taken: Vec<_> = metadata
        .packages
        .iter()
        .map(|p| p.name.to_string())
        .collect();
    for entry in fs::read_dir(&metadata.workspace_root)? {
        taken.push(entry?.file_name().to_string_lossy().into_owned());
    }
    if let Some(other) = taken.iter().find(|other| plain(other) == plain(name)) {
        bail!(
            "`{other}` already exists in this workspace or its dependencies; choose another name"
        );
    }
    Ok(())
}

fn fill(root: &Path, name: &str) -> Result<()> {
    // Cargo adds the member to the workspace's manifest, and keeps its comments.
    cargo::ask(
        root,
        &[
            "init",
            "--quiet",
            "--bin",
            "--vcs=none",
            "--edition=2021",
            name,
        ],
    )?;
    let folder = root.join(name);
    for inner in ["samples", "tests"] {
        fs::create_dir(folder.join(inner))?;
    }
    for (file, text) in FILES {
        fs::write(folder.join(file), text.replace("NAME", name))?;
    }
    // This brings Cargo.lock up to date, and proves that the manifest is sound.
    cargo::metadata(root).map(drop)
}

fn next_steps(name: &str) -> String {
    let bundle = match cfg!(windows) {
        true => "cargo run -q -p bundler --",
        false => "scripts/bundle",
    };
    format!(
        "Created {name}. Next, from the workspace's root:
  1. Put NAME.in and NAME.out pairs in {name}/samples, or: oj download -d {name}/samples URL
  2. Write the solution in {name}/src/main.rs
  3. cargo test -p {name}
  4. {bundle} {name} --judge JUDGE
  5. Paste target/submit/{name}/main.rs"
    )
}
