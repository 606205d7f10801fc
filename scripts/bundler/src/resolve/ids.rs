//! Small values that point into a program.

use crate::workspace::graph::CrateId;

/// A byte in the text of a crate.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    pub krate: CrateId,
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ExpansionId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeId(pub(super) usize);

/// One of the definitions in the scan of an expansion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefId {
    pub(super) expansion: ExpansionId,
    pub(super) index: usize,
}

/// One of the paths in the scan of an expansion, which is an import.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImportId {
    pub(super) expansion: ExpansionId,
    pub(super) index: usize,
}

impl Location {
    /// A place after all the items of a crate.
    pub fn end_of(krate: CrateId) -> Location {
        let offset = usize::MAX;
        Location { krate, offset }
    }
}
