//! `for step in FOUR_WAYS` becomes `for step in FOUR_WAYS.iter().copied()`.

use super::change::{Change, Spelling};
use super::sites::{Loop, Shape, Sites};
use crate::syntax::text::insert;

pub const SINCE: u64 = 53;

/// For a loop over an array whose items are `Copy`.
pub fn change(at: usize, found: &Loop, sites: &Sites) -> Change {
    let stays_as_it_is = match &found.shape {
        Shape::Value => true,
        Shape::Name(name) => !sites.mutable.contains(name),
        Shape::Other => false,
    };
    // The loop runs over the array as it was at the start, and braces make that copy.
    let (open, close) = if stays_as_it_is {
        ("", "")
    } else {
        ("{ ", " }")
    };
    Change {
        spelling: Spelling::Loop,
        at,
        insertions: vec![
            insert(found.items.start, open),
            insert(found.items.end, &format!("{close}.iter().copied()")),
        ],
    }
}
