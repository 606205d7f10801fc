//! One respelling, and the account of them all. Lines keep their numbers.

use super::sites::Sites;
use crate::additions::{Added, Addition};
use crate::link::Bundle;
use crate::releases::new_feature::NewFeature;
use crate::releases::newer_std::{Method, NewerStd};
use crate::resolve::Program;
use crate::rustc::compilation::Compilation;
use crate::rustc::instances::Instances;
use crate::syntax::format_strings;
use crate::syntax::text::{Edit, Origin, Text, insert};
use anyhow::Result;
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spelling {
    Assignment,
    CharPattern,
    Field,
    FormatArgument,
    LabelledBlock,
    LetChain,
    LetElse,
    Lock,
    Loop,
    /// Any item of the stand-in for the newer parts of std. Each has a release of its own.
    Method,
}

impl Spelling {
    /// The minor number of the first release that has it, and what it is called.
    pub const fn row(self) -> (u64, &'static str) {
        match self {
            Spelling::Assignment => (59, "assigning to a pattern"),
            Spelling::CharPattern => (58, "an array of `char`s as a pattern"),
            Spelling::Field => (46, "a dot after a field's number"),
            Spelling::FormatArgument => (format_strings::SINCE, "the names in a format string"),
            Spelling::LabelledBlock => (65, "a label on a block"),
            Spelling::LetChain => (88, "a let chain"),
            Spelling::LetElse => (65, "`let … else`"),
            Spelling::Lock => (61, "a lock that is kept"),
            Spelling::Loop => (53, "iterating over an array by value"),
            Spelling::Method => (u64::MAX, "a newer method"),
        }
    }

    pub fn too_new_at(self, offset: usize) -> NewFeature {
        let (since, what) = self.row();
        NewFeature::new(offset, what, since)
    }
}

pub struct Change {
    pub spelling: Spelling,
    /// The offset of its first token, its format string or its method's name.
    pub at: usize,
    pub edits: Vec<Edit>,
    /// What it calls of the stand-in for the newer parts of std.
    pub methods: Vec<&'static Method>,
}

impl Change {
    pub fn new(spelling: Spelling, at: usize, edits: Vec<Edit>) -> Change {
        Change {
            spelling,
            at,
            edits,
            methods: Vec::new(),
        }
    }
}

/// The edits of all the changes. Where one ends with another inside it, the inner one closes first.
pub fn edits(changes: &[Change]) -> Vec<Edit> {
    let (mut insertions, mut edits) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for change in changes {
        for (old, new) in &change.edits {
            let order = (change.at >= old.start, Reverse(change.at));
            match old.is_empty() {
                true => insertions
                    .entry(old.start)
                    .or_default()
                    .push((order, new.code())),
                false => edits.push((old.clone(), new.clone())),
            }
        }
    }
    for (offset, mut pieces) in insertions {
        pieces.sort_by_key(|&(order, _)| order);
        edits.push(insert(
            offset,
            &String::from_iter(pieces.iter().map(|&(_, piece)| piece)),
        ));
    }
    edits
}

#[derive(Debug, Default)]
pub struct Respelt {
    pub lines: BTreeMap<Spelling, BTreeSet<Origin>>,
    /// The names of the methods that a stand-in supplies.
    pub supplied: BTreeSet<&'static str>,
    /// What has no exact old form, and that dating would not find.
    pub left: Vec<NewFeature>,
    /// By a line, and the name of a method or a form that stays as it is there, the reason.
    hindrances: BTreeMap<(Origin, &'static str), &'static str>,
    /// Why rustc did not tell the types that were asked for, if it did not.
    pub blind: Option<String>,
    /// Whether the respelt bundle was seen to compile.
    pub compiles: bool,
}

impl Respelt {
    pub(super) fn note_hindrance(
        &mut self,
        bundle: &Bundle,
        change: &Change,
        reason: &'static str,
    ) {
        let names = match change.spelling {
            Spelling::Method => {
                Vec::from_iter(change.methods.iter().map(|method| &method.name[..]))
            }
            other => vec![other.row().1],
        };
        if let Some(line) = bundle.text.origin(change.at) {
            (self.hindrances).extend(names.into_iter().map(|name| ((line.clone(), name), reason)));
        }
    }

    /// Why a feature of this bundle was not respelt, with what to do about it.
    pub fn hindrance_to(&self, feature: &NewFeature, bundle: &Text) -> Option<&'static str> {
        let is_it = |(line, name): &(Origin, &str)| {
            bundle.origin(feature.offset) == Some(line)
                && (feature.what == *name || feature.is_item(name))
        };
        (self.hindrances.iter()).find_map(|(key, &reason)| is_it(key).then_some(reason))
    }
}

/// A bundle that is being respelt.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub compilation: Compilation<'a>,
    pub bundle: &'a Bundle,
    /// The bundle as one crate.
    pub whole: &'a Program<'a>,
    pub sites: &'a Sites,
    pub stand_in: &'a NewerStd,
    pub instances: &'a OnceCell<Option<Instances>>,
}

impl<'a> Subject<'a> {
    /// rustc is asked only once they are needed. `None` if it does not show them.
    pub fn instances(&self) -> Result<Option<&'a Instances>> {
        if self.instances.get().is_none() {
            let compiled = self.compilation.as_written().compile_instances(&[])?;
            self.instances.get_or_init(|| compiled.instances.ok());
        }
        Ok(self.instances.get().and_then(Option::as_ref))
    }

    /// For a stand-in that has this `code`.
    pub fn addition(&self, code: &'a str) -> Addition<'a> {
        Addition::new(self.bundle, self.whole, "newer_std", code)
    }

    /// The bundle with the changes, and with what they call of a stand-in that has this `code`.
    pub fn apply(&self, changes: &[Change], code: &'a str) -> Result<Added> {
        let mut module = self.addition(code);
        module.edits = edits(changes);
        for change in changes {
            for method in &change.methods {
                for at in (self.whole.paths()).filter(|(_, path)| path.offset == change.at) {
                    self.stand_in.import(method, &mut module, at);
                }
            }
        }
        module.finish()
    }
}
