//! Makes each bare `name!` call the macro that it called before. Two things would change it.
//! An exported macro gets a new name, so its `macro_rules!` and `#[macro_use] extern crate` no
//! longer bring the old one into scope. And the solution's macros are in scope in all the text
//! after them, which is where the libraries are.

use super::edits::Wish;
use super::{Linker, exports};
use crate::syntax::program::{Meaning, Piece, Route};
use crate::syntax::scan::{Definition, Form, Path, Visibility};
use crate::workspace::graph::{CrateId, SOLUTION};
use anyhow::Result;

impl<'a> Linker<'a> {
    pub(super) fn repoint_macro(&mut self, piece: &Piece, path: &Path) -> Result<()> {
        if path.call.is_none() && path.form != Form::Use && !piece.names_macros {
            return Ok(());
        }
        let mut found = self.program.macros(piece, path);
        self.refuse_made_exports(&found)?;
        if !path.is_bare() || self.program.root(piece, path).is_some() {
            return Ok(());
        }
        // If a foreign glob had the name too, rustc would find the call ambiguous.
        if found
            .iter()
            .any(|(meaning, _)| *meaning != Meaning::Unknown)
        {
            found.retain(|(meaning, _)| *meaning != Meaning::Unknown);
        }
        let name = path.first();
        let is_captured = piece.owner != SOLUTION && self.program.has_macro_at_end(SOLUTION, path);
        let may_be_std = found.contains(&(Meaning::Std, Route::Prelude));
        if is_captured && may_be_std {
            let body = format!("($($words:tt)*) => {{ ::std::{name}! {{ $($words)* }} }}");
            (self.preamble).insert(format!(
                "#[allow(unused)]\nmacro_rules! {name} {{ {body} }}\n"
            ));
        }
        found.retain(|(_, route)| *route != Route::Prelude);
        let is_needed = found.iter().any(|&(meaning, route)| match route {
            Route::Textual => self.exported(meaning).is_some(),
            Route::MacroUse => self.exported(meaning).is_some() || is_captured,
            _ => is_captured,
        });
        // A name that is passed to another macro has to stay one word.
        let follows = self.program.written(path.head).and_then(|(id, range)| {
            Some(self.program.unit(id)?.code.text.code()[range.end..].trim_start())
        });
        let is_passed = !path.is_import() && !follows.is_some_and(|rest| rest.starts_with('!'));
        let spell = |&(meaning, route): &(Meaning, Route)| match self.exported(meaning) {
            Some((home, own)) if is_passed => {
                Some(exports::private_name(&self.modules[&home], own))
            }
            Some((home, own)) => Some(format!(
                "crate::{}::{}",
                self.modules[&home],
                own.written_name()
            )),
            None if is_passed || route == Route::Textual => None,
            None => Some(self.imported_spelling(piece, path)),
        };
        let mut spellings = Vec::from_iter(found.iter().map(spell));
        spellings.dedup();
        // The macro is under a `cfg`, and std's serves where that is off.
        if is_needed
            && may_be_std
            && let Some((home, _)) = self.exported(found[0].0)
        {
            self.export_std_macro(home, name);
        }
        let spelling = spellings.pop().flatten().filter(|_| spellings.is_empty());
        if let Some(word) = &spelling
            && is_needed
            && is_passed
            && found[0].1 != Route::Textual
        {
            self.import_into_module(piece, path, &format!("crate::{word}"));
        }
        let wish = Wish {
            spelling,
            is_needed,
            conflict: Some(format!(
                "`{name}!` means different macros here, depending on the caller or on a `cfg`; \
                 write the path of the one that you mean, such as `$crate::{name}!`, or rename one"
            )),
        };
        self.edits.wish(path.head, wish);
        Ok(())
    }

    /// The library and the definition, if this is a macro that `exports` renames.
    fn exported(&self, meaning: Meaning) -> Option<(CrateId, &'a Definition)> {
        let (home, definition) = self.public_macro(meaning)?;
        home.call.is_none().then_some((home.owner, definition))
    }

    fn public_macro(&self, meaning: Meaning) -> Option<(&'a Piece, &'a Definition)> {
        let Meaning::Item(id) = meaning else {
            return None;
        };
        let (home, definition) = self.program.definition(id);
        (home.owner != SOLUTION && definition.visibility == Visibility::Public)
            .then_some((home, definition))
    }

    /// Rust lets no path within a crate lead to a macro that one of its macros exports.
    fn refuse_made_exports(&self, found: &[(Meaning, Route)]) -> Result<()> {
        for &(meaning, _) in found.iter().filter(|(_, route)| *route != Route::Textual) {
            if let Some((home, made)) = self.public_macro(meaning)
                && home.call.is_some()
            {
                let name = &made.name;
                let message = format!(
                    "`{name}!` is exported by another macro, which cannot be bundled; \
                     write `#[macro_export] macro_rules! {name}` out"
                );
                return Err(self.program.error(made.span, message));
            }
        }
        Ok(())
    }

    /// A path through the import that brings the name into scope.
    fn imported_spelling(&self, piece: &Piece, call: &Path) -> String {
        match self.program.import_in_block(piece, call) {
            None => format!("self::{}", call.first()),
            Some(import) => {
                let mut segments = import.segments.clone();
                if let Some(module) = self
                    .modules
                    .get(&piece.owner)
                    .filter(|_| import.first() == "crate")
                {
                    segments.insert(1, module.clone());
                }
                segments.join("::").replace('*', call.first())
            }
        }
    }
}
