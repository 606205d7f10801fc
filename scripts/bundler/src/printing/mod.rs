//! Sees to it that a bundle prints all that Cargo's build does.

mod ending;

use crate::additions::Addition;
use crate::link::Bundle;
use crate::resolve::Program;
use crate::syntax::text::Edit;
use crate::workspace::graph::Graph;
use crate::workspace::release::Release;
use anyhow::Result;
use ending::Ending;

/// From here on, std writes an unfinished last line whatever handles are alive. Older ones may.
const KEEPS_LAST_LINE: Release = Release::new(1, 61);

/// The bundle as `release` needs it, and the edits that led there.
pub fn rewrite(
    crates: &Graph,
    bundle: Bundle,
    release: Option<Release>,
) -> Result<(Bundle, Vec<Edit>)> {
    if release.is_none_or(|release| release >= KEEPS_LAST_LINE) {
        return Ok((bundle, Vec::new()));
    }
    let units = bundle.as_one_crate()?;
    let whole = Program::new(crates, &units);
    let module = Addition::new(
        &bundle,
        "last_line",
        include_str!("../../stand-ins/last_line.rs"),
    );
    let ending = Ending::find(&whole, &module.name);
    // `print!` holds a handle while it calls `fmt`.
    let may_exit_in_print = ending.has_exit && whole.defines("fmt");
    if !may_exit_in_print && whole.uses_of_std("io::stdout").next().is_none() {
        return Ok((bundle, Vec::new()));
    }
    let mut bundle = bundle.edited(&ending.edits);
    module.append_to(&mut bundle, &whole, ending::USES)?;
    Ok((bundle, ending.edits))
}
