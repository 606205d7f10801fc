//! Makes each bare `name!` call the macro that it called before. Two things would change it.
//! An exported macro gets a new name, so its `macro_rules!` and `#[macro_use] extern crate` no
//! longer bring the old one into scope. And the solution's macros are in scope in all the text
//! after them, which is where the libraries are, so they may shadow a library's.

use super::edits::{OnConflict, Rewrite};
use super::{Linker, exports};
use crate::resolve::{Expansion, MacroCandidate, MacroScope, Res};
use crate::syntax::scan::{Definition, Path, PathKind, Visibility};
use crate::workspace::graph::{CrateId, SOLUTION};
use anyhow::Result;

/// A library's macro that has `#[macro_export]`.
struct Export<'a> {
    library: CrateId,
    definition: &'a Definition,
    is_made_by_macro: bool,
}

impl<'a> Linker<'a> {
    pub(super) fn repoint_macro(&mut self, expansion: &Expansion, path: &Path) -> Result<()> {
        if path.call.is_none() && path.kind != PathKind::Use && !expansion.may_name_macros {
            return Ok(());
        }
        let mut candidates = self.program.resolve_macro(expansion, path);
        self.refuse_paths_to_made_exports(&candidates)?;
        if !path.is_bare() || self.program.root(expansion, path).is_some() {
            return Ok(());
        }
        // If a glob of an unread crate had the name too, rustc would find the call ambiguous.
        if candidates.iter().any(|found| found.res != Res::Unknown) {
            candidates.retain(|found| found.res != Res::Unknown);
        }
        let (from_std, others): (Vec<_>, Vec<_>) =
            (candidates.into_iter()).partition(|found| found.scope == MacroScope::StdPrelude);

        let is_lost = (others.iter()).any(|candidate| self.is_lost(expansion, path, candidate));
        if !from_std.is_empty() {
            self.keep_std_macro_in_reach(expansion, path, is_lost, &others);
        }
        // Under `cfg`, a name has several meanings. One spelling has to serve for all.
        let spell = |candidate| self.other_spelling(expansion, path, candidate);
        let mut spellings = Vec::from_iter(others.iter().map(spell));
        spellings.dedup();
        let rewrite = match &spellings[..] {
            [Some(spelling)] if is_lost => {
                // A name that is handed to another macro has to stay one word. It becomes the new
                // name of an exported macro, which must be in scope as the old one was.
                if self.is_argument(path)
                    && others[0].scope != MacroScope::Textual
                    && !self.is_in_root_of_bundle(expansion, path)
                {
                    self.import_into_module(expansion, path, &format!("crate::{spelling}"));
                }
                Rewrite::Required(spelling.clone())
            }
            [Some(spelling)] => Rewrite::Allowed(spelling.clone()),
            _ if is_lost => Rewrite::Impossible,
            _ => Rewrite::Forbidden,
        };
        let name = path.first();
        let conflict = format!(
            "`{name}!` means different macros here, depending on the caller or on a `cfg`; \
             write the path of the one that you mean, such as `$crate::{name}!`, or rename one"
        );
        (self.edits).request(path.head, rewrite, OnConflict::Refuse(conflict));
        Ok(())
    }

    /// Whether the bare name would no longer lead to this macro in the bundle.
    fn is_lost(&self, expansion: &Expansion, path: &Path, candidate: &MacroCandidate) -> bool {
        let is_renamed = self.renamed(candidate).is_some();
        match candidate.scope {
            MacroScope::Textual => is_renamed,
            MacroScope::MacroUsePrelude => is_renamed || self.is_shadowed(expansion, path),
            MacroScope::PathBased | MacroScope::StdPrelude => self.is_shadowed(expansion, path),
        }
    }

    /// Whether this is in a library, and the solution has a macro of the same name above it.
    fn is_shadowed(&self, expansion: &Expansion, path: &Path) -> bool {
        expansion.owner != SOLUTION && self.program.has_macro_at_end(SOLUTION, path)
    }

    /// Whether the name is written as an argument of another macro, which adds the `!`.
    fn is_argument(&self, path: &Path) -> bool {
        let has_bang = self.program.author(path.head).is_some_and(|unit| {
            let after = &unit.code.text.code()[path.head.byte_range().end..];
            after.trim_start().starts_with('!')
        });
        !has_bang && !path.is_import()
    }

    /// What leads to this macro in the bundle, besides its bare name.
    fn other_spelling(
        &self,
        expansion: &Expansion,
        path: &Path,
        candidate: &MacroCandidate,
    ) -> Option<String> {
        match self.renamed(candidate) {
            Some(Export {
                library,
                definition,
                ..
            }) => {
                let module = &self.modules[&library];
                Some(match self.is_argument(path) {
                    true => exports::new_name(self.program, module, definition),
                    false => format!("crate::{module}::{}", definition.written_name()),
                })
            }
            None if candidate.scope == MacroScope::Textual || self.is_argument(path) => None,
            None => Some(self.path_through_import(expansion, path)),
        }
    }

    /// A path through the import that brings the name into scope.
    fn path_through_import(&self, expansion: &Expansion, call: &Path) -> String {
        let Some(import) = self.program.import_in_block(expansion, call) else {
            return format!("self::{}", call.first());
        };
        let mut segments = import.segments.clone();
        if import.first() == "crate"
            && let Some(module) = self.modules.get(&expansion.owner)
        {
            segments.insert(1, module.clone());
        }
        segments.join("::").replace('*', call.first())
    }

    /// The name means std's macro, wherever a `cfg` switches the `others` off.
    fn keep_std_macro_in_reach(
        &mut self,
        expansion: &Expansion,
        path: &Path,
        is_lost: bool,
        others: &[MacroCandidate],
    ) {
        let name = path.first();
        if self.is_shadowed(expansion, path) {
            let rule = format!("($($words:tt)*) => {{ ::std::{name}! {{ $($words)* }} }}");
            let definition = format!("#[allow(unused)]\nmacro_rules! {name} {{ {rule} }}\n");
            self.preamble.insert(definition);
        }
        if is_lost && let Some(export) = self.renamed(&others[0]) {
            self.export_std_macro(export.library, name);
        }
    }

    /// Rust lets no path within a crate lead to a macro that one of its macros exports.
    fn refuse_paths_to_made_exports(&self, candidates: &[MacroCandidate]) -> Result<()> {
        for candidate in candidates {
            if candidate.scope != MacroScope::Textual
                && let Some(export) = self.export(candidate)
                && export.is_made_by_macro
            {
                let name = &export.definition.name;
                let message = format!(
                    "`{name}!` is exported by another macro, which cannot be bundled; \
                     write `#[macro_export] macro_rules! {name}` out"
                );
                return Err(self.program.error(export.definition.span, message));
            }
        }
        Ok(())
    }

    /// The macro, if it is one that `exports` gives a new name.
    fn renamed(&self, candidate: &MacroCandidate) -> Option<Export<'a>> {
        (self.export(candidate)).filter(|export| !export.is_made_by_macro)
    }

    fn export(&self, candidate: &MacroCandidate) -> Option<Export<'a>> {
        let Res::Def(id) = candidate.res else {
            return None;
        };
        let (home, definition) = self.program.definition(id);
        let is_exported = home.owner != SOLUTION && definition.visibility == Visibility::Public;
        is_exported.then_some(Export {
            library: home.owner,
            definition,
            is_made_by_macro: home.call_site.is_some(),
        })
    }
}
