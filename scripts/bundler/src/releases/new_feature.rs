//! Code that not every release has.

use super::advice;
use super::newer_std::{METHODS, Method};
use crate::syntax::text::has_word;

#[derive(Clone, Debug)]
pub struct NewFeature {
    /// Into the bundle.
    pub offset: usize,
    pub what: String,
    /// The minor number of the first release that has it.
    pub since: u64,
}

impl NewFeature {
    pub fn new(offset: usize, what: impl Into<String>, since: u64) -> NewFeature {
        let what = what.into();
        NewFeature {
            offset,
            what,
            since,
        }
    }

    /// Whether it is an item whose path has this name.
    pub fn is_item(&self, name: &str) -> bool {
        self.what.starts_with('`') && has_word(&self.what, name)
    }

    /// What to write instead.
    pub fn advice(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(
            advice::on(&self.what, self.since)
                .iter()
                .map(ToString::to_string),
        );
        let is_supplied =
            |method: &Method| self.is_item(&method.name) && method.since <= self.since;
        if lines.is_empty() && METHODS.iter().any(is_supplied) {
            lines.push(
                "the bundler supplies this on the usual types, but not in a constant or in a macro that quotes it; \
                 call it in a `let`, as `value.name(…)`, or write the result out"
                    .to_string(),
            );
        }
        lines
    }
}
