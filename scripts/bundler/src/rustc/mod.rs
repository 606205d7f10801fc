//! Asks a compiler about drafts and bundles, and knows what each judge compiles with.

pub mod compiler;
pub mod diagnostics;
pub mod examiner;
pub mod instances;
pub mod rustup;
pub mod too_new;
pub mod toolchain;
