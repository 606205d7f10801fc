//! Reads what a problem's `Cargo.toml` says of its samples.

use crate::compare::Comparison;
use crate::misplaced;
use anyhow::{Context, Result, anyhow, bail, ensure};
use process_runner::process::Limits;
use serde::Deserialize;
use std::fs;
use std::path::Path;
use std::time::Duration;

pub struct Manifest(toml::Table);

impl Manifest {
    /// Fails if a setting of ours, the bundler's included, stands where nothing would read it.
    pub fn read(problem: &Path) -> Result<Manifest> {
        let text = fs::read_to_string(problem.join("Cargo.toml"))?;
        let table = text.parse().context("cannot read Cargo.toml")?;
        misplaced::refuse(&table)?;
        Ok(Manifest(table))
    }

    pub fn dialects(&self) -> Vec<String> {
        let table = self.metadata("dialects").and_then(toml::Value::as_table);
        table
            .iter()
            .flat_map(|table| table.keys().cloned())
            .collect()
    }

    pub fn settings(&self) -> Result<Settings> {
        Settings::new(self.metadata("samples")).context("Cargo.toml: [package.metadata.samples]")
    }

    fn metadata(&self, key: &str) -> Option<&toml::Value> {
        self.0.get("package")?.get("metadata")?.get(key)
    }
}

/// How a problem's judge runs a solution and compares its answers.
pub struct Settings {
    pub comparison: Comparison,
    /// A program and its arguments. If there is one, it alone decides.
    pub checker: Option<Vec<String>>,
    pub limits: Limits,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
struct Table {
    compare: Option<Compare>,
    tolerance: Option<f64>,
    checker: Option<Vec<String>>,
    time_limit: Option<f64>,
    memory_limit: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Compare {
    Lines,
    Words,
}

impl Settings {
    fn new(table: Option<&toml::Value>) -> Result<Settings> {
        let table = table.cloned().map(Table::deserialize).transpose();
        let table = table.map_err(|error| anyhow!(error.to_string().trim().replace('\n', " ")))?;
        let table = table.unwrap_or_default();
        let comparison = match (table.compare, table.tolerance) {
            (Some(Compare::Lines), Some(_)) => {
                bail!("`tolerance` goes by words, so `compare` cannot be \"lines\"")
            }
            (_, Some(gap @ 0.0..1.0)) => Comparison::Within(gap),
            (_, Some(_)) => bail!("`tolerance` must be at least 0 and below 1, such as 1e-6"),
            (Some(Compare::Words), None) => Comparison::Words,
            (_, None) => Comparison::Lines,
        };
        let names_a_program = |words: &Vec<String>| words.first().is_some_and(|w| !w.is_empty());
        ensure!(
            table.checker.iter().all(names_a_program),
            "`checker` must be a list of strings such as [\"python3\", \"check.py\"]"
        );
        let mut limits = Limits::DEFAULT;
        if let Some(seconds) = table.time_limit {
            let time = Duration::try_from_secs_f64(seconds).ok();
            let time = time.filter(|time| !time.is_zero());
            limits.time = time.context("`time-limit` must be seconds, more than 0")?;
        }
        if let Some(mib) = table.memory_limit {
            ensure!(mib > 0, "`memory-limit` must be MiB, more than 0");
            limits.memory_mib = mib.into();
        }
        Ok(Settings {
            comparison,
            checker: table.checker,
            limits,
        })
    }
}
