//! Board and input helpers shared by the solutions.

mod error;
pub mod grid;
#[doc(hidden)]
pub mod knight;
mod lines;
pub mod moves;
mod parse;
pub mod point;
pub mod program;
pub mod reader;
pub mod search;
