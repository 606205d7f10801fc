//! Compiles a bundle as a judge would: alone in a folder, with bare `rustc -O`.

use super::diagnostics;
use crate::source::text::Text;
use anyhow::{Context, Result, bail};
use cargo_metadata::Message;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub struct Compiler {
    rustc: PathBuf,
    edition: String,
    crate_flags: Vec<String>,
}

pub enum Outcome {
    Built(PathBuf),
    /// The compiler's errors, at the user's own lines.
    Rejected(String),
}

impl Compiler {
    pub fn new(rustc: Option<&Path>, edition: &str) -> Result<Compiler> {
        let rustc = match rustc {
            // It will run in another folder. A bare name is left for PATH to find.
            Some(path) if path.components().count() > 1 => std::path::absolute(path)?,
            name => name.unwrap_or(Path::new("rustc")).to_path_buf(),
        };
        Ok(Compiler {
            rustc,
            edition: edition.to_string(),
            crate_flags: Vec::new(),
        })
    }

    /// Adds the real crates, which Cargo builds with the problem's versions and features.
    pub fn with_crates(
        mut self,
        workspace: &Path,
        problem: &str,
        names: &[&str],
    ) -> Result<Compiler> {
        let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
            .args([
                "build",
                "--quiet",
                "--release",
                "--keep-going",
                "--message-format=json",
            ])
            .args(["--package", problem])
            .env("RUSTC", &self.rustc)
            .current_dir(workspace)
            .output()
            .context("cannot run cargo")?;
        // Errors in the user's own crates will show when the bundle is compiled.
        let mut user_error = false;
        for message in Message::parse_stream(&output.stdout[..]) {
            match message? {
                Message::CompilerArtifact(artifact) => {
                    let file = artifact.filenames[0].as_std_path();
                    let folder = file.parent().unwrap_or(file).display();
                    self.crate_flags.push(format!("-Ldependency={folder}"));
                    let name = artifact.target.name;
                    if names.contains(&name.as_str()) {
                        self.crate_flags
                            .push(format!("--extern={name}={}", file.display()));
                    }
                }
                Message::CompilerMessage(note) => {
                    user_error |= note.target.src_path.starts_with(workspace)
                }
                _ => {}
            }
        }
        if !output.status.success() && !user_error {
            bail!(
                "cannot build the real crates: {}",
                first_line(&output.stderr)
            );
        }
        Ok(self)
    }

    pub fn compile(&self, bundle: &Text, folder: &Path) -> Result<Outcome> {
        fs::write(folder.join("main.rs"), bundle.code())?;
        let output = Command::new(&self.rustc)
            .args([
                "-O",
                "--edition",
                &self.edition,
                "--error-format=json",
                "main.rs",
            ])
            .args(&self.crate_flags)
            .current_dir(folder)
            .output()
            .with_context(|| format!("cannot run {}", self.rustc.display()))?;
        let executable = folder.join(format!("main{}", env::consts::EXE_SUFFIX));
        if output.status.success() && executable.exists() {
            return Ok(Outcome::Built(executable));
        }
        match diagnostics::errors(&String::from_utf8_lossy(&output.stderr), bundle) {
            Some(errors) => Ok(Outcome::Rejected(errors)),
            None => bail!(
                "{} built nothing: {}",
                self.rustc.display(),
                first_line(&output.stderr)
            ),
        }
    }
}

fn first_line(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    text.lines()
        .next()
        .unwrap_or("it gave no reason")
        .to_string()
}
