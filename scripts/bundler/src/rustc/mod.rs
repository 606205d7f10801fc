//! Runs compilers, and reads what they write.

pub mod compiler;
pub mod diagnostics;
pub mod examiner;
pub mod instances;
pub mod rustup;
pub mod toolchain;
