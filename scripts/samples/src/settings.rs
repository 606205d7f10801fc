//! Reads `[package.metadata.samples]`: how a problem's judge compares answers.

use crate::compare::Comparison;
use crate::process::DEFAULT_TIME_LIMIT;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use std::time::Duration;

pub struct Settings {
    pub comparison: Comparison,
    /// A program and its arguments. If there is one, it alone decides.
    pub checker: Option<Vec<String>>,
    pub time_limit: Duration,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
struct Table {
    compare: Option<Compare>,
    tolerance: Option<f64>,
    checker: Option<Vec<String>>,
    time_limit: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Compare {
    Lines,
    Words,
}

impl Settings {
    pub fn new(table: Option<&toml::Value>) -> Result<Settings> {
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
        let seconds = table.time_limit.unwrap_or(DEFAULT_TIME_LIMIT.as_secs_f64());
        let limit = Duration::try_from_secs_f64(seconds).ok();
        let limit = limit.filter(|limit| !limit.is_zero());
        Ok(Settings {
            comparison,
            checker: table.checker,
            time_limit: limit.context("`time-limit` must be seconds, more than 0")?,
        })
    }
}
