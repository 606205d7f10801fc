//! Respells, in a finished bundle, what most often stops an old compiler: two forms of syntax,
//! each of which has an old form that means exactly the same, and the calls of newer methods.

mod callees;
mod change;
mod formats;
mod loops;
mod macros;
mod methods;
mod sites;

pub use change::Spelling;

use super::new_feature::NewFeature;
use super::newer_std::{CODE, METHODS};
use crate::link::Bundle;
use crate::resolve::Program;
use crate::rustc::compilation::Compilation;
use crate::syntax::format_strings;
use crate::syntax::text::{Edit, Origin, has_word, shifted};
use crate::workspace::graph::Graph;
use crate::workspace::release::Release;
use anyhow::Result;
use change::Changes;
use sites::Sites;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Default)]
pub struct Respelt {
    pub lines: BTreeMap<Spelling, BTreeSet<Origin>>,
    /// The names of the methods that a stand-in supplies.
    pub supplied: BTreeSet<&'static str>,
    /// The loops and locks that have no exact old form. Only their types tell them.
    pub(super) left: Vec<NewFeature>,
    /// Why those types are not known, if they are not.
    pub(super) blind: Option<String>,
}

impl Respelt {
    /// Keeps up with edits to the bundle.
    pub fn follow(&mut self, edits: &[Edit]) {
        for feature in &mut self.left {
            feature.offset = shifted(feature.offset, edits);
        }
    }
}

/// The bundle as `release` needs it. `compilation` is for the bundle as it is.
pub fn respell(
    compilation: Compilation,
    crates: &Graph,
    bundle: &Bundle,
    release: Option<Release>,
) -> Result<(Bundle, Respelt)> {
    let lacks = |since| release.is_some_and(|release| release.minor < since);
    let lacking = METHODS.iter().filter(|method| lacks(method.since));
    let lacking =
        Vec::from_iter(lacking.filter(|method| has_word(bundle.text.code(), &method.name)));
    if lacking.is_empty() && !lacks(format_strings::SINCE) {
        return Ok((bundle.clone(), Respelt::default()));
    }
    let units = bundle.as_one_crate()?;
    let whole = Program::new(crates, &units);
    let sites = Sites::find(bundle, &whole);
    let mut changes = Changes::default();
    methods::supply(compilation, bundle, &whole, &lacking, &mut changes)?;
    if lacks(format_strings::SINCE) {
        changes
            .made
            .extend(formats::changes(&sites, &units[0].code.tokens));
    }
    if lacks(loops::SINCE) {
        loops::respell(compilation, &sites, &mut changes)?;
    }

    let Changes {
        mut made,
        left,
        blind,
    } = changes;
    let mut respelt = Respelt {
        left,
        blind,
        ..Respelt::default()
    };
    let doubtful = macros::in_doubt(bundle, &whole, &sites, &made)?;
    for refused in made.extract_if(.., |change| doubtful.contains(&change.at)) {
        // Dating finds the other two by itself.
        match refused.spelling {
            Spelling::Lock => respelt.left.push(methods::kept_lock(refused.at)),
            Spelling::Loop => respelt.left.push(loops::too_new(refused.at)),
            Spelling::FormatArgument | Spelling::Method => {}
        }
    }
    for change in &made {
        let lines = respelt.lines.entry(change.spelling).or_default();
        lines.extend(bundle.text.origin(change.at).cloned());
        let methods = change
            .methods
            .iter()
            .filter(|_| change.spelling == Spelling::Method);
        respelt
            .supplied
            .extend(methods.map(|method| &method.name[..]));
    }
    let changed = change::apply(bundle, &whole, &made, CODE)?;
    respelt.follow(&changed.edits);
    Ok((changed.bundle, respelt))
}
