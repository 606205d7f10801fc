//! Finds the imports that the solution does not use.

use crate::load::{LinkEffect, Loader, has_stand_in};
use crate::plan::Plan;
use crate::resolve::{Program, Res, Root};
use crate::shake::std_traits;
use crate::syntax::Unit;
use crate::syntax::scan::{Container, DefKind, Path, PathKind, Place, Scan};
use crate::syntax::text::Text;
use crate::workspace::graph::{CrateId, Graph, SOLUTION, Supplier};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The imports that may go if they are unused. Whether they are, rustc must say.
#[derive(Debug, Default)]
pub struct Candidates {
    /// Those from each crate that would be inlined.
    from_crates: BTreeMap<CrateId, Vec<Path>>,
    /// They matter only to a compiler that may lack them.
    from_std: Vec<Path>,
    /// The crates that something else names too.
    named_crates: BTreeSet<CrateId>,
    /// The names in code under a `cfg`, which rustc may not have seen.
    names_under_cfg: BTreeSet<String>,
    /// The first segments of all the paths, imports aside.
    names_in_code: BTreeSet<String>,
}

#[derive(Debug, Default)]
pub struct Unused {
    /// Where the last segment of each import starts.
    pub offsets: Vec<usize>,
    /// The crates that nothing names without them.
    pub crates: Vec<CrateId>,
}

impl Candidates {
    pub fn find(plan: &Plan, solution: &Unit) -> Candidates {
        let program = Program::new(&plan.crates, std::slice::from_ref(solution));
        let mut found = Candidates::default();
        let mut imports = Vec::new();
        for (expansion, path) in program.paths() {
            let root = program.root(expansion, path);
            if path.is_import() && expansion.call_site.is_none() {
                // In `use indexmap::{indexmap, indexset};`, the first may hide the crate.
                let namesake = plan.solution().dependency(path.first()).map(Root::Crate);
                imports.extend(root.or(namesake).map(|root| (root, path)));
            } else if let Some(Root::Crate(id)) = root {
                found.named_crates.insert(id);
            }
            if !path.is_import() {
                found.names_in_code.insert(path.first().to_string());
            }
            if !path.place.conditions.is_empty() && !matches!(root, Some(Root::Crate(_))) {
                found.names_under_cfg.extend(path.segments.iter().cloned());
            }
        }
        for (root, import) in imports {
            let may_be_used = found.names_under_cfg.contains(import.local_name());
            match root {
                Root::Crate(id)
                    if may_be_used
                        || id == SOLUTION
                        || plan.crates[id].supplier == Supplier::Judge =>
                {
                    found.named_crates.insert(id);
                }
                Root::Crate(id) => found
                    .from_crates
                    .entry(id)
                    .or_default()
                    .push(import.clone()),
                Root::Std
                    if plan.may_be_too_new()
                        && !may_be_used
                        && !found.may_serve_code_under_cfg(import) =>
                {
                    found.from_std.push(import.clone());
                }
                _ => {}
            }
        }
        found
    }

    /// A glob or a trait of std acts without being named.
    fn may_serve_code_under_cfg(&self, import: &Path) -> bool {
        let may_be_trait = std_traits::find(import.name()).is_some()
            || import.segments.iter().any(|name| name == "os");
        !self.names_under_cfg.is_empty() && (import.is_glob() || may_be_trait)
    }

    /// Whether one may be the reason why no draft can be had.
    pub fn any_looks_unused(&self, crates: &Graph) -> bool {
        let real = self
            .from_crates
            .iter()
            .filter(|(id, _)| !has_stand_in(&crates[**id]));
        (real.flat_map(|(_, imports)| imports)).any(|import| !self.is_named_in_code(import))
    }

    /// Whether a whole crate looks unused, and would take Cargo and a long time to try in a draft.
    pub fn any_is_costly(&self, crates: &Graph) -> bool {
        let is_costly = |(&id, imports): (&CrateId, &Vec<Path>)| {
            let looks_used = self.named_crates.contains(&id)
                || imports.iter().any(|import| self.is_named_in_code(import));
            let needs_cargo = crates.below(id).iter().any(|&id| crates[id].needs_cargo());
            !looks_used && needs_cargo && !crates[id].is_own() && !has_stand_in(&crates[id])
        };
        self.names_under_cfg.is_empty() && self.from_crates.iter().any(is_costly)
    }

