//! Takes single names out of imports.

use super::Parsed;
use super::text::{Edit, range, replace};
use std::ops::Range;
use syn::UseTree;
use syn::visit::Visit;

/// Edits that remove each leaf of a `use` and each `extern crate` that `goes`, given where its
/// last segment starts. An item with no leaf left goes whole.
pub fn remove(parsed: &Parsed, goes: &dyn Fn(usize) -> bool) -> Vec<Edit> {
    let found = Imports::of(parsed);
    let mut edits = Vec::new();
    for item in found.uses {
        let whole = || vec![parsed.text.removal(range(item))];
        edits.extend(prune(&item.tree, goes).unwrap_or_else(whole));
    }
    let gone = (found.extern_crates.into_iter()).filter(|item| goes(range(&item.ident).start));
    edits.extend(gone.map(|item| parsed.text.removal(range(item))));
    edits
}

#[derive(Default)]
pub struct Imports<'a> {
    uses: Vec<&'a syn::ItemUse>,
    pub extern_crates: Vec<&'a syn::ItemExternCrate>,
}

impl Imports<'_> {
    pub fn of(parsed: &Parsed) -> Imports<'_> {
        let mut found = Imports::default();
        found.visit_file(&parsed.file);
        found
    }
}

impl<'a> Visit<'a> for Imports<'a> {
    fn visit_item_use(&mut self, item: &'a syn::ItemUse) {
        self.uses.push(item);
    }

    fn visit_item_extern_crate(&mut self, item: &'a syn::ItemExternCrate) {
        self.extern_crates.push(item);
    }
}

/// The last segment of each path in a tree, with its `as` clause.
pub fn leaves(tree: &UseTree) -> Vec<Range<usize>> {
    match tree {
        UseTree::Path(path) => leaves(&path.tree),
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
        leaf => vec![range(leaf)],
    }
}

/// As `remove`, for one tree; `None` if nothing is left of it.
pub fn prune(tree: &UseTree, goes: &dyn Fn(usize) -> bool) -> Option<Vec<Edit>> {
    let group = match tree {
        UseTree::Path(path) => return prune(&path.tree, goes),
        UseTree::Group(group) => group,
        leaf => return (!goes(range(leaf).start)).then(Vec::new),
    };
    let ranges: Vec<_> = group.items.iter().map(range).collect();
    let mut edits = Vec::new();
    let mut kept = Vec::new();
    for (index, branch) in group.items.iter().enumerate() {
        if let Some(inner) = prune(branch, goes) {
            edits.extend(inner);
            kept.push(index);
        }
    }
    let Some(&last) = kept.last() else {
        return ranges.is_empty().then(Vec::new);
    };
    let is_self = match &group.items[last] {
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
            ident == "self"
        }
        _ => false,
    };
    if kept.len() == 1 && ranges.len() > 1 && !is_self {
        let braces = range(group);
        edits.push(replace(braces.start..ranges[last].start, ""));
        edits.push(replace(ranges[last].end..braces.end, ""));
    } else {
        for index in (0..last).filter(|index| kept.binary_search(index).is_err()) {
            edits.push(replace(ranges[index].start..ranges[index + 1].start, ""));
        }
        edits.push(replace(ranges[last].end..ranges[ranges.len() - 1].end, ""));
    }
    Some(edits)
}
