//! Asks a compiler about a finished bundle. The questions run side by side.

use super::compiler::{Compiler, Running};
use super::diagnostics::{Diagnostic, Diagnostics};
use super::instances::Instances;
use super::ir;
use super::token_lines::TokenLines;
use crate::syntax::text::Text;
use anyhow::Result;
use process_runner::cleanup::Scratch;
use std::fs;

pub const TYPE_CHECK: [&str; 2] = ["--emit=metadata", "--cap-lints=allow"];

/// What the bundle is compiled with.
#[derive(Clone, Copy)]
pub struct Compilation<'a> {
    pub compiler: Compiler<'a>,
    pub text: &'a Text,
    pub edition: u16,
    /// The newest among the user's crates.
    pub written_in: u16,
    /// They offer rustc the crates that the judge supplies.
    pub flags: &'a [String],
}

/// What a compile for the instances gave.
pub struct Compiled {
    pub errors: Vec<Diagnostic>,
    pub lints: Vec<Diagnostic>,
    /// Or why they cannot be seen.
    pub instances: Result<Instances, &'static str>,
}

impl<'a> Compilation<'a> {
    /// For a copy of the bundle that has been changed to find something out.
    pub fn on(self, text: &'a Text) -> Compilation<'a> {
        Compilation { text, ..self }
    }

    /// What the type checker says. Only a lint that `more_flags` force is reported.
    pub fn type_check(&self, more_flags: &[&str]) -> Result<Diagnostics> {
        let flags = [&TYPE_CHECK, more_flags].concat();
        Ok(self.start(&flags)?.finish()?.diagnostics)
    }

    /// Asks in the edition that the code is written in, and if that is no answer, in the bundle's.
    /// Crates of several editions may not all suit the first.
    pub fn type_check_until(
        &self,
        more_flags: &[&str],
        is_answer: impl Fn(&Diagnostics) -> bool,
    ) -> Result<Diagnostics> {
        let said = self.as_written().type_check(more_flags)?;
        if is_answer(&said) || self.written_in <= self.edition {
            return Ok(said);
        }
        self.type_check(more_flags)
    }

    /// Code that is older than the bundle has been carried into its edition.
    pub fn as_written(self) -> Compilation<'a> {
        Compilation {
            edition: self.written_in.max(self.edition),
            ..self
        }
    }

    pub fn start(&self, flags: &[impl ToString]) -> Result<Running> {
        self.start_in(Scratch::new()?, flags)
    }

    pub fn start_in(&self, scratch: Scratch, flags: &[impl ToString]) -> Result<Running> {
        let mut all = self.flags.to_vec();
        all.extend(flags.iter().map(ToString::to_string));
        (self.compiler).start(self.text, "main.rs", self.edition, &all, scratch.into())
    }

    /// Has rustc write the IR, and report these lints on the way.
    pub fn compile_instances(&self, lints: &[&str]) -> Result<Compiled> {
        let mut flags = Vec::from(ir::FLAGS.map(String::from));
        flags.push("--cap-lints=allow".to_string());
        flags.extend(lints.iter().map(|lint| format!("--force-warn={lint}")));
        let mut with_known = self.text.clone();
        with_known.push_str(ir::KNOWN);
        let lines = TokenLines::new(&with_known)?;
        let done = self.on(&lines.text).start(&flags)?.finish()?;
        let in_bundle = |said: Vec<Diagnostic>| {
            Vec::from_iter(said.into_iter().map(|diagnostic| Diagnostic {
                offset: lines.original_offset(diagnostic.offset),
                ..diagnostic
            }))
        };
        let errors = in_bundle(done.diagnostics.errors());
        let mut instances = Err("it does not compile the file");
        if errors.is_empty() {
            let ir = fs::read(done.scratch.path().join("main.ll"))?;
            instances = ir::read(
                &String::from_utf8_lossy(&ir),
                &lines.line_offsets(),
                self.text.code().len(),
            );
        }
        Ok(Compiled {
            errors,
            lints: in_bundle(done.diagnostics.lints(lints)),
            instances,
        })
    }
}
