//! Tells which changes a macro might take amiss. A macro sees tokens: it may quote them, or take
//! another rule once there are more.

use super::change::{Change, Spelling};
use super::sites::Sites;
use crate::link::Bundle;
use crate::resolve::Program;
use crate::syntax::scan::ScanMode;
use crate::syntax::text::{range, shifted};
use crate::syntax::tokens::each_position;
use anyhow::Result;
use proc_macro2::TokenStream;
use std::collections::{BTreeMap, HashSet};

/// The sites of those `changes` that are in doubt. `whole` is the bundle as one crate.
pub fn in_doubt(
    bundle: &Bundle,
    whole: &Program,
    sites: &Sites,
    changes: &[Change],
) -> Result<HashSet<usize>> {
    if changes.is_empty() {
        return Ok(HashSet::new());
    }
    let edits = (bundle.text).keeping_lines(
        changes
            .iter()
            .flat_map(|change| change.edits.clone())
            .collect(),
    );
    let changed = bundle.edited(&edits);
    let units = changed.as_one_crate()?;
    let after = Program::new(whole.crates, &units);

    let mut doubtful = HashSet::new();
    let mut doubt = |tokens: TokenStream| {
        each_position(tokens, &mut |_, rest| {
            doubtful.insert(range(&rest[0]).start);
        });
    };
    for (expansion, path) in whole.paths() {
        if let Some(arguments) = &path.call
            && whole
                .std_macros(expansion, path)
                .contains(&"stringify".to_string())
        {
            doubt(arguments.stream());
        }
    }
    let moved = |offset| shifted(offset, &edits);
    let (old_rules, new_rules) = (
        rules_taken(whole, moved),
        rules_taken(&after, |offset| offset),
    );
    for expansion in &whole.expansions {
        let call = expansion.call_site.map(moved);
        if expansion.mode == ScanMode::Unexpanded || old_rules.get(&call) != new_rules.get(&call) {
            doubt(expansion.tokens.clone());
        }
    }

    // The names must also have come through to every use of their string.
    let formats = Sites::find(&changed, &after).formats;
    for change in changes
        .iter()
        .filter(|change| change.spelling == Spelling::FormatArgument)
    {
        let uses = formats.get(&moved(change.at)).into_iter().flatten();
        if uses.filter(|format| format.captures.is_empty()).count()
            != sites.formats[&change.at].len()
        {
            doubtful.insert(change.at);
        }
    }
    Ok(doubtful)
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
