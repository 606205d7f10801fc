//! A dialect gives new values to top-level constants of a problem's `main.rs`.

use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use serde_json::Value;
use std::collections::BTreeMap;

/// The name of the solution as it is written.
pub const DEFAULT: &str = "default";

pub type Constants = BTreeMap<String, Value>;

#[derive(Default)]
pub struct Dialects(pub(super) BTreeMap<String, Constants>);

impl Dialects {
    /// Reads `[package.metadata.dialects]`.
    pub fn of(problem: &Package) -> Result<Dialects> {
        let table = problem.metadata.get("dialects").cloned();
        let dialects = table.map(serde_json::from_value).transpose().ok();
        let dialects = dialects.context("Cargo.toml: each dialect must be a table of constants")?;
        let dialects = Dialects(dialects.unwrap_or_default());
        if dialects.0.contains_key(DEFAULT) {
            bail!("Cargo.toml: the dialect name `{DEFAULT}` is taken by the solution as written");
        }
        Ok(dialects)
    }

    pub fn names(&self) -> Vec<&str> {
        std::iter::once(DEFAULT)
            .chain(self.0.keys().map(String::as_str))
            .collect()
    }

    pub fn constants(&self, name: &str) -> Result<Constants> {
        match self.0.get(name) {
            Some(constants) => Ok(constants.clone()),
            None if name == DEFAULT => Ok(Constants::new()),
            None => bail!(
                "no dialect `{name}`; the dialects are {}",
                self.names().join(", ")
            ),
        }
    }
}
