//! The embedded stand-ins for proconio and itertools.

use super::decoys::{self, Decoys};
use crate::syntax::scan::{DefKind, Definition, Place, Scan};
use crate::workspace::graph::Crate;
use std::collections::BTreeSet;

pub struct StandIn {
    pub package: &'static str,
    /// The one release that it imitates.
    pub version: &'static str,
    pub(super) code: &'static str,
    /// What the real crate has besides.
    pub(super) lacks: &'static [Decoys],
}

pub(super) static STAND_INS: [StandIn; 2] = [
    StandIn {
        package: "itertools",
        version: "0.14.0",
        code: include_str!("../../stand-ins/itertools.rs"),
        lacks: decoys::ITERTOOLS,
    },
    StandIn {
        package: "proconio",
        version: "0.5.0",
        code: include_str!("../../stand-ins/proconio.rs"),
        lacks: decoys::PROCONIO,
    },
];

impl StandIn {
    /// Its macros and markers, and the functions and methods at its root.
    pub fn offers(&self) -> BTreeSet<String> {
        let scan = Scan::new(self.code.parse().expect("it is Rust"), Place::default());
        let name = |item: Definition| match item.kind {
            DefKind::MacroRules => Some(item.name + "!"),
            DefKind::Enum => Some(item.name),
            DefKind::Fn if item.place.is_outermost() => Some(item.name),
            _ => None,
        };
        scan.definitions.into_iter().filter_map(name).collect()
    }

    pub fn lacks_name(&self, name: &str) -> bool {
        (self.lacks.iter()).any(|decoys| decoys.names.split_whitespace().any(|own| own == name))
    }

    pub fn of(source: &Crate) -> Option<&'static StandIn> {
        let version = source.package.version.to_string();
        StandIn::of_any_release(source).filter(|stand_in| stand_in.version == version)
    }

    pub fn of_any_release(source: &Crate) -> Option<&'static StandIn> {
        let is_namesake = |stand_in: &&StandIn| source.package.name == stand_in.package;
        (STAND_INS.iter().find(is_namesake)).filter(|_| source.is_published())
    }
}
