//! Finds the settings in a problem's `Cargo.toml` that were meant for us and would go unheard.
//! Cargo takes anything under `[package.metadata]`, and other tools keep their tables there too.

use anyhow::{Result, bail};
use toml::{Table, Value};

const HOME: &str = "package.metadata";

/// `path` leads from the top of the manifest to `table`. `ours` are our tables, with their keys.
pub fn refuse(table: &Table, path: &[&str], ours: &[(&str, &str)]) -> Result<()> {
    let is_home = path.join(".") == HOME;
    for (key, value) in table {
        let path = [path, &[key]].concat();
        let Value::Table(inner) = value else {
            // A line that is added by hand may land in the table above.
            let key = key.replace('_', "-");
            if let Some((name, _)) = ours
                .iter()
                .find(|(_, keys)| keys.split_whitespace().any(|ours| ours == key))
            {
                bail!("Cargo.toml: `{key}` belongs under [{HOME}.{name}]");
            }
            continue;
        };
        match ours.iter().find(|(name, _)| nearly_is(key, name)) {
            Some((name, _)) if is_home && key == name => {}
            Some((name, _)) => bail!(
                "Cargo.toml: nothing reads [{}]; write [{HOME}.{name}]",
                path.join(".").escape_debug()
            ),
            None if !is_home
                && (key == "package" || key == "meta" || nearly_is(key, "metadata")) =>
            {
                refuse(inner, &path, ours)?;
            }
            None => {}
        }
    }
    Ok(())
}

/// Capitals aside, at most two slips of the keyboard after the same first letter, or else one.
fn nearly_is(key: &str, name: &str) -> bool {
    let key = key.to_lowercase();
    let slips = if key.starts_with(&name[..1]) { 2 } else { 1 };
    strsim::osa_distance(&key, name) <= slips
}
