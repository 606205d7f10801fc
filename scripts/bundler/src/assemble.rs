//! Makes the file to paste from the chosen draft: links it, and changes what its judge needs.

use crate::link::{self, Bundle, Layout};
use crate::plan::Plan;
use crate::printing::{self, Buffering};
use crate::releases::{self, Respelt};
use crate::resolve::Program;
use crate::select::Choice;
use anyhow::Result;

pub struct Assembled {
    pub bundle: Bundle,
    pub respelt: Respelt,
    pub buffering: Buffering,
}

/// What is tried until the file is within its judge's limit: a layout, and whether there is room
/// for a buffer. The solution's own comments go last of all.
const ATTEMPTS: [(Layout, bool); 8] = [
    (Layout::AsWritten, true),
    (Layout::Lean, true),
    (Layout::Packed, true),
    (Layout::AsWritten, false),
    (Layout::Lean, false),
    (Layout::Packed, false),
    (Layout::Bare, true),
    (Layout::Bare, false),
];

/// `program` is the crates of the chosen draft.
pub fn assemble(plan: &Plan, title: &str, choice: &Choice, program: &Program) -> Result<Assembled> {
    let release = plan.release();
    let attempt = |(layout, has_room)| -> Result<Assembled> {
        let linked = link::link(title, program, &choice.draft.unread, plan.edition, layout)?;
        let compilation = plan.compilation(&linked.text, &choice.crate_flags);
        let (bundle, mut respelt) = releases::respell(compilation, &plan.crates, &linked, release)?;
        let (printed, buffering) =
            printing::rewrite(compilation, &plan.crates, &bundle, release, has_room)?;
        respelt.follow(&printed.edits);
        Ok(Assembled {
            bundle: printed.bundle,
            respelt,
            buffering,
        })
    };
    let mut assembled = attempt(ATTEMPTS[0])?;
    let may_be_buffered = matches!(assembled.buffering, Buffering::Buffered);
    for (layout, has_room) in ATTEMPTS.into_iter().skip(1) {
        let is_over = plan
            .judge
            .limit_passed_by(assembled.bundle.text.code())
            .is_some();
        if is_over && (has_room || may_be_buffered) {
            assembled = attempt((layout, has_room))?;
        }
    }
    Ok(assembled)
}
