//! Rust's rules for what a name means, for types, modules and macros.

use super::candidates::{Candidates, MacroCandidate, MacroScope, Res, StdPath};
use super::expansion::{Expansion, Position};
use super::ids::{ImportId, ScopeId};
use super::program::{Program, Root};
use super::scopes::Binding;
use crate::syntax::scan::{DefKind, Detail, Path, PathKind, Place, ScanMode, Visibility};
use crate::workspace::graph::CrateId;
use std::collections::HashSet;
use std::ops::Bound;

/// Globs that import each other can make a search very long. Past this many scopes, the answer
/// is `Unknown`.
const MAX_STEPS: usize = 20_000;

const STD_MACROS: &str = "addr_of addr_of_mut asm assert assert_eq assert_ne cfg cfg_select \
    column compile_error concat dbg debug_assert debug_assert_eq debug_assert_ne env eprint eprintln \
    file format format_args global_allocator include include_bytes include_str \
    is_x86_feature_detected line matches module_path offset_of option_env panic pin print \
    println stringify thread_local todo try unimplemented unreachable vec write writeln";

pub fn is_std_macro(name: &str) -> bool {
    STD_MACROS.split(' ').any(|known| known == name)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Namespace {
    Type,
    Macro,
}

/// Answers one question about one path, following the imports that it leads through.
pub struct Resolver<'a> {
    program: &'a Program<'a>,
    /// The `cfg` conditions that hold where the question is asked.
    conditions: &'a str,
    /// The paths being followed. None can lead through itself.
    following: Vec<&'a Path>,
    steps_left: usize,
    /// Whether a name that no scope has is looked for in the globs of std.
    pub tries_every_glob: bool,
}

/// One name, being looked for.
struct Lookup<'a> {
    name: &'a str,
    namespace: Namespace,
    follows_globs: bool,
    visited: HashSet<View>,
}

impl<'a> Lookup<'a> {
    fn new(name: &'a str, namespace: Namespace) -> Self {
        Lookup {
            name,
            namespace,
            follows_globs: true,
            visited: HashSet::new(),
        }
    }
}

/// A scope, as some code sees it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct View {
    scope: ScopeId,
    viewer: Viewer,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Viewer {
    /// The innermost scope that holds both the code and all that it has looked through.
    Within(ScopeId),
    OtherCrate,
}

impl<'a> Resolver<'a> {
    pub fn new(program: &'a Program, path: &'a Path) -> Self {
        Resolver {
            program,
            conditions: &path.place.conditions,
            following: vec![path],
            steps_left: MAX_STEPS,
            tries_every_glob: false,
        }
    }

    /// `namespace` is that of the last segment.
    pub fn path(
        &mut self,
        expansion: &'a Expansion,
        path: &'a Path,
        namespace: Namespace,
    ) -> Candidates {
        let rest = &path.target()[1..];
        if namespace == Namespace::Macro && rest.is_empty() {
            let found = self.bare_macro(expansion, path);
            return found.and_then(|candidate| Candidates::surely(candidate.res));
        }
        let mut found = self.first_segment(expansion, path);
        for (index, name) in rest.iter().enumerate() {
            let is_last = index + 1 == rest.len();
            let namespace = if is_last { namespace } else { Namespace::Type };
            let viewer = self.module_of(expansion, path);
            found = found.and_then(|parent| self.child(parent, name, namespace, viewer));
        }
        found
    }

    /// How many segments at the start of a path may name modules of the program. What follows
    /// the first that cannot is a member of a type or a trait, or belongs to std.
    pub fn module_prefix_length(&mut self, expansion: &Expansion, path: &Path) -> usize {
        let (segments, viewer) = (path.target(), self.module_of(expansion, path));
        let mut found = self.first_segment(expansion, path);
        for (length, pair) in segments.windows(2).enumerate() {
            // A name that some scope has, but that was not found, is in doubt.
            if found.found.is_empty() && self.program.scopes.may_be_bound(&pair[0]) {
                break;
            }
            if !(found.found.iter()).any(|res| matches!(res, Res::Module(_) | Res::Unknown)) {
                return length;
            }
            found = found.and_then(|parent| self.child(parent, &pair[1], Namespace::Type, viewer));
        }
        segments.len() - 1
    }

    fn module_of(&self, expansion: &Expansion, path: &Path) -> ScopeId {
        self.program.scopes[expansion.scope_of(&path.place)].module
    }

