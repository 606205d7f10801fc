//! Keeps a crate's meaning in another edition. `migration` has the fixes that carry a crate to a
//! newer one. The rest finds, in the finished bundle, what would still mean something else.

pub mod migration;
mod moved;
mod raised_macros;
mod temporaries;
mod walk;

pub use temporaries::noticeable_temporaries;

use crate::link::Bundle;
use crate::resolve::Program;
use crate::rustc::diagnostics::Diagnostic;
use crate::rustc::instances::Instances;
use crate::syntax::Unit;
use crate::syntax::text::{Text, has_word};
use crate::workspace::graph::Supplier;
use migration::{ARRAYS, BOXES, CAPTURES, PANICS};
use moved::{Change, ITERATES, Moves};
use walk::Walker;

/// Each reports, in the older edition, code that means something else from this edition on.
pub const LINTS: [&str; 4] = [ARRAYS, BOXES, CAPTURES, PANICS];

/// A program can tell what it panicked with only through one of these.
const PANIC_READERS: [&str; 4] = ["downcast", "downcast_ref", "payload_as_str", "set_hook"];

/// Whether rustc has to be asked at all. Most bundles have none of the words that matter.
/// `units` are the crates that the bundle was made of.
pub fn may_change(bundle: &Bundle, units: &[Unit<Text>]) -> bool {
    let moves = Moves { bundle };
    let has_users_drop =
        |unit: &Unit<Text>| unit.supplier == Supplier::User && has_word(unit.code.code(), "Drop");
    let may_change_across = |edition: u16, unit: &Unit<Text>| {
        let (code, is_lowered) = (unit.code.code(), bundle.edition < edition);
        // A raised crate has been fixed, but for what `raised_macros` looks at.
        let unfixed_macro = match unit.supplier {
            Supplier::ThirdParty => "macro_export",
            _ => "macro_rules",
        };
        let is_unfixed = is_lowered || has_word(code, unfixed_macro);
        let may_differ = match edition {
            2021 if is_lowered => {
                moves.has_any(&temporaries::WORDS) || moves.has_any(&PANIC_READERS)
            }
            2021 => is_unfixed && units.iter().any(has_users_drop),
            _ => moves.has_any(&temporaries::WORDS),
        };
        may_differ || is_unfixed && has_word(code, "into_iter")
    };
    bundle.sections.iter().zip(units).any(|(section, unit)| {
        let editions = [2021, 2024].into_iter();
        let mut crossed = editions.filter(|&edition| moves.is_across(edition, section));
        crossed.any(|edition| may_change_across(edition, unit))
    })
}

/// The code that means something else in the bundle's edition than in its own, each with what to
/// write instead. `whole` is the bundle as one crate, and was compiled with the `LINTS`.
pub fn changes(
    bundle: &Bundle,
    whole: &Program,
    lints: &[Diagnostic],
    instances: &Instances,
) -> Vec<Diagnostic> {
    let moves = Moves { bundle };
    let mut changes = lowered(&moves, lints);
    let walker = Walker::walk(&moves, whole, instances);
    changes.extend(walker.in_raised_macros);
    changes.extend(temporaries::changes(&moves, &walker.places, instances));
    changes
        .into_iter()
        .map(|change| change.restate(bundle))
        .collect()
}

/// What the `CAPTURES` lint says if no drop moves. Any other wording is taken to mean that one does.
const ONLY_TRAITS: &str = "will affect which traits the closure implements";

fn lowered<'a>(moves: &Moves<'a>, lints: &[Diagnostic]) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    for lint in lints {
        let (since, what, advice) = match lint.code.as_deref() {
            Some(ARRAYS) => (
                2021,
                ITERATES,
                "write `.iter().copied()`, or take the items from a `vec![…]`",
            ),
            Some(BOXES) => (2024, ITERATES, "write `.into_vec().into_iter()`"),
            Some(CAPTURES)
                if !lint.message.contains(ONLY_TRAITS) && moves.has_any(&temporaries::WORDS) =>
            {
                (
                    2021,
                    "this closure drops what it captures at another time",
                    "move the field that it uses into a `let` of its own first",
                )
            }
            Some(PANICS) if moves.has_any(&PANIC_READERS) => (
                2021,
                "this panic has another message",
                "write `panic!(\"{}\", message)`",
            ),
            _ => continue,
        };
        changes.extend(moves.across(since, lint.offset).map(|section| Change {
            offset: lint.offset,
            section,
            what,
            advice,
        }));
    }
    changes
}
