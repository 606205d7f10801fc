//! Lets a library build in an edition older than its own.

use super::Linker;
use crate::resolve::Expansion;
use crate::syntax::scan::{Path, PathKind};
use crate::workspace::graph::{SOLUTION, Supplier};

/// A trait that the prelude of 2021 added.
struct PreludeTrait {
    module: &'static str,
    name: &'static str,
    method: &'static str,
}

#[rustfmt::skip]
const PRELUDE_2021: [PreludeTrait; 3] = [
    PreludeTrait { module: "convert", name: "TryFrom", method: "try_from" },
    PreludeTrait { module: "convert", name: "TryInto", method: "try_into" },
    PreludeTrait { module: "iter", name: "FromIterator", method: "from_iter" },
];

impl Linker<'_> {
    pub(super) fn lower_edition(&mut self, expansion: &Expansion, path: &Path) {
        if !self.is_written_in_newer_library(path) {
            return;
        }
        if self.edition == 2015 {
            self.anchor_relative_import(expansion, path);
        }
        if self.edition < 2021 && self.program.crates[expansion.owner].edition >= 2021 {
            self.import_prelude_trait(expansion, path);
        }
    }

    /// The stand-ins are written for every edition.
    fn is_written_in_newer_library(&self, path: &Path) -> bool {
        let written = self.program.written(path.head);
        let author = written.and_then(|written| self.program.unit(written.krate));
        author.is_some_and(|unit| {
            let is_newer = self.program.crates[unit.id].edition > self.edition;
            is_newer && unit.id != SOLUTION && unit.supplier != Supplier::StandIn
        })
    }

    /// In 2015 an import starts from the crate's root, unless it says otherwise.
    fn anchor_relative_import(&mut self, expansion: &Expansion, path: &Path) {
        if path.kind != PathKind::Use || path.is_bare() {
            return;
        }
        let is_anchored = ["crate", "$crate", "self", "super"].contains(&path.first())
            || path.is_global()
            || self.program.root(expansion, path).is_some();
        if !is_anchored {
            self.edits.before(path.head, "self::");
        }
    }

    fn import_prelude_trait(&mut self, expansion: &Expansion, path: &Path) {
        for PreludeTrait {
            module,
            name,
            method,
        } in PRELUDE_2021
        {
            if path.first() != name && path.last() != method {
                continue;
            }
            let probe = Path::word(name, &path.place);
            let meanings = self.program.resolve_type(expansion, &probe);
            if meanings.certain().is_none() {
                self.import_into_module(expansion, path, &format!("std::{module}::{name}"));
            }
        }
    }
}
