//! Divides a crate into the parts that can be left out one by one.

use super::text::{Text, range};
use super::tokens::{is_punct, list, unraw};
use super::{comments, imports};
use std::ops::Range;
use syn::{AttrStyle, Attribute, ImplItem, Item, TraitItem, Visibility};

pub struct Outline {
    /// The first is the crate's root. They are in the order in which they start.
    pub parts: Vec<Part>,
}

pub const ROOT: usize = 0;

pub struct Part {
    pub kind: Kind,
    pub public: bool,
    pub range: Range<usize>,
    /// Where the token before it ends.
    previous: usize,
    pub parent: usize,
    /// The module that holds it. The root holds itself.
    pub module: usize,
    pub children: Vec<usize>,
}

pub enum Kind {
    Module(String),
    /// A function, a type, a constant or an `extern` block: one piece that a name calls for.
    Item,
    /// A macro call in place of an item, or a `const _`. It may act without being named.
    Call,
    Trait,
    Impl,
    /// A function or a constant of an `impl` or a trait.
    Member(String),
    /// A `use` item, whose children are its leaves.
    Use(syn::UseTree),
    Leaf,
    /// A `macro_rules!`, whose children are its rules.
    Macro,
    Rule,
    /// What stays with its parent: `extern crate`, any other member, what is not understood.
    Fixed,
}

impl Outline {
    pub fn new(text: &Text, file: &syn::File) -> Outline {
        let root = Part {
            kind: Kind::Module(String::new()),
            public: true,
            range: 0..text.code().len(),
            previous: 0,
            parent: ROOT,
            module: ROOT,
            children: Vec::new(),
        };
        let mut outline = Outline { parts: vec![root] };
        outline.add_items(ROOT, after_inner(&file.attrs, 0), &file.items);
        outline
    }

    /// The innermost part that holds an offset.
    pub fn part_at(&self, offset: usize) -> usize {
        let mut index = self
            .parts
            .partition_point(|part| part.range.start <= offset)
            - 1;
        while index != ROOT && !self.parts[index].range.contains(&offset) {
            index = self.parts[index].parent;
        }
        index
    }

    /// The stretches of a part that belong to none of its children.
    pub fn own_ranges(&self, index: usize) -> Vec<Range<usize>> {
        let part = &self.parts[index];
        let mut ranges = Vec::new();
        let mut start = part.range.start;
        for &child in &part.children {
            ranges.push(start..self.parts[child].range.start);
            start = self.parts[child].range.end;
        }
        ranges.push(start..part.range.end);
        ranges
    }

    /// The text with only the parts that are `live`.
    pub fn with_only(&self, text: &Text, live: impl Fn(usize) -> bool) -> Text {
        let mut edits = Vec::new();
        for (_, part) in (self.parts.iter().enumerate()).filter(|(index, _)| live(*index)) {
            match &part.kind {
                Kind::Use(tree) => {
                    let goes = |offset| !live(self.part_at(offset));
                    edits.extend(imports::prune(tree, &goes).unwrap_or_default());
                }
                // A macro that is only imported still needs a rule.
                Kind::Macro if !part.children.iter().any(|&rule| live(rule)) => {}
                _ => {
                    for dead in part.children.split(|&child| live(child)) {
                        if let Some((&first, &last)) = dead.first().zip(dead.last()) {
                            let all = self.extent(text, first).start..self.extent(text, last).end;
                            edits.push(text.removal(all));
                        }
                    }
                }
            }
        }
        text.splice(edits)
    }

    /// The range of a part with its plain comments.
    fn extent(&self, text: &Text, index: usize) -> Range<usize> {
        let part = &self.parts[index];
        let opens_module = part.parent == part.module && part.parent + 1 == index;
        comments::extent(text.code(), part.previous, part.range.clone(), opens_module)
    }

    /// `start` is where the parent's first child may start.
    fn add(
        &mut self,
        parent: usize,
        start: usize,
        range: Range<usize>,
        kind: Kind,
        public: bool,
    ) -> usize {
        let (index, owner) = (self.parts.len(), &self.parts[parent]);
        let in_module = matches!(owner.kind, Kind::Module(_));
        let sibling = owner.children.last().map(|&last| &self.parts[last]);
        self.parts.push(Part {
            kind,
            public,
            range,
            previous: sibling.map_or(start, |sibling| sibling.range.end),
            parent,
            module: if in_module { parent } else { owner.module },
            children: Vec::new(),
        });
        self.parts[parent].children.push(index);
        index
    }