    fn first_segment(&mut self, expansion: &Expansion, path: &Path) -> Candidates {
        let (program, name) = (self.program, path.first());
        if path.kind == PathKind::ExternCrate {
            return self.crate_root(program.extern_crate(expansion.owner, name));
        }
        match name {
            "crate" => self.crate_root(Some(Root::Crate(expansion.owner))),
            "$crate" => self.crate_root(program.author(path.head).map(|unit| Root::Crate(unit.id))),
            "self" | "super" => {
                let module = self.module_of(expansion, path);
                self.child(Res::Module(module), name, Namespace::Type, module)
            }
            _ => (self.lexical(expansion, path))
                .or_else(|| self.crate_root(program.extern_prelude(expansion.owner, name))),
        }
    }

    pub fn crate_root(&self, root: Option<Root>) -> Candidates {
        match root {
            Some(Root::Std) => Candidates::surely(Res::Std(StdPath::default())),
            Some(Root::Crate(id)) if self.program.root_expansions.contains_key(&id) => {
                Candidates::surely(Res::Module(self.program.root_scope(id)))
            }
            Some(Root::Crate(id)) => Candidates::surely(Res::UnreadCrate(id)),
            None => Candidates::unbound(),
        }
    }

    /// What the first segment of a path means in the blocks and the module around it.
    pub fn lexical(&mut self, expansion: &Expansion, path: &Path) -> Candidates {
        let (program, name) = (self.program, path.first());
        let scope = expansion.scope_of(&path.place);
        let mut lookup = Lookup::new(name, Namespace::Type);
        // In an import, a glob that hid a crate or a module would be an error.
        if path.is_import() {
            let mut bindings = program.scopes.bindings(scope, name).iter();
            let is_defined = bindings.any(|binding| matches!(binding, Binding::Definition(_)));
            let is_crate = program.extern_prelude(expansion.owner, name).is_some();
            lookup.follows_globs = !is_defined && !is_crate;
        }
        let is_2015 = program.crates[expansion.owner].edition == 2015;
        if is_2015 && (path.is_global() || path.is_import()) {
            self.in_scopes_around(program.scopes.root(scope), &mut lookup)
        } else if path.is_global() {
            Candidates::unbound()
        } else {
            self.in_scopes_around(scope, &mut lookup)
        }
    }

    /// The nearest `macro_rules!` above, or else an import, or else a prelude.
    pub fn bare_macro(
        &mut self,
        expansion: &'a Expansion,
        path: &'a Path,
    ) -> Candidates<MacroCandidate> {
        let (name, scope) = (path.first(), expansion.scope_of(&path.place));
        let call = expansion.position.of_path(path);
        (self.textual(scope, name, Bound::Excluded(&call)))
            .found_in(MacroScope::Textual)
            .or_else(|| {
                let found = self.in_scopes_around(scope, &mut Lookup::new(name, Namespace::Macro));
                found.found_in(MacroScope::PathBased)
            })
            .or_else(|| (self.macro_use_prelude(scope, name)).found_in(MacroScope::MacroUsePrelude))
            .or_else(|| std_macro(name).found_in(MacroScope::StdPrelude))
    }

    /// The `macro_rules!` of this name that are in textual scope, and stand above `end`.
    pub fn textual(&self, scope: ScopeId, name: &str, end: Bound<&Position>) -> Candidates {
        let scopes = &self.program.scopes;
        let mut candidates = Candidates::unbound();
        for namesakes in (scopes.outwards(scope)).filter_map(|scope| scopes.macros(scope, name)) {
            for (_, &id) in namesakes.range((Bound::Unbounded, end)).rev() {
                candidates.found.push(Res::Def(id));
                if self.surely_exists(&self.program.definition(id).1.place) {
                    candidates.may_be_unbound = false;
                    return candidates;
                }
            }
        }
        candidates
    }

    /// A later `#[macro_use] extern crate` shadows an earlier one.
    fn macro_use_prelude(&mut self, scope: ScopeId, name: &'a str) -> Candidates {
        let (program, root) = (self.program, self.program.scopes.root(scope));
        let mut found = Candidates::unbound();
        for &id in program.scopes[root].macro_uses.iter().rev() {
            let (expansion, import) = program.import(id);
            if !(import.macro_use.as_ref()).is_some_and(|list| list.includes(name)) {
                continue;
            }
            let library = self.crate_root(program.extern_crate(expansion.owner, import.first()));
            found = found.or_else(|| {
                library.and_then(|library| match library {
                    Res::UnreadCrate(_) => Candidates::perhaps(Res::Unknown),
                    library => self.child(library, name, Namespace::Macro, root),
                })
            });
        }
        found
    }

