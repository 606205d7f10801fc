//! Code that not every release has.

use super::advice;
use super::newer_std::METHODS;
use crate::syntax::text::has_word;

#[derive(Clone, Debug)]
pub struct NewFeature {
    /// Into the bundle.
    pub offset: usize,
    pub what: String,
    /// The minor number of the first release that has it.
    pub since: u64,
    /// What kept it from being respelt, with what to do about that.
    pub hindrance: Option<&'static str>,
}

impl NewFeature {
    pub fn new(offset: usize, what: impl Into<String>, since: u64) -> NewFeature {
        let what = what.into();
        NewFeature {
            offset,
            what,
            since,
            hindrance: None,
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
        let supplied = METHODS.iter().filter(|method| self.is_item(&method.name));
        if let Some(hindrance) = self.hindrance {
            lines.push(hindrance.to_string());
        } else if let Some(limit) = supplied.flat_map(|method| &method.limit).next() {
            lines.push(format!("the bundler supplies this only for {limit}"));
        }
        lines
    }
}
