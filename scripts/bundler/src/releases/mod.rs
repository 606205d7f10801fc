//! What the judge's release lacks: respells it, or says what to write.

mod advice;
mod const_types;
mod dating;
mod impls;
mod items;
mod moved_items;
mod new_feature;
mod newer_std;
mod own_traits;
mod reasons;
mod respell;
mod rows;
mod syntax;
#[cfg(test)]
mod tests;
mod turbofish;

pub use advice::instead_of;
pub use dating::{Dated, Dating, LINTS, lines_with_new_syntax};
pub use items::Coverage;
pub use reasons::{Cause, Reason, reasons};
pub use respell::{Respelt, Spelling, respell};