    fn add_items(&mut self, module: usize, start: usize, items: &[Item]) {
        for item in items {
            let (kind, public) = describe(item);
            let index = self.add(module, start, range(item), kind, public);
            match item {
                Item::Mod(item) => {
                    if let Some((brace, items)) = &item.content {
                        self.add_items(index, inside(brace, &item.attrs), items);
                    }
                }
                Item::Use(item) => {
                    for leaf in imports::leaves(&item.tree) {
                        self.add(index, leaf.start, leaf, Kind::Leaf, public);
                    }
                }
                Item::Impl(item) => {
                    let start = inside(&item.brace_token, &item.attrs);
                    for member in &item.items {
                        let (kind, public) = match member {
                            ImplItem::Fn(f) => {
                                (Kind::Member(name(&f.sig.ident)), is_public(&f.vis))
                            }
                            ImplItem::Const(c) if item.trait_.is_none() => {
                                (Kind::Member(name(&c.ident)), is_public(&c.vis))
                            }
                            _ => (Kind::Fixed, true),
                        };
                        self.add(index, start, range(member), kind, public);
                    }
                }
                Item::Trait(item) => {
                    let start = inside(&item.brace_token, &item.attrs);
                    for member in &item.items {
                        let kind = match member {
                            TraitItem::Fn(f) => Kind::Member(name(&f.sig.ident)),
                            _ => Kind::Fixed,
                        };
                        self.add(index, start, range(member), kind, true);
                    }
                }
                Item::Macro(item) if item.ident.is_some() => {
                    let start = item.mac.delimiter.span().open().byte_range().end;
                    let tokens = list(item.mac.tokens.clone());
                    for rule in tokens.split_inclusive(|token| is_punct(token, ';')) {
                        let whole = range(&rule[0]).start..range(&rule[rule.len() - 1]).end;
                        self.add(index, start, whole, Kind::Rule, true);
                    }
                }
                _ => {}
            }
        }
    }
}

/// An item's kind, and whether code outside its module may name it.
fn describe(item: &Item) -> (Kind, bool) {
    match item {
        Item::Mod(item) => (Kind::Module(name(&item.ident)), is_public(&item.vis)),
        Item::Const(item) if item.ident == "_" => (Kind::Call, true),
        Item::Const(syn::ItemConst { vis, .. })
        | Item::Enum(syn::ItemEnum { vis, .. })
        | Item::Fn(syn::ItemFn { vis, .. })
        | Item::Static(syn::ItemStatic { vis, .. })
        | Item::Struct(syn::ItemStruct { vis, .. })
        | Item::Type(syn::ItemType { vis, .. })
        | Item::Union(syn::ItemUnion { vis, .. }) => (Kind::Item, is_public(vis)),
        Item::ForeignMod(_) => (Kind::Item, true),
        Item::Use(item) => (Kind::Use(item.tree.clone()), is_public(&item.vis)),
        Item::Trait(item) => (Kind::Trait, is_public(&item.vis)),
        Item::Impl(_) => (Kind::Impl, true),
        Item::Macro(item) if item.ident.is_some() => (Kind::Macro, true),
        Item::Macro(_) => (Kind::Call, true),
        _ => (Kind::Fixed, true),
    }
}

fn name(ident: &syn::Ident) -> String {
    unraw(ident.to_string())
}

fn is_public(visibility: &Visibility) -> bool {
    !matches!(visibility, Visibility::Inherited)
}

/// Where the items between two braces may start.
fn inside(brace: &syn::token::Brace, attributes: &[Attribute]) -> usize {
    after_inner(attributes, brace.span.open().byte_range().end)
}

fn after_inner(attributes: &[Attribute], start: usize) -> usize {
    let last = attributes.last();
    let inner = last.filter(|last| matches!(last.style, AttrStyle::Inner(_)));
    inner.map_or(start, |attribute| range(attribute).end)
}
