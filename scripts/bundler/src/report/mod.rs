//! Puts into words what the stages returned. No stage depends on this.

mod dialects;
mod failures;
mod phrases;
mod success;
mod too_new;

pub use failures::{refusal, rejection};
pub use success::{installation, success, title};
