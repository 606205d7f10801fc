//! Finds the crates that the solution imports and does not use.

use crate::load::{LinkEffect, Loader, has_stand_in};
use crate::resolve::{Program, Root};
use crate::syntax::Unit;
use crate::syntax::scan::{Path, PathKind, Place, Scan};
use crate::syntax::text::Text;
use crate::workspace::graph::{CrateId, Graph, SOLUTION, Supplier};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The crates that only the solution's imports name. Whether those are used, rustc must say.
#[derive(Debug)]
pub struct ImportOnlyCrates {
    imports: BTreeMap<CrateId, Vec<Path>>,
    /// The names in code under a `cfg`, which rustc may not have seen.
    names_under_cfg: BTreeSet<String>,
    /// The first segments of all the paths, imports aside.
    names_in_code: BTreeSet<String>,
}

#[derive(Debug, Default)]
pub struct Unused {
    pub crates: Vec<CrateId>,
    /// Where the last segment of each of their imports starts.
    pub offsets: Vec<usize>,
}

impl ImportOnlyCrates {
    pub fn find(crates: &Graph, solution: &Unit) -> ImportOnlyCrates {
        let program = Program::new(crates, std::slice::from_ref(solution));
        let mut imports: BTreeMap<_, Vec<Path>> = BTreeMap::new();
        let mut used = vec![SOLUTION];
        let (mut names_under_cfg, mut names_in_code) = (BTreeSet::new(), BTreeSet::new());
        for (expansion, path) in program.paths() {
            if !path.is_import() {
                names_in_code.insert(path.first().to_string());
            }
            match program.root(expansion, path) {
                Some(Root::Crate(id)) if path.is_import() && expansion.call_site.is_none() => {
                    imports.entry(id).or_default().push(path.clone());
                }
                Some(Root::Crate(id)) => used.push(id),
                _ if path.place.conditions.is_empty() => {}
                _ => names_under_cfg.extend(path.segments.iter().cloned()),
            }
        }
        imports.retain(|id, imports| {
            let may_be_used =
                (imports.iter()).any(|path| names_under_cfg.contains(path.local_name()));
            !may_be_used && !used.contains(id) && crates[*id].supplier != Supplier::Judge
        });
        ImportOnlyCrates {
            imports,
            names_under_cfg,
            names_in_code,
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
            let looks_used = imports.iter().any(|import| self.is_named_in_code(import));
            let needs_cargo = crates.below(id).iter().any(|&id| crates[id].needs_cargo());
            !looks_used && needs_cargo && !crates[id].is_own() && !has_stand_in(&crates[id])
        };
        self.names_under_cfg.is_empty() && self.imports.iter().any(is_costly)
    }

    /// Counts a crate as used if, through a trait or a glob, it may supply a name to code that
    /// is under a `cfg`.
    pub fn spare_those_used_under_cfg(
        &mut self,
        crates: &Graph,
        shaken: &[Unit<Text>],
    ) -> Result<()> {
        if self.names_under_cfg.is_empty() || self.imports.is_empty() {
            return Ok(());
        }
        for unit in shaken {
            let scan = Scan::new(unit.code.tokens()?, Place::default());
            if (scan.definitions.iter()).any(|d| self.names_under_cfg.contains(&d.name)) {
                (self.imports).retain(|&id, _| !crates.below(id).contains(&unit.id));
            }
        }
        Ok(())
    }

    /// The crates of which rustc's `unused_imports` lint has `flagged` every import. The lint
    /// flags a crate that is imported for its allocator too, but that one is in use.
    pub fn unused(
        &self,
        solution: &Text,
        flagged: &[Range<usize>],
        loader: &mut Loader,
    ) -> Result<Unused> {
        let mut unused = Unused::default();
        for (&id, imports) in &self.imports {
            if (imports.iter()).all(|import| self.is_unused(import, solution, flagged))
                && loader.link_effect(id)? == LinkEffect::None
            {
                unused.crates.push(id);
                unused
                    .offsets
                    .extend(imports.iter().map(|path| path.offset));
            }
        }
        Ok(unused)
    }

    fn is_unused(&self, import: &Path, solution: &Text, flagged: &[Range<usize>]) -> bool {
        match import.kind {
            // The lint is about the `#[macro_use]` of an `extern crate`, never about its name.
            PathKind::ExternCrate if self.is_named_in_code(import) => false,
            PathKind::ExternCrate if import.macro_use.is_none() => true,
            _ => flagged.iter().any(|lint| points_at(lint, import, solution)),
        }
    }

    fn is_named_in_code(&self, import: &Path) -> bool {
        self.names_in_code.contains(import.local_name())
    }
}

/// The span of a lint may stop short of the import's last segment: at a `#[macro_use]`, or
/// before the `::*` of a glob.
fn points_at(lint: &Range<usize>, import: &Path, solution: &Text) -> bool {
    let may_stop_short = import.kind == PathKind::ExternCrate || import.is_glob();
    let gap = solution.code().get(lint.end..import.offset);
    let is_same_import = gap.is_some_and(|gap| !gap.contains([';', ',', '}']));
    lint.contains(&import.offset) || may_stop_short && is_same_import
}
