//! Reads `judges.toml`.

use super::toolchain::Release;
use anyhow::{Context, Result};
use std::collections::BTreeMap;

/// The default stands for no judge in particular.
#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Judge {
    pub compiler: Option<Release>,
    editions: Vec<u16>,
    pub cfg: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub crates: Vec<String>,
    pub source_limit: Option<usize>,
}

fn all() -> BTreeMap<String, Judge> {
    toml::from_str(include_str!("../../judges.toml")).expect("judges.toml is valid")
}

pub fn names() -> String {
    Vec::from_iter(all().into_keys()).join(", ")
}

impl Judge {
    pub fn find(name: &str) -> Result<Judge> {
        let unknown = || format!("no judge `{name}`; the judges are {}", names());
        all().remove(name).with_context(unknown)
    }

    /// The edition in which it builds a problem that is written in `own`.
    pub fn edition(&self, own: u16) -> u16 {
        let first = self
            .editions
            .first()
            .filter(|_| !self.editions.contains(&own));
        first.copied().unwrap_or(own)
    }
}
