//! Takes single names out of `use` items.

use super::text::{Edit, Text, range, replace};
use syn::UseTree;
use syn::visit::Visit;

/// Edits that remove each leaf that `goes`, given where its last segment starts.
/// An item with no leaf left goes whole.
pub fn remove(text: &Text, file: &syn::File, goes: &dyn Fn(usize) -> bool) -> Vec<Edit> {
    let mut finder = Finder(Vec::new());
    finder.visit_file(file);
    let edits = |item: &syn::ItemUse| {
        prune(&item.tree, goes).unwrap_or_else(|| vec![text.removal(range(item))])
    };
    finder.0.into_iter().flat_map(edits).collect()
}

struct Finder<'a>(Vec<&'a syn::ItemUse>);

impl<'a> Visit<'a> for Finder<'a> {
    fn visit_item_use(&mut self, item: &'a syn::ItemUse) {
        self.0.push(item);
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
