//! Code that not every release has.

use super::advice::{self, Advice};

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

    pub fn advice(&self) -> Vec<&'static Advice> {
        advice::on(&self.what, self.since)
    }
}
