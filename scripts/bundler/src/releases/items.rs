//! Has clippy date the items of std that a bundle uses.

use super::Find;
use crate::rustc::compiler::Compiler;
use crate::rustc::diagnostics::Diagnostic;
use crate::rustc::examiner::{Examiner, Job};
use crate::workspace::release::Release;
use anyhow::Result;
use process_runner::cleanup::Scratch;

const LINT: &str = "clippy::incompatible_msrv";

/// The everyday items, by name.
#[rustfmt::skip]
const OLD_SPELLINGS: [(&str, &str); 17] = [
    ("abs_diff", "a.max(b) - a.min(b)"),
    ("clamp", "x.max(least).min(most)"),
    ("div_ceil", "(a + b - 1) / b"),
    ("fill", "for cell in cells.iter_mut() { *cell = value; }"),
    ("first_key_value", ".iter().next()"),
    ("into_keys", ".into_iter().map(|(key, _)| key)"),
    ("into_values", ".into_iter().map(|(_, value)| value)"),
    ("is_none_or", ".map_or(true, test)"),
    ("is_some_and", ".map_or(false, test)"),
    ("last_key_value", ".iter().next_back()"),
    ("lines", "let stdin = io::stdin(); stdin.lock().lines()"),
    ("read_to_string", "io::stdin().read_to_string(&mut text)"),
    ("split_once", ".splitn(2, separator)"),
    ("then", "if test { Some(value) } else { None }"),
    ("then_some", "if test { Some(value) } else { None }"),
    ("total_cmp", "a.partial_cmp(b).unwrap()"),
    ("zip", "a.into_iter().zip(b)"),
];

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
    let name = path.rsplit("::").next().unwrap_or_default();
    let old = OLD_SPELLINGS.iter().find(|(item, _)| *item == name);
    let in_const = lint.message.contains("`const` context");
    Some(Find {
        offset: lint.offset,
        what: match in_const {
            true => format!("`{path}` in a constant"),
            false => format!("`{path}`"),
        },
        since: since.minor,
        old_spelling: (old.filter(|_| !in_const)).map(|(_, old)| format!("write `{old}`")),
    })
}
