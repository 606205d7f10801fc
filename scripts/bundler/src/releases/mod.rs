//! What the judge's release lacks: respells it, or says what to write.

mod advice;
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

pub use dating::{Dated, Dating, LINTS};
pub use items::Coverage;
pub use reasons::{Cause, Reason, reasons};
pub use respell::{Respelt, Spelling, respell};
