//! Runs rustc as a judge would: on one file, with the judge's flags and environment.

use super::diagnostics::Diagnostics;
use super::toolchain::Rustc;
use crate::judges::Judge;
use crate::syntax::text::Text;
use crate::syntax::tokens::{arguments, each_position, is_word};
use crate::workspace::cargo::first_line;
use anyhow::{Context, Result, bail};
use process_runner::cleanup::{ProcessGroup, Scratch};
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::rc::Rc;

const LOG: &str = "rustc.log";

#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    pub rustc: &'a Rustc,
    pub judge: &'a Judge,
}

/// A compiler that has been started. Dropping this stops it.
pub struct Running {
    process: ProcessGroup,
    rustc: PathBuf,
    name: String,
    text: Text,
    scratch: Rc<Scratch>,
}

/// What a compiler said, and the folder with what it wrote.
pub struct Done {
    pub diagnostics: Diagnostics,
    pub scratch: Rc<Scratch>,
}

impl Compiler<'_> {
    /// Writes `text` to the file `name` in a temporary folder, and starts to compile it there.
    pub fn start(
        self,
        text: &Text,
        name: &str,
        edition: u16,
        flags: &[String],
        scratch: Rc<Scratch>,
    ) -> Result<Running> {
        let folder = scratch.path();
        fs::write(folder.join(name), text.code())?;
        let mut rustc = Command::new(&self.rustc.path);
        rustc.args(["-O", "--error-format=json", name]);
        rustc.args(["--edition", &edition.to_string()]);
        rustc.args(self.judge.cfg.iter().flat_map(|cfg| ["--cfg", cfg]));
        for variable in variables_read(text)? {
            rustc.env_remove(variable);
        }
        // The linker's temporary files go with the folder.
        rustc.envs(&self.judge.env).env("TMPDIR", folder);
        rustc.env("CLIPPY_CONF_DIR", folder);
        rustc.env_remove("RUSTC_BOOTSTRAP");
        rustc.args(flags).current_dir(folder);
        rustc
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(folder.join(LOG))?);
        let started = ProcessGroup::start(&mut rustc);
        let rustc = self.rustc.path.clone();
        Ok(Running {
            process: started.with_context(|| format!("cannot run {}", rustc.display()))?,
            rustc,
            scratch,
            name: name.to_string(),
            text: text.clone(),
        })
    }
}

impl Running {
    pub fn finish(mut self) -> Result<Done> {
        let status = self.process.leader.wait()?;
        let stderr = fs::read(self.scratch.path().join(LOG))?;
        let diagnostics =
            Diagnostics::new(&String::from_utf8_lossy(&stderr), &self.name, &self.text);
        if !status.success() && diagnostics.errors().is_empty() {
            let (rustc, reason) = (self.rustc.display(), first_line(&stderr));
            bail!("{rustc} built nothing: {reason}");
        }
        Ok(Done {
            diagnostics,
            scratch: self.scratch,
        })
    }
}

/// What `option_env!` asks for. A judge has none of the user's variables, nor Cargo's.
fn variables_read(text: &Text) -> Result<Vec<String>> {
    let mut names = Vec::new();
    if text.code().contains("option_env") {
        each_position(text.tokens()?, &mut |_, tokens| {
            let call = arguments(tokens).filter(|_| is_word(&tokens[0], "option_env"));
            let first = call.into_iter().flat_map(|call| call.stream()).take(1);
            names.extend(syn::parse2::<syn::LitStr>(first.collect()).map(|name| name.value()));
        });
    }
    // No compiler runs without these two.
    names.retain(|name| name != "PATH" && name != "HOME");
    Ok(names)
}
