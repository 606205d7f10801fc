//! The crates that Cargo builds for one problem, with their versions and features.

use super::release::Release;
use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Package, Target};
use std::ops::{Index, IndexMut};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CrateId(usize);

impl CrateId {
    pub const fn new(index: usize) -> CrateId {
        CrateId(index)
    }
}

pub const SOLUTION: CrateId = CrateId::new(0);

/// Where a crate's code comes from, when the bundle runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Supplier {
    /// It is inlined, and is the user's work: reached by path alone, and not by a `[patch]`.
    User,
    /// It is inlined from a registry, a git repository or a patch.
    ThirdParty,
    /// The bundler's own imitation is inlined in its place.
    StandIn,
    /// The judge has it, so the bundle only names it.
    Judge,
}

#[derive(Clone, Debug)]
pub struct Crate {
    pub package: Package,
    /// What code calls it, unless a manifest renames it.
    pub name: String,
    pub root_file: PathBuf,
    pub edition: u16,
    pub features: Vec<String>,
    pub dependencies: Vec<Dependency>,
    pub supplier: Supplier,
    pub is_proc_macro: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dependency {
    /// What the code that depends on it calls it.
    pub name: String,
    pub id: CrateId,
}

impl Crate {
    /// `features` are separated by commas.
    pub fn new(
        package: &Package,
        target: &Target,
        features: &str,
        supplier: Supplier,
    ) -> Result<Crate> {
        let features = features.split(',').filter(|name| !name.is_empty());
        Ok(Crate {
            package: package.clone(),
            name: target.name.replace('-', "_"),
            root_file: target.src_path.clone().into(),
            edition: target.edition.as_str().parse().context("unknown edition")?,
            features: features.map(String::from).collect(),
            dependencies: Vec::new(),
            supplier,
            is_proc_macro: target.is_proc_macro(),
        })
    }

    pub fn folder(&self) -> &Path {
        let manifest = self.package.manifest_path.as_std_path();
        manifest.parent().unwrap_or(manifest)
    }

    /// The package and its version, for a report.
    pub fn title(&self) -> String {
        format!("{} {}", self.package.name, self.package.version)
    }

    pub fn is_own(&self) -> bool {
        self.supplier == Supplier::User
    }

    /// Whether it is as published, with no patch.
    pub fn is_published(&self) -> bool {
        (self.package.source.as_ref()).is_some_and(|source| source.is_crates_io())
    }

    pub fn rust_version(&self) -> Option<Release> {
        let version = self.package.rust_version.as_ref()?;
        Some(Release::new(version.major, version.minor))
    }

    pub fn build_script(&self) -> Option<&Path> {
        let script = self.package.targets.iter().find(|t| t.is_custom_build());
        script.map(|script| script.src_path.as_std_path())
    }

    /// Whether part of it runs at build time, which only Cargo can do.
    pub fn needs_cargo(&self) -> bool {
        self.is_proc_macro || self.build_script().is_some()
    }

    pub fn dependency(&self, name: &str) -> Option<CrateId> {
        let found = self.dependencies.iter().find(|known| known.name == name);
        found.map(|dependency| dependency.id)
    }

    /// What its code calls another crate, if it depends on that.
    pub fn name_for(&self, id: CrateId) -> Option<&str> {
        let found = self.dependencies.iter().find(|known| known.id == id);
        found.map(|dependency| &dependency.name[..])
    }

    /// The entries of its manifest that ask for `other`.
    pub fn entries_for(&self, other: &Crate) -> impl Iterator<Item = &cargo_metadata::Dependency> {
        (self.package.dependencies.iter()).filter(|entry| {
            other.package.name == entry.name && entry.kind == DependencyKind::Normal
        })
    }

    /// The features of `other` that its manifest and its own features ask for.
    pub fn features_asked_of(&self, other: &Crate) -> Vec<&str> {
        let mut asked = Vec::new();
        for entry in self.entries_for(other) {
            asked.extend(entry.features.iter().map(String::as_str));
            let key = entry.rename.as_ref().unwrap_or(&entry.name);
            let lists = (self.features.iter()).filter_map(|name| self.package.features.get(name));
            let passed = lists.flatten().filter_map(|item| item.split_once('/'));
            let passed = passed.filter(|(to, _)| to.trim_end_matches('?') == key);
            asked.extend(passed.map(|(_, feature)| feature));
        }
        asked
    }

    /// These features, and all that they turn on in this crate.
    pub fn implied_features<'a>(&'a self, mut features: Vec<&'a str>) -> Vec<&'a str> {
        let mut next = 0;
        while let Some(feature) = features.get(next) {
            for item in self.package.features.get(*feature).into_iter().flatten() {
                // `dep/feature` also turns on the feature that is named after `dep`.
                let name = item.split_once('/').map_or(&item[..], |(name, _)| name);
                if !features.contains(&name) {
                    features.push(name);
                }
            }
            next += 1;
        }
        features
    }
}

/// The solution, and every library that it leads to.
#[derive(Clone, Debug, Default)]
pub struct Graph(Vec<Crate>);

impl Graph {
    /// The first is the solution.
    pub fn add(&mut self, new: Crate) -> CrateId {
        self.0.push(new);
        CrateId(self.0.len() - 1)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = CrateId> + use<> {
        (0..self.0.len()).map(CrateId)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Crate> {
        self.0.iter()
    }

    /// A crate and all that it leads to, each before those that it depends on.
    pub fn below(&self, top: CrateId) -> Vec<CrateId> {
        fn visit(crates: &Graph, id: CrateId, done: &mut Vec<CrateId>) {
            if !done.contains(&id) {
                for used in crates[id].dependencies.iter().rev() {
                    visit(crates, used.id, done);
                }
                done.push(id);
            }
        }
        let mut order = Vec::new();
        visit(self, top, &mut order);
        order.reverse();
        order
    }

    /// The crates that depend on this one, and that the judge does not supply.
    pub fn inlined_users(&self, id: CrateId) -> impl Iterator<Item = &Crate> {
        self.iter()
            .filter(move |user| user.supplier != Supplier::Judge && user.name_for(id).is_some())
    }
}

impl Index<CrateId> for Graph {
    type Output = Crate;
    fn index(&self, id: CrateId) -> &Crate {
        &self.0[id.0]
    }
}

impl IndexMut<CrateId> for Graph {
    fn index_mut(&mut self, id: CrateId) -> &mut Crate {
        &mut self.0[id.0]
    }
}
