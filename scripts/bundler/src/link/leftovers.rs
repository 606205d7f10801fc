//! The backstop for features and build scripts. The judge has neither, so a test that is left in
//! the bundle is false there. This reads the finished text afresh, as the judge's compiler will,
//! and refuses every such test unless Cargo finds it false too.

use super::Bundle;
use crate::resolve::Program;
use crate::syntax::scan::ScanMode;
use crate::syntax::text::{Text, range};
use crate::syntax::tokens::{each_position, is_joint, is_punct, string_value, unraw};
use crate::workspace::graph::Supplier;
use anyhow::Result;
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, BTreeSet};

/// What comes after a word that may be tested.
#[derive(Debug, PartialEq)]
enum Following {
    /// `= "value"`.
    Value(String),
    /// Brackets, as in nightly's `#![feature(…)]`.
    Arguments,
    Other,
}

/// `program` is the crates that the `bundle` was made of.
pub fn refuse_tests_of_cargos_cfgs(program: &Program, bundle: &Bundle) -> Result<()> {
    let real = (program.units.iter()).filter(|unit| unit.supplier != Supplier::StandIn);
    let features = BTreeSet::from_iter(real.flat_map(|unit| &program.crates[unit.id].features));
    if program.units.iter().all(|unit| unit.cfgs.is_empty()) {
        return Ok(());
    }
    let cfgs_at = |offset: usize| {
        let mut crates = bundle.sections.iter().zip(program.units);
        let around = crates.find(|(section, _)| section.range.contains(&offset));
        around.into_iter().flat_map(|(_, unit)| unit.cfgs.iter())
    };
    let words = find_words(
        &bundle.text,
        &|word, offset, following| match (word, following) {
            // A feature that no crate has on is false under Cargo as well.
            ("feature", Following::Value(name)) => features.contains(name),
            ("feature", _) => !features.is_empty(),
            (_, Following::Value(value)) => {
                cfgs_at(offset).any(|cfg| *cfg == format!("{word}={value:?}"))
            }
            _ => cfgs_at(offset).any(|cfg| cfg.split('=').next() == Some(word)),
        },
    )?;
    if words.is_empty() {
        return Ok(());
    }
    let whole = bundle.as_one_crate()?;
    let Some(offset) = first_possible_test(&Program::new(program.crates, &whole), &words) else {
        return Ok(());
    };
    let message = match bundle.text.code()[offset..]
        .trim_start_matches("r#")
        .starts_with("feature")
    {
        true => {
            "this may test a feature in a way that cannot be bundled, and the judge sets none; \
             write `#[cfg(feature = \"…\")]` or `cfg!(feature = \"…\")` out, outside the macro"
        }
        false => {
            "this may test what a build script sets in a way that cannot be bundled, and the \
             judge runs none; write the `cfg` outside the macro"
        }
    };
    Err(bundle.text.error(offset, message))
}

/// By offset, what follows each word that `is_wanted`, but for variables and the starts of paths.
fn find_words(
    bundle: &Text,
    is_wanted: &dyn Fn(&str, usize, &Following) -> bool,
) -> Result<BTreeMap<usize, Following>> {
    let mut words = BTreeMap::new();
    each_position(bundle.tokens()?, &mut |before, tokens| {
        let is_variable = before.last().is_some_and(|dollar| is_punct(dollar, '$'));
        let (TokenTree::Ident(word), false) = (&tokens[0], is_variable) else {
            return;
        };
        let following = match &tokens[1..] {
            [colon, ..] if is_joint(colon, ':') => return,
            [equals, value, ..] if is_punct(equals, '=') => {
                string_value(value).map_or(Following::Other, Following::Value)
            }
            [TokenTree::Group(_), ..] => Following::Arguments,
            _ => Following::Other,
        };
        let offset = range(word).start;
        if is_wanted(&unraw(word.to_string()), offset, &following) {
            words.insert(offset, following);
        }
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
