//! Board and input helpers shared by the solutions.

pub mod grid;
pub mod moves;
pub mod output;
pub mod point;
pub mod reader;
pub mod search;
