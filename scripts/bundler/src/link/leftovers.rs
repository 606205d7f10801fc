//! The backstop for features. The judge sets none, so a test that is left in the bundle is false
//! there. This reads the finished text afresh, as the judge's compiler will, and refuses every
//! such test unless Cargo finds it false too.

use crate::resolve::Program;
use crate::syntax::Parsed;
use crate::syntax::scan::ScanMode;
use crate::syntax::text::{Text, range};
use crate::syntax::tokens::{each_position, is_punct, string_value, unraw};
use crate::workspace::graph::Supplier;
use anyhow::Result;
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// `program` is the crates that the `bundle` was made of.
pub fn refuse_feature_tests(program: &Program, bundle: &Text) -> Result<()> {
    let real = (program.units.iter()).filter(|unit| unit.supplier != Supplier::StandIn);
    let features = BTreeSet::from_iter(real.flat_map(|unit| &program.crates[unit.id].features));
    if features.is_empty() {
        return Ok(());
    }
    let mut words = feature_words(bundle)?;
    // A feature that no crate has on is false under Cargo as well.
    words.retain(|_, name| name.as_ref().is_none_or(|name| features.contains(name)));
    if words.is_empty() {
        return Ok(());
    }
    let whole = [program.units[0].with(Rc::new(Parsed::new(bundle.clone())?))];
    let tests = possible_conditions(&Program::new(program.crates, &whole));
    match words.keys().find(|offset| tests.contains(offset)) {
        None => Ok(()),
        Some(&offset) => Err(bundle.error(
            offset,
            "this may test a feature in a way that cannot be bundled, and the judge sets none; \
             write `#[cfg(feature = \"…\")]` or `cfg!(feature = \"…\")` out, outside the macro",
        )),
    }
}

/// By offset, each word `feature` with the `name` of a `= "name"` that follows it.
fn feature_words(bundle: &Text) -> Result<BTreeMap<usize, Option<String>>> {
    let mut words = BTreeMap::new();
    each_position(bundle.tokens()?, &mut |before, tokens| {
        if before.last().is_some_and(|dollar| is_punct(dollar, '$')) {
            return;
        }
        let name = match &tokens[1..] {
            // Nightly's `#![feature(…)]`, or a call of a function.
            [TokenTree::Group(_), ..] => return,
            [equals, value, ..] if is_punct(equals, '=') => Some(value),
            _ => None,
        };
        if matches!(&tokens[0], TokenTree::Ident(word) if unraw(word.to_string()) == "feature") {
            words.insert(range(&tokens[0]).start, name.and_then(string_value));
        }
    });
    Ok(words)
}

/// The offsets of the words that are in a condition, or that may end up in one.
fn possible_conditions(bundle: &Program) -> BTreeSet<usize> {
    let options = bundle.expansions.iter().flat_map(|e| &e.scan.cfgs);
    let in_doubt = (bundle.paths().map(|(_, path)| path))
        .filter(|path| path.place.mode == ScanMode::Unexpanded || path.place.in_attribute);
    let spans = (options.map(|option| option.name)).chain(in_doubt.map(|path| path.head));
    spans.map(|span| span.byte_range().start).collect()
}
