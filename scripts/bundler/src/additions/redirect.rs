//! Has a bundle use a stand-in's items in place of their namesakes in std.
//!
//! A path through std's module is respelt. A bare name is not, since it may be a variable: its
//! import is, and Rust's own rules do the rest.

use super::{Addition, taken_amiss};
use crate::resolve::{Expansion, Res};
use crate::syntax::imports;
use crate::syntax::scan::{Path, PathKind, Visibility};
use crate::syntax::text::{Edit, insert, range, replace};
use crate::syntax::tokens::{each_position, is_punct};
use anyhow::Result;
use proc_macro2::TokenStream;
use std::collections::{BTreeMap, BTreeSet};

/// What becomes of one `use`.
#[derive(Default)]
struct Import {
    /// The offsets of the leaves that go.
    lost: Vec<usize>,
    /// The paths into the stand-in that it gains.
    gained: BTreeSet<String>,
}

impl Addition<'_> {
    /// Redirects each use of these `items` of std, such as `io::stdin`, and returns where each was.
    /// If one cannot be, nothing is done, and the error is its offset.
    pub fn redirect<'i>(
        &mut self,
        items: &[&'i str],
    ) -> Result<Result<Vec<(usize, &'i str)>, usize>> {
        let (whole, code) = (self.whole, &self.whole.units[0].code);
        let (mut sites, mut edits) = (Vec::new(), Vec::new());
        // By the offset of its keyword.
        let mut uses = BTreeMap::<usize, Import>::new();
        for (expansion, path) in whole.paths() {
            let is_wanted =
                |name: &String| name == "*" || items.iter().any(|item| name_of(item) == name);
            let Some(index) = (1..path.segments.len()).find(|&at| is_wanted(&path.segments[at]))
            else {
                continue;
            };
            let parent = path.up_to(index);
            let modules = whole.std_items(expansion, &parent);
            let is_taken = |item: &&str| {
                let (module, name) = item.rsplit_once("::").unwrap_or_default();
                modules.iter().any(|found| found == module)
                    && (path.segments[index] == name
                        || path.is_glob() && self.may_come_through(expansion, path, item))
            };
            let taken = Vec::from_iter(items.iter().copied().filter(is_taken));
            if taken.is_empty() {
                continue;
            }
            let meanings = whole.resolve_type(expansion, &parent).found;
            if !meanings
                .iter()
                .all(|meaning| matches!(meaning, Res::Std(_)))
            {
                return Ok(Err(path.offset));
            }
            if path.kind == PathKind::Use {
                let import = uses.entry(path.keywords[0].byte_range().start).or_default();
                import.lost.extend((!path.is_glob()).then_some(path.offset));
                let alias = path
                    .alias
                    .as_ref()
                    .map_or(String::new(), |alias| format!(" as {alias}"));
                import.gained.extend(
                    taken
                        .iter()
                        .map(|item| self.path_of(name_of(item)) + &alias),
                );
            } else if is_in_one_piece(path, code.text.code()) {
                edits.push(replace(
                    path.range(),
                    &self.path_of(&path.segments[index..].join("::")),
                ));
            } else {
                return Ok(Err(path.offset));
            }
            edits.extend(self.excuse_imports_for(path));
            sites.extend(taken.into_iter().map(|item| (path.offset, item)));
        }
        each_position(code.tokens.clone(), &mut |_, tokens| {
            let keyword = tokens[0].span().byte_range().start;
            if let Some(import) = uses.get(&keyword)
                && let Some(end) = tokens.iter().position(|token| is_punct(token, ';'))
                && let Ok(item) =
                    syn::parse2(TokenStream::from_iter(tokens[..=end].iter().cloned()))
            {
                edits.extend(import.edits(&item));
                uses.remove(&keyword);
            }
        });
        let doubtful = taken_amiss(self.bundle, whole, edits.clone(), true)?;
        let in_doubt = sites
            .iter()
            .map(|(at, _)| at)
            .filter(|at| doubtful.contains(at));
        if let Some(&offset) = uses.keys().chain(in_doubt).next() {
            return Ok(Err(offset));
        }
        self.edits.extend(edits);
        for (_, item) in &sites {
            self.keep(name_of(item));
        }
        Ok(Ok(sites))
    }

    /// Whether some code may have an item from a glob. A name of the scope's own hides the glob's.
    fn may_come_through(&self, home: &Expansion, glob: &Path, item: &str) -> bool {
        let (whole, name) = (self.whole, name_of(item));
        let is_it = |(expansion, path): (_, &Path)| {
            let index = path.segments.iter().position(|segment| segment == name);
            let meanings = index.map(|index| whole.std_items(expansion, &path.up_to(index + 1)));
            path.kind != PathKind::Method
                && meanings.is_some_and(|found| found.iter().any(|one| one == item))
        };
        !whole.has_own_name(home, &glob.place, name) && whole.paths().any(is_it)
    }

    /// The solution's imports that a path may have come through are perhaps unused without it.
    fn excuse_imports_for(&self, path: &Path) -> Vec<Edit> {
        let imports = self
            .whole
            .paths()
            .map(|(_, import)| import)
            .filter(|import| {
                import.kind == PathKind::Use
                    && import.visibility == Visibility::Private
                    && self.bundle.sections[0].range.contains(&import.offset)
                    && (import.local_name() == path.first()
                        || path.is_glob() && import.offset == path.offset)
            });
        let excuse =
            |import: &Path| insert(import.keywords[0].byte_range().start, "#[allow(unused)] ");
        imports.map(excuse).collect()
    }
}

impl Import {
    /// It stays one item, so that its attributes and its visibility hold for all of it.
    fn edits(&self, item: &syn::ItemUse) -> Vec<Edit> {
        let gained = Vec::from_iter(self.gained.iter().cloned()).join(", ");
        let start = item
            .leading_colon
            .map_or_else(|| range(&item.tree), |colons| range(&colons))
            .start;
        let end = range(&item.semi_token).start;
        match imports::prune(&item.tree, &|leaf| self.lost.contains(&leaf)) {
            Some(removals) => [
                vec![insert(start, &format!("{{{gained}, ")), insert(end, "}")],
                removals,
            ]
            .concat(),
            None if self.gained.len() == 1 => vec![replace(start..end, &gained)],
            None => vec![replace(start..end, &format!("{{{gained}}}"))],
        }
    }
}

fn name_of(item: &str) -> &str {
    item.rsplit("::").next().unwrap_or(item)
}

/// A macro may have put a path together from several places.
fn is_in_one_piece(path: &Path, code: &str) -> bool {
    let written = code.get(path.range());
    written.is_some_and(|written| syn::parse_str::<syn::Path>(written).is_ok())
}
