//! Runs compilers, and reads what they write.

pub mod compilation;
pub mod compiler;
pub mod diagnostics;
pub mod instances;
mod ir;
pub mod rustup;
mod token_lines;
pub mod toolchain;
