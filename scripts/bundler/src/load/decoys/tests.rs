//! The decoys against the sources of the real crates.

use super::super::stand_ins::STAND_INS;
use crate::tests::case::Case;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use syn::{Item, TraitItem, UseTree, Visibility};

/// What a glob of a module would bring, and each method of its `Itertools` with its receiver.
fn names_in(items: &[Item], folder: &Path) -> BTreeSet<String> {
    let is_public = |visibility: &Visibility| matches!(visibility, Visibility::Public(_));
    let mut names = BTreeSet::new();
    for item in items {
        // A macro is exported from the root, wherever it stands.
        if let Item::Mod(syn::ItemMod {
            content: Some((_, inner)),
            ..
        }) = item
        {
            let macros = inner.iter().filter(|item| matches!(item, Item::Macro(_)));
            names.extend(names_in(&Vec::from_iter(macros.cloned()), folder));
        }
        match item {
            Item::Use(item) if is_public(&item.vis) => {
                names.extend(imported(&item.tree, "", items, folder));
            }
            Item::Macro(item) if item.attrs.iter().any(|a| a.path().is_ident("macro_export")) => {
                names.extend(item.ident.iter().map(|name| format!("{name}!")));
            }
            Item::Trait(item) if item.ident == "Itertools" => {
                names.extend(item.items.iter().filter_map(method));
            }
            Item::Enum(syn::ItemEnum { vis, ident, .. })
            | Item::Mod(syn::ItemMod { vis, ident, .. })
            | Item::Static(syn::ItemStatic { vis, ident, .. })
            | Item::Struct(syn::ItemStruct { vis, ident, .. })
            | Item::Trait(syn::ItemTrait { vis, ident, .. })
            | Item::Fn(syn::ItemFn {
                vis,
                sig: syn::Signature { ident, .. },
                ..
            }) if is_public(vis) => {
                names.insert(ident.to_string());
            }
            _ => {}
        }
    }
    names.retain(|name| !name.starts_with("__"));
    names
}

fn method(item: &TraitItem) -> Option<String> {
    let TraitItem::Fn(method) = item else {
        return None;
    };
    let receiver = method.sig.receiver()?;
    let receiver = match (&receiver.reference, receiver.mutability) {
        (None, _) => "self",
        (Some(_), None) => "&self",
        (Some(_), Some(_)) => "&mut self",
    };
    Some(format!("{}({receiver})", method.sig.ident))
}

fn imported(tree: &UseTree, module: &str, items: &[Item], folder: &Path) -> Vec<String> {
    match tree {
        UseTree::Path(path) => imported(&path.tree, &path.ident.to_string(), items, folder),
        UseTree::Name(leaf) => vec![leaf.ident.to_string()],
        UseTree::Rename(leaf) => vec![leaf.rename.to_string()],
        UseTree::Group(group) => (group.items.iter())
            .flat_map(|tree| imported(tree, module, items, folder))
            .collect(),
        // Its attributes are written out as a crate is loaded.
        UseTree::Glob(_) if module == "proconio_derive" => Vec::new(),
        UseTree::Glob(_) => Vec::from_iter(names_in(&items_of(module, items, folder), folder)),
    }
}

/// `items` are those of the module around it.
fn items_of(module: &str, items: &[Item], folder: &Path) -> Vec<Item> {
    let inline = items.iter().find_map(|item| match item {
        Item::Mod(item) if item.ident == module => Some(item.content.clone()?.1),
        _ => None,
    });
    inline.unwrap_or_else(|| {
        let code = fs::read_to_string(folder.join(format!("{module}.rs")))
            .or_else(|_| fs::read_to_string(folder.join(module).join("mod.rs")));
        syn::parse_file(&code.unwrap()).unwrap().items
    })
}

#[test]
fn a_stand_in_and_its_decoys_have_every_name_and_receiver_of_the_real_crate() {
    let case = Case::new("");
    for stand_in in &STAND_INS {
        let folder = &case.crates[case.id(stand_in.package)]
            .root_file
            .with_file_name("");
        let real = items_of("lib", &[], folder);
        let ours =
            syn::parse_file(&super::added_to(stand_in.code, stand_in.lacks, &|_| true).unwrap())
                .unwrap()
                .items;
        let compare = |real: &[Item], ours: &[Item]| {
            let (real, ours) = (names_in(real, folder), names_in(ours, folder));
            assert!(real.len() > 3, "{real:?}");
            assert_eq!(Vec::from_iter(real.difference(&ours)), [""; 0]);
        };
        compare(&real, &ours);
        if stand_in.package == "proconio" {
            for module in ["marker", "source"] {
                compare(
                    &items_of(module, &real, folder),
                    &items_of(module, &ours, folder),
                );
            }
        }
    }
}
