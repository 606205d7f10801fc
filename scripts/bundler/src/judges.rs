//! Reads `judges.toml`.

use crate::workspace::graph::{Crate, CrateId, Graph};
use crate::workspace::release::Release;
use anyhow::{Context, Result};
use std::collections::BTreeMap;

/// The default stands for no judge in particular.
#[derive(Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Judge {
    #[serde(skip)]
    pub name: Option<String>,
    hosts: Vec<String>,
    other_hosts: Vec<String>,
    page_limits: Option<f64>,
    plain_pages: Vec<String>,
    pub compiler: Option<Release>,
    pub editions: Vec<u16>,
    pub cfg: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// By package, its version.
    pub crates: BTreeMap<String, String>,
    /// By package, the features that are on besides the default ones.
    features: BTreeMap<String, Vec<String>>,
    pub windows: bool,
    pub source_limit: Option<usize>,
    pub source_unit: SourceUnit,
    pub stack_mib: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SourceUnit {
    #[default]
    Bytes,
    Characters,
}

fn all() -> BTreeMap<String, Judge> {
    toml::from_str(include_str!("../judges.toml")).expect("judges.toml is valid")
}

pub fn names() -> String {
    Vec::from_iter(all().into_keys()).join(", ")
}

impl Judge {
    pub fn find(name: &str) -> Result<Judge> {
        let unknown = || format!("no judge `{name}`; the judges are {}", names());
        let judge = all().remove(name).with_context(unknown)?;
        let name = Some(name.to_string());
        Ok(Judge { name, ..judge })
    }

    /// The name of the judge whose pages are on this host.
    pub fn name_at(host: &str) -> Option<String> {
        let is_its = |own: &String| host == own || host.ends_with(&format!(".{own}"));
        let is_at =
            |judge: &Judge| judge.hosts.iter().any(is_its) && !judge.other_hosts.iter().any(is_its);
        all()
            .into_iter()
            .find_map(|(name, judge)| is_at(&judge).then_some(name))
    }

    /// How many times Rust's limits the browser extension sends for the page at this path.
    pub fn limits_factor(&self, path: &str) -> f64 {
        match self.plain_pages.iter().any(|start| path.starts_with(start)) {
            true => 1.0,
            false => self.page_limits.unwrap_or(1.0),
        }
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

    /// The length of a source, in the unit of the limit.
    pub fn length_of(&self, source: &str) -> usize {
        match self.source_unit {
            SourceUnit::Bytes => source.len(),
            SourceUnit::Characters => source.chars().count(),
        }
    }

    /// Its limit, if this source is over it.
    pub fn limit_passed_by(&self, source: &str) -> Option<usize> {
        (self.source_limit).filter(|&limit| self.length_of(source) > limit)
    }

    /// The edition in which it builds a problem that is written in `own`.
    pub fn edition(&self, own: u16) -> u16 {
        match self.editions.first() {
            Some(&first) if !self.editions.contains(&own) => first,
            _ => own,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Judge, all};
    use crate::tests::fixture::Fixture;
    use crate::workspace::{Workspace, graph::SOLUTION};

    #[test]
    fn a_judge_has_a_crate_only_in_its_version_and_with_its_features() {
        let fixture = Fixture::new(
            "+++ demo/Cargo.toml\nold = { package = 'itertools', version = '0.11' }\nnum = { version = '0.4', features = ['libm', 'alloc', 'std'] }",
        );
        let workspace = Workspace::find(&fixture.path("")).unwrap();
        let crates = workspace
            .crates(workspace.problem("demo").unwrap())
            .unwrap();
        let (atcoder, id) = (Judge::find("atcoder").unwrap(), |name| {
            crates[SOLUTION].dependency(name).unwrap()
        });
        assert_eq!(atcoder.crates.len(), 68);
        assert!(atcoder.has(&crates[id("itertools")]) && !atcoder.has(&crates[id("old")]));
        assert_eq!(
            atcoder.lacking_features(&crates, id("num")),
            ["libm", "alloc"]
        );
        assert!(Judge::find("dmoj").unwrap().crates.is_empty());
    }

    #[test]
    fn the_manifests_know_every_judges_cfg() {
        let manifests = [
            include_str!("../template/manifest.toml"),
            include_str!("../../../Cargo.toml"),
        ];
        for cfg in all().into_values().flat_map(|judge| judge.cfg) {
            let declares = |line: &str| line.contains("check-cfg") && line.contains(&cfg);
            assert!(
                manifests.iter().all(|text| text.lines().any(declares)),
                "{cfg}"
            );
        }
    }
}
