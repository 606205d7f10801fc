//! Asks a compiler about drafts and bundles, and knows what each judge compiles with.

pub mod compiler;
pub mod diagnostics;
mod editions;
pub mod judges;
pub mod survey;
pub mod too_new;
pub mod toolchain;
