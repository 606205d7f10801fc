//! Has Cargo build a problem's real crates: to check a bundle against those that the judge
//! supplies, to read what their build scripts print, or to learn which imports are unused.

use super::cargo::{self, Cargo, first_line};
use super::graph::{Crate, Graph, SOLUTION, Supplier};
use super::release::Release;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, BuildScript, Message};
use std::collections::BTreeSet;
use std::path::Path;

/// The release profile, less the settings that would tie the crates to Cargo's own flags. Below
/// `opt-level` 2 a crate shares its instances of generics, and a bundle's IR would lack them.
const PROFILE: [&str; 5] = [
    "--profile=kept-crates",
    "--config=profile.kept-crates.inherits='release'",
    "--config=profile.kept-crates.panic='unwind'",
    "--config=profile.kept-crates.lto=false",
    "--config=profile.kept-crates.opt-level=2",
];

/// From this release on, Cargo passes a flag that an older rustc lacks.
pub const OLDEST_RUSTC: Release = Release::new(1, 80);

#[derive(Debug, Default)]
pub struct Build {
    artifacts: Vec<Artifact>,
    scripts: Vec<BuildScript>,
    first_error: String,
}

impl Build {
    /// Errors in the user's own crates are passed over, since the bundle will show them.
    pub fn run(
        cargo: &Cargo,
        crates: &Graph,
        rustc: &Path,
        release: Option<Release>,
    ) -> Result<Build> {
        cargo.require(Release::new(1, 74), "building the real crates")?;
        ensure!(
            cargo.release < OLDEST_RUSTC || release.is_none_or(|release| release >= OLDEST_RUSTC),
            "the judge's crates cannot be built for a compiler this old: Cargo {} needs rustc \
             {OLDEST_RUSTC} or later; choose one with --rustc",
            cargo.release
        );
        // Only the judge's crates are ever linked.
        let is_linked = crates.iter().any(|c| c.supplier == Supplier::Judge);
        let mut command = cargo::command(crates[SOLUTION].folder());
        command.arg(if is_linked { "build" } else { "check" });
        command.args(["--keep-going", "--message-format=json"]);
        command.arg(cargo::selection(&crates[SOLUTION].package));
        // A judge has none of the user's flags. This overrides every other way to give some.
        command.env("CARGO_ENCODED_RUSTFLAGS", "");
        let output = command.args(PROFILE).env("RUSTC", rustc).output();
        let output = output.context("cannot run cargo")?;
        let mut build = Build {
            first_error: first_line(&output.stderr),
            ..Build::default()
        };
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => build.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => build.scripts.push(script),
                _ => {}
            }
        }
        Ok(build)
    }

    /// The cfgs that a crate's build script printed, if it did nothing else that matters.
    pub fn cfgs(&self, source: &Crate) -> Result<&[String]> {
        let script = (self.scripts.iter()).find(|script| script.package_id == source.package.id);
        let script =
            script.with_context(|| format!("a build script failed: {}", self.first_error))?;
        ensure!(
            script.linked_libs.is_empty() && script.env.is_empty(),
            "a build script that links a library or sets a variable cannot be bundled"
        );
        Ok(&script.cfgs)
    }

    pub fn has(&self, source: &Crate) -> bool {
        self.artifact(source).is_some()
    }

    /// The flag that offers a crate to rustc under a name.
    pub fn extern_flag(&self, name: &str, source: &Crate) -> Result<String> {
        let artifact = (self.artifact(source))
            .with_context(|| format!("cannot build {}: {}", source.title(), self.first_error))?;
        Ok(format!("--extern={name}={}", artifact.filenames[0]))
    }

    fn artifact(&self, source: &Crate) -> Option<&Artifact> {
        let built = self.artifacts.iter().filter(|artifact| {
            artifact.package_id == source.package.id && artifact.target.src_path == source.root_file
        });
        // A procedural macro may have a copy of its own, built with other settings.
        built.max_by_key(|artifact| artifact.profile.opt_level != "0")
    }

    /// The flags by which rustc finds what the offered crates depend on.
    pub fn search_flags(&self) -> Vec<String> {
        let libraries = self.artifacts.iter().filter(|a| a.executable.is_none());
        let folders = libraries.filter_map(|library| library.filenames.first()?.parent());
        let flag = |folder| format!("-Ldependency={folder}");
        BTreeSet::from_iter(folders).into_iter().map(flag).collect()
    }
}
