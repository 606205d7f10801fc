//! Leaves out the libraries, modules and re-exports that a solution does not reach.
//!
//! Reach goes by name, without resolving paths, so every doubt is settled by keeping.

use super::stand_ins;
use crate::source::Library;
use crate::source::scan::{Path, Scan};
use crate::source::text::{Text, range};
use anyhow::Result;
use std::collections::HashSet;
use std::ops::Range;
use syn::Item;
use syn::visit::{self, Visit};

/// A module or re-export that can go unless one of its names is mentioned.
struct Part {
    range: Range<usize>,
    names: Vec<String>,
}

struct Candidate {
    library: Library,
    scan: Scan,
    reached: bool,
    unreached: Vec<Part>,
}

pub fn prune(solution: &Text, libraries: Vec<Library>) -> Result<Vec<Library>> {
    let solution = Scan::new(solution)?;
    let mut candidates = Vec::new();
    for library in libraries {
        let scan = Scan::new(&library.text)?;
        let unreached = parts(&library.text.parse()?.items, &scan);
        candidates.push(Candidate {
            library,
            scan,
            reached: false,
            unreached,
        });
    }

    let mut growing = true;
    while growing {
        growing = false;
        for index in 0..candidates.len() {
            let name = candidates[index].library.name;
            let mut reached = false;
            let mut mentioned = HashSet::new();
            let in_solution = solution.paths.iter().map(|path| (&solution, path));
            for (scan, path) in in_solution.chain(candidates.iter().flat_map(Candidate::live_paths))
            {
                reached |= scan.enters(path, name);
                // These crates re-export nothing of another's. `common` may.
                let mut crates = stand_ins::NAMES.iter().chain(&["std", "core", "alloc"]);
                if !crates.any(|&other| other != name && scan.enters(path, other)) {
                    mentioned.extend(mentions(path));
                }
            }
            growing |= candidates[index].reach(reached, &mentioned);
        }
    }
    candidates.retain(|candidate| candidate.reached);
    Ok(candidates.into_iter().map(Candidate::pruned).collect())
}

impl Candidate {
    fn live_paths(&self) -> impl Iterator<Item = (&Scan, &Path)> {
        let live = |path: &&Path| {
            self.reached
                && !self
                    .unreached
                    .iter()
                    .any(|part| part.range.contains(&path.start))
        };
        self.scan
            .paths
            .iter()
            .filter(live)
            .map(|path| (&self.scan, path))
    }

    /// Returns whether anything new was reached.
    fn reach(&mut self, reached: bool, mentioned: &HashSet<String>) -> bool {
        let before = (self.reached, self.unreached.len());
        self.reached = reached;
        self.unreached.retain(|part| {
            !mentioned.contains(ANYTHING) && !part.names.iter().any(|name| mentioned.contains(name))
        });
        before != (self.reached, self.unreached.len())
    }

    fn pruned(self) -> Library {
        let Library { name, text } = self.library;
        let edits = self
            .unreached
            .into_iter()
            .map(|part| text.removal(part.range));
        let text = text.splice(edits.collect());
        Library { name, text }
    }
}

/// Mentioned by a path that a macro variable completes.
const ANYTHING: &str = "$";
/// Mentioned by a glob, through which any re-export may be used without a path.
const GLOB: &str = "*";

fn mentions(path: &Path) -> Vec<String> {
    match &path.segments[..] {
        [_, rest @ ..] if rest.iter().any(|s| s.starts_with('$')) => vec![ANYTHING.to_string()],
        // A glob of an enum's variants.
        [named @ .., last, glob] if glob == GLOB && last.starts_with(char::is_uppercase) => {
            named.iter().chain([last]).cloned().collect()
        }
        segments if path.has_root() => segments.to_vec(),
        [name] if path.call.is_some() => vec![format!("{name}!")],
        _ => Vec::new(),
    }
}

fn parts(items: &[Item], scan: &Scan) -> Vec<Part> {
    // Code beside a re-export may use it without a path.
    let has_code = items.iter().any(|item| match item {
        Item::Mod(_) | Item::Use(_) => false,
        Item::Macro(item) => item.ident.is_none(),
        _ => true,
    });
    let mut found = Vec::new();
    for item in items {
        let range = range(item);
        match item {
            Item::Mod(module) => {
                found.extend(
                    module
                        .content
                        .iter()
                        .flat_map(|(_, items)| parts(items, scan)),
                );
                if !Effects::reach_outside(module) {
                    let mut names = vec![module.ident.to_string()];
                    for (name, _) in scan.macros.iter().filter(|(_, at)| range.contains(at)) {
                        names.extend([name.clone(), format!("{name}!")]);
                    }
                    found.push(Part { range, names });
                }
            }
            Item::Use(import) if !has_code && !matches!(import.vis, syn::Visibility::Inherited) => {
                let leaves = scan.paths.iter().filter(|path| range.contains(&path.start));
                let mut names: Vec<_> = leaves
                    .filter(|path| path.imported)
                    .filter_map(|path| path.alias.as_ref().or(path.target().last()).cloned())
                    .collect();
                if !names.iter().any(|name| name == GLOB) {
                    names.push(GLOB.to_string());
                    found.push(Part { range, names });
                }
            }
            _ => {}
        }
    }
    found
}

/// What a module can change without being named: an `impl` for a type from elsewhere,
/// or whatever a macro called in place of an item expands to.
#[derive(Default)]
struct Effects {
    defined: HashSet<syn::Ident>,
    /// The type and the trait of each `impl`, where they are plain names.
    impls: Vec<Vec<syn::Ident>>,
    expands_items: bool,
}

impl Effects {
    fn reach_outside(module: &syn::ItemMod) -> bool {
        let mut effects = Effects::default();
        effects.visit_item_mod(module);
        let own = |names: &Vec<_>| names.iter().any(|name| effects.defined.contains(name));
        effects.expands_items || !effects.impls.iter().all(own)
    }
}

impl Visit<'_> for Effects {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. }) => {
                self.defined.insert(ident.clone());
            }
            Item::Impl(block) => {
                let mut paths: Vec<_> = block.trait_.iter().map(|(_, path, _)| path).collect();
                if let syn::Type::Path(self_type) = &*block.self_ty {
                    paths.push(&self_type.path);
                }
                paths.retain(|path| path.segments.len() == 1);
                self.impls.push(
                    paths
                        .iter()
                        .map(|path| path.segments[0].ident.clone())
                        .collect(),
                );
            }
            Item::Macro(call) => self.expands_items |= call.ident.is_none(),
            _ => {}
        }
        visit::visit_item(self, item);
    }
}
