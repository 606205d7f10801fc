//! Finds compilers. It never installs one.

use anyhow::{Context, Result, bail};
use samples::process;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt};

/// A version of Rust, without its patch number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Release(pub u64, pub u64);

impl Release {
    /// Reads the start of `1.89`, `1.89.0` or `1.89-x86_64-…`.
    fn parse(text: &str) -> Option<Release> {
        let mut numbers = text.split(['.', '-', ' ']).map(str::parse);
        Some(Release(numbers.next()?.ok()?, numbers.next()?.ok()?))
    }
}

impl TryFrom<String> for Release {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Release, Self::Error> {
        Release::parse(&text).ok_or("not a version of Rust")
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

#[derive(Clone)]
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

    /// The compiler that a `rust-toolchain.toml` in or above `folder` pins.
    pub fn pinned(folder: &Path) -> Result<Option<Rustc>> {
        let names = ["rust-toolchain", "rust-toolchain.toml"];
        let mut files = folder
            .ancestors()
            .flat_map(|above| names.map(|name| above.join(name)));
        let Some(file) = files.find(|file| file.is_file()) else {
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
            let reason = first_line(&output.stderr);
            bail!(
                "{}: {}",
                file.display(),
                reason.trim_start_matches("error: ")
            );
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

pub fn first_line(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    let line = text.lines().find(|line| !line.trim().is_empty());
    line.unwrap_or("it gave no reason").to_string()
}
