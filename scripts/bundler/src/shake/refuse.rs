//! Finds live code that would break or change in a single file.

use crate::syntax::program::{Excerpt, Meaning, Program};
use crate::syntax::scan::{Detail, Keyword, Path};
use crate::workspace::graph::CrateId;
use anyhow::Error;

/// The first such code, with the crate that holds it. The error is at its own line.
pub fn check(program: &Program, excerpt: &Excerpt) -> Option<(CrateId, Error)> {
    let owner = excerpt.piece.owner;
    let reads_machine = |path: &&Path| {
        let is_std = |(meaning, _): &(_, _)| *meaning == Meaning::Std;
        // A third party's docs go, with whatever they include.
        let goes = path.place.in_attribute && !program.crates[owner].is_own();
        matches!(
            path.last(),
            "include" | "include_str" | "include_bytes" | "env"
        ) && path.call.is_some()
            && !goes
            && program.macros(excerpt.piece, path).iter().any(is_std)
    };
    let mut modules = (excerpt.definitions.iter()).filter(|own| own.keyword == Keyword::Mod);
    let (span, message) = if let Some(call) = excerpt.paths.iter().find(reads_machine) {
        let message = format!("`{}!` cannot be bundled; write its value out", call.last());
        (call.end, message)
    } else {
        let module = modules.find(|module| matches!(module.detail, Detail::None))?;
        let message = format!("`mod {};` inside a macro cannot be bundled", module.name);
        (module.span, message)
    };
    Some((owner, program.error(span, message)))
}
