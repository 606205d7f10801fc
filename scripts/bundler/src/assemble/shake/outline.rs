//! Divides a crate into the parts that can be left out one by one.

use crate::source::scan::{Scan, unraw};
use crate::source::text::{Text, range};
use crate::source::{comments, imports};
use anyhow::Result;
use std::ops::Range;
use syn::{AttrStyle, Attribute, ForeignItem, ImplItem, Item, TraitItem, Visibility};

pub struct Outline {
    pub text: Text,
    pub scan: Scan,
    /// The first is the crate's root, and each comes after the part that holds it.
    pub parts: Vec<Part>,
}

pub const ROOT: usize = 0;

pub struct Part {
    pub kind: Kind,
    pub public: bool,
    pub range: Range<usize>,
    /// The range with the part's plain comments.
    extent: Range<usize>,
    pub parent: usize,
    /// The module that holds it. The root holds itself.
    pub module: usize,
    pub children: Vec<usize>,
}

pub enum Kind {
    Module(String),
    /// A function, a constant, a static, or an `extern` block of them.
    Values(Vec<String>),
    Type(String),
    Alias(String),
    /// `by_macro` is set if a macro writes some of the members.
    Trait {
        name: String,
        by_macro: bool,
    },
    Impl {
        of_trait: Option<String>,
        by_macro: bool,
    },
    /// A function or a constant of an `impl` or a trait.
    Member(String),
    /// A `use` item, whose children are its leaves.
    Use(syn::UseTree),
    Leaf,
    Macro(String),
    /// A macro call in place of an item.
    Call(syn::Path),
    /// `const _`.
    Unnamed,
    /// `extern crate`, and whatever is not understood.
    Fixed,
}

