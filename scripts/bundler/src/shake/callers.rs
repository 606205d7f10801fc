//! Leads from a third party's code to the names in the user's code that call for it, by shaking for
//! one name at a time. Only a message depends on it.

use super::logic::{Fact, Logic};
use super::parts::PartId;
use super::{HiddenNeeds, Level, Shaker};
use crate::resolve::{Location, Program};
use crate::syntax::scan::{Path, PathKind};
use crate::syntax::text::Origin;
use crate::workspace::graph::CrateId;
use std::collections::{BTreeMap, HashMap};

pub struct Callers<'a> {
    program: &'a Program<'a>,
    /// What follows from the user's imports.
    imported: Logic<'a>,
    names: Vec<Name<'a>>,
}

/// A name that a third party defines and the user writes.
struct Name<'a> {
    word: &'a str,
    /// The first that uses it, or else the first that imports it.
    line: &'a Origin,
    /// The third parties that define it.
    crates: Vec<CrateId>,
    /// What follows from it alone.
    alone: Logic<'a>,
    /// What follows once the imports have brought the traits into scope.
    with_imports: Logic<'a>,
}

/// A variable may be named after a method.
fn key(path: &Path) -> (&str, bool) {
    (path.last(), path.kind == PathKind::Method)
}

impl<'a> Callers<'a> {
    /// `program` is the crates of a draft.
    pub fn new(program: &'a Program, also: &'a HiddenNeeds) -> Self {
        let mut defined = HashMap::<&str, Vec<CrateId>>::new();
        for (home, item) in program
            .definitions()
            .filter(|(home, _)| !program.crates[home.owner].is_own())
        {
            defined.entry(&item.name).or_default().push(home.owner);
        }
        let users_line = |path: &Path| program.origin(path.end).filter(|line| line.own);
        let mut written = BTreeMap::<_, (bool, &Origin)>::new();
        for (_, path) in program.paths() {
            if defined.contains_key(path.last())
                && let Some(line) = users_line(path)
            {
                let first = written.entry(key(path)).or_insert((true, line));
                *first = (path.is_import(), line).min(*first);
            }
        }
        let follow = |reads: &dyn Fn(&Path) -> bool| {
            Shaker::run(program, Level::SMALLEST, also, &|path| {
                reads(path) || users_line(path).is_none()
            })
            .logic
        };
        let name = |(name @ (word, _), (_, line))| Name {
            word,
            line,
            crates: defined[word].clone(),
            alone: follow(&|path| key(path) == name),
            with_imports: follow(&|path| key(path) == name || path.is_import()),
        };
        Callers {
            program,
            imported: follow(&Path::is_import),
            names: written.into_iter().map(name).collect(),
        }
    }

    /// The user's lines that lead to a line of a crate, each with the name that is written there.
    pub fn of(&self, krate: CrateId, line: &Origin) -> Option<Vec<(&'a Origin, &'a str)>> {
        let offset = self.program.unit(krate)?.code.text.start_of(line)?;
        let is_live = Fact::Live(PartId::at(self.program, Location { krate, offset }));
        let leads_there = |name: &&Name| match self.imported.knows(is_live) {
            true => name.alone.knows(is_live),
            false => name.with_imports.knows(is_live),
        };
        let is_near = |name: &&Name| {
            name.crates
                .iter()
                .any(|&home| self.program.crates.below(home).contains(&krate))
        };
        let names = self.names.iter().filter(is_near).filter(leads_there);
        Some(names.map(|name| (name.line, name.word)).collect())
    }
}
