//! A dialect gives new values to top-level constants of a problem's `main.rs`.

use anyhow::{Result, bail};
use std::collections::{BTreeMap, BTreeSet};
use toml::Value;

/// The name of the solution as it is written.
pub const DEFAULT: &str = "default";

/// By name, the value as Rust spells it.
type Constants = BTreeMap<String, String>;

#[derive(Debug)]
pub struct Dialect {
    pub name: String,
    pub constants: Constants,
}

#[derive(Debug, Default)]
pub struct Dialects(pub BTreeMap<String, Constants>);

impl Dialects {
    pub(crate) fn new(tables: BTreeMap<String, toml::Table>) -> Result<Dialects> {
        let mut dialects = Dialects::default();
        for (name, table) in tables {
            if name == DEFAULT {
                bail!(
                    "Cargo.toml: the dialect name `{DEFAULT}` is taken by the solution as written"
                );
            }
            let constants = dialects.0.entry(name.clone()).or_default();
            for (constant, value) in table {
                let literal = match value {
                    Value::String(text) => format!("{text:?}"),
                    Value::Integer(number) => number.to_string(),
                    Value::Float(number) if number.is_finite() => format!("{number:?}"),
                    Value::Boolean(truth) => truth.to_string(),
                    _ => bail!(
                        "Cargo.toml: dialect `{name}` sets `{constant}` to something other than a number, a string or a boolean"
                    ),
                };
                constants.insert(constant, literal);
            }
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
