//! Has clippy date the items of std that a bundle uses.

use super::find::Find;
use crate::rustc::compiler::Compiler;
use crate::rustc::diagnostics::Diagnostic;
use crate::rustc::examiner::{Examiner, Job};
use crate::workspace::release::Release;
use anyhow::Result;
use process_runner::cleanup::Scratch;

const LINT: &str = "clippy::incompatible_msrv";

/// `None` if there is no clippy.
pub fn start(examiner: Examiner, release: Release) -> Result<Option<Job>> {
    let scratch = Scratch::new()?;
    let settings = format!("msrv = \"{release}\"");
    std::fs::write(scratch.path().join("clippy.toml"), settings)?;
    let compiler = Compiler {
        rustc: &examiner.compiler.rustc.clippy(),
        ..examiner.compiler
    };
    let clippy = Examiner {
        compiler,
        ..examiner
    };
    let flags = ["--emit=metadata", "--cap-lints=allow", "--force-warn", LINT];
    Ok(clippy.start_in(scratch, &flags).ok())
}

/// `None` if clippy does not work.
pub fn finish(job: Job) -> Option<Vec<Find>> {
    let said = job.finish().ok()?.diagnostics;
    if !said.errors().is_empty() {
        return None;
    }
    said.lints(&[LINT]).into_iter().map(reword).collect()
}

fn reword(lint: Diagnostic) -> Option<Find> {
    // Clippy's message ends with "this item is stable since `1.60.0`".
    let since = Release::parse(lint.message.rsplit('`').nth(1)?)?;
    let path = lint.quote.split('(').next().unwrap_or_default();
    let what = match lint.message.contains("`const` context") {
        true => format!("`{path}` in a constant"),
        false => format!("`{path}`"),
    };
    Some(Find::new(lint.offset, what, since.minor))
}
