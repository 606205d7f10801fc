//! Asks Cargo about a workspace.

use anyhow::{Context, Result, bail};
use cargo_metadata::{Metadata, MetadataCommand, Package};
use std::env;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{Command, Stdio};

/// On a terminal Cargo shows its own progress and errors. Elsewhere they are captured.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder);
    if io::stderr().is_terminal() {
        cargo.stderr(Stdio::inherit());
    } else {
        cargo.arg("--quiet");
    }
    cargo
}

pub fn ask(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output = command(folder).args(arguments).output();
    let output = output.with_context(|| format!("cannot run cargo in {}", folder.display()))?;
    if !output.status.success() {
        match String::from_utf8_lossy(&output.stderr).trim() {
            "" => bail!("`cargo {}` failed", arguments[0]),
            reason => bail!("{}", reason.trim_start_matches("error: ")),
        }
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Leaves out the crates of other platforms, which Cargo would have to download.
pub fn metadata(folder: &Path) -> Result<Metadata> {
    let version = ask(folder, &["-vV"])?;
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    let mut arguments = vec!["metadata", "--format-version=1"];
    arguments.extend(host.iter().flat_map(|host| ["--filter-platform", host]));
    Ok(MetadataCommand::parse(ask(folder, &arguments)?)?)
}

/// The argument that picks a member, even if a dependency has the same name.
pub fn selection(member: &Package) -> String {
    format!("--package={}@{}", member.name, member.version)
}
