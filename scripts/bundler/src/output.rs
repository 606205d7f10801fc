//! Puts a finished bundle where it was asked for, and clears away the one that it replaces.

use anyhow::{Context, Result, ensure};
use process_runner::cleanup::Scratch;
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

/// Returns the file that a run is going to write, which must not be among the `sources`: the
/// `named` one, or else the problem's own. That one is removed at once, so that not even an
/// interrupted run leaves an old bundle to be pasted. Nothing else is ever removed.
pub fn claim(
    named: Option<&Path>,
    workspace: &Path,
    problem: &str,
    sources: &[PathBuf],
) -> Result<PathBuf> {
    if let Some(file) = named {
        ensure!(
            !is_among(file, sources),
            "{} is one of the sources; choose another file for -o",
            file.display()
        );
        return Ok(file.to_path_buf());
    }
    let (target, inner) = (
        workspace.join("target"),
        format!("submit/{problem}/main.rs"),
    );
    let file = target.join(&inner);
    // The folder of a crate's sources may hold `target` itself.
    let leads_out = !resolve(&file)?.starts_with(resolve(&target)?);
    ensure!(
        !(leads_out && is_among(&file, sources)),
        "target/{inner} leads to one of the sources; remove that link"
    );
    if file.exists() {
        fs::remove_file(&file)
            .with_context(|| format!("cannot remove the old {}", file.display()))?;
    }
    Ok(file)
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
    let scratch = Scratch::inside(folder)?;
    let draft = scratch.path().join("main.rs");
    fs::write(&draft, code)?;
    fs::rename(draft, &file)
}

/// Whether `file` is, under any name, one of `sources` or a file in one of them.
fn is_among(file: &Path, sources: &[PathBuf]) -> bool {
    fn holds(source: &Path, file: &Path) -> bool {
        match fs::read_dir(source) {
            Ok(entries) => entries.flatten().any(|entry| holds(&entry.path(), file)),
            Err(_) => same_file(source, file),
        }
    }
    sources.iter().any(|source| holds(source, file))
}

fn same_file(a: &Path, b: &Path) -> bool {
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
