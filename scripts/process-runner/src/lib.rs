//! Runs child processes within limits, and clears away their temporary folders.

pub mod cleanup;
pub mod interrupts;
mod memory;
pub mod process;
