//! Edition 2024 drops two kinds of temporary sooner: those of an `if let` before its `else`, and
//! those of a block's last expression before the block's variables. rustc's lints miss cases in
//! which that shows. So the syntax says what runs between the two moments, and the instances say
//! what the drop does.

use super::moved::{Change, Moves};
use super::walk::{Gap, Held};
use crate::link::Bundle;
use crate::rustc::instances::{Function, FunctionId, Instances, fits};
use crate::workspace::graph::Supplier;
use std::collections::{HashMap, HashSet};

/// A bundle with none of these has no drop that shows.
pub const WORDS: [&str; 7] = [
    "Drop",
    "RefCell",
    "Mutex",
    "RwLock",
    "lock",
    "BufWriter",
    "LineWriter",
];

/// What a `RefCell` or a lock hands out.
const GUARDS: [&str; 4] = [
    "BorrowRef",
    "BorrowRefMut",
    "MutexGuard<*>",
    "RwLock*Guard<*>",
];
/// They print as they are dropped.
const WRITERS: [&str; 1] = ["BufWriter<*>"];
/// Only by these can a program that runs to its end notice that a guard went sooner.
const PROBES: [&str; 5] = [
    "try_borrow",
    "try_borrow_mut",
    "try_lock",
    "try_read",
    "try_write",
];

/// `held` has each offset at which such a temporary may be made.
pub fn changes<'a>(
    moves: &Moves<'a>,
    held: &HashMap<usize, Held>,
    instances: &Instances,
) -> Vec<Change<'a>> {
    let drops = Drops::new(moves, instances);
    let is_lowered = moves.bundle.edition < 2024;
    let guards_show = is_lowered || moves.has_any(&PROBES);

    let mut changes = Vec::new();
    for function in &instances.functions {
        let variables = || {
            function
                .drops
                .iter()
                .filter(|dropped| dropped.temporary_at.is_none())
        };
        let has_variable_in =
            |kind: &HashSet<_>| variables().any(|dropped| kind.contains(&dropped.glue));
        for dropped in &function.drops {
            let (acts, is_guard) = (
                drops.acting.contains(&dropped.glue),
                drops.guards.contains(&dropped.glue),
            );
            let shows = |held: &&Held| match held.gap {
                Gap::Nothing => false,
                Gap::DropsOfVariables => {
                    (acts || is_guard) && has_variable_in(&drops.acting)
                        || acts && has_variable_in(&drops.guards)
                }
                Gap::RestOfExpression | Gap::ElseBranch => acts || is_guard && guards_show,
            };
            let mut places = dropped.temporary_at.iter().flatten();
            let held = places.find_map(|offset| held.get(offset).filter(shows));
            if let Some(held) = held
                && let Some(section) = moves.across(2024, held.offset)
                && (is_lowered || section.supplier == Supplier::User)
            {
                let (what, advice) = match held.gap {
                    Gap::ElseBranch => (
                        "this `if let` drops a temporary at another time",
                        "compute its value in a `let` first, such as `let found = cell.borrow().get(key).copied();`",
                    ),
                    _ => (
                        "the last expression of this block drops a temporary at another time",
                        "end the block with `let result = …; result`",
                    ),
                };
                changes.push(Change {
                    offset: held.offset,
                    section,
                    what,
                    advice,
                });
            }
        }
    }
    changes
}

/// Each offset at which a temporary is made or used whose drop a program can notice.
pub fn noticeable_temporaries(bundle: &Bundle, instances: &Instances) -> Vec<usize> {
    let Drops { acting, guards } = Drops::new(&Moves { bundle }, instances);
    let all = instances
        .functions
        .iter()
        .flat_map(|function| &function.drops);
    let noticeable =
        all.filter(|dropped| acting.contains(&dropped.glue) || guards.contains(&dropped.glue));
    noticeable
        .flat_map(|dropped| dropped.temporary_at.iter().flatten().copied())
        .collect()
}

/// The functions that lead to a drop that a program can notice.
struct Drops {
    /// A `Drop` of the user's own, or one that prints.
    acting: HashSet<FunctionId>,
    guards: HashSet<FunctionId>,
}

impl Drops {
    fn new(moves: &Moves, instances: &Instances) -> Drops {
        let drops_any = |function: &Function, types: &[&str]| {
            (types.iter())
                .any(|pattern| fits(&format!("<{pattern} as Drop>::drop"), &function.name))
        };
        let acts =
            |function: &Function| drops_any(function, &WRITERS) || moves.is_users_drop(function);
        let mut acting = instances.leading_to(acts);
        // A trait object may be of any type that has a vtable, whose first entry is its drop.
        let is_acting_vtable = |function: &Function| {
            let first = function.uses.first().filter(|_| function.name.is_empty());
            first.is_some_and(|entry| {
                instances.functions[entry.target].is_drop_glue() && acting.contains(&entry.target)
            })
        };
        if instances.functions.iter().any(is_acting_vtable) {
            acting.extend(
                instances.leading_to(|function| {
                    function.is_drop_glue() && function.name.contains("dyn ")
                }),
            );
        }
        // What the bundler gives `main` to hold guards nothing of the program's.
        let has_drop_of_stand_in = |glue: &Function| {
            let mut callees = glue
                .uses
                .iter()
                .map(|call| &instances.functions[call.target]);
            callees.any(|callee| moves.is_stand_ins_drop(callee))
        };
        let mut guards = instances.leading_to(|function| drops_any(function, &GUARDS));
        guards.retain(|&glue| !has_drop_of_stand_in(&instances.functions[glue]));
        Drops { acting, guards }
    }
}
