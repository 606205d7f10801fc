//! Respells, in a finished bundle, what most often stops an old compiler. Each form of syntax has
//! an old one that means exactly the same, and the newer parts of std come from a stand-in.

mod callees;
mod change;
mod char_patterns;
mod fields;
mod formats;
mod forms;
mod loops;
mod methods;
mod sites;
mod soundness;

pub use change::{Respelt, Spelling};

use super::newer_std::{METHODS, Method, NewerStd};
use crate::additions::taken_amiss;
use crate::link::Bundle;
use crate::resolve::Program;
use crate::rustc::compilation::Compilation;
use crate::syntax::text::{has_word, shifted};
use crate::workspace::graph::Graph;
use crate::workspace::release::Release;
use anyhow::Result;
use change::{Change, Subject};
use sites::Sites;
use std::cell::OnceCell;

const IN_A_MACRO: &str =
    "the bundler cannot change what this macro is given; put it in a `let` first";
const IN_A_CONSTANT: &str = "the bundler cannot supply this in a constant; write the value out";
const WOULD_NOT_COMPILE: &str = "the bundler's old form of this would not compile; give its value a `let` of its own first, with its type";

/// rustc's code for a call that a constant cannot make.
const NOT_CONST: &str = "E0015";

/// The bundle as `release` needs it. `compilation` is for the bundle as it is.
pub fn respell(
    compilation: Compilation,
    crates: &Graph,
    bundle: &Bundle,
    release: Option<Release>,
) -> Result<(Bundle, Respelt)> {
    let is_before = |since| release.is_some_and(|release| release.minor < since);
    let lacks = |spelling: Spelling| match spelling {
        Spelling::LetChain => {
            compilation.written_in >= 2024 && (bundle.edition < 2024 || is_before(spelling.row().0))
        }
        _ => is_before(spelling.row().0),
    };
    let is_lacking = |method: &&Method| {
        let is_lowered = (bundle.edition + 1..=compilation.written_in).contains(&method.edition);
        (is_before(method.since) || is_lowered) && has_word(bundle.text.code(), &method.name)
    };
    let lacking = Vec::from_iter(METHODS.iter().filter(is_lacking));
    // Any other form is older than these two.
    if lacking.is_empty() && !lacks(Spelling::LetElse) && !lacks(Spelling::LetChain) {
        return Ok((bundle.clone(), Respelt::default()));
    }

    // These move code, or change a type that the others ask about.
    let first = |subject: Subject, respelt: &mut Respelt| -> Result<_> {
        let mut changes = forms::changes(subject, &lacks, respelt)?;
        if lacks(Spelling::CharPattern) {
            changes.extend(char_patterns::changes(subject)?);
        }
        Ok(changes)
    };
    let others = |subject: Subject, respelt: &mut Respelt| -> Result<_> {
        let mut changes = methods::supply(subject, &lacking, respelt)?;
        if lacks(Spelling::FormatArgument) {
            changes.extend(formats::changes(subject)?);
        }
        if lacks(Spelling::Field) {
            changes.extend(fields::changes(&subject.whole.units[0].code.tokens));
        }
        if lacks(Spelling::Loop) {
            changes.extend(loops::changes(subject, respelt)?);
        }
        Ok(changes)
    };
    let mut respelt = Respelt::default();
    let bundle = in_turn(
        compilation,
        crates,
        bundle,
        &[&first, &others],
        &mut respelt,
    )?;
    Ok((bundle, respelt))
}

type Step<'a> = &'a dyn Fn(Subject, &mut Respelt) -> Result<Vec<Change>>;

/// Makes the changes of each step. The bundle is read again only after a step that has any.
fn in_turn(
    compilation: Compilation,
    crates: &Graph,
    bundle: &Bundle,
    steps: &[Step],
    respelt: &mut Respelt,
) -> Result<Bundle> {
    let units = bundle.as_one_crate()?;
    let whole = &Program::new(crates, &units);
    let subject = Subject {
        compilation: compilation.on(&bundle.text),
        bundle,
        whole,
        sites: &Sites::find(bundle, whole),
        stand_in: &NewerStd::beside(&bundle.text),
        instances: &OnceCell::new(),
    };
    for (index, step) in steps.iter().enumerate() {
        let changes = step(subject, respelt)?;
        if !changes.is_empty() {
            let changed = make(subject, changes, respelt)?;
            return match &steps[index + 1..] {
                [] => Ok(changed),
                rest => in_turn(compilation, crates, &changed, rest, respelt),
            };
        }
    }
    Ok(bundle.clone())
}

/// Makes those of the changes that no macro takes amiss and that compile, and keeps the account.
fn make(subject: Subject, mut changes: Vec<Change>, respelt: &mut Respelt) -> Result<Bundle> {
    let bundle = subject.bundle;
    let doubtful = taken_amiss(bundle, subject.whole, change::edits(&changes), true)?;
    let in_macros = changes.extract_if(.., |change| doubtful.contains(&change.at));
    let mut refused = Vec::from_iter(in_macros.map(|change| (change, IN_A_MACRO)));
    respelt.compiles = false;
    // These two only spell out what rustc reads there anyway.
    if changes
        .iter()
        .any(|change| !matches!(change.spelling, Spelling::Field | Spelling::FormatArgument))
    {
        let checked = soundness::check(subject, changes)?;
        (changes, respelt.compiles) = (checked.sound, checked.compiles);
        refused.extend(checked.faulty.into_iter().map(
            |(change, error)| match error.code.as_deref() {
                Some(NOT_CONST) => (change, IN_A_CONSTANT),
                _ => (change, WOULD_NOT_COMPILE),
            },
        ));
    }
    for (change, reason) in refused {
        respelt.note_hindrance(bundle, &change, reason);
        // Dating finds the others by itself.
        if matches!(
            change.spelling,
            Spelling::Field | Spelling::Lock | Spelling::Loop
        ) {
            respelt.left.push(change.spelling.too_new_at(change.at));
        }
    }
    for change in &changes {
        let lines = respelt.lines.entry(change.spelling).or_default();
        lines.extend(bundle.text.origin(change.at).cloned());
        if change.spelling == Spelling::Method {
            (respelt.supplied).extend(change.methods.iter().map(|method| &method.name[..]));
        }
    }
    let changed = subject.apply(&changes, &subject.stand_in.code)?;
    for feature in &mut respelt.left {
        feature.offset = shifted(feature.offset, &changed.edits);
    }
    Ok(changed.bundle)
}