    /// Keeps the imports from a crate that, through a trait or a glob, may supply a name to code
    /// that is under a `cfg`.
    pub fn spare_those_used_under_cfg(
        &mut self,
        crates: &Graph,
        shaken: &[Unit<Text>],
    ) -> Result<()> {
        if self.names_under_cfg.is_empty() || self.from_crates.is_empty() {
            return Ok(());
        }
        for unit in shaken {
            let scan = Scan::new(unit.code.tokens()?, Place::default());
            if (scan.definitions.iter()).any(|d| self.names_under_cfg.contains(&d.name)) {
                (self.from_crates).retain(|&id, _| !crates.below(id).contains(&unit.id));
            }
        }
        Ok(())
    }

    /// Keeps the imports of the user's own traits whose methods the solution calls. Today's std may
    /// take those calls, with a method of the same name that an older release lacks.
    pub fn spare_traits_that_std_may_lack(
        &mut self,
        crates: &Graph,
        loader: &mut Loader,
    ) -> Result<()> {
        if !self.from_crates.keys().any(|&id| crates[id].is_own()) {
            return Ok(());
        }
        let units = loader.units(&[])?;
        let program = Program::new(crates, &units);
        let traits = traits_with_a_method_called(&program);
        let is_such_a_trait = |res: &Res| match res {
            Res::Def(id) => traits.contains(program.definition(*id).1.name.as_str()),
            _ => false,
        };
        let may_supply = |import: &Path| {
            let meanings = program.resolve_type(program.root_expansion(SOLUTION), import);
            import.is_glob() && !traits.is_empty() || meanings.found.iter().any(is_such_a_trait)
        };
        for (&id, imports) in &mut self.from_crates {
            if crates[id].is_own() && imports.iter().any(may_supply) {
                imports.retain(|import| !may_supply(import));
                self.named_crates.insert(id);
            }
        }
        Ok(())
    }

    /// Those that rustc's `unused_imports` lint has `flagged`. It flags the import of a crate that
    /// is there for its allocator too, but that one is in use.
    pub fn unused(
        &self,
        solution: &Text,
        flagged: &[Range<usize>],
        loader: &mut Loader,
    ) -> Result<Unused> {
        let is_unused = |import: &&Path| self.is_unused(import, solution, flagged);
        let is_use = |import: &&Path| import.kind == PathKind::Use;
        let mut going = Vec::from_iter(self.from_std.iter().filter(is_use).filter(is_unused));
        let mut crates = Vec::new();
        for (&id, imports) in &self.from_crates {
            let unused = Vec::from_iter(imports.iter().filter(is_unused));
            if unused.is_empty() || loader.link_effect(id)? != LinkEffect::None {
                continue;
            }
            if unused.len() == imports.len() && !self.named_crates.contains(&id) {
                crates.push(id);
                going.extend(unused);
            } else {
                // What stays may need the `extern crate`.
                going.extend(unused.into_iter().filter(is_use));
            }
        }
        let offsets = going.iter().map(|import| import.offset).collect();
        Ok(Unused { offsets, crates })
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

/// The names of the traits in the user's libraries that have a member whose name the solution uses.
fn traits_with_a_method_called<'a>(program: &'a Program) -> BTreeSet<&'a str> {
    let in_solution = program
        .paths()
        .filter(|(expansion, _)| expansion.owner == SOLUTION);
    let called = BTreeSet::from_iter(in_solution.map(|(_, path)| path.last()));
    let (mut traits, mut latest_trait) = (BTreeSet::new(), None);
    for (_, item) in program
        .definitions()
        .filter(|(home, _)| program.crates[home.owner].is_own())
    {
        if item.kind == DefKind::Trait {
            latest_trait = Some(item.name.as_str());
        } else if item.place.container == Container::Trait && called.contains(&*item.name) {
            traits.extend(latest_trait);
        }
    }
    traits
}

/// The span of a lint may stop short of the import's last segment: at a `#[macro_use]`, or
/// before the `::*` of a glob.
fn points_at(lint: &Range<usize>, import: &Path, solution: &Text) -> bool {
    let may_stop_short = import.kind == PathKind::ExternCrate || import.is_glob();
    let gap = solution.code().get(lint.end..import.offset);
    let is_same_import = gap.is_some_and(|gap| !gap.contains([';', ',', '}']));
    lint.contains(&import.offset) || may_stop_short && is_same_import
}
