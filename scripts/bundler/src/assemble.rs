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
    let attempt = |(layout, has_room)| {
        let linked = link::link(title, program, &choice.draft.unread, plan.edition, layout)?;
        rewrite(plan, &choice.crate_flags, &linked, has_room)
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

/// The buffer comes first, since its `stdin()` already has what an old std's lacks.
fn rewrite(
    plan: &Plan,
    crate_flags: &[String],
    linked: &Bundle,
    has_room: bool,
) -> Result<Assembled> {
    let (release, compilation) = (plan.release(), plan.compilation(&linked.text, crate_flags));
    let respell = |bundle: &Bundle, buffering| -> Result<Assembled> {
        let (bundle, respelt) =
            releases::respell(compilation.on(&bundle.text), &plan.crates, bundle, release)?;
        Ok(Assembled {
            bundle,
            respelt,
            buffering,
        })
    };
    let units = linked.as_one_crate()?;
    let whole = Program::new(&plan.crates, &units);
    let buffering = match printing::buffer(linked, &whole, has_room)? {
        Ok(buffered) => {
            let assembled = respell(&buffered, Buffering::Buffered)?;
            if assembled.respelt.compiles
                || compilation
                    .on(&assembled.bundle.text)
                    .type_check(&[])?
                    .errors()
                    .is_empty()
            {
                return Ok(assembled);
            }
            Buffering::Unsafe(
                "the file would not compile with another `print!` and `stdin()`".to_string(),
            )
        }
        Err(buffering) => buffering,
    };
    respell(
        &printing::keep_last_line(linked, &whole, release)?,
        buffering,
    )
}
