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

/// What comes after the word `feature`.
#[derive(Debug, PartialEq)]
enum Following {
    /// `= "name"`.
    Name(String),
    /// Brackets, as in nightly's `#![feature(…)]`.
    Arguments,
    Other,
}

/// `program` is the crates that the `bundle` was made of.
pub fn refuse_feature_tests(program: &Program, bundle: &Text) -> Result<()> {
    let real = (program.units.iter()).filter(|unit| unit.supplier != Supplier::StandIn);
    let features = BTreeSet::from_iter(real.flat_map(|unit| &program.crates[unit.id].features));
    if features.is_empty() {
        return Ok(());
    }
    let mut words = feature_words(bundle)?;
    words.retain(|_, following| match following {
        // A feature that no crate has on is false under Cargo as well.
        Following::Name(name) => features.contains(name),
        Following::Arguments | Following::Other => true,
    });
    if words.is_empty() {
        return Ok(());
    }
    let whole = [program.units[0].with(Rc::new(Parsed::new(bundle.clone())?))];
    match first_possible_test(&Program::new(program.crates, &whole), &words) {
        None => Ok(()),
        Some(offset) => Err(bundle.error(
            offset,
            "this may test a feature in a way that cannot be bundled, and the judge sets none; \
             write `#[cfg(feature = \"…\")]` or `cfg!(feature = \"…\")` out, outside the macro",
        )),
    }
}

/// Each word `feature`, by its offset.
fn feature_words(bundle: &Text) -> Result<BTreeMap<usize, Following>> {
    let mut words = BTreeMap::new();
    each_position(bundle.tokens()?, &mut |before, tokens| {
        let is_variable = before.last().is_some_and(|dollar| is_punct(dollar, '$'));
        let is_feature =
            matches!(&tokens[0], TokenTree::Ident(word) if unraw(word.to_string()) == "feature");
        if is_variable || !is_feature {
            return;
        }
        let following = match &tokens[1..] {
            [equals, value, ..] if is_punct(equals, '=') => {
                string_value(value).map_or(Following::Other, Following::Name)
            }
            [TokenTree::Group(_), ..] => Following::Arguments,
            _ => Following::Other,
        };
        words.insert(range(&tokens[0]).start, following);
    });
    Ok(words)
}

/// The offset of the first of the `words` that is in a condition, or that may end up in one.
fn first_possible_test(bundle: &Program, words: &BTreeMap<usize, Following>) -> Option<usize> {
    let options = bundle.expansions.iter().flat_map(|e| &e.scan.cfgs);
    let mut suspects = Vec::from_iter(options.map(|option| option.name.byte_range().start));
    for (_, path) in bundle.paths() {
        let offset = path.head.byte_range().start;
        // A macro may make a test of the word whatever follows it. An attribute cannot.
        let is_in_macro = path.place.mode == ScanMode::Unexpanded;
        let has_arguments = words.get(&offset) == Some(&Following::Arguments);
        if is_in_macro || (path.place.in_attribute && !has_arguments) {
            suspects.push(offset);
        }
    }
    suspects.retain(|offset| words.contains_key(offset));
    suspects.into_iter().min()
}
