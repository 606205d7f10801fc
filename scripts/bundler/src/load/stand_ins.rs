//! The embedded stand-ins for proconio and itertools.

use super::decoys::{self, Decoys};
use crate::workspace::graph::Crate;

pub struct StandIn {
    pub package: &'static str,
    /// The one release that it imitates.
    pub version: &'static str,
    /// What it has, in words.
    pub offers: &'static str,
    pub(super) code: &'static str,
    /// What the real crate has besides.
    pub(super) lacks: &'static [Decoys],
}

pub(super) static STAND_INS: [StandIn; 2] = [
    StandIn {
        package: "itertools",
        version: "0.14.0",
        offers: "`iproduct!`, `join`, `sorted` and `collect_vec`",
        code: include_str!("../../stand-ins/itertools.rs"),
        lacks: decoys::ITERTOOLS,
    },
    StandIn {
        package: "proconio",
        version: "0.5.0",
        offers: "`input!`, `is_stdin_empty`, the sources, and the markers `Chars`, `Bytes` and `Usize1`",
        code: include_str!("../../stand-ins/proconio.rs"),
        lacks: decoys::PROCONIO,
    },
];

impl StandIn {
    pub(super) fn with_decoys(&self, is_wanted: &dyn Fn(&str) -> bool) -> Option<String> {
        decoys::added_to(self.code, self.lacks, is_wanted)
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
