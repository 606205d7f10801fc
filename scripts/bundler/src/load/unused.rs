//! Finds the crates that the solution imports and does not use.

use super::has_stand_in;
use crate::syntax::Unit;
use crate::syntax::program::{Program, Root};
use crate::syntax::scan::{Form, Path, Scan};
use crate::syntax::text::Text;
use crate::workspace::graph::{CrateId, Graph, SOLUTION, Supplier};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The crates that only the solution's imports name. Whether those are used, rustc must say.
pub struct Suspects {
    imports: BTreeMap<CrateId, Vec<Path>>,
    /// The names in code under a `cfg`, which rustc may not have seen.
    conditional: BTreeSet<String>,
    /// The names in all the code, imports aside.
    mentioned: BTreeSet<String>,
}

impl Suspects {
    pub fn find(crates: &Graph, solution: &Unit) -> Suspects {
        let program = Program::new(crates, std::slice::from_ref(solution));
        let mut imports: BTreeMap<_, Vec<Path>> = BTreeMap::new();
        let (mut used, mut conditional) = (vec![SOLUTION], BTreeSet::new());
        let mut mentioned = BTreeSet::new();
        for (piece, path) in program.paths() {
            mentioned.extend((!path.is_import()).then(|| path.first().to_string()));
            match program.root(piece, path) {
                Some(Root::Crate(id)) if path.is_import() && piece.call.is_none() => {
                    imports.entry(id).or_default().push(path.clone());
                }
                Some(Root::Crate(id)) => used.push(id),
                _ if path.place.conditions.is_empty() => {}
                _ => conditional.extend(path.segments.iter().cloned()),
            }
        }
        imports.retain(|id, imports| {
            let may_be_used = imports
                .iter()
                .any(|path| conditional.contains(path.bound()));
            !may_be_used && !used.contains(id) && crates[*id].supplier != Supplier::Judge
        });
        Suspects {
            imports,
            conditional,
            mentioned,
        }
    }

    /// Whether one may be the reason why no draft can be had.
    pub fn any_may_be_refused(&self, crates: &Graph) -> bool {
        self.imports.keys().any(|&id| {
            !has_stand_in(&crates[id]) && (!crates[id].is_own() || crates[id].needs_cargo())
        })
    }

    /// Whether one looks unused, and would take Cargo and a long time to try in a draft.
    pub fn any_is_costly(&self, crates: &Graph) -> bool {
        let is_costly = |(&id, imports): (&CrateId, &Vec<Path>)| {
            !imports
                .iter()
                .any(|path| self.mentioned.contains(path.bound()))
                && !crates[id].is_own()
                && !has_stand_in(&crates[id])
                && crates
                    .below(id)
                    .into_iter()
                    .any(|id| crates[id].needs_cargo())
        };
        self.conditional.is_empty() && self.imports.iter().any(is_costly)
    }

    /// Clears each crate that may give conditional code a name, through a trait or a glob.
    pub fn spare_conditional(&mut self, crates: &Graph, shaken: &[Unit<Text>]) {
        let defines_one = |unit: &&Unit<Text>| {
            let scan = Scan::new(unit.code.tokens().unwrap_or_default(), Default::default());
            (scan.definitions.iter()).any(|own| self.conditional.contains(&own.name))
        };
        self.imports.retain(|&id, _| {
            let below = crates.below(id);
            let mut units = shaken.iter().filter(|unit| below.contains(&unit.id));
            self.conditional.is_empty() || units.find(defines_one).is_none()
        });
    }

    /// The crates whose every import rustc's lint has `flagged`, and the offsets of those.
    pub fn unused(&self, solution: &Text, flagged: &[Range<usize>]) -> (Vec<CrateId>, Vec<usize>) {
        let is_unused = |path: &Path| {
            // The lint may stop short: at a `#[macro_use]`, or before the `::*` of a glob.
            let stops_short = path.form == Form::ExternCrate || path.is_glob();
            let points_at_it = |lint: &Range<usize>| {
                let gap = solution
                    .code()
                    .get(lint.end..path.offset)
                    .filter(|_| stops_short);
                lint.contains(&path.offset) || gap.is_some_and(|gap| !gap.contains([';', ',', '}']))
            };
            match path.form {
                // It passes over a plain `extern crate`, and says nothing of the crate's name.
                Form::ExternCrate if self.mentioned.contains(path.bound()) => false,
                Form::ExternCrate if path.macro_use.is_none() => true,
                _ => flagged.iter().any(points_at_it),
            }
        };
        let unused = (self.imports.iter()).filter(|(_, imports)| imports.iter().all(is_unused));
        let offsets = unused
            .clone()
            .flat_map(|(_, imports)| imports)
            .map(|path| path.offset);
        (unused.map(|(id, _)| *id).collect(), offsets.collect())
    }
}
