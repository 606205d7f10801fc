//! The modules and blocks of a program, and the types, macros and imports that each holds.

use super::{Id, Meaning, Piece, Spot};
use crate::syntax::scan::{Holder, Keyword, Visibility};
use proc_macro2::Span;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeId(usize);

pub struct Scope {
    /// `None` for the root of a crate.
    pub parent: Option<ScopeId>,
    /// Itself, or the nearest module around it.
    pub module: ScopeId,
    /// Its end, or the call that makes it.
    pub spot: Spot,
    pub closing_brace: Option<Span>,
    /// The scope to whose end its macros can be called by name, which `#[macro_use]` widens.
    pub reach: ScopeId,
    pub globs: Vec<Id>,
    /// Each `#[macro_use] extern crate`.
    pub macro_uses: Vec<Id>,
    /// Whether a macro whose expansion is unknown may define anything here.
    pub is_opaque: bool,
}

#[derive(Clone, Copy)]
pub enum Binding {
    Definition(Id),
    Import(Id),
}

#[derive(Default)]
pub struct Scopes {
    all: Vec<Scope>,
    /// By name first, which tells at once if no scope has it. Values are left out.
    pub bindings: HashMap<String, HashMap<ScopeId, Vec<Binding>>>,
    /// Every `macro_rules!`, by name, by reach and by position.
    pub macros: HashMap<String, HashMap<ScopeId, BTreeMap<Vec<usize>, Id>>>,
    /// What each glob has been found to import from.
    pub glob_sources: RefCell<HashMap<Id, Option<Vec<Meaning>>>>,
}

impl Scopes {
    /// Adds all that the piece of this `index` holds. It stands in `site`, or else is a root.
    pub fn add(&mut self, piece: &mut Piece, index: usize, site: Option<ScopeId>) {
        // A new module may be one that a glob was looking for.
        if piece.scan.scopes.iter().any(|scope| scope.is_module) {
            self.glob_sources.get_mut().clear();
        }
        piece.scopes.extend(site);
        for scope in &piece.scan.scopes[piece.scopes.len()..] {
            let id = ScopeId(self.all.len());
            let parent = piece.scopes.get(scope.parent).copied();
            let outer = |applies: bool| parent.filter(|_| applies).map(|parent| &self[parent]);
            let end = scope.closing_brace.map(|brace| piece.spot(brace));
            self.all.push(Scope {
                parent,
                module: outer(!scope.is_module).map_or(id, |outer| outer.module),
                spot: end.unwrap_or((piece.owner, usize::MAX)),
                closing_brace: scope.closing_brace,
                reach: outer(scope.macro_use).map_or(id, |outer| outer.reach),
                globs: Vec::new(),
                macro_uses: Vec::new(),
                is_opaque: false,
            });
            piece.scopes.push(id);
        }
        for (number, definition) in piece.scan.definitions.iter().enumerate() {
            if definition.keyword.is_value() || definition.place.holder != Holder::Scope {
                continue;
            }
            let (id, mut scope) = (Id(index, number), piece.scopes[definition.place.scope]);
            if definition.keyword == Keyword::MacroRules {
                let position = [&piece.position[..], &[2 * definition.order, number]].concat();
                let reach = self[scope].reach;
                let namesakes = self.macros.entry(definition.name.clone()).or_default();
                namesakes.entry(reach).or_default().insert(position, id);
                // Only an exported macro has a path, and that is at the root.
                if definition.visibility != Visibility::Public {
                    continue;
                }
                scope = self.root(scope);
            }
            self.bind(&definition.name, scope, Binding::Definition(id));
        }
        for path in piece.scan.paths.iter().filter(|path| path.is_import()) {
            let (id, scope) = (Id(index, path.order), piece.scopes[path.place.scope]);
            if path.is_glob() {
                self[scope].globs.push(id);
            } else {
                self.bind(path.bound(), scope, Binding::Import(id));
            }
            self[scope]
                .macro_uses
                .extend(path.macro_use.as_ref().map(|_| id));
        }
    }

    fn bind(&mut self, name: &str, scope: ScopeId, binding: Binding) {
        let namesakes = self.bindings.entry(name.to_string()).or_default();
        namesakes.entry(scope).or_default().push(binding);
    }

    pub fn bound(&self, scope: ScopeId, name: &str) -> &[Binding] {
        let bindings = self.bindings.get(name).and_then(|all| all.get(&scope));
        bindings.map_or(&[], Vec::as_slice)
    }

    /// A scope, and then each around it up to the root of its crate.
    pub fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    pub fn root(&self, scope: ScopeId) -> ScopeId {
        self.outwards(scope).last().unwrap_or(scope)
    }

    /// The innermost scope that holds both; `None` if they are in different crates.
    pub fn around_both(&self, a: ScopeId, b: ScopeId) -> Option<ScopeId> {
        (self.outwards(a)).find(|&scope| self.outwards(b).any(|other| other == scope))
    }
}

impl Index<ScopeId> for Scopes {
    type Output = Scope;
    fn index(&self, id: ScopeId) -> &Scope {
        &self.all[id.0]
    }
}

impl IndexMut<ScopeId> for Scopes {
    fn index_mut(&mut self, id: ScopeId) -> &mut Scope {
        &mut self.all[id.0]
    }
}
