//! Runs Cargo in a workspace.

use super::release::Release;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Package};
use std::env;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{Command, Stdio};

#[derive(Debug)]
pub struct Cargo {
    pub release: Release,
    host: String,
}

impl Cargo {
    /// The Cargo that serves `folder`, which a pinned toolchain may make an old one.
    pub fn find(folder: &Path) -> Result<Cargo> {
        let version = ask(folder, &["-vV"])?;
        let field = |name| version.lines().find_map(|line| line.strip_prefix(name));
        let release = field("cargo ").and_then(Release::parse);
        let cargo = Cargo {
            release: release.context("cannot tell Cargo's version")?,
            host: field("host: ").unwrap_or_default().to_string(),
        };
        cargo.require(Release::new(1, 63), "reading the workspace")?;
        Ok(cargo)
    }

    pub fn require(&self, least: Release, task: &str) -> Result<()> {
        ensure!(
            self.release >= least,
            "{task} needs Cargo {least} or later, but this is {}; set RUSTUP_TOOLCHAIN=stable, \
             and a pinned compiler will still check the bundle",
            self.release
        );
        Ok(())
    }

    /// Leaves out the crates of other platforms, which Cargo would have to download.
    pub fn metadata(&self, folder: &Path) -> Result<Metadata> {
        metadata(folder, &format!("--filter-platform={}", self.host))
    }

    /// Leaves out every dependency, so it is quick and does not touch `Cargo.lock`.
    pub fn members(&self, folder: &Path) -> Result<Metadata> {
        metadata(folder, "--no-deps")
    }
}

fn metadata(folder: &Path, filter: &str) -> Result<Metadata> {
    let json = ask(folder, &["metadata", "--format-version=1", filter])?;
    Ok(MetadataCommand::parse(json)?)
}

/// On a terminal Cargo shows its own progress and errors. Elsewhere they are captured.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).env("RUSTUP_AUTO_INSTALL", "0");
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

/// The argument that picks a member, even if a dependency has the same name.
pub fn selection(member: &Package) -> String {
    format!("--package={}@{}", member.name, member.version)
}

/// Why a program failed, in one line.
pub fn first_line(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    let line = text.lines().find(|line| !line.trim().is_empty());
    let line = line.unwrap_or("it gave no reason");
    line.trim_start_matches("error: ").to_string()
}
