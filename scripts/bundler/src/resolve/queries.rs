//! The questions that the shaker and the linker ask about a path.

use super::candidates::{Candidates, MacroCandidate, MacroScope, Res};
use super::expansion::Expansion;
use super::ids::Location;
use super::program::{Program, Root};
use super::resolver::{Namespace, Resolver, is_std_macro};
use crate::syntax::scan::{Definition, Detail, Header, Path, PathKind, Place};
use crate::workspace::graph::CrateId;
use std::collections::HashSet;
use std::ops::Bound;

/// How many type aliases in a row are followed.
const MAX_ALIAS_DEPTH: usize = 8;

impl Program<'_> {
    /// Each macro that a call or an import may mean. It is empty if none is in sight.
    pub fn resolve_macro(&self, expansion: &Expansion, path: &Path) -> Vec<MacroCandidate> {
        let mut resolver = Resolver::new(self, path);
        let candidates = match path.is_bare() {
            true => resolver.bare_macro(expansion, path),
            false => {
                (resolver.path(expansion, path, Namespace::Macro)).found_in(MacroScope::PathBased)
            }
        };
        candidates.found
    }

    /// What std calls each of its macros that a path may mean.
    pub fn std_macros(&self, expansion: &Expansion, path: &Path) -> Vec<String> {
        if !is_std_macro(path.last()) && !self.scopes.may_be_bound(path.last()) {
            return Vec::new();
        }
        let name = |candidate: MacroCandidate| match candidate.res {
            Res::Std(path) => Some(path.name().to_string()),
            _ => None,
        };
        let candidates = self.resolve_macro(expansion, path);
        candidates.into_iter().filter_map(name).collect()
    }

    /// The calls that may be of one of these macros of std.
    pub fn calls_of_std<'s>(
        &'s self,
        names: &'s [&str],
    ) -> impl Iterator<Item = (&'s Expansion, &'s Path)> {
        self.paths().filter(|(expansion, path)| {
            path.call.is_some()
                && self
                    .std_macros(expansion, path)
                    .iter()
                    .any(|name| names.contains(&&name[..]))
        })
    }

    /// The paths, imports aside, that may mean an item of std such as `io::stdout`.
    pub fn uses_of_std<'s>(&'s self, item: &'s str) -> impl Iterator<Item = &'s Path> {
        let name = item.rsplit("::").next().unwrap_or(item);
        let aliases =
            HashSet::<&str>::from_iter(self.paths().filter_map(|(_, path)| path.alias.as_deref()));
        let may_mean_it = move |&(expansion, path): &(&Expansion, &Path)| {
            path.kind == PathKind::Plain
                && (path.last() == name || aliases.contains(path.last()))
                && self.std_items(expansion, path).contains(&item.to_string())
        };
        self.paths().filter(may_mean_it).map(|(_, path)| path)
    }

    /// The paths that may mean something from an `extern` block, each with its declaration. One
    /// that the program also defines, as under `#[no_mangle]`, counts too.
    pub fn foreign_uses(&self) -> Vec<(&Path, &Definition)> {
        let mut uses = Vec::new();
        for (_, foreign) in self.definitions().filter(|(_, item)| item.place.is_foreign) {
            let paths = self.paths().map(|(_, path)| path);
            let named =
                paths.filter(|path| path.kind != PathKind::Method && path.last() == foreign.name);
            uses.extend(named.map(|path| (path, foreign)));
        }
        uses
    }

    /// Each item of std that a path may mean, such as `io::stdout`. A glob may supply any name.
    pub fn std_items(&self, expansion: &Expansion, path: &Path) -> Vec<String> {
        let mut resolver = Resolver::new(self, path);
        resolver.tries_every_glob = true;
        let found = resolver.path(expansion, path, Namespace::Type).found;
        let spelling = |res| match res {
            Res::Std(item) => Some(item.segments().join("::")),
            _ => None,
        };
        found.into_iter().filter_map(spelling).collect()
    }

    /// How many segments at the start of a path may name modules of the program.
    pub fn module_prefix_length(&self, expansion: &Expansion, path: &Path) -> usize {
        match path.target() {
            [_] => 0,
            _ => Resolver::new(self, path).module_prefix_length(expansion, path),
        }
    }

    /// Whether a macro that was not expanded may have given the first segment another meaning.
    pub fn may_be_redefined(&self, expansion: &Expansion, path: &Path) -> bool {
        let innermost = expansion.scope_of(&path.place);
        let module = self.scopes[innermost].module;
        let mut around = (self.scopes.outwards(innermost).map(|id| &self.scopes[id]))
            .take_while(|scope| scope.module == module);
        !path.is_global() && around.any(|scope| scope.unexpanded_words.contains(path.first()))
    }

    /// Whether the name of a function of `std::mem` may be imported or defined where it stands.
    pub fn may_be_bound(&self, expansion: &Expansion, word: &Path) -> bool {
        let is_in_mem = |item: &String| item.starts_with("mem::");
        self.std_items(expansion, word).iter().any(is_in_mem) || self.defines(word.first())
    }

    /// Whether the first segment of a path is something that a block around it defines or imports.
    pub fn starts_in_block(&self, expansion: &Expansion, path: &Path) -> bool {
        let mut in_module = Path::word("self", &path.place);
        in_module.segments.push(path.first().to_string());
        let outside = self.resolve_type(expansion, &in_module).found;
        let here = Resolver::new(self, path).lexical(expansion, path);
        let is_real =
            |res: &Res| matches!(res, Res::Def(_) | Res::Module(_)) || here.certain() == Some(res);
        here.found
            .iter()
            .any(|res| is_real(res) && !outside.contains(res))
    }

    /// Whether something at this place hides the crate `std`.
    pub fn is_std_shadowed(&self, expansion: &Expansion, place: &Place) -> bool {
        let probe = Path::word("std", place);
        let local = Resolver::new(self, &probe).lexical(expansion, &probe);
        local.found.iter().any(shadows_crate)
    }

    /// Whether a macro with the name of this call is in textual scope at the end of a crate.
    pub fn has_macro_at_end(&self, id: CrateId, call: &Path) -> bool {
        let resolver = Resolver::new(self, call);
        let candidates = resolver.textual(self.root_scope(id), call.first(), Bound::Unbounded);
        !candidates.found.is_empty()
    }

    /// Each type, trait or module that a path may mean.
    pub fn resolve_type(&self, expansion: &Expansion, path: &Path) -> Candidates {
        Resolver::new(self, path).path(expansion, path, Namespace::Type)
    }

    /// The crate that the first segment of a path names, unless something local shadows it.
    pub fn root(&self, expansion: &Expansion, path: &Path) -> Option<Root> {
        if path.kind == PathKind::ExternCrate {
            return self.extern_crate(expansion.owner, path.first());
        }
        if !path.has_root() || path.first() == "self" {
            return None;
        }
        let root = self.extern_prelude(expansion.owner, path.first())?;
        let mut resolver = Resolver::new(self, path);
        let local = resolver.lexical(expansion, path);
        let is_unshadowed = local.may_be_unbound && !local.found.iter().any(shadows_crate);
        // In 2015, an import reaches a crate through the `extern crate` in the root.
        let is_imported = (path.is_import() || path.is_global())
            && local.certain() == resolver.crate_root(Some(root)).certain();
        (is_unshadowed || is_imported).then_some(root)
    }

    /// The import in a block around a call that may bring in its name; by name, or else a glob.
    pub fn import_in_block(&self, expansion: &Expansion, call: &Path) -> Option<&Path> {
        let around = self.scopes.outwards(expansion.scope_of(&call.place));
        let blocks = Vec::from_iter(around.take_while(|&scope| self.scopes[scope].module != scope));
        let named = (blocks.iter()).find_map(|&block| self.imports(block, call.first()).next());
        let globs = blocks.iter().flat_map(|&block| &self.scopes[block].globs);
        let glob = (globs.map(|&id| self.import(id)))
            .find(|(expansion, glob)| self.root(expansion, glob) != Some(Root::Std));
        named.or(glob.map(|(_, glob)| glob))
    }

    /// Whether the root of a crate has a type or a module of this name, other than a crate.
    pub fn is_taken_at_root(&self, id: CrateId, name: &str) -> bool {
        let probe = Path::word(name, &Place::default());
        let local = Resolver::new(self, &probe).lexical(self.root_expansion(id), &probe);
        let is_no_crate = |res: &Res| match res {
            Res::Module(scope) => self.scopes[*scope].parent.is_some(),
            Res::Def(_) => true,
            Res::Std(_) => !local.may_be_unbound,
            Res::TypeParameter | Res::UnreadCrate(_) | Res::Unknown => false,
        };
        let imports_something_else = |import: &Path| {
            import.name() != name || self.root(self.root_expansion(id), import) == Some(Root::Std)
        };
        local.found.iter().any(is_no_crate)
            || self
                .imports(self.root_scope(id), name)
                .any(imports_something_else)
    }

    /// Where the types and traits are defined that a header surely holds, behind any alias too.
    pub fn types_in(&self, expansion: &Expansion, header: &Header) -> Vec<Location> {
        // If an alias is in doubt, no type is sure.
        self.types_behind_aliases(expansion, header, 0)
            .unwrap_or_default()
    }

    /// `depth` aliases have led to this header. `None` if an alias may discard its arguments,
    /// as `type Out<T> = T::Output;` does.
    fn types_behind_aliases(
        &self,
        expansion: &Expansion,
        header: &Header,
        depth: usize,
    ) -> Option<Vec<Location>> {
        let mut types = Vec::new();
        for path in &expansion.scan.paths[header.paths.clone()] {
            if header.non_types.iter().any(|name| name == path.first()) {
                let is_projection_in_alias = depth > 0 && path.has_root();
                if is_projection_in_alias {
                    return None;
                }
                continue;
            }
            let Some(&Res::Def(id)) = self.resolve_type(expansion, path).certain() else {
                continue;
            };
            let (home, definition) = self.definition(id);
            match &definition.detail {
                Detail::Alias(alias) if alias.may_discard_parameter || depth == MAX_ALIAS_DEPTH => {
                    return None;
                }
                Detail::Alias(alias) => {
                    types.extend(self.types_behind_aliases(home, alias, depth + 1)?)
                }
                _ => types.push(self.definition_location(id)),
            }
        }
        Some(types)
    }
}

fn shadows_crate(local: &Res) -> bool {
    matches!(local, Res::Def(_) | Res::Module(_) | Res::TypeParameter)
}
