//! Reads `[package.metadata.bundle]`: where a problem is submitted.

use anyhow::{Context, Result, ensure};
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
        // A line that is added by hand may land in the table above, and must not go unheard.
        ensure!(
            problem.metadata.get("judge").is_none(),
            "Cargo.toml: `judge` belongs under [package.metadata.bundle]"
        );
        let table = problem.metadata.get("bundle").cloned();
        let settings = table.map(serde_json::from_value).transpose();
        Ok(settings.context(TABLE)?.unwrap_or_default())
    }
}
