//! Leads from a third party's code to the names in the user's code that call for it, by shaking for
//! one name at a time. Only a message depends on it.

use super::logic::{Fact, Logic};
use super::parts::PartId;
use super::{HiddenNeeds, Level, Shaker};
use crate::resolve::{Location, Program};
use crate::syntax::scan::{Path, PathKind};
use crate::syntax::text::Origin;
use crate::workspace::graph::CrateId;
use std::collections::{BTreeMap, HashSet};

pub struct Callers<'a> {
    program: &'a Program<'a>,
    /// What follows from the user's imports.
    imported: Logic<'a>,
    names: Vec<Name<'a>>,
}

/// A name that a third party defines and the user writes.
struct Name<'a> {
    word: &'a str,
    lines: Vec<&'a Origin>,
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
        let of_others = program
            .definitions()
            .filter(|(home, _)| !program.crates[home.owner].is_own());
        let defined = HashSet::<&str>::from_iter(of_others.map(|(_, item)| &item.name[..]));
        let users_line = |path: &Path| program.origin(path.end).filter(|line| line.own);
        let mut written = BTreeMap::<_, Vec<&Origin>>::new();
        for (_, path) in program.paths() {
            if defined.contains(path.last())
                && let Some(line) = users_line(path)
            {
                written.entry(key(path)).or_default().push(line);
            }
        }
        let follow = |reads: &dyn Fn(&Path) -> bool| {
            Shaker::run(program, Level::SMALLEST, also, &|path| {
                reads(path) || users_line(path).is_none()
            })
            .logic
        };
        let name = |(name @ (word, _), lines)| Name {
            word,
            lines,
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
        let names = self.names.iter().filter(leads_there);
        Some(
            names
                .flat_map(|name| name.lines.iter().map(|&line| (line, name.word)))
                .collect(),
        )
    }
}
