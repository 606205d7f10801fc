//! Asks rustup for compilers: the one that a folder pins, and a judge's, which it may install.

use super::toolchain::Rustc;
use crate::workspace::cargo::first_line;
use crate::workspace::release::Release;
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

const AUTO_INSTALL: &str = "RUSTUP_AUTO_INSTALL";

/// Looks for each release only once in a run.
pub struct JudgeCompilers<'a> {
    /// It is called before an installation starts. With `None`, nothing is installed.
    announce: Option<&'a dyn Fn(Release)>,
    found: BTreeMap<Release, Option<Rustc>>,
}

impl<'a> JudgeCompilers<'a> {
    pub fn new(announce: Option<&'a dyn Fn(Release)>) -> Self {
        let found = BTreeMap::new();
        JudgeCompilers { announce, found }
    }

    /// `None` if this release cannot be had, or cannot build a program on this machine.
    pub fn get(&mut self, release: Release) -> Option<Rustc> {
        let find = || {
            let mut name = installed(release);
            if let Some(announce) = self.announce.filter(|_| name.is_none() && may_install()) {
                announce(release);
                install(release);
                name = installed(release);
            }
            let path = ask(&["which", "--toolchain", &name?, "rustc"])?;
            Rustc::at(Path::new(path.trim()))
                .ok()
                .filter(Rustc::can_build)
        };
        self.found.entry(release).or_insert_with(find).clone()
    }
}

/// The name of a toolchain of this release.
fn installed(release: Release) -> Option<String> {
    let list = ask(&["toolchain", "list"])?;
    let mut names = list.lines().filter_map(|line| line.split(' ').next());
    let name = names.rfind(|name| Release::parse(name) == Some(release))?;
    Some(name.to_string())
}

/// Whether there is a rustup, and it would install what a `rust-toolchain.toml` names.
fn may_install() -> bool {
    let Some(home) = ask(&["show", "home"]) else {
        return false;
    };
    if let Some(choice) = env::var_os(AUTO_INSTALL) {
        return choice != "0";
    }
    let settings = fs::read_to_string(Path::new(home.trim()).join("settings.toml"));
    let settings = settings.unwrap_or_default().parse::<toml::Table>();
    let settings = settings.unwrap_or_default();
    settings.get("auto_install").and_then(toml::Value::as_str) != Some("disable")
}

/// rustup shows its own progress, and its reason if it fails.
fn install(release: Release) {
    let mut command = Command::new("rustup");
    command.args(["toolchain", "install", &release.to_string()]);
    command.args(["--profile", "minimal", "--no-self-update"]);
    command.env(AUTO_INSTALL, "0").stdin(Stdio::null());
    // Standard output may be where the bundle goes.
    let _ = command.stdout(io::stderr()).status();
}

/// The compiler that a `rust-toolchain.toml` or `rustup override` pins, in or above `folder`.
pub fn pinned(folder: &Path) -> Result<Option<Rustc>> {
    let names = ["rust-toolchain", "rust-toolchain.toml"];
    let mut files = folder
        .ancestors()
        .flat_map(|above| names.map(|name| above.join(name)));
    let overridden = || {
        let list = ask(&["override", "list"])?;
        let mut folders = list.lines().filter_map(|line| line.split_once('\t'));
        let (above, _) = folders.find(|(above, _)| folder.starts_with(above.trim_end()))?;
        Some(PathBuf::from(above.trim_end()))
    };
    let Some(pin) = files.find(|file| file.is_file()).or_else(overridden) else {
        return Ok(None);
    };
    // `cargo run` sets this to the toolchain that built the bundler, which would win.
    let mut which = query(&["which", "rustc"]);
    which.env_remove("RUSTUP_TOOLCHAIN").current_dir(folder);
    // Without rustup, the file means nothing to Cargo either.
    let Ok(output) = which.output() else {
        return Ok(None);
    };
    if !output.status.success() {
        bail!("{}: {}", pin.display(), first_line(&output.stderr));
    }
    Rustc::at(Path::new(String::from_utf8_lossy(&output.stdout).trim())).map(Some)
}

/// `None` if there is no rustup.
fn ask(arguments: &[&str]) -> Option<String> {
    let output = query(arguments).output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// A question installs nothing, and is answered in plain text.
fn query(arguments: &[&str]) -> Command {
    let mut rustup = Command::new("rustup");
    rustup.args(arguments);
    rustup.envs([(AUTO_INSTALL, "0"), ("RUSTUP_TERM_COLOR", "never")]);
    rustup
}
