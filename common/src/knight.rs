//! Another path to `moves::JUMPS`, for the solutions that use it.

pub use super::moves::JUMPS;
