//! The data of a program, and what can be read off it without resolving a name.

use super::expansion::Expansion;
use super::ids::{DefId, ExpansionId, ImportId, Location, ScopeId};
use super::scopes::{Binding, Scopes};
use crate::syntax::Unit;
use crate::syntax::scan::{
    Container, DefKind, Definition, Header, Operator, Path, PathKind, Place,
};
use crate::syntax::text::{self, Origin};
use crate::workspace::graph::{CrateId, Graph};
use anyhow::Error;
use proc_macro2::{Ident, Span};
use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;

pub struct Program<'a> {
    pub crates: &'a Graph,
    /// The crates that were read. Of any other, nothing is known.
    pub units: &'a [Unit],
    pub expansions: Vec<Expansion>,
    pub edition_dependent_calls: Vec<EditionDependentCall>,
    pub(super) scopes: Scopes,
    pub(super) root_expansions: HashMap<CrateId, ExpansionId>,
    /// By crate, its other expansions, in the order of their call sites.
    pub(super) macro_expansions: HashMap<CrateId, Vec<ExpansionId>>,
    /// Some span from the text of each unit, to compare others with.
    pub(super) spans: Vec<(&'a Unit, Span)>,
}

/// A macro call whose arguments another edition would match in another way.
#[derive(Debug)]
pub struct EditionDependentCall {
    pub name: Span,
    pub definition: DefId,
    /// The `pat` or the `expr` in the macro's rule.
    pub fragment: Ident,
}

/// A crate that a path starts from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Root {
    Crate(CrateId),
    /// `std`, `core` or `alloc`, which every judge has.
    Std,
}

/// What lies in some range of an expansion.
#[derive(Debug)]
pub struct Excerpt<'a> {
    pub expansion: &'a Expansion,
    pub paths: &'a [Path],
    pub definitions: &'a [Definition],
    pub impls: &'a [Header],
    pub operators: &'a [Operator],
}

