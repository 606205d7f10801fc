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

/// `program` is the crates of the chosen draft. A file that is over the judge's limit gets each
/// smaller layout in turn, and then loses its buffer.
pub fn assemble(plan: &Plan, title: &str, choice: &Choice, program: &Program) -> Result<Assembled> {
    let (mut layout, mut has_room, release) = (Layout::AsWritten, true, plan.release());
    loop {
        let linked = link::link(title, program, &choice.draft.unread, plan.edition, layout)?;
        let compilation = plan.compilation(&linked.text, &choice.crate_flags);
        let (bundle, mut respelt) = releases::respell(compilation, &plan.crates, &linked, release)?;
        let (printed, buffering) =
            printing::rewrite(compilation, &plan.crates, &bundle, release, has_room)?;
        respelt.follow(&printed.edits);
        let bundle = printed.bundle;
        let is_over = plan.judge.limit_passed_by(bundle.text.code()).is_some();
        match (bundle.smaller_layout(), &buffering) {
            (Some(smaller), _) if is_over => layout = smaller,
            (None, Buffering::Buffered) if is_over => {
                (layout, has_room) = (Layout::AsWritten, false)
            }
            _ => {
                return Ok(Assembled {
                    bundle,
                    respelt,
                    buffering,
                });
            }
        }
    }
}
