//! The modules and blocks of a program, and the types, macros and imports that each holds.

use super::candidates::Candidates;
use super::expansion::{Expansion, Position};
use super::ids::{DefId, ExpansionId, ImportId, Location, ScopeId};
use crate::syntax::scan::{Container, DefKind, PathKind, ScanMode, Visibility};
use proc_macro2::Span;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::{Index, IndexMut};

#[derive(Debug)]
pub struct Scope {
    /// `None` for the root of a crate.
    pub parent: Option<ScopeId>,
    /// Itself, or the nearest module around it.
    pub module: ScopeId,
    /// Its last byte, or the call that makes it.
    pub end: Location,
    pub closing_brace: Option<Span>,
    /// The scope to whose end its `macro_rules!` can be called. `#[macro_use]` widens that.
    pub textual_scope: ScopeId,
    pub type_parameters: Vec<String>,
    pub globs: Vec<ImportId>,
    /// Each `#[macro_use] extern crate`.
    pub macro_uses: Vec<ImportId>,
    /// Whether a macro that could not be expanded may define anything here.
    pub has_unexpanded_macro: bool,
    /// The single words in such macros. Any may become a name here.
    pub unexpanded_words: HashSet<String>,
}

#[derive(Clone, Copy, Debug)]
pub enum Binding {
    Definition(DefId),
    Import(ImportId),
}

#[derive(Debug, Default)]
pub struct Scopes {
    all: Vec<Scope>,
    /// Every name that a scope may have, from wherever. Any other need not be looked for.
    names: HashSet<String>,
    /// By name, and then by scope. Values are left out.
    bindings: HashMap<String, HashMap<ScopeId, Vec<Binding>>>,
    /// Every `macro_rules!`, by name and then by textual scope.
    macros: HashMap<String, HashMap<ScopeId, BTreeMap<Position, DefId>>>,
    /// The resolver's cache of what each glob imports from. It is `None` while being resolved.
    pub glob_sources: RefCell<HashMap<ImportId, Option<Candidates>>>,
}

impl Scopes {
    /// Adds all that an expansion holds. It stands in `site`, or else is the root of a crate.
    pub fn add(&mut self, expansion: &mut Expansion, id: ExpansionId, site: Option<ScopeId>) {
        // A new module may be one that a glob was looking for.
        if expansion.scan.scopes.iter().any(|scope| scope.is_module) {
            self.glob_sources.get_mut().clear();
        }
        self.add_scopes(expansion, site);
        self.add_definitions(expansion, id);
        self.add_imports(expansion, id);
        if let Some(site) = site
            && expansion.mode == ScanMode::Unexpanded
        {
            self.add_unexpanded(expansion, site);
        }
    }

    /// A macro that was not expanded may define any word that it has or is given.
    fn add_unexpanded(&mut self, expansion: &Expansion, site: ScopeId) {
        self[site].has_unexpanded_macro = true;
        for path in &expansion.scan.paths {
            self.names.extend(path.segments.iter().cloned());
            if path.is_bare() && path.kind == PathKind::Plain && path.call.is_none() {
                self[site].unexpanded_words.insert(path.first().to_string());
            }
        }
    }

    fn add_scopes(&mut self, expansion: &mut Expansion, site: Option<ScopeId>) {
        // The first scope of an expansion is the one in which its call stands.
        expansion.scopes.extend(site);
        for scope in &expansion.scan.scopes[expansion.scopes.len()..] {
            let id = ScopeId(self.all.len());
            let parent = expansion.scopes.get(scope.parent).copied();
            let module = match parent {
                Some(parent) if !scope.is_module => self[parent].module,
                _ => id,
            };
            let textual_scope = match parent {
                Some(parent) if scope.macro_use => self[parent].textual_scope,
                _ => id,
            };
            let end = match scope.closing_brace {
                Some(brace) => expansion.location(brace),
                None => Location::end_of(expansion.owner),
            };
            self.all.push(Scope {
                parent,
                module,
                end,
                closing_brace: scope.closing_brace,
                textual_scope,
                type_parameters: scope.type_parameters.clone(),
                globs: Vec::new(),
                macro_uses: Vec::new(),
                has_unexpanded_macro: false,
                unexpanded_words: HashSet::new(),
            });
            expansion.scopes.push(id);
        }
    }

    fn add_definitions(&mut self, expansion: &Expansion, id: ExpansionId) {
        for (index, definition) in expansion.scan.definitions.iter().enumerate() {
            if definition.kind.is_value() || definition.place.container != Container::ModuleOrBlock
            {
                continue;
            }
            let def = DefId {
                expansion: id,
                index,
            };
            let (name, scope) = (&definition.name, expansion.scope_of(&definition.place));
            if definition.kind != DefKind::MacroRules {
                self.bind(name, scope, Binding::Definition(def));
                continue;
            }
            let position = expansion.position.of_definition(definition, index);
            let textual_scope = self[scope].textual_scope;
            let namesakes = self.macros.entry(name.clone()).or_default();
            (namesakes.entry(textual_scope).or_default()).insert(position, def);
            // Only an exported macro has a path, and that is at the root.
            if definition.visibility == Visibility::Public {
                self.bind(name, self.root(scope), Binding::Definition(def));
            }
        }
    }

    fn add_imports(&mut self, expansion: &Expansion, id: ExpansionId) {
        for path in expansion.scan.paths.iter().filter(|path| path.is_import()) {
            let import = ImportId {
                expansion: id,
                index: path.index,
            };
            let scope = expansion.scope_of(&path.place);
            if path.is_glob() {
                self[scope].globs.push(import);
            } else {
                self.bind(path.local_name(), scope, Binding::Import(import));
                // A glob of std or of an unread crate may supply it.
                self.names.insert(path.name().to_string());
            }
            if path.macro_use.is_some() {
                self[scope].macro_uses.push(import);
            }
        }
    }

    fn bind(&mut self, name: &str, scope: ScopeId, binding: Binding) {
        self.names.insert(name.to_string());
        let namesakes = self.bindings.entry(name.to_string()).or_default();
        namesakes.entry(scope).or_default().push(binding);
    }

    pub fn may_be_bound(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn bindings(&self, scope: ScopeId, name: &str) -> &[Binding] {
        let bindings = self.bindings.get(name).and_then(|all| all.get(&scope));
        bindings.map_or(&[], Vec::as_slice)
    }

    /// The `macro_rules!` of this name that can be called up to the end of a scope.
    pub fn macros(&self, scope: ScopeId, name: &str) -> Option<&BTreeMap<Position, DefId>> {
        self.macros.get(name)?.get(&scope)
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