impl<'a> Program<'a> {
    pub fn unit(&self, id: CrateId) -> Option<&'a Unit> {
        self.units.iter().find(|unit| unit.id == id)
    }

    pub(super) fn expansion(&self, id: ExpansionId) -> &Expansion {
        &self.expansions[id.0]
    }

    /// The text of a crate that was read.
    pub fn root_expansion(&self, id: CrateId) -> &Expansion {
        self.expansion(self.root_expansions[&id])
    }

    /// The root module of a crate that was read.
    pub(super) fn root_scope(&self, id: CrateId) -> ScopeId {
        self.root_expansion(id).scope_of(&Place::default())
    }

    /// Every path of every expansion.
    pub fn paths(&self) -> impl Iterator<Item = (&Expansion, &Path)> {
        self.expansions.iter().flat_map(|expansion| {
            let paths = expansion.scan.paths.iter();
            paths.map(move |path| (expansion, path))
        })
    }

    /// What a range of a crate's text holds, and then what the calls in it expand to.
    pub fn excerpts(&self, id: CrateId, range: &Range<usize>) -> Vec<Excerpt<'_>> {
        let excerpt = |id: ExpansionId, range: &Range<usize>| {
            let expansion @ Expansion { scan, .. } = self.expansion(id);
            Excerpt {
                expansion,
                paths: within(&scan.paths, range, |path| path.offset),
                definitions: within(&scan.definitions, range, |definition| definition.offset),
                impls: within(&scan.impls, range, |header| header.offset),
                operators: within(&scan.operators, range, |operator| operator.offset),
            }
        };
        let call_site = |&id: &ExpansionId| {
            let call_site = self.expansion(id).call_site;
            call_site.expect("only a root expansion has no call")
        };
        let mut excerpts = vec![excerpt(self.root_expansions[&id], range)];
        for &id in within(&self.macro_expansions[&id], range, call_site) {
            excerpts.push(excerpt(id, &(0..usize::MAX)));
        }
        excerpts
    }

    pub fn definition(&self, id: DefId) -> (&Expansion, &Definition) {
        let expansion = self.expansion(id.expansion);
        (expansion, &expansion.scan.definitions[id.index])
    }

    /// Every item of every expansion, and every member of one.
    pub fn definitions(&self) -> impl Iterator<Item = (&Expansion, &Definition)> {
        self.expansions.iter().flat_map(|expansion| {
            let definitions = expansion.scan.definitions.iter();
            definitions.map(move |definition| (expansion, definition))
        })
    }

    pub fn defines(&self, name: &str) -> bool {
        self.definitions().any(|(_, item)| item.name == name)
    }

    /// Whether the scope of a place defines a name, or imports it other than by a glob.
    pub fn has_own_name(&self, expansion: &Expansion, place: &Place, name: &str) -> bool {
        let scope = expansion.scope_of(place);
        let is_it = |(home, item): (&Expansion, &Definition)| {
            // A module or a macro can share a function's name.
            item.name == name
                && !matches!(item.kind, DefKind::Mod | DefKind::MacroRules)
                && item.place.container == Container::ModuleOrBlock
                && home.scope_of(&item.place) == scope
        };
        self.imports(scope, name).next().is_some() || self.definitions().any(is_it)
    }

    /// Whether a place is in no module and no block of its crate.
    pub fn is_at_root(&self, expansion: &Expansion, place: &Place) -> bool {
        self.scopes[expansion.scope_of(place)].parent.is_none()
    }

    pub fn definition_location(&self, id: DefId) -> Location {
        let (expansion, definition) = self.definition(id);
        expansion.location(definition.span)
    }

    pub(super) fn import(&self, id: ImportId) -> (&Expansion, &Path) {
        let expansion = self.expansion(id.expansion);
        (expansion, &expansion.scan.paths[id.index])
    }

    /// The imports that bring a name into one scope, globs aside.
    pub(super) fn imports(&self, scope: ScopeId, name: &str) -> impl Iterator<Item = &Path> {
        (self.scopes.bindings(scope, name).iter()).filter_map(|binding| match binding {
            Binding::Import(id) => Some(self.import(*id).1),
            Binding::Definition(_) => None,
        })
    }

    /// The crate that every module of `user` knows by this name.
    pub(super) fn extern_prelude(&self, user: CrateId, name: &str) -> Option<Root> {
        let mut imports = self.imports(self.root_scope(user), name);
        let alias = imports.find(|import| import.kind == PathKind::ExternCrate);
        self.extern_crate(user, alias.map_or(name, Path::first))
    }

    /// The crate that `extern crate name;` means in `user`.
    pub(super) fn extern_crate(&self, user: CrateId, name: &str) -> Option<Root> {
        match name {
            "self" => Some(Root::Crate(user)),
            "std" | "core" | "alloc" => Some(Root::Std),
            _ => self.crates[user].dependency(name).map(Root::Crate),
        }
    }

    pub fn end_of_scope(&self, scope: ScopeId) -> Location {
        self.scopes[scope].end
    }

    /// The end of the innermost module or block around a place.
    pub fn end_of_scope_around(&self, expansion: &Expansion, place: &Place) -> Location {
        self.end_of_scope(expansion.scope_of(place))
    }

    /// The closing brace of the module that a path stands in; `None` in the root of a crate.
    pub fn module_brace(&self, expansion: &Expansion, path: &Path) -> Option<Span> {
        let module = self.scopes[expansion.scope_of(&path.place)].module;
        self.scopes[module].closing_brace
    }

    /// The crate that wrote a token, if any did. For one from a macro's body, that is the macro's.
    pub fn author(&self, span: Span) -> Option<&'a Unit> {
        // Only spans of one text can be joined.
        let mut spans = self.spans.iter();
        spans.find_map(|&(unit, other)| span.join(other).map(|_| unit))
    }

    /// The line at which a token was written.
    pub fn origin(&self, span: Span) -> Option<&Origin> {
        self.author(span)?.code.text.origin(span.byte_range().start)
    }

    /// An error that begins with the line at which a token was written.
    pub fn error(&self, span: Span, message: impl Display) -> Error {
        text::error_at(self.origin(span), message)
    }
}

/// Those of `all` whose offset is in the range. They must be sorted by it.
fn within<'a, T>(all: &'a [T], range: &Range<usize>, offset: impl Fn(&T) -> usize) -> &'a [T] {
    let index = |bound| all.partition_point(|item| offset(item) < bound);
    &all[index(range.start)..index(range.end)]
}
