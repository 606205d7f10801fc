//! Makes the file to paste from the chosen draft: links it, and changes what its judge needs.

use crate::link::{self, Bundle, Layout};
use crate::plan::Plan;
use crate::printing;
use crate::releases::{self, Respelt};
use crate::resolve::Program;
use crate::shake::Draft;
use anyhow::Result;

pub struct Assembled {
    pub bundle: Bundle,
    pub respelt: Respelt,
}

/// It takes the first layout that fits the judge's limit, or else the smallest. `program` is the
/// `draft`, and `crate_flags` offer rustc the crates that the judge supplies.
pub fn assemble(
    plan: &Plan,
    title: &str,
    draft: &Draft,
    program: &Program,
    crate_flags: &[String],
) -> Result<Assembled> {
    let lay_out = |layout| -> Result<Assembled> {
        let linked = link::link(title, program, &draft.unread, plan.edition, layout)?;
        let compilation = plan.compilation(&linked.text, crate_flags);
        let (bundle, mut respelt) =
            releases::respell(compilation, &plan.crates, &linked, plan.release())?;
        let (bundle, edits) = printing::rewrite(&plan.crates, bundle, plan.release())?;
        respelt.follow(&edits);
        Ok(Assembled { bundle, respelt })
    };
    let mut file = lay_out(Layout::AsWritten)?;
    while plan
        .judge
        .limit_passed_by(file.bundle.text.code())
        .is_some()
        && let Some(layout) = file.bundle.smaller_layout()
    {
        file = lay_out(layout)?;
    }
    Ok(file)
}
