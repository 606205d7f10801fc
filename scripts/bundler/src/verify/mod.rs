//! Compiles a bundle and runs it on its samples.

pub mod compiler;
mod diagnostics;
pub mod samples;

use crate::source::text::Text;
use anyhow::{Result, anyhow};
use std::path::Path;

/// Returns the number of samples passed.
pub fn run_samples(
    executable: &Path,
    problem: &Path,
    dialect: Option<&str>,
    bundle: &Text,
) -> Result<usize> {
    let samples = samples::Samples::find(problem, dialect)?;
    for name in &samples.names {
        samples
            .check(name, &mut std::process::Command::new(executable))
            .map_err(|error| {
                let report = diagnostics::relocate_panics(&format!("{error:#}"), bundle);
                anyhow!("sample {name}: {report}")
            })?;
    }
    Ok(samples.names.len())
}
