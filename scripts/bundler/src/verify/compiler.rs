//! Runs rustc as a judge would: on one file, with the judge's flags and environment.

use super::diagnostics::Diagnostics;
use super::judges::Judge;
use super::toolchain::{Rustc, first_line};
use crate::source::scan::Scan;
use crate::source::text::Text;
use anyhow::{Context, Result, bail};
use samples::cleanup::Family;
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    pub rustc: &'a Rustc,
    pub judge: &'a Judge,
}

impl Compiler<'_> {
    /// Compiles a bundle alone in `folder`. The error holds rustc's, at the user's own lines.
    pub fn build(
        self,
        bundle: &Text,
        edition: u16,
        flags: &[OsString],
        folder: &Path,
    ) -> Result<PathBuf> {
        let diagnostics = self.run(bundle, "main.rs", edition, flags, folder)?;
        let errors = diagnostics.errors();
        if !errors.is_empty() {
            bail!(super::diagnostics::summary(&errors));
        }
        let executable = folder.join(format!("main{}", env::consts::EXE_SUFFIX));
        if !executable.exists() {
            bail!("{} built nothing", self.rustc.path.display());
        }
        Ok(executable)
    }

    /// Writes `text` to the file `name` in `folder`, and compiles it there.
    pub fn run(
        self,
        text: &Text,
        name: &str,
        edition: u16,
        flags: &[OsString],
        folder: &Path,
    ) -> Result<Diagnostics> {
        fs::write(folder.join(name), text.code())?;
        let log = folder.join("rustc.log");
        let mut rustc = Command::new(&self.rustc.path);
        rustc.args([
            "-O",
            "--edition",
            &edition.to_string(),
            "--error-format=json",
            name,
        ]);
        rustc.args(self.judge.cfg.iter().flat_map(|cfg| ["--cfg", cfg]));
        for variable in variables_read(text)? {
            rustc.env_remove(variable);
        }
        // The linker's temporary files go with the folder.
        rustc.envs(&self.judge.env).env("TMPDIR", folder);
        rustc.args(flags).current_dir(folder);
        rustc
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(&log)?);
        let started = Family::start(&mut rustc);
        let mut family =
            started.with_context(|| format!("cannot run {}", self.rustc.path.display()))?;
        let status = family.0.wait()?;
        let stderr = fs::read(log)?;
        let diagnostics = Diagnostics::new(&String::from_utf8_lossy(&stderr), name, text);
        if !status.success() && diagnostics.errors().is_empty() {
            bail!(
                "{} built nothing: {}",
                self.rustc.path.display(),
                first_line(&stderr)
            );
        }
        Ok(diagnostics)
    }
}

/// What `option_env!` asks for. A judge has none of the user's variables, nor Cargo's.
fn variables_read(text: &Text) -> Result<Vec<String>> {
    if !text.code().contains("option_env") {
        return Ok(Vec::new());
    }
    let paths = Scan::new(text)?.paths.into_iter();
    let arguments = paths
        .filter(|path| path.last() == "option_env")
        .filter_map(|path| path.call);
    let first = |tokens: proc_macro2::TokenStream| tokens.into_iter().take(1).collect();
    let names = arguments.filter_map(|tokens| syn::parse2::<syn::LitStr>(first(tokens)).ok());
    // No compiler runs without these two.
    Ok(names
        .map(|name| name.value())
        .filter(|name| name != "PATH" && name != "HOME")
        .collect())
}
