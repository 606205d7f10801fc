//! One respelling. It only ever inserts, and never a line break, so lines keep their numbers.

use crate::syntax::text::Edit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spelling {
    FormatArgument,
    Lock,
    Loop,
}

pub struct Change {
    pub spelling: Spelling,
    /// The offset of its format string, its `lock` or its `for`.
    pub at: usize,
    pub insertions: Vec<Edit>,
}

pub fn insertions(changes: &[Change]) -> Vec<Edit> {
    let each = changes.iter().map(|change| change.insertions.clone());
    each.flatten().collect()
}
