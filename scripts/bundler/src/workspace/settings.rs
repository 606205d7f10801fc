//! Reads `[package.metadata.bundle]`: where a problem is submitted.

use anyhow::{Context, Result};
use cargo_metadata::Package;

pub const TABLE: &str = "Cargo.toml: [package.metadata.bundle]";

#[derive(Debug, Default, serde::Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
pub struct Settings {
    pub judge: Option<String>,
    /// It replaces the judge's, and counts in the same unit.
    pub source_limit: Option<usize>,
}

impl Settings {
    pub fn of(problem: &Package) -> Result<Settings> {
        // This finds a misspelt table, which would pass for another tool's.
        samples::Manifest::read(problem.manifest_path.with_file_name("").as_std_path())?;
        let table = problem.metadata.get("bundle").cloned();
        let settings = table.map(serde_json::from_value).transpose();
        Ok(settings.context(TABLE)?.unwrap_or_default())
    }
}
