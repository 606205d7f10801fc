//! Runs a solution against a brute force, on seeded random inputs.

use crate::cargo_build::CargoBuild;
use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

/// `stress!(count, generate, brute_force)`, in a test under a problem's `tests/`, tries the seeds
/// from 1 to `count`. `generate` makes an input from a `&mut Rng`, and `brute_force` makes the
/// expected output from that input. The solution is judged as on a sample, and the test panics
/// at its first failure.
#[macro_export]
macro_rules! stress {
    ($count:expr, $generate:expr, $brute_force:expr $(,)?) => {{
        let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_PKG_NAME"));
        let build = $crate::cargo_build!();
        if let Err(failure) = $crate::stress::run(build, &folder, $count, $generate, $brute_force) {
            panic!("{:#}", failure);
        }
    }};
}

/// The case that fails is saved in `folder`, as a sample.
pub fn run<Answer: ToString>(
    build: CargoBuild,
    folder: &Path,
    count: u64,
    mut generate: impl FnMut(&mut Rng) -> String,
    mut brute_force: impl FnMut(&str) -> Answer,
) -> Result<()> {
    ensure!(count > 0, "a stress test needs at least one seed");
    let runner = build.runner()?;
    for seed in 1..=count {
        let input = generate(&mut Rng::with_seed(seed));
        let answer = panic::catch_unwind(AssertUnwindSafe(|| brute_force(&input).to_string()));
        let Ok(expected) = answer else {
            bail!("seed {seed}: the brute force panicked on this input:\n{input}");
        };
        let Err(failure) = runner.run(&build, input.as_bytes(), expected.as_bytes()) else {
            continue;
        };
        let file = |extension| folder.join(format!("seed-{seed}.{extension}"));
        fs::create_dir_all(folder)?;
        fs::write(file("in"), &input)?;
        fs::write(file("out"), expected.trim_end().to_string() + "\n")?;
        bail!(
            "seed {seed}: {failure:#}{}\n  to keep this case, copy that file and seed-{seed}.out to {}",
            samples::excerpt::input(&file("in"), input.as_bytes()),
            build.problem.join("samples").display()
        );
    }
    Ok(())
}