    /// What `parent::name` means to code in the module `viewer`.
    fn child(
        &mut self,
        parent: Res,
        name: &str,
        namespace: Namespace,
        viewer: ScopeId,
    ) -> Candidates {
        let scopes = &self.program.scopes;
        match parent {
            Res::Module(_) if name == "self" => Candidates::surely(parent),
            Res::Module(module) if name == "super" => match scopes[module].parent {
                Some(outer) => Candidates::surely(Res::Module(scopes[outer].module)),
                None => Candidates::unbound(),
            },
            Res::Module(module) => self.in_scope(
                module,
                Viewer::Within(viewer),
                &mut Lookup::new(name, namespace),
            ),
            Res::Std(_) if namespace == Namespace::Macro => std_macro(name),
            Res::Std(module) => Candidates::surely(Res::Std(module.join(name))),
            Res::UnreadCrate(id) if self.has_nothing_in(id, namespace) => Candidates::unbound(),
            Res::UnreadCrate(_) | Res::Unknown => Candidates::surely(Res::Unknown),
            // Variants and associated items are not looked up.
            Res::Def(_) | Res::TypeParameter => Candidates::unbound(),
        }
    }

    /// A crate of procedural macros can export nothing else.
    fn has_nothing_in(&self, id: CrateId, namespace: Namespace) -> bool {
        self.program.crates[id].is_proc_macro && namespace == Namespace::Type
    }

    /// Looks in a scope, and in each around it up to its module.
    fn in_scopes_around(&mut self, scope: ScopeId, lookup: &mut Lookup) -> Candidates {
        let scopes = &self.program.scopes;
        let mut parameters = scopes[scope].type_parameters.iter();
        if lookup.namespace == Namespace::Type && parameters.any(|name| name == lookup.name) {
            return Candidates::surely(Res::TypeParameter);
        }
        let found = self.in_scope(scope, Viewer::Within(scope), lookup);
        match scopes[scope].parent {
            Some(parent) if scopes[scope].module != scope => {
                found.or_else(|| self.in_scopes_around(parent, lookup))
            }
            _ => found,
        }
    }

    /// Looks in one scope: at its own names, and then through its globs.
    fn in_scope(&mut self, scope: ScopeId, viewer: Viewer, lookup: &mut Lookup) -> Candidates {
        let program = self.program;
        // A name that no scope has is from a crate that was not read, if from anywhere. Only
        // for a macro that std lacks is it worth finding out.
        let may_be_foreign = || lookup.namespace == Namespace::Macro && !is_std_macro(lookup.name);
        if !program.scopes.may_be_bound(lookup.name) && !may_be_foreign() && !self.tries_every_glob
        {
            return Candidates::unbound();
        }
        if self.steps_left == 0 {
            return Candidates::perhaps(Res::Unknown);
        }
        let view = self.view(scope, viewer);
        if !lookup.visited.insert(view) {
            return Candidates::unbound();
        }
        self.steps_left -= 1;

        let mut found = Candidates::unbound();
        let mut has_private_namesake = false;
        for &binding in program.scopes.bindings(scope, lookup.name) {
            let (visibility, place) = self.declaration(binding);
            if !self.may_be_visible(visibility, view) {
                has_private_namesake = true;
                continue;
            }
            found = found.or_else(|| {
                let mut found = self.binding(binding, lookup.namespace);
                found.may_be_unbound |= !self.surely_binds(visibility, place, view);
                found
            });
        }
        if program.scopes[scope].has_unexpanded_macro && lookup.namespace == Namespace::Type {
            found = found.or_else(|| Candidates::perhaps(Res::Unknown));
        }
        if lookup.follows_globs {
            for &glob in &program.scopes[scope].globs {
                found = found.or_else(|| self.through_glob(glob, view, lookup));
            }
        }
        // A private item shadows what a glob would have re-exported.
        found.may_be_unbound |= has_private_namesake;
        found
    }

    fn view(&self, scope: ScopeId, viewer: Viewer) -> View {
        let around_both = match viewer {
            Viewer::Within(viewer) => self.program.scopes.around_both(viewer, scope),
            Viewer::OtherCrate => None,
        };
        let viewer = around_both.map_or(Viewer::OtherCrate, Viewer::Within);
        View { scope, viewer }
    }

