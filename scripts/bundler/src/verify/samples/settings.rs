//! Reads `[package.metadata.samples]`: how a problem's judge compares answers.

use super::compare::Comparison;
use super::process::DEFAULT_TIME_LIMIT;
use anyhow::{Context, Result, bail};
use std::time::Duration;
use toml::Value;

pub struct Settings {
    pub comparison: Comparison,
    /// A program and its arguments. If there is one, it alone decides.
    pub checker: Vec<String>,
    pub time_limit: Duration,
}

const TABLE: &str = "Cargo.toml: [package.metadata.samples]";

impl Settings {
    pub fn new(table: Option<&Value>) -> Result<Settings> {
        let mut settings = Settings {
            comparison: Comparison::Lines,
            checker: Vec::new(),
            time_limit: DEFAULT_TIME_LIMIT,
        };
        let Some(table) = table else {
            return Ok(settings);
        };
        let table = table.as_table();
        let table = table.with_context(|| format!("{TABLE} must be a table"))?;
        let (mut by_words, mut tolerance) = (None, None);
        for (key, value) in table {
            let needs = |what: &str| format!("{TABLE}: `{key}` must be {what}, not {value}");
            let number = value.as_float().or(value.as_integer().map(|n| n as f64));
            match key.as_str() {
                "compare" => match value.as_str() {
                    Some(name @ ("lines" | "words")) => by_words = Some(name == "words"),
                    _ => bail!(needs("\"lines\" or \"words\"")),
                },
                "tolerance" => {
                    let gap = number.filter(|gap| gap.is_finite() && *gap >= 0.0);
                    tolerance = Some(gap.with_context(|| needs("a number from 0 up"))?);
                }
                "checker" => {
                    let words = value.clone().try_into::<Vec<String>>().ok();
                    let words = words.filter(|words| words.first().is_some_and(|w| !w.is_empty()));
                    let example = "a list of strings such as [\"python3\", \"check.py\"]";
                    settings.checker = words.with_context(|| needs(example))?;
                }
                "time-limit" => {
                    let limit = number.and_then(|time| Duration::try_from_secs_f64(time).ok());
                    let limit = limit.filter(|limit| !limit.is_zero());
                    settings.time_limit = limit.with_context(|| needs("seconds, more than 0"))?;
                }
                _ => bail!(
                    "{TABLE}: unknown key `{}`; the keys are compare, tolerance, checker and time-limit",
                    key.escape_debug()
                ),
            }
        }
        settings.comparison = match (by_words, tolerance) {
            (Some(false), Some(_)) => {
                bail!("{TABLE}: `tolerance` goes by words, so `compare` cannot be \"lines\"")
            }
            (_, Some(gap)) => Comparison::Within(gap),
            (Some(true), None) => Comparison::Words,
            (_, None) => Comparison::Lines,
        };
        Ok(settings)
    }
}
