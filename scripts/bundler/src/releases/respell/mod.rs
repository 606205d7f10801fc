//! Respells, in a finished bundle, what most often stops an old compiler: two forms of syntax,
//! each of which has an old form that means exactly the same, and the calls of newer methods.

mod callees;
mod change;
mod fields;
mod formats;
mod loops;
mod methods;
mod sites;

pub use change::{Respelt, Spelling};

use super::newer_std::{METHODS, NewerStd};
use crate::additions::taken_amiss;
use crate::link::Bundle;
use crate::resolve::Program;
use crate::rustc::compilation::Compilation;
use crate::syntax::format_strings;
use crate::syntax::text::has_word;
use crate::workspace::graph::Graph;
use crate::workspace::release::Release;
use anyhow::Result;
use change::Subject;
use sites::Sites;

const IN_A_MACRO: &str =
    "the bundler cannot change what this macro is given; call it in a `let` first";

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
    let mut respelt = Respelt::default();
    let stand_in = NewerStd::beside(&bundle.text);
    let subject = Subject {
        compilation,
        bundle,
        whole: &whole,
        sites: &sites,
        stand_in: &stand_in,
    };
    let mut made = methods::supply(subject, &lacking, &mut respelt)?;
    if lacks(format_strings::SINCE) {
        made.extend(formats::changes(subject)?);
    }
    if lacks(fields::SINCE) {
        made.extend(fields::changes(&units[0].code.tokens));
    }
    if lacks(loops::SINCE) {
        made.extend(loops::respell(compilation, &sites, &mut respelt)?);
    }
    let doubtful = taken_amiss(bundle, &whole, change::edits(&made), true)?;
    for refused in made.extract_if(.., |change| doubtful.contains(&change.at)) {
        respelt.note_hindrance(bundle, &refused, IN_A_MACRO);
        // Dating finds the others by itself.
        match refused.spelling {
            Spelling::Lock => respelt.left.push(methods::kept_lock(refused.at)),
            Spelling::Loop => respelt.left.push(loops::too_new(refused.at)),
            Spelling::Field => respelt.left.push(fields::too_new(refused.at)),
            Spelling::FormatArgument | Spelling::Method => {}
        }
    }
    for change in &made {
        let lines = respelt.lines.entry(change.spelling).or_default();
        lines.extend(bundle.text.origin(change.at).cloned());
        if change.spelling == Spelling::Method {
            respelt.supplied.insert(&change.methods[0].name);
        }
    }
    let changed = subject.apply(&made, &stand_in.code)?;
    respelt.follow(&changed.edits);
    Ok((changed.bundle, respelt))
}
