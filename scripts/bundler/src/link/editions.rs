//! Respells what another edition than its own would read in another way, where names and macros
//! decide that and types do not.

use super::Linker;
use crate::resolve::{EditionDependentCall, Expansion, Res};
use crate::syntax::scan::{Detail, Path, PathKind};
use crate::syntax::tokens::{each_position, is_punct, is_word};
use crate::workspace::graph::Supplier;
use anyhow::Result;
use proc_macro2::Span;

/// A trait that an edition added to the prelude.
struct PreludeTrait {
    since: u16,
    module: &'static str,
    name: &'static str,
    method: &'static str,
}

#[rustfmt::skip]
const PRELUDE: [PreludeTrait; 5] = [
    PreludeTrait { since: 2021, module: "convert", name: "TryFrom", method: "try_from" },
    PreludeTrait { since: 2021, module: "convert", name: "TryInto", method: "try_into" },
    PreludeTrait { since: 2021, module: "iter", name: "FromIterator", method: "from_iter" },
    PreludeTrait { since: 2024, module: "future", name: "Future", method: "poll" },
    PreludeTrait { since: 2024, module: "future", name: "IntoFuture", method: "into_future" },
];

impl Linker<'_> {
    pub(super) fn lower_edition(&mut self, expansion: &Expansion, path: &Path) -> Result<()> {
        let Some(written_in) = self.edition_of(path.head) else {
            return Ok(());
        };
        self.import_prelude_traits(expansion, path);
        if self.edition == 2015 && written_in > 2015 && path.kind == PathKind::Use {
            self.anchor_relative_import(expansion, path)?;
        }
        Ok(())
    }

    /// That of the crate that wrote a token. The stand-ins are written for every edition.
    fn edition_of(&self, token: Span) -> Option<u16> {
        let unit = self.program.author(token)?;
        (unit.supplier != Supplier::StandIn).then(|| self.program.crates[unit.id].edition)
    }

    /// In 2015 an import starts from the crate's root, unless it says otherwise.
    fn anchor_relative_import(&mut self, expansion: &Expansion, path: &Path) -> Result<()> {
        let program = self.program;
        let is_anchored = ["crate", "$crate", "self", "super"].contains(&path.first())
            || path.is_global()
            || program.root(expansion, path).is_some();
        let is_macro = || path.is_bare() && !program.resolve_macro(expansion, path).is_empty();
        if is_anchored || is_macro() {
            return Ok(());
        }
        if program.starts_in_block(expansion, path) {
            let message = format!(
                "edition 2015 cannot import from `{}`, which belongs to a block; move that out \
                 of the function, or write the whole path",
                path.first()
            );
            return Err(program.error(path.head, message));
        }
        if !self.is_in_root_of_bundle(expansion, path) {
            self.edits.before(path.head, "self::");
        }
        Ok(())
    }

    fn import_prelude_traits(&mut self, expansion: &Expansion, path: &Path) {
        let own_edition = self.program.crates[expansion.owner].edition;
        for added in PRELUDE {
            let PreludeTrait { module, name, .. } = added;
            let is_missing = self.edition < added.since && added.since <= own_edition;
            if !is_missing
                || path.is_import()
                || path.first() != name && path.last() != added.method
            {
                continue;
            }
            let probe = Path::word(name, &path.place);
            let alias = match self.program.resolve_type(expansion, &probe).certain() {
                Some(Res::Std(_)) => continue,
                // A namesake hides the trait's name, and not its methods.
                Some(_) => " as _",
                None => "",
            };
            self.import_into_module(expansion, path, &format!("std::{module}::{name}{alias}"));
        }
    }

    /// From 2021 a `pat` takes `A | B`, and from 2024 an `expr` takes `_` and `const { … }`.
    /// A call that has these may choose another rule in another edition.
    pub(super) fn keep_fragments(&mut self, call: &EditionDependentCall) -> Result<()> {
        let kind = call.fragment.to_string();
        let (since, old_kind) = if kind == "pat" {
            (2021, "pat_param")
        } else {
            (2024, "expr_2021")
        };
        let Some(own_edition) = self.edition_of(call.fragment.span()) else {
            return Ok(());
        };
        if self.edition < since && since <= own_edition {
            let message = format!(
                "in edition {}, this macro's `{kind}` would not take these arguments; put them in \
                 parentheses, or write the rule's matcher without `{kind}`",
                self.edition
            );
            return Err(self.program.error(call.name, message));
        }
        if own_edition < since
            && since <= self.edition
            && let Detail::Macro(rules) = &self.program.definition(call.definition).1.detail
        {
            each_position(rules.stream(), &mut |before, tokens| {
                let is_kind = matches!(before, [.., dollar, _, colon] if is_punct(dollar, '$') && is_punct(colon, ':'));
                if is_kind && is_word(&tokens[0], &kind) {
                    self.edits.replace(tokens[0].span(), old_kind);
                }
            });
        }
        Ok(())
    }
}
