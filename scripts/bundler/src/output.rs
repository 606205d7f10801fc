//! Puts a finished bundle where it was asked for, and clears away outdated ones.

use anyhow::{Context, Result, bail};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

const SUBMIT: &str = "target/submit";

pub fn default_file(workspace: &Path, problem: &str) -> PathBuf {
    workspace.join(SUBMIT).join(problem).join("main.rs")
}

/// Writes a file whole or not at all; `-` is standard output. Returns where it went.
pub fn write(file: &Path, code: &str) -> Result<String> {
    if file == Path::new("-") {
        let mut stdout = io::stdout();
        let written = stdout
            .write_all(code.as_bytes())
            .and_then(|()| stdout.flush());
        written.context("cannot write to standard output")?;
        return Ok("standard output".to_string());
    }
    let here = env::current_dir().unwrap_or_default();
    let nearby = file.strip_prefix(&here).ok().filter(|_| file != here);
    let name = nearby.unwrap_or(file).display().to_string();
    replace(file, code).with_context(|| format!("cannot write {name}"))?;
    Ok(name)
}

fn replace(file: &Path, code: &str) -> io::Result<()> {
    // A device such as /dev/null is written to, never replaced.
    if file.exists() && !file.is_file() {
        return fs::write(file, code);
    }
    let file = resolve(file)?;
    let folder = file.parent().ok_or(ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let scratch = tempfile::tempdir_in(folder)?;
    let draft = scratch.path().join("main.rs");
    fs::write(&draft, code)?;
    fs::rename(draft, &file)
}

/// Fails if `file` is, under any name, one of `sources` or a file in one of them.
pub fn guard(file: &Path, sources: &[PathBuf]) -> Result<()> {
    fn holds(source: &Path, file: &Path) -> bool {
        match fs::read_dir(source) {
            Ok(entries) => entries.flatten().any(|entry| holds(&entry.path(), file)),
            Err(_) => same_file(source, file),
        }
    }
    if sources.iter().any(|source| holds(source, file)) {
        bail!(
            "{} is one of the sources; choose another file for -o",
            file.display()
        );
    }
    Ok(())
}

pub fn same_file(a: &Path, b: &Path) -> bool {
    matches!((resolve(a), resolve(b)), (Ok(a), Ok(b)) if a == b)
}

/// Where a path leads, through links and through folders that do not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    Ok(real)
}

pub fn remove(file: &Path) -> Result<()> {
    if file.exists() {
        fs::remove_file(file)
            .with_context(|| format!("cannot remove the old {}", file.display()))?;
    }
    Ok(())
}

/// Removes every bundle of the workspace that holds `folder`. It does without Cargo,
/// which may be what failed.
pub fn remove_all(folder: &Path) -> Result<()> {
    let folder = std::path::absolute(folder)?;
    let is_root = |root: &&Path| root.join("Cargo.toml").exists() && root.join(SUBMIT).exists();
    if let Some(root) = folder.ancestors().find(is_root) {
        for problem in fs::read_dir(root.join(SUBMIT))? {
            remove(&problem?.path().join("main.rs"))?;
        }
    }
    Ok(())
}
