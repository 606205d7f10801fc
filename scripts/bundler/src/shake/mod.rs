//! Leaves out of each library what the solution cannot reach.
//!
//! Live code mentions names, `rules` tells which parts those bring to life, and so on until
//! nothing changes. Macro calls and the headers of impls are resolved; all else goes by name.

mod logic;
mod mentions;
mod refuse;
mod rules;
mod std_traits;

use crate::syntax::program::{Meaning, Piece, Program, Root, Spot};
use crate::syntax::scan::{Form, Holder, Path, is_operator_trait, operator_traits};
use crate::syntax::text::{Origin, Text};
use crate::syntax::{Unit, comments};
use crate::workspace::graph::{CrateId, SOLUTION, Supplier};
use anyhow::{Error, Result};
use logic::{Fact, Logic, PartId};
use mentions::Mentions;
use std::collections::BTreeMap;

/// How much of a crate stays.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Items,
    /// Each module that is reached, and each `impl` and macro call, whole.
    Modules,
    Everything,
}

/// How much stays of the user's own libraries, and how much of the others.
#[derive(Clone, Copy, PartialEq)]
pub struct Level(pub Keep, pub Keep);

/// What would go into a bundle, still as separate crates.
#[derive(Default)]
pub struct Draft {
    /// The solution, then each library before the libraries that it uses.
    pub units: Vec<Unit<Text>>,
    /// The crates that live code names, but that were not read.
    pub unread: Vec<CrateId>,
    /// For each library, the crate that first named it, and where.
    pub named_by: BTreeMap<CrateId, (CrateId, Option<Origin>)>,
    /// The first live code that cannot stand in a bundle, with its crate.
    pub refusal: Option<(CrateId, Error)>,
}

pub fn shake(program: &Program, level: Level) -> Result<Draft> {
    let (logic, traits) = rules::all(program, level);
    let globs = mentions::globs(program);
    let mut shaker = Shaker {
        program,
        logic,
        draft: Draft::default(),
    };
    shaker.logic.learn(Fact::Reached(SOLUTION));
    while let Some(fact) = shaker.logic.step() {
        if let Fact::Live(part) = fact {
            shaker.read(part, &Mentions::new(program, &traits, &globs, part));
        }
    }
    let Shaker {
        logic, mut draft, ..
    } = shaker;
    for id in program.crates.below(SOLUTION) {
        match program.unit(id) {
            _ if !logic.knows(Fact::Reached(id)) => {}
            None => draft.unread.push(id),
            Some(unit) => {
                let live = |part| logic.knows(Fact::Live((id, part)));
                let mut text = unit.code.outline().with_only(&unit.code.text, live);
                if unit.supplier == Supplier::ThirdParty {
                    text = comments::strip(&text)?;
                }
                draft.units.push(unit.with(text));
            }
        }
    }
    Ok(draft)
}

fn unit<'a>(program: &Program<'a>, id: CrateId) -> &'a Unit {
    program
        .unit(id)
        .expect("only a crate that was read has parts")
}

fn part_at(program: &Program, (id, offset): Spot) -> PartId {
    (id, unit(program, id).code.outline().part_at(offset))
}

struct Shaker<'a> {
    program: &'a Program<'a>,
    logic: Logic<'a>,
    draft: Draft,
}

impl<'a> Shaker<'a> {
    /// Learns all that a live part mentions, itself or through the macros that it calls.
    fn read(&mut self, (id, index): PartId, mentions: &Mentions<'a, '_>) {
        let program = self.program;
        let ranges = unit(program, id).code.outline().own_ranges(index);
        for excerpt in ranges.iter().flat_map(|range| program.excerpts(id, range)) {
            let piece = excerpt.piece;
            if let (Some(rule), Some(call)) = (piece.rule, piece.call) {
                self.keep(rule, (id, call));
            }
            for (_, name) in excerpt.operators {
                self.logic.learn(Fact::Operator(name));
            }
            for path in excerpt.paths {
                for name in path.segments.iter().filter(|name| is_operator_trait(name)) {
                    self.logic.learn(Fact::Operator(name));
                }
                match program.root(piece, path) {
                    Some(Root::Std) if path.call.is_none() => continue,
                    Some(Root::Crate(other)) => self.reach(other, piece.spot(path.head)),
                    _ => {}
                }
                mentions.path(&mut self.logic, path);
                if path.form == Form::Use && !path.is_glob() {
                    self.keep_imported_macros(piece, path);
                }
            }
            for definition in excerpt.definitions {
                if definition.place.holder == Holder::TraitImpl {
                    self.logic.learn(Fact::Implemented(&definition.name));
                }
            }
            if self.draft.refusal.is_none() {
                self.draft.refusal = refuse::check(program, &excerpt);
            }
        }
    }

    fn keep_imported_macros(&mut self, piece: &Piece, path: &Path) {
        let program = self.program;
        for (meaning, _) in program.macros(piece, path) {
            if let Meaning::Item(id) = meaning {
                let (home, definition) = program.definition(id);
                self.keep(home.spot(definition.span), piece.spot(path.head));
            }
        }
    }

    /// Keeps the macro or the rule at `spot`, for the sake of its `user`.
    fn keep(&mut self, spot: Spot, user: Spot) {
        self.reach(spot.0, user);
        self.logic.learn(Fact::Live(part_at(self.program, spot)));
    }

    fn reach(&mut self, id: CrateId, (user, offset): Spot) {
        if !self.logic.knows(Fact::Reached(id)) {
            self.logic.learn(Fact::Reached(id));
            let origin = unit(self.program, user).code.text.origin(offset).cloned();
            self.draft.named_by.insert(id, (user, origin));
            // Generic code that cannot be seen may have any operator.
            for name in operator_traits().filter(|_| self.program.unit(id).is_none()) {
                self.logic.learn(Fact::Operator(name));
            }
        }
    }
}