    fn declaration(&self, binding: Binding) -> (Visibility, &'a Place) {
        match binding {
            Binding::Definition(id) => {
                let (_, definition) = self.program.definition(id);
                (definition.visibility, &definition.place)
            }
            Binding::Import(id) => {
                let (_, import) = self.program.import(id);
                (import.visibility, &import.place)
            }
        }
    }

    fn binding(&mut self, binding: Binding, namespace: Namespace) -> Candidates {
        let id = match binding {
            Binding::Import(id) => return self.through_import(id, namespace),
            Binding::Definition(id) => id,
        };
        let (expansion, definition) = self.program.definition(id);
        if (definition.kind == DefKind::MacroRules) != (namespace == Namespace::Macro) {
            return Candidates::unbound();
        }
        Candidates::surely(match definition.detail {
            Detail::Module(scope) => Res::Module(expansion.scopes[scope]),
            _ => Res::Def(id),
        })
    }

    fn through_import(&mut self, id: ImportId, namespace: Namespace) -> Candidates {
        let (expansion, path) = self.program.import(id);
        let is_cycle = (self.following.iter()).any(|other| std::ptr::eq(*other, path));
        let imports_module = path.kind == PathKind::ExternCrate || path.last() == "self";
        if is_cycle || imports_module && namespace == Namespace::Macro {
            return Candidates::unbound();
        }
        self.following.push(path);
        let found = self.path(expansion, path, namespace);
        self.following.pop();
        found
    }

    fn through_glob(&mut self, id: ImportId, view: View, lookup: &mut Lookup) -> Candidates {
        let (_, glob) = self.program.import(id);
        if !self.may_be_visible(glob.visibility, view) {
            return Candidates::unbound();
        }
        // A glob cannot supply the first segment of its own path.
        let Some(sources) = self.glob_source(id) else {
            return Candidates::unbound();
        };
        let sources = sources.or_else(|| Candidates::surely(Res::Unknown));
        let mut found = sources.and_then(|source| match source {
            Res::Module(module) => self.in_scope(module, view.viewer, lookup),
            // std's macros are all found in its prelude.
            Res::Std(_) if lookup.namespace == Namespace::Macro => Candidates::unbound(),
            Res::Std(module) => Candidates::perhaps(Res::Std(module.join(lookup.name))),
            Res::UnreadCrate(id) if self.has_nothing_in(id, lookup.namespace) => {
                Candidates::unbound()
            }
            Res::UnreadCrate(_) | Res::Unknown => Candidates::perhaps(Res::Unknown),
            // The variants of an enum.
            Res::Def(_) | Res::TypeParameter => Candidates::unbound(),
        });
        found.may_be_unbound |= !self.surely_binds(glob.visibility, &glob.place, view);
        found
    }

    fn glob_source(&self, id: ImportId) -> Option<Candidates> {
        let cache = &self.program.scopes.glob_sources;
        if let Some(source) = cache.borrow().get(&id) {
            return source.clone();
        }
        cache.borrow_mut().insert(id, None);
        let (expansion, glob) = self.program.import(id);
        let found = Resolver::new(self.program, glob).path(expansion, glob, Namespace::Type);
        cache.borrow_mut().insert(id, Some(found.clone()));
        Some(found)
    }

    /// The path of a `pub(in path)` is not followed, so it may be visible anywhere in its crate.
    fn may_be_visible(&self, visibility: Visibility, view: View) -> bool {
        let module = |scope| self.program.scopes[scope].module;
        match (visibility, view.viewer) {
            (Visibility::Public, _) => true,
            (_, Viewer::OtherCrate) => false,
            (Visibility::Crate | Visibility::Restricted, Viewer::Within(_)) => true,
            (Visibility::Private, Viewer::Within(viewer)) => module(viewer) == module(view.scope),
        }
    }

    /// Whether a declaration that may be visible is so for certain, and in every build.
    fn surely_binds(&self, visibility: Visibility, place: &Place, view: View) -> bool {
        let is_visible =
            visibility != Visibility::Restricted || self.may_be_visible(Visibility::Private, view);
        is_visible && self.surely_exists(place)
    }

    /// Whether something exists in every build that has the path being asked about.
    fn surely_exists(&self, place: &Place) -> bool {
        place.mode != ScanMode::Unexpanded && self.conditions.starts_with(&*place.conditions)
    }
}

fn std_macro(name: &str) -> Candidates {
    match is_std_macro(name) {
        true => Candidates::surely(Res::Std(StdPath::default().join(name))),
        false => Candidates::unbound(),
    }
}
