//! Makes the file to paste from the chosen draft: links it, and changes what its judge needs.

use crate::link::{self, Bundle, Layout};
use crate::plan::Plan;
use crate::printing::{self, Buffering};
use crate::releases::{self, Respelt};
use crate::resolve::Program;
use crate::shake::Draft;
use anyhow::Result;

pub struct Assembled {
    pub bundle: Bundle,
    pub respelt: Respelt,
    pub buffering: Buffering,
}

/// `program` is the `draft`, and `crate_flags` offer rustc the crates that the judge supplies.
/// A file that is over the judge's limit gets each smaller layout in turn, and then loses its buffer.
pub fn assemble(
    plan: &Plan,
    title: &str,
    draft: &Draft,
    program: &Program,
    crate_flags: &[String],
) -> Result<Assembled> {
    let (mut layout, mut has_room) = (Layout::AsWritten, true);
    loop {
        let linked = link::link(title, program, &draft.unread, plan.edition, layout)?;
        let file = adapt(plan, &linked, crate_flags, has_room)?;
        match file.bundle.smaller_layout() {
            _ if plan
                .judge
                .limit_passed_by(file.bundle.text.code())
                .is_none() =>
            {
                return Ok(file);
            }
            Some(smaller) => layout = smaller,
            None if matches!(file.buffering, Buffering::Buffered) => {
                (layout, has_room) = (Layout::AsWritten, false)
            }
            None => return Ok(file),
        }
    }
}

fn adapt(
    plan: &Plan,
    linked: &Bundle,
    crate_flags: &[String],
    has_room: bool,
) -> Result<Assembled> {
    let compilation = plan.compilation(&linked.text, crate_flags);
    let (mut bundle, mut respelt) =
        releases::respell(compilation, &plan.crates, linked, plan.release())?;
    let units = bundle.as_one_crate()?;
    let whole = Program::new(&plan.crates, &units);
    let (added, buffering) =
        printing::rewrite(compilation, &bundle, &whole, plan.release(), has_room)?;
    if let Some(added) = added {
        respelt.follow(&added.edits);
        bundle = added.bundle;
    }
    Ok(Assembled {
        bundle,
        respelt,
        buffering,
    })
}