impl Outline {
    pub fn new(text: Text) -> Result<Outline> {
        let tokens = text.tokens()?;
        let file = text.parse_tokens(tokens.clone())?;
        let whole = 0..text.code().len();
        let root = Part {
            kind: Kind::Module(String::new()),
            public: true,
            range: whole.clone(),
            extent: whole,
            parent: ROOT,
            module: ROOT,
            children: Vec::new(),
        };
        let mut outline = Outline {
            text,
            scan: Scan::of_tokens(tokens),
            parts: vec![root],
        };
        outline.add_items(ROOT, after_inner(&file.attrs, 0), &file.items);
        Ok(outline)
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
    pub fn with_only(&self, live: impl Fn(usize) -> bool) -> Text {
        let mut edits = Vec::new();
        for (_, part) in (self.parts.iter().enumerate()).filter(|(index, _)| live(*index)) {
            if let Kind::Use(tree) = &part.kind {
                let dead = part.children.iter().filter(|&&leaf| !live(leaf));
                let dead: Vec<_> = dead.map(|&leaf| self.parts[leaf].range.start).collect();
                let goes = |start| dead.binary_search(&start).is_ok();
                edits.extend(imports::prune(tree, &goes).unwrap_or_default());
                continue;
            }
            for dead in part.children.split(|&child| live(child)) {
                if let Some((&first, &last)) = dead.first().zip(dead.last()) {
                    let all = self.parts[first].extent.start..self.parts[last].extent.end;
                    edits.push(self.text.removal(all));
                }
            }
        }
        self.text.splice(edits)
    }

    /// `previous` is where the token before the part ends.
    fn add(
        &mut self,
        parent: usize,
        previous: usize,
        range: Range<usize>,
        kind: Kind,
        public: bool,
    ) -> usize {
        let index = self.parts.len();
        let holder = &mut self.parts[parent];
        let in_module = matches!(holder.kind, Kind::Module(_));
        let module = if in_module { parent } else { holder.module };
        let first = in_module && holder.children.is_empty();
        holder.children.push(index);
        let extent = match kind {
            Kind::Leaf => range.clone(),
            _ => comments::extent(self.text.code(), previous, range.clone(), first),
        };
        self.parts.push(Part {
            kind,
            public,
            range,
            extent,
            parent,
            module,
            children: Vec::new(),
        });
        index
    }

    fn add_items(&mut self, module: usize, mut previous: usize, items: &[Item]) {
        for item in items {
            let (kind, visibility) = describe(item);
            let (whole, public) = (range(item), visibility.is_none_or(is_public));
            let index = self.add(module, previous, whole.clone(), kind, public);
            previous = whole.end;
            match item {
                Item::Mod(item) => {
                    if let Some((brace, items)) = &item.content {
                        self.add_items(index, inside(brace, &item.attrs), items);
                    }
                }
                Item::Use(item) => {
                    let leaves = self.scan.paths_in(&range(&item.tree)).iter();
                    for leaf in leaves.map(|path| path.leaf.clone()).collect::<Vec<_>>() {
                        self.add(index, leaf.start, leaf, Kind::Leaf, public);
                    }
                }
                Item::Impl(item) => {
                    let members = item.items.iter().map(|member| match member {
                        ImplItem::Fn(f) => (range(f), Some(&f.sig.ident), is_public(&f.vis)),
                        ImplItem::Const(c) if item.trait_.is_none() => {
                            (range(c), Some(&c.ident), is_public(&c.vis))
                        }
                        other => (range(other), None, true),
                    });
                    self.add_members(index, inside(&item.brace_token, &item.attrs), members);
                }
                Item::Trait(item) => {
                    let members = item.items.iter().map(|member| match member {
                        TraitItem::Fn(f) => (range(f), Some(&f.sig.ident), true),
                        other => (range(other), None, true),
                    });
                    self.add_members(index, inside(&item.brace_token, &item.attrs), members);
                }
                _ => {}
            }
        }
    }

    /// A member with no name is `Fixed`: it stays with its block.
    fn add_members<'a>(
        &mut self,
        block: usize,
        mut previous: usize,
        members: impl Iterator<Item = (Range<usize>, Option<&'a syn::Ident>, bool)>,
    ) {
        for (range, ident, public) in members {
            let kind = ident.map_or(Kind::Fixed, |ident| Kind::Member(name(ident)));
            self.add(block, previous, range.clone(), kind, public);
            previous = range.end;
        }
    }
}

fn describe(item: &Item) -> (Kind, Option<&Visibility>) {
    let value = |ident| Kind::Values(vec![name(ident)]);
    match item {
        Item::Mod(item) => (Kind::Module(name(&item.ident)), Some(&item.vis)),
        Item::Const(item) if item.ident == "_" => (Kind::Unnamed, None),
        Item::Const(item) => (value(&item.ident), Some(&item.vis)),
        Item::Static(item) => (value(&item.ident), Some(&item.vis)),
        Item::Fn(item) => (value(&item.sig.ident), Some(&item.vis)),
        Item::Struct(item) => (Kind::Type(name(&item.ident)), Some(&item.vis)),
        Item::Enum(item) => (Kind::Type(name(&item.ident)), Some(&item.vis)),
        Item::Union(item) => (Kind::Type(name(&item.ident)), Some(&item.vis)),
        Item::Type(item) => (Kind::Alias(name(&item.ident)), Some(&item.vis)),
        Item::Use(item) => (Kind::Use(item.tree.clone()), Some(&item.vis)),
        Item::Trait(item) => {
            let by_macro = item.items.iter().any(|m| matches!(m, TraitItem::Macro(_)));
            let name = name(&item.ident);
            (Kind::Trait { name, by_macro }, Some(&item.vis))
        }
        Item::Impl(item) => {
            let by_macro = item.items.iter().any(|m| matches!(m, ImplItem::Macro(_)));
            let last = (item.trait_.as_ref()).and_then(|(_, path, _)| path.segments.last());
            let of_trait = last.map(|segment| name(&segment.ident));
            (Kind::Impl { of_trait, by_macro }, None)
        }
        Item::Macro(item) => match &item.ident {
            Some(ident) => (Kind::Macro(name(ident)), None),
            None => (Kind::Call(item.mac.path.clone()), None),
        },
        Item::ForeignMod(block) => {
            let names = block.items.iter().map(|item| match item {
                ForeignItem::Fn(item) => Some(name(&item.sig.ident)),
                ForeignItem::Static(item) => Some(name(&item.ident)),
                _ => None,
            });
            let names: Option<Vec<_>> = names.collect();
            (names.map_or(Kind::Fixed, Kind::Values), None)
        }
        _ => (Kind::Fixed, None),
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
