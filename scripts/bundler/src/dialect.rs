//! A dialect gives new values to top-level constants of a problem's `main.rs`.

use crate::text::{Text, range, replace};
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::collections::BTreeMap;

/// The name of the solution as it is written.
pub const DEFAULT: &str = "default";

type Constants = BTreeMap<String, Value>;

pub struct Dialects(BTreeMap<String, Constants>);

impl Dialects {
    /// Reads `[package.metadata.dialects]`.
    pub fn from_metadata(metadata: &Value) -> Result<Dialects> {
        let table = metadata.get("dialects").cloned();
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

    pub fn apply(&self, name: &str, solution: Text) -> Result<Text> {
        if name == DEFAULT {
            return Ok(solution);
        }
        let Some(constants) = self.0.get(name) else {
            bail!(
                "no dialect `{name}`; the dialects are {}",
                self.names().join(", ")
            );
        };
        let items = solution.parse()?.items;
        let mut edits = Vec::new();
        for (constant, value) in constants {
            let setting = format!("Cargo.toml: dialect `{name}` sets `{constant}`");
            let literal = match value {
                Value::String(text) => format!("{text:?}"),
                Value::Number(_) | Value::Bool(_) => value.to_string(),
                _ => bail!("{setting} to something other than a number, a string or a boolean"),
            };
            let before = edits.len();
            for item in &items {
                if let syn::Item::Const(item) = item
                    && item.ident == constant
                {
                    edits.push(replace(range(&item.expr), &literal));
                }
            }
            if edits.len() == before {
                bail!("{setting}, which is not a top-level `const` of main.rs");
            }
        }
        Ok(solution.splice(edits))
    }
}
