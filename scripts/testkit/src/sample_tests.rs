//! Makes a test of each of a crate's samples.

use libtest_mimic::{Arguments, Trial};
use samples::{Samples, process::DEFAULT_TIME_LIMIT};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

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
    let failure = |reason: String| vec![Trial::test("samples", || Err(reason.into()))];
    let trials = match Samples::find(Path::new(package), None) {
        Ok(found) if found.names.is_empty() => {
            failure("samples/ has no NAME.in and NAME.out".into())
        }
        Ok(found) => trials(found, executable),
        Err(error) => failure(format!("{error:#}")),
    };
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

fn trials(mut samples: Samples, executable: &'static Path) -> Vec<Trial> {
    // A problem's own limit is for an optimised build, which this is not.
    samples.settings.time_limit = samples.settings.time_limit.max(DEFAULT_TIME_LIMIT);
    let samples = Arc::new(samples);
    let trial = |name: &String| {
        let (name, samples) = (name.clone(), samples.clone());
        Trial::test(name.clone(), move || {
            let verdict = samples.check(&name, &mut Command::new(executable));
            Ok(verdict.map_err(|error| format!("{error:#}"))?)
        })
    };
    samples.names.iter().map(trial).collect()
}
