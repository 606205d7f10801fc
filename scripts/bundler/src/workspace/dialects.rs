//! A dialect gives new values to top-level constants of a problem's `main.rs`.

use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// The name of the solution as it is written.
pub const DEFAULT: &str = "default";

type Constants = BTreeMap<String, Value>;

#[derive(Debug)]
pub struct Dialect {
    pub name: String,
    pub constants: Constants,
}

#[derive(Debug, Default)]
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

    /// The constants that any dialect sets.
    pub fn constants(&self) -> BTreeSet<&str> {
        let names = self.0.values().flat_map(BTreeMap::keys);
        names.map(String::as_str).collect()
    }

    pub fn get(&self, name: &str) -> Result<Dialect> {
        let names = self.names();
        if !names.contains(&name) {
            bail!("no dialect `{name}`; the dialects are {}", names.join(", "));
        }
        Ok(Dialect {
            name: name.to_string(),
            constants: self.0.get(name).cloned().unwrap_or_default(),
        })
    }
}
