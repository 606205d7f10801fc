//! Writes a dialect's values into the constants of `main.rs`.

use crate::source::text::{Text, range, replace};
use crate::workspace::dialects::Constants;
use anyhow::{Result, bail};
use serde_json::Value;

pub fn apply(name: &str, constants: &Constants, solution: Text) -> Result<Text> {
    if constants.is_empty() {
        return Ok(solution);
    }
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
