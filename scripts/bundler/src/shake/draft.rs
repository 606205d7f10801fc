//! What the shaker is asked for, and what it returns.

use crate::resolve::Link;
use crate::syntax::text::{Origin, Text};
use crate::syntax::{Parsed, Unit};
use crate::workspace::graph::{Crate, CrateId, Graph, Supplier};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

/// How much of a crate stays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Keep {
    #[default]
    Items,
    /// Each module that is reached, and each `impl` and macro call, whole.
    Modules,
    Everything,
}

/// How much stays of each kind of library.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Level {
    pub own: Keep,
    /// Third parties' crates and the stand-ins.
    pub others: Keep,
}

impl Level {
    pub const SMALLEST: Level = Level {
        own: Keep::Items,
        others: Keep::Items,
    };
    pub const FULLEST: Level = Level {
        own: Keep::Everything,
        others: Keep::Everything,
    };
}

/// What the program needs, though its live code does not say so.
#[derive(Clone, Debug, Default)]
pub struct HiddenNeeds {
    /// The crates that act by being linked.
    pub links: Vec<Link>,
    /// Those that code which is not in the program may call, such as the macros of a judge's crate.
    pub methods: BTreeSet<String>,
}

/// What would go into a bundle, still as separate crates.
#[derive(Debug, Default)]
pub struct Draft {
    /// The solution, then each library before the libraries that it uses.
    pub units: Vec<Unit<Text>>,
    /// The crates that live code names, but that were not read.
    pub unread: Vec<CrateId>,
    pub first_uses: BTreeMap<CrateId, FirstUse>,
    /// The first live code that cannot stand in a bundle.
    pub obstacle: Option<Obstacle>,
    /// What the shaker was asked for.
    pub(super) level: Level,
    pub(super) hidden_needs: HiddenNeeds,
}

/// The first live code that was found to name a library.
#[derive(Debug)]
pub struct FirstUse {
    pub user: CrateId,
    pub origin: Option<Origin>,
}

/// Why a crate cannot be bundled.
#[derive(Clone, Debug)]
pub struct Obstacle {
    pub krate: CrateId,
    pub reason: String,
}

/// How the user's own code leads to a library.
#[derive(Debug)]
pub struct UseChain<'a> {
    pub line: &'a Origin,
    /// First the crate that the line names, and last the library.
    pub crates: Vec<CrateId>,
}

impl Draft {
    /// The units for the linker. One that is among the `carried` has that text.
    pub fn parse(&self, carried: &HashMap<CrateId, Text>) -> Result<Vec<Unit>> {
        let parse = |unit: &Unit<Text>| {
            let text = carried.get(&unit.id).unwrap_or(&unit.code);
            Ok(unit.with(Rc::new(Parsed::new(text.clone())?)))
        };
        self.units.iter().map(parse).collect()
    }

    pub fn supplied_by(&self, supplier: Supplier) -> Vec<CrateId> {
        let units = self.units.iter().filter(|unit| unit.supplier == supplier);
        units.map(|unit| unit.id).collect()
    }

    /// The crates that are written in another edition than this. A stand-in suits every one.
    pub fn in_other_editions<'a>(&self, crates: &'a Graph, edition: u16) -> Vec<&'a Crate> {
        let real = (self.units.iter()).filter(|unit| unit.supplier != Supplier::StandIn);
        let sources = real.map(|unit| &crates[unit.id]);
        sources.filter(|source| source.edition != edition).collect()
    }

    pub fn use_chain(&self, library: CrateId) -> Option<UseChain<'_>> {
        let own = self.supplied_by(Supplier::User);
        let mut crates = vec![library];
        loop {
            let FirstUse { user, origin } = self.first_uses.get(&crates[0])?;
            if own.contains(user) {
                let line = origin.as_ref()?;
                return Some(UseChain { line, crates });
            }
            crates.insert(0, *user);
        }
    }
}
