//! Runs child processes within limits, and clears away their temporary folders.

pub mod cleanup;
mod memory;
pub mod process;
