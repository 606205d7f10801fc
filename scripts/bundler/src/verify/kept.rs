//! Has Cargo build the crates that a bundle leaves to the judge, to check against.

use super::toolchain::{Rustc, first_line};
use crate::workspace::cargo;
use crate::workspace::crates::{Crate, SOLUTION};
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Message};
use std::collections::BTreeSet;
use std::ffi::OsString;

/// The release profile, less the settings that would tie the crates to Cargo's own flags.
const PROFILE: [&str; 4] = [
    "--profile=kept-crates",
    "--config=profile.kept-crates.inherits='release'",
    "--config=profile.kept-crates.panic='unwind'",
    "--config=profile.kept-crates.lto=false",
];

pub struct KeptCrates {
    artifacts: Vec<Artifact>,
    complaint: String,
}

impl KeptCrates {
    /// Errors in the user's own crates are passed over, since the bundle will show them.
    pub fn build(crates: &[Crate], rustc: &Rustc) -> Result<KeptCrates> {
        let mut cargo = cargo::command(crates[SOLUTION].folder());
        cargo.args(["build", "--keep-going", "--message-format=json"]);
        cargo.arg(cargo::selection(&crates[SOLUTION].package));
        let output = cargo.args(PROFILE).env("RUSTC", &rustc.path).output();
        let output = output.context("cannot run cargo")?;
        let artifacts =
            Message::parse_stream(&output.stdout[..]).filter_map(|message| match message {
                Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
                _ => None,
            });
        Ok(KeptCrates {
            artifacts: artifacts.collect(),
            complaint: first_line(&output.stderr),
        })
    }

    /// The flag that offers a crate under a name.
    pub fn offer(&self, name: &str, source: &Crate) -> Result<OsString> {
        let mut built = self.artifacts.iter().filter(|artifact| {
            artifact.package_id == source.package.id && artifact.target.src_path == source.root_file
        });
        // A procedural macro may have a copy of its own, built with other settings.
        let optimised = built
            .clone()
            .find(|artifact| artifact.profile.opt_level != "0");
        let artifact = optimised.or(built.next());
        let artifact = artifact
            .with_context(|| format!("cannot build {}: {}", source.title(), self.complaint))?;
        Ok(format!("--extern={name}={}", artifact.filenames[0]).into())
    }

    /// The flags by which rustc finds what the offered crates depend on.
    pub fn folders(&self) -> Vec<OsString> {
        let files = self
            .artifacts
            .iter()
            .filter(|artifact| artifact.executable.is_none());
        let folders: BTreeSet<_> = files
            .filter_map(|file| file.filenames.first()?.parent())
            .collect();
        folders
            .iter()
            .map(|folder| format!("-Ldependency={folder}").into())
            .collect()
    }
}
