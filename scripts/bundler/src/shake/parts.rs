//! Names the parts of all the crates of a program.

use crate::resolve::{Location, Program, ScopeId};
use crate::syntax::Unit;
use crate::syntax::outline::{Kind, Part, ROOT};
use crate::workspace::graph::CrateId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PartId {
    pub krate: CrateId,
    /// Its index in the crate's outline.
    pub index: usize,
}

impl PartId {
    pub fn root(krate: CrateId) -> PartId {
        PartId { krate, index: ROOT }
    }

    /// The innermost part that holds a location.
    pub fn at(program: &Program, Location { krate, offset }: Location) -> PartId {
        let index = unit(program, krate).code.outline().part_at(offset);
        PartId { krate, index }
    }

    /// The part that a module is. One inside a function or a macro is no part.
    pub fn of_module(program: &Program, module: ScopeId) -> Option<PartId> {
        let part = PartId::at(program, program.end_of_scope(module));
        matches!(part.get(program).kind, Kind::Module(_)).then_some(part)
    }

    /// Another part of the same crate.
    pub fn with_index(self, index: usize) -> PartId {
        PartId { index, ..self }
    }

    pub fn get<'a>(self, program: &Program<'a>) -> &'a Part {
        &unit(program, self.krate).code.outline().parts[self.index]
    }

    /// The module that holds it. The root holds itself.
    pub fn module(self, program: &Program) -> PartId {
        self.with_index(self.get(program).module)
    }
}

pub fn unit<'a>(program: &Program<'a>, id: CrateId) -> &'a Unit {
    program
        .unit(id)
        .expect("only a crate that was read has parts")
}
