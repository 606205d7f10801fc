//! Reads `judges.toml`.

use crate::workspace::graph::{Crate, CrateId, Graph};
use crate::workspace::release::Release;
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
    /// By package, its version.
    pub crates: BTreeMap<String, String>,
    /// By package, the features that are on besides the default ones.
    features: BTreeMap<String, Vec<String>>,
    pub windows: bool,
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

    /// Whether it has this crate as published, in this version.
    pub fn has(&self, source: &Crate) -> bool {
        let version = self.crates.get(source.package.name.as_str());
        source.is_published() && version == Some(&source.package.version.to_string())
    }

    /// The features that inlined code asks of a crate, and that the judge's build of it lacks.
    pub fn lacking_features<'a>(&self, crates: &'a Graph, id: CrateId) -> Vec<&'a str> {
        let source = &crates[id];
        let listed = self.features.get(source.package.name.as_str()).into_iter();
        let listed = listed.flatten().map(String::as_str).chain(["default"]);
        let offered = source.implied_features(listed.collect());
        let asked = (crates.inlined_users(id)).flat_map(|user| user.features_asked_of(source));
        asked.filter(|feature| !offered.contains(feature)).collect()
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
