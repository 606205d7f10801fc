//! The cost of starting and ending a Rust process.

fn main() {}
