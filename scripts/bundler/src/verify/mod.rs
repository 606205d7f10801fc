//! Compiles a bundle and runs it on its samples.

pub mod compiler;
mod diagnostics;
mod process;
mod samples;

use crate::source::text::Text;
use anyhow::{Result, anyhow};
use std::path::Path;

/// Returns the number of samples passed.
pub fn run_samples(executable: &Path, folder: &Path, bundle: &Text) -> Result<usize> {
    let samples = samples::find(folder)?;
    for sample in &samples {
        sample.check(executable).map_err(|error| {
            let report = diagnostics::relocate_panics(&format!("{error:#}"), bundle);
            anyhow!("sample {}: {report}", sample.name)
        })?;
    }
    Ok(samples.len())
}
