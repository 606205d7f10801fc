//! Rust's rules for what a name means, for types, modules and macros.

use super::lookup::{Meaning, Root, Route, is_std_macro};
use super::scopes::{Binding, ScopeId};
use super::{Id, Piece, Program};
use crate::syntax::scan::{Detail, Form, Keyword, Path, Place, Reading, Visibility};
use Meaning::{Absent, Item, Module, Std, Unknown};
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq)]
pub enum Namespace {
    Type,
    Macro,
}

/// Each thing that a name may mean. There are several if a `cfg` or a foreign glob has a say.
type Found = Vec<Meaning>;

/// One question about one path, with the imports that it leads through.
pub struct Search<'a> {
    program: &'a Program<'a>,
    /// The conditions that hold where the question is asked.
    conditions: &'a str,
    /// The paths being followed. None can lead through itself.
    following: Vec<&'a Path>,
    /// Globs that import each other can make a search very long. It then ends in `Unknown`.
    steps_left: usize,
}

/// One name, being looked for through globs.
struct Wanted<'a> {
    name: &'a str,
    namespace: Namespace,
    through_globs: bool,
    visited: HashSet<(ScopeId, Option<ScopeId>)>,
}

impl<'a> Wanted<'a> {
    fn new(name: &'a str, namespace: Namespace) -> Self {
        Wanted {
            name,
            namespace,
            through_globs: true,
            visited: HashSet::new(),
        }
    }
}

impl<'a> Search<'a> {
    pub fn new(program: &'a Program, path: &'a Path) -> Self {
        Search {
            program,
            conditions: &path.place.conditions,
            following: vec![path],
            steps_left: 20_000,
        }
    }

    pub fn resolve(&mut self, piece: &'a Piece, path: &'a Path, namespace: Namespace) -> Found {
        let program = self.program;
        let (first, rest) = (path.first(), &path.target()[1..]);
        let module = program.scopes[piece.scopes[path.place.scope]].module;
        let mut found = match first {
            _ if namespace == Namespace::Macro && rest.is_empty() => {
                let found = self.bare_macro(piece, path).into_iter();
                return found.map(|(meaning, _)| meaning).collect();
            }
            _ if path.form == Form::ExternCrate => vec![self.root(program.root(piece, path))],
            "crate" => vec![self.root(Some(Root::Crate(piece.owner)))],
            "$crate" => vec![self.root(program.written(path.head).map(|(id, _)| Root::Crate(id)))],
            "self" | "super" => self.member(Module(module), first, Namespace::Type, module),
            _ => {
                let local = self.local(piece, path);
                let outside = self.root(program.crate_named(piece.owner, first));
                or_else(local, || vec![outside])
            }
        };
        for (index, name) in rest.iter().enumerate() {
            let is_last = index + 1 == rest.len();
            let namespace = if is_last { namespace } else { Namespace::Type };
            let member = |holder| self.member(holder, name, namespace, module);
            found = found.into_iter().flat_map(member).collect();
        }
        found
    }

    pub fn root(&self, root: Option<Root>) -> Meaning {
        match root {
            Some(Root::Std) => Std,
            Some(Root::Crate(id)) if self.program.texts.contains_key(&id) => {
                Module(self.program.text(id).scopes[0])
            }
            Some(Root::Crate(_)) => Unknown,
            None => Absent,
        }
    }

    /// What the first segment of a path means as a type or a module, other crates aside.
    pub fn local(&mut self, piece: &Piece, path: &Path) -> Found {
        let scopes = &self.program.scopes;
        let scope = piece.scopes[path.place.scope];
        let mut wanted = Wanted::new(path.first(), Namespace::Type);
        // In an import, a glob that hid a crate or a module would be an error.
        let is_plain = || {
            let is_definition = |binding: &Binding| matches!(binding, Binding::Definition(_));
            scopes.bound(scope, path.first()).iter().any(is_definition)
                || self
                    .program
                    .crate_named(piece.owner, path.first())
                    .is_some()
        };
        wanted.through_globs = !path.is_import() || !is_plain();
        let is_2015 = self.program.crates[piece.owner].edition == 2015;
        match path.is_global() {
            is_global if is_2015 && (is_global || path.is_import()) => {
                self.around(scopes.root(scope), &mut wanted)
            }
            true => vec![Absent],
            false => self.around(scope, &mut wanted),
        }
    }

