//! Finds, runs and judges a problem's samples, alike for the bundler and for `cargo test`.

pub mod compare;
pub mod excerpt;
mod find;
mod panics;
mod referee;
mod solution;
mod strays;

pub use find::{Sample, find};
pub use referee::Referee;
pub use solution::{Position, Solution};
