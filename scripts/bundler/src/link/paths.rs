//! Repoints the paths that start from a crate, so that each means in the bundle what it meant
//! before. That includes `extern crate` and `pub(crate)`.

use super::Linker;
use super::edits::{OnConflict, Rewrite};
use crate::resolve::{Expansion, Root};
use crate::syntax::Unit;
use crate::syntax::imports::{self, Imports};
use crate::syntax::scan::{Path, PathKind};
use crate::syntax::text::{range, replace};
use crate::syntax::tokens::side_by_side;
use crate::workspace::graph::{CrateId, SOLUTION};
use anyhow::Result;

impl Linker<'_> {
    pub(super) fn repoint_path(&mut self, expansion: &Expansion, path: &Path) -> Result<()> {
        let first = path.first();
        // `$crate` means the same wherever it ends up, and is dealt with where it is written.
        if !path.has_root() || first == "$crate" {
            return Ok(());
        }
        let root = match first {
            "crate" => Some(Root::Crate(expansion.owner)),
            _ => self.program.root(expansion, path),
        };
        let rewrite = match root {
            // `use name;` may be of a macro.
            None if path.is_bare() => return Ok(()),
            None => Rewrite::Forbidden,
            Some(Root::Crate(id)) if self.modules.contains_key(&id) => {
                self.path_to_module(expansion, path, id)
            }
            Some(root) => match self.name_in_bundle(expansion, path, root) {
                Some(name) if name != first => Rewrite::Required(name.to_string()),
                _ => Rewrite::Forbidden,
            },
        };
        let names_crate = first != "crate" && path.kind != PathKind::ExternCrate;
        if rewrite.is_needed() && names_crate && self.program.may_be_redefined(expansion, path) {
            let message = format!(
                "a macro that cannot be followed is given the word `{first}`, so this may not \
                 mean the crate; write `::{first}` for the crate, or rename the other"
            );
            return Err(self.program.error(path.head, message));
        }
        // An import of a whole crate has to go on binding the same name.
        if let Rewrite::Required(spelling) = &rewrite
            && path.imports_one_word()
            && path.alias.is_none()
            && !spelling.ends_with(&format!("::{first}"))
        {
            self.edits.after(path.end, &format!(" as {first}"));
        }
        let conflict = match first {
            "crate" => "`crate` means two crates in this macro; write `$crate`".to_string(),
            _ => format!(
                "`{first}` means two things in this macro; start the path with `$crate`, \
                 or rename one of them"
            ),
        };
        (self.edits).request(path.head, rewrite, OnConflict::Refuse(conflict));
        Ok(())
    }

    /// What a library must call a crate that stays one.
    fn name_in_bundle(&self, expansion: &Expansion, path: &Path, root: Root) -> Option<&str> {
        let is_hidden =
            || !path.is_global() && self.program.is_std_shadowed(expansion, &path.place);
        match root {
            _ if !self.is_written_in_library(path) || path.kind == PathKind::ExternCrate => None,
            // Only `std` is in scope in every module and edition.
            Root::Std if path.first() != "std" && is_hidden() => Some("::std"),
            Root::Std => Some("std"),
            // An `extern crate … as` in a library no longer reaches its other modules.
            Root::Crate(id) => self.program.crates[expansion.owner].name_for(id),
        }
    }

    fn path_to_module(&mut self, expansion: &Expansion, path: &Path, library: CrateId) -> Rewrite {
        if path.imports_one_word() {
            self.public.insert(library);
        }
        let module = &self.modules[&library];
        let spelling = format!("crate::{module}");
        // The solution's root sees a module as it saw the crate.
        if self.is_in_root_of_bundle(expansion, path) && !path.is_global() && path.first() == module
        {
            return Rewrite::Allowed(spelling);
        }
        for &colon in &path.colons {
            self.edits.replace(colon, "");
        }
        Rewrite::Required(spelling)
    }

    /// An inlined crate is a module, so its `extern crate` becomes a `use`.
    pub(super) fn rewrite_extern_crates(&mut self, unit: &Unit) {
        for item in Imports::of(&unit.code).extern_crates {
            let name = item.ident.to_string();
            let id = match &name[..] {
                "self" => Some(unit.id),
                _ => self.program.crates[unit.id].dependency(&name),
            };
            let macro_use = item.attrs.iter().find(|a| a.path().is_ident("macro_use"));
            let without_macro_use = macro_use.map(|a| unit.code.text.removal(range(a)));
            if id.is_some_and(|id| self.modules.contains_key(&id)) {
                let keywords = range(&item.extern_token).start..range(&item.crate_token).end;
                self.edits.add(unit.id, without_macro_use);
                self.edits.add(unit.id, [replace(keywords, "use")]);
            } else if macro_use.is_some() && unit.id != SOLUTION {
                // It is legal only in the root of a crate.
                self.edits.add(unit.id, without_macro_use);
                if id.is_some() {
                    (self.preamble).insert(format!("#[macro_use]\nextern crate {name} as _;\n"));
                }
            }
        }
    }

    /// The same for one that a macro writes, which is in no syntax tree.
    pub(super) fn rewrite_extern_crate_in_macro(
        &mut self,
        expansion: &Expansion,
        path: &Path,
    ) -> Result<()> {
        let ([first_word, second_word], Some(_)) = (&path.keywords[..], expansion.call_site) else {
            return Ok(());
        };
        let module = match self.program.root(expansion, path) {
            Some(Root::Crate(id)) => self.modules.get(&id),
            _ => None,
        };
        let advice = "`extern crate` cannot be bundled inside this macro; write it outside";
        let clashes_with_module = module.is_some_and(|name| name == path.local_name())
            && self.is_in_root_of_bundle(expansion, path)
            && path.place.is_outermost();
        // The name becomes a path, which a macro's `$name:ident` would not take.
        let is_argument = side_by_side(&[*second_word, path.head]).is_none();
        if module.is_some()
            && path.place.conditions.is_empty()
            && (clashes_with_module || is_argument)
        {
            return Err(self.program.error(path.head, advice));
        }
        for (&keyword, spelling) in [(first_word, "use"), (second_word, "")] {
            let rewrite = match module {
                Some(_) => Rewrite::Required(spelling.to_string()),
                None => Rewrite::Forbidden,
            };
            (self.edits).request(keyword, rewrite, OnConflict::Refuse(advice.to_string()));
        }
        Ok(())
    }

    /// In the solution's root, `use common;` would clash with `mod common`.
    pub(super) fn remove_clashing_imports(&mut self, solution: &Unit) {
        let clashes = |path: &&Path| {
            let is_module = self.modules.values().any(|name| name == path.local_name());
            path.place.is_outermost() && path.imports_one_word() && is_module
        };
        let clashing = solution.code.scan().paths.iter().filter(clashes);
        let offsets = Vec::from_iter(clashing.map(|path| path.offset));
        let edits = imports::remove(&solution.code, &|leaf| offsets.contains(&leaf));
        self.edits.add(SOLUTION, edits);
    }

    /// What the solution could not see must not now shadow a name or a method of its own.
    pub(super) fn confine_visibilities(&mut self, expansion: &Expansion) {
        for &brackets in &expansion.scan.crate_visibilities {
            let rewrite = match self.modules.get(&expansion.owner) {
                Some(module) => Rewrite::Required(format!("(in crate::{module})")),
                None => Rewrite::Forbidden,
            };
            (self.edits).request(brackets, rewrite, OnConflict::LeaveAsItIs);
        }
    }
}
