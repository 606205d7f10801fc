//! Asks rustup for compilers: the one that a folder pins, and a judge's, which it may install.

use super::toolchain::Rustc;
use crate::workspace::cargo::first_line;
use crate::workspace::release::Release;
use anyhow::{Result, bail};
use fd_lock::RwLock;
use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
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
            if let Some(announce) = self.announce {
                install_if_missing(release, announce);
            }
            installed(release).into_iter().rev().find(Rustc::can_build)
        };
        self.found.entry(release).or_insert_with(find).clone()
    }
}

/// The compilers of this release, under its own name or as `stable`.
fn installed(release: Release) -> Vec<Rustc> {
    let list = ask(&["toolchain", "list"]).unwrap_or_default();
    let names = list.lines().filter_map(|line| line.split(' ').next());
    let may_be_it =
        |name: &&str| Release::parse(name) == Some(release) || name.starts_with("stable");
    let compiler = |name| {
        let path = ask(&["which", "--toolchain", name, "rustc"])?;
        Rustc::at(Path::new(path.trim())).ok()
    };
    let compilers = names.filter(may_be_it).filter_map(compiler);
    compilers
        .filter(|rustc| rustc.release == Some(release))
        .collect()
}

/// Two rustups that install at once can break a toolchain, and one that is half installed is
/// listed. So a run looks and installs only while it holds a lock.
fn install_if_missing(release: Release, announce: &dyn Fn(Release)) -> Option<()> {
    let home = ask(&["show", "home"]).filter(|home| !home.trim().is_empty())?;
    let home = Path::new(home.trim());
    if !may_install(home) {
        return None;
    }
    // Where this cannot be written, rustup could not install either.
    let mut lock = RwLock::new(File::create(home.join("bundler.lock")).ok()?);
    let held = lock.write().ok()?;
    if installed(release).is_empty() {
        announce(release);
        install(release, home, held.try_clone().ok()?);
    }
    Some(())
}

/// Whether rustup would install what a `rust-toolchain.toml` names.
fn may_install(home: &Path) -> bool {
    match env::var_os(AUTO_INSTALL).filter(|choice| !choice.is_empty()) {
        Some(choice) => choice != "0",
        None => setting(home, "auto_install").as_deref() != Some("disable"),
    }
}

fn setting(home: &Path, name: &str) -> Option<String> {
    let settings = fs::read_to_string(home.join("settings.toml")).ok()?;
    Some(
        settings
            .parse::<toml::Table>()
            .ok()?
            .get(name)?
            .as_str()?
            .to_string(),
    )
}

/// rustup shows its own progress, and its reason if it fails. It is handed the `lock`, which so
/// lasts even if this process is killed.
fn install(release: Release, home: &Path, lock: File) {
    let default = || setting(home, "default_toolchain");
    let had_default = default().is_some();
    let mut command = Command::new("rustup");
    command.args(["toolchain", "install", &release.to_string()]);
    command.args(["--profile", "minimal", "--no-self-update"]);
    command.env(AUTO_INSTALL, "0").stdin(lock);
    // Standard output may be where the bundle goes.
    let _ = command.stdout(io::stderr()).status();
    // rustup makes a user's first toolchain the default, and has no flag against that.
    if !had_default && default().is_some() {
        ask(&["default", "none"]);
    }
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

/// It is answered in plain text, and installs nothing. Before 1.28.1 rustup lacks that variable, and
/// installs a missing toolchain that the folder pins, as it does for any command there.
fn query(arguments: &[&str]) -> Command {
    let mut rustup = Command::new("rustup");
    rustup.args(arguments);
    rustup.envs([(AUTO_INSTALL, "0"), ("RUSTUP_TERM_COLOR", "never")]);
    rustup
}
