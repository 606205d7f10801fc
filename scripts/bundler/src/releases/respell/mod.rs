//! Respells, in a finished bundle, the three things that most often stop an old compiler. Each has
//! an old form that means exactly the same.

mod change;
mod formats;
mod locks;
mod loops;
mod macros;
mod sites;
mod types;

pub use change::Spelling;

use super::format_arguments;
use super::impls::ARRAY_BY_VALUE;
use super::new_feature::NewFeature;
use crate::link::Bundle;
use crate::resolve::Program;
use crate::rustc::compilation::Compilation;
use crate::syntax::text::{Edit, Origin, shifted};
use crate::workspace::graph::Graph;
use crate::workspace::release::Release;
use anyhow::Result;
use change::Change;
use locks::{Handles, StreamLock};
use sites::Sites;
use std::collections::{BTreeMap, BTreeSet};
use types::{Agreement, Types};

#[derive(Debug, Default)]
pub struct Respelt {
    pub lines: BTreeMap<Spelling, BTreeSet<Origin>>,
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
    let mut respelt = Respelt::default();
    let Some(release) = release.filter(|release| release.minor < locks::SINCE) else {
        return Ok((bundle.clone(), respelt));
    };
    let units = bundle.as_one_crate()?;
    let whole = Program::new(crates, &units);
    let mut sites = Sites::find(bundle, &whole);
    if release.minor >= format_arguments::SINCE {
        sites.formats.clear();
    }
    if release.minor >= loops::SINCE {
        sites.loops.clear();
    }
    let types = Types::ask(compilation, &sites)?.unwrap_or_else(|reason| {
        respelt.blind = Some(reason);
        Types::default()
    });

    let mut stream_locks = Vec::new();
    for (&at, call) in &sites.locks {
        match types.stream(at) {
            Agreement::All(stream) => stream_locks.push(StreamLock { at, call, stream }),
            Agreement::Some => respelt.left.extend(left(Spelling::Lock, at)),
            Agreement::None => {}
        }
    }
    let handles = Handles::new(bundle.text.code());
    let mut changes = formats::changes(&sites, &units[0].code.tokens);
    for (&at, found) in &sites.loops {
        match types.copy_arrays(at) {
            Agreement::All(()) => changes.push(loops::change(at, found, &sites)),
            Agreement::Some => respelt.left.extend(left(Spelling::Loop, at)),
            Agreement::None => {}
        }
    }
    changes.extend(handles.changes(compilation, &stream_locks)?);

    let doubtful = macros::in_doubt(bundle, &whole, &sites, &changes)?;
    let (refused, changes): (Vec<Change>, _) = changes
        .into_iter()
        .partition(|change| doubtful.contains(&change.at));
    respelt.left.extend(
        refused
            .iter()
            .filter_map(|change| left(change.spelling, change.at)),
    );
    for change in &changes {
        let lines = respelt.lines.entry(change.spelling).or_default();
        lines.extend(bundle.text.origin(change.at).cloned());
    }
    let edits = change::insertions(&changes);
    respelt.follow(&edits);
    let mut bundle = bundle.edited(&edits);
    if respelt.lines.contains_key(&Spelling::Lock) {
        bundle.text.push_str(&handles.module(bundle.text.code()));
    }
    Ok((bundle, respelt))
}

/// A format string that is left is found with the rest of the syntax.
fn left(spelling: Spelling, at: usize) -> Option<NewFeature> {
    match spelling {
        Spelling::FormatArgument => None,
        Spelling::Lock => Some(NewFeature::new(
            at,
            "a lock that outlives its `stdin()` or `stdout()`",
            locks::SINCE,
        )),
        Spelling::Loop => Some(NewFeature::new(at, ARRAY_BY_VALUE, loops::SINCE)),
    }
}
