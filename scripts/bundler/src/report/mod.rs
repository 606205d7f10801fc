//! Puts into words what the stages returned. No stage depends on this.

mod dialects;
mod failures;
mod phrases;
mod success;
mod too_new;

pub use failures::{not_on_windows, refusal, rejection};
pub use success::{installation, success, title};
