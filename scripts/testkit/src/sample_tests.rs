//! Makes a test of each pair in a crate's `samples/`.

use crate::samples::{self, Sample};
use libtest_mimic::{Arguments, Trial};
use std::path::Path;

/// The whole of a `tests/samples.rs` that is declared with `harness = false`.
#[macro_export]
macro_rules! sample_tests {
    () => {
        fn main() {
            $crate::sample_tests::run(env!("CARGO_MANIFEST_DIR"), $crate::executable!())
        }
    };
}

pub fn run(package: &str, executable: &'static Path) -> ! {
    let trial = |sample: Sample| {
        Trial::test(sample.name.clone(), move || {
            Ok(sample.check(executable).map_err(|e| format!("{e:#}"))?)
        })
    };
    let failure = |reason: String| vec![Trial::test("samples", || Err(reason.into()))];
    let trials = match samples::find(&Path::new(package).join("samples")) {
        Ok(found) if found.is_empty() => failure("samples/ has no NAME.in and NAME.out".into()),
        Ok(found) => found.into_iter().map(trial).collect(),
        Err(error) => failure(format!("{error:#}")),
    };
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}
