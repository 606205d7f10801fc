//! Repoints whatever speaks of a crate, so that it means in the bundle what it meant before:
//! paths, `extern crate`, `pub(crate)` and features.

use super::Linker;
use super::edits::Wish;
use crate::syntax::Unit;
use crate::syntax::imports::{self, Imports};
use crate::syntax::program::{Piece, Root};
use crate::syntax::scan::{Form, Path};
use crate::syntax::text::{range, replace};
use crate::workspace::graph::{CrateId, SOLUTION};
use anyhow::Result;

impl Linker<'_> {
    pub(super) fn repoint_path(&mut self, piece: &Piece, path: &Path) {
        // `$crate` means the same wherever it ends up, and is dealt with where it is written.
        if !path.has_root() || path.first() == "$crate" {
            return;
        }
        let (program, first) = (self.program, path.first());
        let root = match first {
            "crate" => Some(Root::Crate(piece.owner)),
            _ => program.root(piece, path),
        };
        // `use name;` may be of a macro.
        if root.is_none() && path.is_bare() {
            return;
        }
        let in_library = self.is_written_in_library(path);
        let is_whole = imports_whole(path);
        let mut is_needed = true;
        let spelling = match root {
            Some(Root::Crate(id)) if self.modules.contains_key(&id) => {
                self.public.extend(is_whole.then_some(id));
                // The solution's root sees a module as it saw the crate.
                is_needed = piece.owner != SOLUTION
                    || program.module_end(piece, path).is_some()
                    || path.is_global()
                    || first != self.modules[&id];
                Some(format!("crate::{}", self.modules[&id]))
            }
            _ if !in_library || path.form == Form::ExternCrate => None,
            // Only `std` is in scope in every module and edition.
            Some(Root::Std) => Some("std".to_string()),
            // An `extern crate … as` in a library no longer reaches its other modules.
            Some(Root::Crate(id)) => self.name_in_manifest(piece.owner, id),
            None => None,
        };
        let spelling = spelling.filter(|spelling| spelling != first);
        is_needed &= spelling.is_some();
        if let Some(spelling) = spelling.as_ref().filter(|_| is_needed) {
            if spelling.starts_with("crate::") {
                (path.colons.iter()).for_each(|&colon| self.edits.replace(colon, ""));
            }
            if is_whole && path.alias.is_none() && !spelling.ends_with(&format!("::{first}")) {
                self.edits.after(path.end, &format!(" as {first}"));
            }
        }
        let conflict = Some(match first {
            "crate" => "`crate` means two crates in this macro; write `$crate`".to_string(),
            _ => format!("`{first}` means two things in this macro; start the path with `$crate`"),
        });
        self.edits.wish(
            path.head,
            Wish {
                spelling,
                is_needed,
                conflict,
            },
        );
    }

    fn name_in_manifest(&self, user: CrateId, id: CrateId) -> Option<String> {
        let mut edges = self.program.crates[user].dependencies.iter();
        edges.find(|edge| edge.1 == id).map(|edge| edge.0.clone())
    }

    /// An inlined crate is a module, so `extern crate` becomes `use`. In the solution's root,
    /// `use common;` would clash with `mod common`.
    pub(super) fn rewrite_crate_imports(&mut self, unit: &Unit) {
        let (program, text) = (self.program, &unit.code.text);
        let mut edits = Vec::new();
        for item in Imports::of(&unit.code).extern_crates {
            let name = item.ident.to_string();
            let id = program.crates[unit.id].dependency(&name);
            let is_inlined = |id| self.modules.contains_key(&id);
            let macro_use = item.attrs.iter().find(|a| a.path().is_ident("macro_use"));
            let removal = macro_use.map(|attribute| text.removal(range(attribute)));
            if id.is_some_and(is_inlined) || name == "self" && is_inlined(unit.id) {
                let keywords = range(&item.extern_token).start..range(&item.crate_token).end;
                edits.extend(removal.into_iter().chain([replace(keywords, "use")]));
            } else if macro_use.is_some() && unit.id != SOLUTION {
                // It is legal only in the root of a crate.
                edits.extend(removal);
                let line = format!("#[macro_use]\nextern crate {name} as _;\n");
                self.preamble.extend(id.map(|_| line));
            }
        }
        if unit.id == SOLUTION {
            let piece = program.text(SOLUTION);
            let clashes = |path: &&Path| {
                let is_module = self.modules.values().any(|module| module == path.bound());
                path.place.scope == 0 && imports_whole(path) && is_module
            };
            let clashing = Vec::from_iter(
                piece
                    .scan
                    .paths
                    .iter()
                    .filter(clashes)
                    .map(|path| path.offset),
            );
            edits.extend(imports::remove(&unit.code, &|leaf| {
                clashing.contains(&leaf)
            }));
        }
        self.edits.add(unit.id, edits);
    }

    /// What the solution could not see must not now shadow a name or a method of its own.
    pub(super) fn confine_visibilities(&mut self, piece: &Piece) {
        for &brackets in &piece.scan.crate_visibilities {
            let module = self.modules.get(&piece.owner);
            let wish = Wish {
                spelling: module.map(|module| format!("(in crate::{module})")),
                is_needed: module.is_some(),
                conflict: None,
            };
            self.edits.wish(brackets, wish);
        }
    }

    /// A macro asks about the features of whichever crate calls it.
    pub(super) fn settle_cfgs(&mut self, piece: &Piece) -> Result<()> {
        let Some(unit) = self.program.unit(piece.owner) else {
            return Ok(());
        };
        for (term, first, last) in &piece.scan.cfgs {
            let spelling = settled(term, unit);
            let what = match term.strip_prefix("feature=") {
                Some(name) => format!("the feature `{}`", name.trim_matches('"')),
                None => format!("the cfg `{term}`"),
            };
            let is_written_out = |span: &proc_macro2::Span| {
                (span.source_text())
                    .is_some_and(|text| text.replace(char::is_whitespace, "") == *term)
            };
            let Some(span) = first.join(*last).filter(is_written_out) else {
                if unit.cfgs.contains(term) {
                    let message = format!("{what} is put together by a macro; write it out");
                    return Err(self.program.error(*first, message));
                }
                continue;
            };
            let wish = Wish {
                is_needed: spelling.is_some(),
                spelling: spelling.map(String::from),
                conflict: Some(format!(
                    "{what} differs between the crates that call this macro; ask about it outside the macro"
                )),
            };
            self.edits.wish(span, wish);
        }
        Ok(())
    }
}

/// A judge passes none of Cargo's cfgs, so each becomes a condition that is true or false.
pub fn settled(term: &str, unit: &Unit) -> Option<&'static str> {
    match unit.cfgs.iter().any(|cfg| cfg == term) {
        true => Some("all()"),
        false => term.starts_with("feature=").then_some("any()"),
    }
}

/// Whether this is `use name;` or `extern crate name;`, in one of its spellings.
fn imports_whole(path: &Path) -> bool {
    path.is_import() && !path.is_glob() && path.target().len() == 1
}
