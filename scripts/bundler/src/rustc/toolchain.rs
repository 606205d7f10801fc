//! One compiler, and what it says of itself.

use crate::workspace::release::Release;
use anyhow::{Context, Result};
use process_runner::cleanup::Scratch;
use process_runner::process;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, fs};

#[derive(Clone, Debug)]
pub struct Rustc {
    pub path: PathBuf,
    pub release: Option<Release>,
    pub is_nightly: bool,
}

impl Rustc {
    pub fn at(path: &Path) -> Result<Rustc> {
        let path = process::locate(path, Path::new("."))?;
        let version = ask(&path, &["-V"])?;
        Ok(Rustc {
            path,
            release: version.strip_prefix("rustc ").and_then(Release::parse),
            is_nightly: version.contains("-nightly") || version.contains("-dev"),
        })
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

    /// An old compiler may install and then fail with today's linker.
    pub fn can_build(&self) -> bool {
        let build = || -> Result<bool> {
            let scratch = Scratch::new()?;
            fs::write(scratch.path().join("empty.rs"), "fn main() {}")?;
            let mut rustc = Command::new(&self.path);
            rustc.arg("empty.rs").current_dir(scratch.path());
            Ok(rustc.output()?.status.success())
        };
        build().unwrap_or(false)
    }

    /// The lints that are errors by default in an edition.
    pub fn denied_lints(&self, edition: u16) -> Result<Vec<String>> {
        let table = ask(&self.path, &["-Whelp", &format!("--edition={edition}")])?;
        let denied = |row: &str| {
            let mut cells = row.split_whitespace();
            let (name, level) = (cells.next()?, cells.next()?);
            (level == "deny").then(|| name.replace('-', "_"))
        };
        Ok(table.lines().filter_map(denied).collect())
    }

    /// The conditions that hold in an optimised build, each as `name` or `name="value"`.
    pub fn cfgs(&self) -> Result<Vec<String>> {
        let list = ask(&self.path, &["-O", "--print=cfg"])?;
        Ok(list.lines().map(String::from).collect())
    }
}

/// It runs where no `rust-toolchain.toml` of the user's applies, as the builds do.
fn ask(rustc: &Path, arguments: &[&str]) -> Result<String> {
    let scratch = Scratch::new()?;
    let mut command = Command::new(rustc);
    let output = command.args(arguments).current_dir(scratch.path()).output();
    let output = output.with_context(|| format!("cannot run {}", rustc.display()))?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

impl fmt::Display for Rustc {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.release {
            Some(release) => write!(f, "rustc {release}"),
            None => write!(f, "{}", self.path.display()),
        }
    }
}
