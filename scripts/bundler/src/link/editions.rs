//! Lets a library build in an edition older than its own.

use super::Linker;
use crate::syntax::program::{Meaning, Piece};
use crate::syntax::scan::{Form, Path};
use crate::workspace::graph::{SOLUTION, Supplier};

/// What the prelude of 2021 added, each with the method that needs it in scope.
const PRELUDE_2021: [(&str, &str, &str); 3] = [
    ("convert", "TryFrom", "try_from"),
    ("convert", "TryInto", "try_into"),
    ("iter", "FromIterator", "from_iter"),
];

impl Linker<'_> {
    pub(super) fn lower_edition(&mut self, piece: &Piece, path: &Path) {
        let program = self.program;
        let author = program
            .written(path.head)
            .and_then(|(id, _)| program.unit(id));
        let is_library = |id| id != SOLUTION && program.crates[id].edition > self.edition;
        if !author.is_some_and(|unit| is_library(unit.id) && unit.supplier != Supplier::StandIn) {
            return;
        }
        // In 2015 an import starts from the crate's root, unless it says otherwise.
        let is_rooted = || {
            ["crate", "$crate", "self", "super"].contains(&path.first())
                || path.is_global()
                || program.root(piece, path).is_some()
        };
        if self.edition == 2015 && path.form == Form::Use && !path.is_bare() && !is_rooted() {
            self.edits.before(path.head, "self::");
        }
        let loses_prelude = program.crates[piece.owner].edition >= 2021 && self.edition < 2021;
        for (module, name, method) in PRELUDE_2021 {
            let is_bound = || {
                let place = path.place.clone();
                let meaning = program.meaning(
                    piece,
                    &Path {
                        place,
                        ..Path::word(name)
                    },
                );
                meaning.is_some_and(|meaning| meaning != Meaning::Absent)
            };
            if loses_prelude && (path.first() == name || path.last() == method) && !is_bound() {
                self.import_into_module(piece, path, &format!("std::{module}::{name}"));
            }
        }
    }
}
