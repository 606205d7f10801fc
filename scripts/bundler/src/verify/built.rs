//! A compiled bundle, as the runner runs it.

use crate::assemble::Assembled;
use crate::link::Bundle;
use crate::printing::Buffering;
use crate::rustc::compilation::Compilation;
use crate::rustc::compiler::Done;
use crate::rustc::toolchain::Rustc;
use anyhow::{Result, ensure};
use samples::{Position, Solution};
use std::cell::OnceCell;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Built<'a> {
    optimised: Done,
    /// It is made only to trace a panic. An optimised build merges the calls that lead to one.
    traceable: OnceCell<Option<Done>>,
    compilation: Compilation<'a>,
    bundle: &'a Bundle,
    is_buffered: bool,
}

impl<'a> Built<'a> {
    /// `rustc` has made the `optimised` build.
    pub fn new(
        optimised: Done,
        rustc: &Rustc,
        compilation: Compilation<'a>,
        assembled: &'a Assembled,
    ) -> Result<Self> {
        ensure!(
            executable(&optimised).exists(),
            "{} built nothing",
            rustc.path.display()
        );
        Ok(Built {
            optimised,
            traceable: OnceCell::new(),
            compilation,
            bundle: &assembled.bundle,
            is_buffered: matches!(assembled.buffering, Buffering::Buffered),
        })
    }

    /// `None` for a position that is not in the bundle.
    fn offset(&self, position: &Position) -> Option<usize> {
        let offset = self.bundle.text.offset_at(position.line, position.column);
        offset.filter(|_| Path::new(position.file).ends_with("main.rs"))
    }

    fn start(&self, build: &Done) -> Command {
        let mut command = Command::new(executable(build));
        command
            .env_remove("ONLINE_JUDGE")
            .envs(&self.compilation.compiler.judge.env);
        command
    }
}

fn executable(build: &Done) -> PathBuf {
    build.scratch.path().join(format!("main{EXE_SUFFIX}"))
}

impl Solution for Built<'_> {
    fn command(&self) -> Command {
        self.start(&self.optimised)
    }

    fn with_debug_info(&self) -> Option<Command> {
        let flags = [
            "-Copt-level=0",
            "-Cdebuginfo=1",
            "-Cdebug-assertions=off",
            "--cap-lints=allow",
        ];
        let build = || self.compilation.start(&flags).ok()?.finish().ok();
        Some(self.start(self.traceable.get_or_init(build).as_ref()?))
    }

    fn is_buffered(&self) -> bool {
        self.is_buffered
    }

    fn own_line(&self, position: &Position) -> Option<String> {
        let offset = self.offset(position)?;
        let is_in_solution = self.bundle.sections[0].range.contains(&offset);
        let origin = self.bundle.text.origin(offset);
        Some(origin.filter(|_| is_in_solution)?.to_string())
    }

    fn written_at(&self, position: &Position) -> Option<String> {
        let origin = self.bundle.text.origin(self.offset(position)?);
        Some(origin.map_or("a stand-in".to_string(), ToString::to_string))
    }
}
