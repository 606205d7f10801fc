//! One respelling, and the account of them all. Lines keep their numbers.

use crate::additions::{Added, Addition};
use crate::link::Bundle;
use crate::releases::new_feature::NewFeature;
use crate::releases::newer_std::Method;
use crate::resolve::Program;
use crate::syntax::text::{Edit, Origin, shifted};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spelling {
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
    /// Why rustc did not tell those types, if it did not.
    pub blind: Option<String>,
}

impl Respelt {
    /// Keeps up with edits to the bundle.
    pub fn follow(&mut self, edits: &[Edit]) {
        for feature in &mut self.left {
            feature.offset = shifted(feature.offset, edits);
        }
    }
}

/// The bundle with the changes, and with what they call of the `stand_in`.
pub fn apply(
    bundle: &Bundle,
    whole: &Program,
    changes: &[Change],
    stand_in: &str,
) -> Result<Added> {
    let mut module = Addition::new(bundle, whole, "newer_std", stand_in);
    for change in changes {
        module.edits.extend(change.edits.clone());
        for method in &change.methods {
            for (expansion, path) in whole.paths().filter(|(_, path)| path.offset == change.at) {
                method.import(&mut module, expansion, path);
            }
        }
    }
    module.finish()
}
