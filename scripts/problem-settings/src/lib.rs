//! Reads the settings in a problem's `Cargo.toml`, for the bundler, `scripts/new` and the samples.

pub mod dialects;
mod misplaced;

use anyhow::{Context, Result, anyhow, ensure};
use dialects::Dialects;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// The tables under `[package.metadata]` that users write, each with its keys.
const TABLES: [(&str, &str); 3] = [
    ("bundle", "judge source-limit"),
    ("dialects", ""),
    (
        "samples",
        "checker compare input-file memory-limit output-file time-limit tolerance",
    ),
];

/// Where a problem is submitted.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
pub struct BundleTable {
    pub judge: Option<String>,
    /// It replaces the judge's, and counts in the same unit.
    pub source_limit: Option<usize>,
}

/// How its judge runs a solution and compares the answers.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
pub struct SamplesTable {
    pub compare: Option<Compare>,
    pub tolerance: Option<f64>,
    /// A program and its arguments. If there is one, it alone decides.
    pub checker: Option<Vec<String>>,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MiB.
    pub memory_limit: Option<u32>,
    /// The solution reads this in place of stdin.
    pub input_file: Option<String>,
    /// It writes this in place of stdout.
    pub output_file: Option<String>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    Lines,
    Words,
}

/// The page that `scripts/new --listen` made a problem from.
#[derive(Deserialize)]
pub struct PageTable {
    pub link: String,
    pub title: String,
}

/// A mistake in a table stops only those who ask for that table.
pub struct Settings(toml::Table);

impl Settings {
    /// Fails if a setting stands where nothing would read it.
    pub fn read(problem: impl AsRef<Path>) -> Result<Settings> {
        let text = fs::read_to_string(problem.as_ref().join("Cargo.toml"))?;
        let manifest = text.parse().context("cannot read Cargo.toml")?;
        misplaced::refuse(&manifest, &[], &TABLES)?;
        Ok(Settings(manifest))
    }

    pub fn bundle(&self) -> Result<BundleTable> {
        self.table("bundle")
    }

    pub fn dialects(&self) -> Result<Dialects> {
        Dialects::new(self.table("dialects")?)
    }

    pub fn page(&self) -> Option<PageTable> {
        self.table("page").ok()?
    }

    pub fn samples(&self) -> Result<SamplesTable> {
        let table: SamplesTable = self.table("samples")?;
        table.check().context(place_of("samples"))?;
        Ok(table)
    }

    fn table<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T> {
        let find = || self.0.get("package")?.get("metadata")?.get(name);
        let table = find().cloned().map_or(Ok(T::default()), T::deserialize);
        let one_line =
            |error: toml::de::Error| anyhow!(error.to_string().trim().replace('\n', " "));
        table.map_err(one_line).context(place_of(name))
    }
}

/// How a message names one of the tables.
pub fn place_of(table: &str) -> String {
    format!("Cargo.toml: [package.metadata.{table}]")
}

impl SamplesTable {
    pub fn check(&self) -> Result<()> {
        for name in self.input_file.iter().chain(&self.output_file) {
            let is_allowed = |c: char| c.is_alphanumeric() || "._-+ ".contains(c);
            let is_plain = name.starts_with(char::is_alphanumeric) && name.chars().all(is_allowed);
            ensure!(
                is_plain && name.len() <= 255,
                "{name:?} is not a plain file name, such as \"input.txt\""
            );
        }
        ensure!(
            self.tolerance.is_none() || self.compare != Some(Compare::Lines),
            "`tolerance` goes by words, so `compare` cannot be \"lines\""
        );
        ensure!(
            self.tolerance.is_none_or(|gap| (0.0..1.0).contains(&gap)),
            "`tolerance` must be at least 0 and below 1, such as 1e-6"
        );
        let names_a_program = |words: &Vec<String>| words.first().is_some_and(|w| !w.is_empty());
        ensure!(
            self.checker.iter().all(names_a_program),
            "`checker` must be a list of strings such as [\"python3\", \"check.py\"]"
        );
        let is_a_time =
            |seconds| Duration::try_from_secs_f64(seconds).is_ok_and(|time| !time.is_zero());
        ensure!(
            self.time_limit.is_none_or(is_a_time),
            "`time-limit` must be seconds, more than 0"
        );
        ensure!(
            self.memory_limit != Some(0),
            "`memory-limit` must be MiB, more than 0"
        );
        Ok(())
    }
}
