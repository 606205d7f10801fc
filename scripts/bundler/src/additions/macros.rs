//! Tells which edits a macro might take amiss. A macro sees tokens: it may quote them, or take
//! another rule once there are more.

use crate::link::Bundle;
use crate::resolve::{Expansion, Program, Res};
use crate::syntax::scan::{Path, ScanMode};
use crate::syntax::text::{Edit, range, shifted};
use crate::syntax::tokens::each_position;
use anyhow::Result;
use proc_macro2::TokenStream;
use std::collections::{BTreeMap, HashSet};

/// The offsets of the tokens at which the `edits` may not be made. `whole` is the bundle as one
/// crate. Only in a text that `is_pasted` does it matter that they are quoted.
pub fn taken_amiss(
    bundle: &Bundle,
    whole: &Program,
    edits: Vec<Edit>,
    is_pasted: bool,
) -> Result<HashSet<usize>> {
    let is_edited = |call: &Path| {
        let arguments = call.call.as_ref().map_or(0..0, range);
        edits.iter().any(|(old, _)| arguments.contains(&old.start))
    };
    let mut calls = Vec::from_iter(whole.paths().filter(|(_, call)| is_edited(call)));
    calls.retain(|(expansion, call)| may_look_at_tokens(whole, expansion, call));
    let mut doubtful = HashSet::new();
    if calls.is_empty() {
        return Ok(doubtful);
    }
    let mut doubt = |tokens: TokenStream| {
        each_position(tokens, &mut |_, rest| {
            doubtful.insert(range(&rest[0]).start);
        });
    };
    for (_, call) in whole.calls_of_std(&["stringify"]).filter(|_| is_pasted) {
        call.call.iter().for_each(|quoted| doubt(quoted.stream()));
    }
    let edits = bundle.text.keeping_lines(edits);
    let units = bundle.edited(&edits).as_one_crate()?;
    let moved = |offset| shifted(offset, &edits);
    let old_rules = rules_taken(whole, moved);
    let new_rules = rules_taken(&Program::new(whole.crates, &units), |offset| offset);
    for expansion in &whole.expansions {
        let call = expansion.call_site.map(moved);
        if expansion.mode == ScanMode::Unexpanded || old_rules.get(&call) != new_rules.get(&call) {
            doubt(expansion.tokens.clone());
        }
    }
    Ok(doubtful)
}

/// The macros of the stand-ins take their arguments as code, and so do std's but one.
fn may_look_at_tokens(whole: &Program, expansion: &Expansion, call: &Path) -> bool {
    let takes_code = |res: &Res| match res {
        Res::Std(item) => item.name() != "stringify",
        Res::Def(id) => whole.origin(whole.definition(*id).1.span).is_none(),
        _ => false,
    };
    let meanings = whole.resolve_macro(expansion, call);
    meanings.is_empty() || !meanings.iter().all(|meaning| takes_code(&meaning.res))
}

/// By outermost call, the offset of each rule that it leads to. Every offset is `moved`.
fn rules_taken(
    program: &Program,
    moved: impl Fn(usize) -> usize,
) -> BTreeMap<Option<usize>, Vec<(usize, ScanMode)>> {
    let mut taken: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for expansion in &program.expansions {
        if let Some(rule) = expansion.rule {
            let call = expansion.call_site.map(&moved);
            taken
                .entry(call)
                .or_default()
                .push((moved(rule.offset), expansion.mode));
        }
    }
    taken
}
