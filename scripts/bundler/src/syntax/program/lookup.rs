//! The questions that the shaker and the linker ask about a path.

use super::scopes::{Binding, ScopeId};
use super::search::{Namespace, Search};
use super::{Id, Piece, Program, Spot};
use crate::syntax::scan::{Detail, Form, Header, Path, Place, Visibility};
use crate::workspace::graph::CrateId;
use proc_macro2::Span;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// A type, a trait, an alias or a macro.
    Item(Id),
    Module(ScopeId),
    Std,
    /// Something of a crate that was not read.
    Unknown,
    /// Nothing, under some `cfg` at least.
    Absent,
}

/// How a macro's bare name reaches it.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    /// Its `macro_rules!` is above.
    Textual,
    /// By `use`, or by a path.
    Import,
    /// By `#[macro_use] extern crate`.
    MacroUse,
    Prelude,
}

/// A crate that a path starts from.
#[derive(Clone, Copy, PartialEq)]
pub enum Root {
    Crate(CrateId),
    /// `std`, `core` or `alloc`, which every judge has.
    Std,
}

/// How many aliases in a row are followed.
const ALIASES: usize = 8;

const STD_MACROS: &str = "addr_of addr_of_mut assert assert_eq assert_ne cfg column compile_error \
    concat dbg debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file format \
    format_args include include_bytes include_str is_x86_feature_detected line matches \
    module_path offset_of option_env panic pin print println stringify thread_local todo try \
    unimplemented unreachable vec write writeln";

pub(super) fn is_std_macro(name: &str) -> bool {
    STD_MACROS.split(' ').any(|known| known == name)
}

