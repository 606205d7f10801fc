//! One respelling, and the account of them all. Lines keep their numbers.

use super::sites::Sites;
use crate::additions::{Added, Addition};
use crate::link::Bundle;
use crate::releases::new_feature::NewFeature;
use crate::releases::newer_std::{Method, NewerStd};
use crate::resolve::Program;
use crate::rustc::compilation::Compilation;
use crate::syntax::text::{Edit, Origin, shifted};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spelling {
    Field,
    FormatArgument,
    Lock,
    Loop,
    Method,
}

pub struct Change {
    pub spelling: Spelling,
    /// The offset of its format string, its `for` or its method's name.
    pub at: usize,
    pub edits: Vec<Edit>,
    /// What it calls of the stand-in for the newer parts of std.
    pub methods: Vec<&'static Method>,
}

#[derive(Debug, Default)]
pub struct Respelt {
    pub lines: BTreeMap<Spelling, BTreeSet<Origin>>,
    /// The names of the methods that a stand-in supplies.
    pub supplied: BTreeSet<&'static str>,
    /// The loops and locks that have no exact old form. Only their types tell them.
    pub left: Vec<NewFeature>,
    /// By the line and the name of a method that was not supplied there, why not.
    pub hindrances: BTreeMap<(Origin, &'static str), &'static str>,
    /// Why rustc did not tell those types, if it did not.
    pub blind: Option<String>,
}

impl Respelt {
    pub fn note_hindrance(&mut self, bundle: &Bundle, change: &Change, hindrance: &'static str) {
        if let (Some(line), Some(method)) = (bundle.text.origin(change.at), change.methods.first())
        {
            self.hindrances
                .insert((line.clone(), &method.name), hindrance);
        }
    }

    /// Keeps up with edits to the bundle.
    pub(super) fn follow(&mut self, edits: &[Edit]) {
        for feature in &mut self.left {
            feature.offset = shifted(feature.offset, edits);
        }
    }
}

pub fn edits(changes: &[Change]) -> Vec<Edit> {
    (changes.iter().flat_map(|change| change.edits.clone())).collect()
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
}

impl Subject<'_> {
    /// The bundle with the changes, and with what they call of a stand-in that has this `code`.
    pub fn apply(&self, changes: &[Change], code: &str) -> Result<Added> {
        let mut module = Addition::new(self.bundle, self.whole, "newer_std", code);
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
