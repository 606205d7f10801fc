//! What the workspace's tests share. It is a dev-dependency, so it never reaches a bundle.

pub mod cargo_build;
pub mod child;
pub mod doctest;
pub mod input_tests;
pub mod outcome;
pub mod sample_tests;
pub mod solver;
pub mod stress;

pub use fastrand::Rng;

/// The path of the Cargo-built executable of the crate under test.
#[macro_export]
macro_rules! executable {
    () => {
        std::path::Path::new(env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))))
    };
}