    /// The nearest `macro_rules!` above, or else an import, or else a prelude.
    pub fn bare_macro(&mut self, piece: &'a Piece, path: &'a Path) -> Vec<(Meaning, Route)> {
        let (name, scope) = (path.first(), piece.scopes[path.place.scope]);
        let mut all = Vec::new();
        for route in [
            Route::Textual,
            Route::Import,
            Route::MacroUse,
            Route::Prelude,
        ] {
            let found = match route {
                Route::Textual => self.textual(scope, name, piece.position_of(path)),
                Route::Import => self.around(scope, &mut Wanted::new(name, Namespace::Macro)),
                Route::MacroUse => self.macro_use(scope, name),
                Route::Prelude => vec![if is_std_macro(name) { Std } else { Absent }],
            };
            let is_settled = !found.contains(&Absent);
            let stays = |meaning: &Meaning| *meaning != Absent || route == Route::Prelude;
            all.extend(
                found
                    .into_iter()
                    .filter(stays)
                    .map(|meaning| (meaning, route)),
            );
            if is_settled {
                break;
            }
        }
        all
    }

    pub fn textual(&self, scope: ScopeId, name: &str, position: Vec<usize>) -> Found {
        let scopes = &self.program.scopes;
        let mut found = Vec::new();
        let namesakes = |scope| scopes.macros.get(name)?.get(&scope);
        for namesakes in scopes.outwards(scope).filter_map(namesakes) {
            for (_, &id) in namesakes.range(..position.clone()).rev() {
                found.push(Item(id));
                if self.surely_exists(&self.program.definition(id).1.place) {
                    return found;
                }
            }
        }
        found.push(Absent);
        found
    }

    fn macro_use(&mut self, scope: ScopeId, name: &'a str) -> Found {
        let (mut found, root) = (vec![Absent], self.program.scopes.root(scope));
        for &id in self.program.scopes[root].macro_uses.iter().rev() {
            let (piece, import) = self.program.path(id);
            let is_listed = |list: &Vec<String>| list.is_empty() || list.iter().any(|n| n == name);
            if import.macro_use.as_ref().is_some_and(is_listed) {
                found = or_else(found, || {
                    match self.root(self.program.root(piece, import)) {
                        Unknown => vec![Unknown, Absent],
                        library => self.member(library, name, Namespace::Macro, root),
                    }
                });
            }
        }
        found
    }

    /// What `holder::name` means to code in the module `viewer`.
    fn member(
        &mut self,
        holder: Meaning,
        name: &str,
        namespace: Namespace,
        viewer: ScopeId,
    ) -> Found {
        let scopes = &self.program.scopes;
        match (holder, name) {
            (Module(_), "self") => vec![holder],
            (Module(scope), "super") => {
                vec![(scopes[scope].parent).map_or(Absent, |parent| Module(scopes[parent].module))]
            }
            (Module(scope), _) => {
                self.inside(scope, Some(viewer), &mut Wanted::new(name, namespace))
            }
            (Std, _) if namespace == Namespace::Macro && !is_std_macro(name) => vec![Absent],
            (Std | Unknown, _) => vec![holder],
            (Item(_) | Absent, _) => vec![Absent],
        }
    }

    /// Looks in a scope, and in each around it up to its module.
    fn around(&mut self, scope: ScopeId, wanted: &mut Wanted) -> Found {
        let scopes = &self.program.scopes;
        let found = self.inside(scope, Some(scope), wanted);
        match scopes[scope].parent {
            Some(parent) if scopes[scope].module != scope => {
                or_else(found, || self.around(parent, wanted))
            }
            _ => found,
        }
    }

    /// Looks in one scope, for what is visible in `viewer`; `None` is another crate.
    fn inside(&mut self, scope: ScopeId, viewer: Option<ScopeId>, wanted: &mut Wanted) -> Found {
        let program = self.program;
        // A name that no scope has can only be foreign, which matters for a macro not of std.
        let may_be_foreign = || wanted.namespace == Namespace::Macro && !is_std_macro(wanted.name);
        if !program.scopes.bindings.contains_key(wanted.name) && !may_be_foreign() {
            return vec![Absent];
        }
        let viewer = viewer.and_then(|viewer| program.scopes.around_both(viewer, scope));
        if self.steps_left == 0 {
            return vec![Unknown, Absent];
        }
        if !wanted.visited.insert((scope, viewer)) {
            return vec![Absent];
        }
        self.steps_left -= 1;
        let mut found = vec![Absent];
        let mut may_be_hidden = false;
        for &binding in program.scopes.bound(scope, wanted.name) {
            let (visibility, place) = program.visibility(binding);
            if !self.is_visible(visibility, scope, viewer) {
                may_be_hidden = true;
                continue;
            }
            found = or_else(found, || {
                let meanings = self.binding(binding, wanted.namespace);
                self.doubted(meanings, visibility, place, scope, viewer)
            });
        }
        if program.scopes[scope].is_opaque && wanted.namespace == Namespace::Type {
            found = or_else(found, || vec![Unknown, Absent]);
        }
        for &glob in &program.scopes[scope].globs {
            if wanted.through_globs {
                found = or_else(found, || self.glob(glob, scope, viewer, wanted));
            }
        }
        found.extend(may_be_hidden.then_some(Absent));
        found
    }

