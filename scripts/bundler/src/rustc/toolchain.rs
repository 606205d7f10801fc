//! Finds compilers. It never installs one.

use crate::workspace::cargo::first_line;
use crate::workspace::release::Release;
use anyhow::{Context, Result, bail};
use samples::process;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt};

#[derive(Clone, Debug)]
pub struct Rustc {
    pub path: PathBuf,
    pub release: Option<Release>,
}

impl Rustc {
    pub fn at(path: &Path) -> Result<Rustc> {
        let path = process::locate(path, Path::new("."))?;
        let output = Command::new(&path)
            .arg("-V")
            .current_dir(env::temp_dir())
            .output();
        let output = output.with_context(|| format!("cannot run {}", path.display()))?;
        let version = String::from_utf8_lossy(&output.stdout);
        let release = version.strip_prefix("rustc ").and_then(Release::parse);
        Ok(Rustc { path, release })
    }

    pub fn local() -> Result<Rustc> {
        Rustc::at(Path::new("rustc"))
    }

    pub fn is_local(&self) -> bool {
        self.path == Path::new("rustc")
    }

    /// The clippy that came with it, which need not exist.
    pub fn clippy(&self) -> Rustc {
        let name = format!("clippy-driver{}", env::consts::EXE_SUFFIX);
        let path = self.path.with_file_name(name);
        Rustc { path, ..*self }
    }

    /// This release, if rustup has it.
    pub fn installed(release: Release) -> Option<Rustc> {
        let list = rustup().args(["toolchain", "list"]).output().ok()?.stdout;
        let list = String::from_utf8_lossy(&list);
        let mut names = list.lines().filter_map(|line| line.split(' ').next());
        let name = names.rfind(|name| Release::parse(name) == Some(release))?;
        let found = rustup()
            .args(["which", "--toolchain", name, "rustc"])
            .output()
            .ok()?;
        Rustc::at(Path::new(String::from_utf8_lossy(&found.stdout).trim())).ok()
    }

    /// The compiler that a `rust-toolchain.toml` or `rustup override` pins, in or above `folder`.
    pub fn pinned(folder: &Path) -> Result<Option<Rustc>> {
        let names = ["rust-toolchain", "rust-toolchain.toml"];
        let mut files = folder
            .ancestors()
            .flat_map(|above| names.map(|name| above.join(name)));
        let overridden = || {
            let list = rustup().args(["override", "list"]).output().ok()?.stdout;
            let list = String::from_utf8_lossy(&list);
            let mut folders = list.lines().filter_map(|line| line.split_once('\t'));
            let (above, _) = folders.find(|(above, _)| folder.starts_with(above.trim_end()))?;
            Some(PathBuf::from(above.trim_end()))
        };
        let Some(pin) = files.find(|file| file.is_file()).or_else(overridden) else {
            return Ok(None);
        };
        // `cargo run` sets this to the toolchain that built the bundler, which would win.
        let mut which = rustup();
        which.env_remove("RUSTUP_TOOLCHAIN").current_dir(folder);
        // Without rustup, the file means nothing to Cargo either.
        let Ok(output) = which.args(["which", "rustc"]).output() else {
            return Ok(None);
        };
        if !output.status.success() {
            bail!("{}: {}", pin.display(), first_line(&output.stderr));
        }
        Rustc::at(Path::new(String::from_utf8_lossy(&output.stdout).trim())).map(Some)
    }
}

impl fmt::Display for Rustc {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.release {
            Some(release) => write!(f, "rustc {release}"),
            None => write!(f, "{}", self.path.display()),
        }
    }
}

fn rustup() -> Command {
    let mut rustup = Command::new("rustup");
    rustup.env("RUSTUP_AUTO_INSTALL", "0");
    rustup
}
