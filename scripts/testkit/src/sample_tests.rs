//! Makes a test of each of a crate's samples.

use crate::cargo_build::CargoBuild;
use anyhow::{Result, ensure};
use libtest_mimic::{Arguments, Trial};
use samples::Sample;
use std::sync::Arc;

/// The whole of a `tests/samples.rs` that is declared with `harness = false`.
#[macro_export]
macro_rules! sample_tests {
    () => {
        fn main() {
            $crate::sample_tests::run($crate::cargo_build!())
        }
    };
}

pub fn run(build: CargoBuild) -> ! {
    let arguments = Arguments::from_args();
    let trials = trials(build, arguments.nocapture).unwrap_or_else(|error| {
        vec![Trial::test("samples", move || {
            Err(format!("{error:#}").into())
        })]
    });
    libtest_mimic::run(&arguments, trials).exit()
}

fn trials(build: CargoBuild, shows_stderr: bool) -> Result<Vec<Trial>> {
    let runner = Arc::new(build.runner()?);
    let samples = samples::find(build.problem, None)?;
    ensure!(!samples.is_empty(), "samples/ has no NAME.in and NAME.out");
    let trial = |sample: Sample| {
        let runner = runner.clone();
        Trial::test(sample.name.clone(), move || {
            let run = runner.check(&sample, &build);
            let stderr = run.map_err(|error| format!("{error:#}"))?.output.stderr;
            if shows_stderr {
                eprint!("{}", String::from_utf8_lossy(&stderr));
            }
            Ok(())
        })
    };
    Ok(samples.into_iter().map(trial).collect())
}
