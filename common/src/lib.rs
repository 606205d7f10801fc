//! Board and input helpers shared by the solutions.

pub mod grid;
pub mod knight;
pub mod moves;
mod parse;
pub mod point;
pub mod program;
pub mod reader;
pub mod search;
