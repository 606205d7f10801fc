//! Finds, runs and judges a problem's samples, alike for the bundler and for `cargo test`.

pub mod compare;
pub mod excerpt;
mod find;
mod panics;
mod runner;
mod solution;
mod strays;

pub use find::{Sample, find};
pub use runner::SampleRunner;
pub use solution::{Position, Solution};
