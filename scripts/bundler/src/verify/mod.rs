//! Asks rustc about drafts, and checks a bundle as its judge would.

pub mod compiler;
pub mod diagnostics;
pub mod judges;
pub mod kept;
pub mod survey;
pub mod toolchain;

use crate::source::text::Text;
use anyhow::{Result, anyhow};
use judges::Judge;
use samples::Samples;
use std::path::Path;
use std::process::Command;

pub fn run_samples(
    samples: &Samples,
    executable: &Path,
    judge: &Judge,
    bundle: &Text,
) -> Result<()> {
    for name in &samples.names {
        let mut solution = Command::new(executable);
        solution.env_remove("ONLINE_JUDGE").envs(&judge.env);
        samples.check(name, &mut solution).map_err(|error| {
            let report = diagnostics::relocate_panics(&format!("{error:#}"), bundle);
            anyhow!("sample {name}: {report}")
        })?;
    }
    Ok(())
}
