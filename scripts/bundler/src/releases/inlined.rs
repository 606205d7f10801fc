//! Leads from code that is inlined from a third party's crate to the names in the user's code that
//! call for it. It goes by name, as shaking does, and only a message depends on it.

use crate::link::Bundle;
use crate::resolve::Program;
use crate::syntax::scan::PathKind;
use crate::syntax::text::{Origin, has_word, range};
use crate::syntax::tokens::{each_position, is_word};
use crate::workspace::graph::Supplier;
use proc_macro2::TokenTree;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use syn::{Item, TraitItem, Type, UseTree};

pub struct Inlined<'a> {
    pieces: Vec<Piece<'a>>,
    /// Those of the inherent `impl`s, which are among the pieces as a whole.
    methods: Vec<Piece<'a>>,
    /// Each name in the user's code that may mean a piece, with its line.
    mentions: BTreeSet<(&'a Origin, &'a str)>,
}

/// Some code, and the name by which other code calls for it.
struct Piece<'a> {
    name: String,
    range: Range<usize>,
    code: &'a str,
}

impl<'a> Piece<'a> {
    fn new(name: &syn::Ident, range: Range<usize>, bundle: &'a str) -> Self {
        Piece {
            name: name.to_string(),
            code: &bundle[range.clone()],
            range,
        }
    }
}

impl<'a> Inlined<'a> {
    /// `whole` is the bundle as one crate.
    pub fn new(bundle: &'a Bundle, whole: &'a Program) -> Self {
        let mut inlined = Inlined {
            pieces: Vec::new(),
            methods: Vec::new(),
            mentions: BTreeSet::new(),
        };
        for item in &whole.units[0].code.file.items {
            if bundle.section_at(range(item).start).supplier == Supplier::ThirdParty {
                inlined.add_item(item, bundle.text.code());
            }
        }
        let own = whole.paths().filter_map(|(_, path)| {
            Some((
                bundle.text.origin(path.offset).filter(|line| line.own)?,
                path,
            ))
        });
        let own = Vec::from_iter(own);
        let imports = own.iter().filter(|(_, path)| path.is_import());
        let imported = HashSet::<&str>::from_iter(imports.map(|(_, path)| path.local_name()));
        let has_glob = own.iter().any(|(_, path)| path.is_glob());
        for (line, path) in own {
            let is_variable = path.kind == PathKind::Plain
                && path.is_bare()
                && !imported.contains(path.first())
                && !has_glob;
            let names = path.segments.iter().filter(|_| !is_variable);
            inlined
                .mentions
                .extend(names.map(|name| (line, name.as_str())));
        }
        inlined
    }

    /// The user's lines that lead to the code at an offset, each with the name that is written there.
    pub fn callers(&self, offset: usize) -> Vec<(&'a Origin, &'a str)> {
        let is_around = |piece: &&Piece| piece.range.contains(&offset);
        let mut names = self.leading_to(self.pieces.iter().filter(is_around));
        // Not all that uses a type calls for each of its methods.
        if let Some(method) = self.methods.iter().find(is_around) {
            let calls = [format!(".{}", method.name), format!("::{}", method.name)];
            let calls_it = |piece: &&Piece| calls.iter().any(|call| piece.code.contains(call));
            let to_method = self.leading_to(self.pieces.iter().filter(calls_it));
            names.retain(|name| to_method.contains(name));
        }
        let callers = self
            .mentions
            .iter()
            .filter(|(_, name)| names.contains(name));
        callers.copied().collect()
    }

    /// The names of these pieces, and of all that lead to them.
    fn leading_to<'p>(&'p self, pieces: impl Iterator<Item = &'p Piece<'a>>) -> HashSet<&'p str> {
        let mut pending = Vec::from_iter(pieces);
        let mut names = HashSet::new();
        while let Some(Piece { name, .. }) = pending.pop() {
            if names.insert(name.as_str()) {
                pending.extend(
                    self.pieces
                        .iter()
                        .filter(|piece| has_word(piece.code, name)),
                );
            }
        }
        names
    }

    fn add(&mut self, name: &syn::Ident, range: Range<usize>, code: &'a str) {
        self.pieces.push(Piece::new(name, range, code));
    }

    fn add_item(&mut self, item: &Item, code: &'a str) {
        match item {
            Item::Mod(module) => {
                let inner = module.content.iter().flat_map(|(_, items)| items);
                inner.for_each(|item| self.add_item(item, code));
            }
            // A method with a body stays only where it is called, and the rest with its trait.
            Item::Trait(whole) => {
                let header = range(whole).start..whole.brace_token.span.open().byte_range().start;
                self.add(&whole.ident, header, code);
                for member in &whole.items {
                    let name = match member {
                        TraitItem::Fn(method) if method.default.is_some() => &method.sig.ident,
                        _ => &whole.ident,
                    };
                    self.add(name, range(member), code);
                }
            }
            Item::Impl(block) => {
                for member in block.items.iter().filter(|_| block.trait_.is_none()) {
                    if let syn::ImplItem::Fn(method) = member {
                        self.methods
                            .push(Piece::new(&method.sig.ident, range(method), code));
                    }
                }
                let of_type = match &*block.self_ty {
                    Type::Path(name) => Some(&name.path),
                    _ => None,
                };
                let is_defined = |path: &&syn::Path| {
                    let name = &path.segments[path.segments.len() - 1].ident;
                    (["struct", "enum", "type"].iter())
                        .any(|kind| has_word(code, &format!("{kind} {name}")))
                };
                let of_trait = block.trait_.as_ref().map(|(_, path, _)| path);
                if let Some(last) = of_type
                    .filter(is_defined)
                    .or(of_trait)
                    .and_then(|path| path.segments.last())
                {
                    self.add(&last.ident, range(item), code);
                }
            }
            // It is also there for each trait that its rules implement.
            Item::Macro(syn::ItemMacro {
                ident: Some(name),
                mac,
                ..
            }) => {
                self.add(name, range(item), code);
                each_position(mac.tokens.clone(), &mut |before, tokens| {
                    if let [.., TokenTree::Ident(of_trait)] = before
                        && is_word(&tokens[0], "for")
                    {
                        self.add(of_trait, range(item), code);
                    }
                });
            }
            Item::Use(import) => self.add_renames(&import.tree, code),
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => self.add(ident, range(item), code),
            Item::Fn(function) => self.add(&function.sig.ident, range(item), code),
            _ => {}
        }
    }

    fn add_renames(&mut self, tree: &UseTree, code: &'a str) {
        match tree {
            UseTree::Path(path) => self.add_renames(&path.tree, code),
            UseTree::Group(group) => group
                .items
                .iter()
                .for_each(|tree| self.add_renames(tree, code)),
            UseTree::Rename(rename) => self.add(&rename.rename, range(rename), code),
            UseTree::Name(_) | UseTree::Glob(_) => {}
        }
    }
}
