//! Text that remembers its origin, and what is found in it.

pub mod comments;
pub mod conditions;
pub mod exported_macros;
pub mod imports;
mod nesting;
pub mod path;
pub mod scan;
pub mod text;

use text::{Origin, Text};

/// The part of a crate that goes into a bundle. Until it is linked, it is still a crate.
#[derive(Clone)]
pub struct Unit {
    /// The crate's index in the problem's list.
    pub id: usize,
    pub text: Text,
    pub stand_in: bool,
    /// The unit that first named this one, and where.
    pub named_by: Option<(usize, Option<Origin>)>,
}

/// The solution, then each library before the libraries that it uses.
#[derive(Clone, Default)]
pub struct Draft {
    pub units: Vec<Unit>,
    /// The crates that the units name, but that are left for the judge to supply.
    pub kept: Vec<usize>,
}