    fn binding(&mut self, binding: Binding, namespace: Namespace) -> Found {
        match binding {
            Binding::Import(id) => self.import(id, namespace),
            Binding::Definition(id) => {
                let (piece, definition) = self.program.definition(id);
                let is_macro = definition.keyword == Keyword::MacroRules;
                vec![match definition.detail {
                    _ if is_macro != (namespace == Namespace::Macro) => Absent,
                    Detail::Module(scope) => Module(piece.scopes[scope]),
                    _ => Item(id),
                }]
            }
        }
    }

    fn import(&mut self, id: Id, namespace: Namespace) -> Found {
        let (piece, path) = self.program.path(id);
        let is_followed = self
            .following
            .iter()
            .any(|other| std::ptr::eq(*other, path));
        let is_module = path.form == Form::ExternCrate || path.last() == "self";
        if is_followed || is_module && namespace == Namespace::Macro {
            return vec![Absent];
        }
        self.following.push(path);
        let found = self.resolve(piece, path, namespace);
        self.following.pop();
        found
    }

    fn glob(
        &mut self,
        id: Id,
        scope: ScopeId,
        viewer: Option<ScopeId>,
        wanted: &mut Wanted,
    ) -> Found {
        let (_, path) = self.program.path(id);
        let is_visible = self.is_visible(path.visibility, scope, viewer);
        let Some(sources) = is_visible.then(|| self.glob_sources(id)).flatten() else {
            return vec![Absent];
        };
        let mut found = Vec::new();
        for source in sources {
            match source {
                Module(module) => found.extend(self.inside(module, viewer, wanted)),
                Std if wanted.namespace == Namespace::Macro => found.push(Absent),
                Std | Unknown | Absent => found.extend([Unknown, Absent]),
                Item(_) => found.push(Absent),
            }
        }
        self.doubted(found, path.visibility, &path.place, scope, viewer)
    }

    /// What a glob imports from. `None` while that is being worked out: it cannot supply itself.
    fn glob_sources(&self, id: Id) -> Option<Found> {
        let known = &self.program.scopes.glob_sources;
        if let Some(sources) = known.borrow().get(&id) {
            return sources.clone();
        }
        known.borrow_mut().insert(id, None);
        let (piece, path) = self.program.path(id);
        let sources = Some(self.program.meanings(piece, path));
        known.borrow_mut().insert(id, sources.clone());
        sources
    }

    /// `viewer` is at or around `scope`. A restricted item is taken for visible in its crate.
    fn is_visible(&self, visibility: Visibility, scope: ScopeId, viewer: Option<ScopeId>) -> bool {
        let module = |scope| self.program.scopes[scope].module;
        match visibility {
            Visibility::Public => true,
            Visibility::Crate | Visibility::Restricted => viewer.is_some(),
            Visibility::Private => viewer.map(module) == Some(module(scope)),
        }
    }

    /// Adds that a binding may be absent, if it is conditional or may be out of sight.
    fn doubted(
        &self,
        mut found: Found,
        visibility: Visibility,
        place: &Place,
        scope: ScopeId,
        viewer: Option<ScopeId>,
    ) -> Found {
        let is_in_sight = visibility != Visibility::Restricted
            || self.is_visible(Visibility::Private, scope, viewer);
        found.extend((!is_in_sight || !self.surely_exists(place)).then_some(Absent));
        found
    }

    fn surely_exists(&self, place: &Place) -> bool {
        place.reading != Reading::Guess && self.conditions.starts_with(&*place.conditions)
    }
}

/// If the name may be absent from one place, it may also mean what the `next` place has.
fn or_else(mut found: Found, next: impl FnOnce() -> Found) -> Found {
    if found.contains(&Absent) {
        found.retain(|meaning| *meaning != Absent);
        for meaning in next() {
            if !found.contains(&meaning) {
                found.push(meaning);
            }
        }
    }
    found
}
