//! Writes a dialect's values into the constants of `main.rs`.

use crate::syntax::Parsed;
use crate::syntax::text::{Edit, range, replace};
use crate::workspace::dialects::Dialect;
use anyhow::{Result, bail};
use serde_json::Value;

pub fn apply(Dialect { name, constants }: &Dialect, solution: &Parsed) -> Result<Vec<Edit>> {
    let mut edits = Vec::new();
    for (constant, value) in constants {
        let setting = format!("Cargo.toml: dialect `{name}` sets `{constant}`");
        let literal = match value {
            Value::String(text) => format!("{text:?}"),
            Value::Number(_) | Value::Bool(_) => value.to_string(),
            _ => bail!("{setting} to something other than a number, a string or a boolean"),
        };
        let before = edits.len();
        for item in &solution.file.items {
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
    Ok(edits)
}