impl Program<'_> {
    /// Each macro that a call or an import may mean. It is empty if none is in sight.
    pub fn macros(&self, piece: &Piece, path: &Path) -> Vec<(Meaning, Route)> {
        let mut search = Search::new(self, path);
        let mut found = match path.is_bare() {
            true => search.bare_macro(piece, path),
            false => (search.resolve(piece, path, Namespace::Macro).into_iter())
                .map(|meaning| (meaning, Route::Import))
                .collect(),
        };
        found.retain(|(meaning, _)| *meaning != Meaning::Absent);
        found
    }

    /// Whether a macro of this name can be called below the last line of a crate.
    pub fn has_macro_at_end(&self, id: CrateId, call: &Path) -> bool {
        let root = self.text(id).scopes[0];
        Search::new(self, call).textual(root, call.first(), vec![usize::MAX])[0] != Meaning::Absent
    }

    /// Each type, trait or module that a path may mean.
    pub fn meanings(&self, piece: &Piece, path: &Path) -> Vec<Meaning> {
        Search::new(self, path).resolve(piece, path, Namespace::Type)
    }

    /// The one type, trait or module that a path means; `None` if that is ambiguous.
    pub fn meaning(&self, piece: &Piece, path: &Path) -> Option<Meaning> {
        match self.meanings(piece, path)[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The crate that the first segment of a path names, unless something local hides it.
    pub fn root(&self, piece: &Piece, path: &Path) -> Option<Root> {
        if path.form == Form::ExternCrate {
            return self.dependency(piece.owner, path.first());
        }
        if !path.has_root() || path.first() == "self" {
            return None;
        }
        let root = self.crate_named(piece.owner, path.first())?;
        let mut search = Search::new(self, path);
        let local = search.local(piece, path);
        let is_library =
            |meaning: &Meaning| matches!(meaning, Meaning::Item(_) | Meaning::Module(_));
        let is_free = local.contains(&Meaning::Absent) && !local.iter().any(is_library);
        // In 2015, an import reaches a crate through the `extern crate` in the root.
        let is_same = local == [search.root(Some(root))] && (path.is_import() || path.is_global());
        (is_free || is_same).then_some(root)
    }

    /// The crate that every module of `user` knows by this name.
    pub(super) fn crate_named(&self, user: CrateId, name: &str) -> Option<Root> {
        let mut imports = self.imports(self.text(user).scopes[0], name);
        let alias = imports.find(|import| import.form == Form::ExternCrate);
        self.dependency(user, alias.map_or(name, Path::first))
    }

    fn dependency(&self, user: CrateId, name: &str) -> Option<Root> {
        match name {
            "self" => Some(Root::Crate(user)),
            "std" | "core" | "alloc" => Some(Root::Std),
            _ => self.crates[user].dependency(name).map(Root::Crate),
        }
    }

    fn imports(&self, scope: ScopeId, name: &str) -> impl Iterator<Item = &Path> {
        (self.scopes.bound(scope, name).iter()).filter_map(|binding| match binding {
            Binding::Import(id) => Some(self.path(*id).1),
            Binding::Definition(_) => None,
        })
    }

    /// The import in a block around a call that may bring in its name; by name, or else a glob.
    pub fn import_in_block(&self, piece: &Piece, call: &Path) -> Option<&Path> {
        let around = self.scopes.outwards(piece.scopes[call.place.scope]);
        let blocks = Vec::from_iter(around.take_while(|&scope| self.scopes[scope].module != scope));
        let named = (blocks.iter()).find_map(|&block| self.imports(block, call.first()).next());
        let is_library =
            |(piece, glob): &(&Piece, &Path)| self.root(piece, glob) != Some(Root::Std);
        let globs = blocks.iter().flat_map(|&block| &self.scopes[block].globs);
        named.or(globs
            .map(|&id| self.path(id))
            .find(is_library)
            .map(|(_, glob)| glob))
    }

    /// Whether the root of a crate has a type or a module of this name, other than a crate.
    pub fn is_taken_at_root(&self, id: CrateId, name: &str) -> bool {
        let probe = Path::word(name);
        let is_own = |meaning: &Meaning| match meaning {
            Meaning::Module(scope) => self.scopes[*scope].parent.is_some(),
            _ => *meaning != Meaning::Absent && *meaning != Meaning::Unknown,
        };
        let is_renamed = |import: &Path| import.name() != name;
        let found = Search::new(self, &probe).local(self.text(id), &probe);
        found.iter().any(is_own) || self.imports(self.text(id).scopes[0], name).any(is_renamed)
    }

    /// The library types and traits that a header surely holds, behind any alias too.
    pub fn types_in(&self, piece: &Piece, header: &Header) -> Vec<Spot> {
        self.types_within(piece, header, ALIASES)
            .unwrap_or_default()
    }

    /// `None` if an alias may discard its arguments, as `type Out<T> = T::Output;` does.
    fn types_within(&self, piece: &Piece, header: &Header, depth: usize) -> Option<Vec<Spot>> {
        let mut types = Vec::new();
        for path in &piece.scan.paths[header.paths.clone()] {
            if header.passed_over.iter().any(|name| name == path.first()) {
                (depth == ALIASES || !path.has_root()).then_some(())?;
            } else if let Some(Meaning::Item(id)) = self.meaning(piece, path) {
                let (home, definition) = self.definition(id);
                match &definition.detail {
                    Detail::Alias(alias) if !alias.is_plain => return None,
                    Detail::Alias(alias) => {
                        types.extend(self.types_within(home, alias, depth.checked_sub(1)?)?);
                    }
                    _ => types.push(home.spot(definition.span)),
                }
            }
        }
        Some(types)
    }

    /// The end of the innermost module or block around a place.
    pub fn scope_spot(&self, piece: &Piece, place: &Place) -> Spot {
        self.module_spot(piece.scopes[place.scope])
    }

    pub fn module_spot(&self, module: ScopeId) -> Spot {
        self.scopes[module].spot
    }

    /// The closing brace of the module that a path stands in; `None` in the root of a crate.
    pub fn module_end(&self, piece: &Piece, path: &Path) -> Option<Span> {
        let module = self.scopes[piece.scopes[path.place.scope]].module;
        self.scopes[module].closing_brace
    }

    pub(super) fn visibility(&self, binding: Binding) -> (Visibility, &Place) {
        match binding {
            Binding::Definition(id) => {
                let (_, definition) = self.definition(id);
                (definition.visibility, &definition.place)
            }
            Binding::Import(id) => {
                let (_, import) = self.path(id);
                (import.visibility, &import.place)
            }
        }
    }
}
