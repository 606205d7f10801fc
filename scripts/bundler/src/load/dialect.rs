//! Writes a dialect's values into the constants of `main.rs`.

use crate::syntax::Parsed;
use crate::syntax::text::{Edit, range, replace};
use anyhow::{Result, bail};
use problem_settings::dialects::Dialect;

pub fn apply(Dialect { name, constants }: &Dialect, solution: &Parsed) -> Result<Vec<Edit>> {
    let mut edits = Vec::new();
    for (constant, literal) in constants {
        let before = edits.len();
        for item in &solution.file.items {
            if let syn::Item::Const(item) = item
                && item.ident == constant
            {
                edits.push(replace(range(&item.expr), literal));
            }
        }
        if edits.len() == before {
            bail!(
                "Cargo.toml: dialect `{name}` sets `{constant}`, which is not a top-level `const` of main.rs"
            );
        }
    }
    Ok(edits)
}
