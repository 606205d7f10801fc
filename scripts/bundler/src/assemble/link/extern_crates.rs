//! Rewrites `extern crate`, which an inlined crate no longer is, as ordinary imports.

use super::Member;
use crate::source::exported_macros;
use crate::source::scan::Scan;
use crate::source::text::{Text, insert, range, replace};
use anyhow::Result;
use std::collections::BTreeSet;
use syn::visit::Visit;

/// `#[macro_use]` is legal only in a crate's root. So where a library uses it on a crate that
/// the judge supplies, a line for the bundle's root is added to `for_root`.
pub fn to_imports(
    member: &Member,
    members: &[Member],
    for_root: &mut BTreeSet<String>,
) -> Result<Text> {
    let text = &member.text;
    if !text.code().contains("extern") {
        return Ok(text.clone());
    }
    let mut finder = Finder(Vec::new());
    finder.visit_file(&text.parse()?);
    let scan = Scan::new(text)?;
    let mut edits = Vec::new();
    for item in finder.0 {
        let name = item.ident.to_string();
        let macro_use = item.attrs.iter().find(|a| a.path().is_ident("macro_use"));
        let Some(library) = member.library(members, &name) else {
            if let Some(attribute) = macro_use.filter(|_| !member.is_solution()) {
                edits.push(text.removal(range(attribute)));
                if member
                    .source
                    .dependencies
                    .iter()
                    .any(|(kept, _)| *kept == name)
                {
                    for_root.insert(format!("#[macro_use]\nextern crate {name} as _;\n"));
                }
            }
            continue;
        };
        let keywords = range(&item.extern_token).start..range(&item.crate_token).end;
        edits.push(replace(keywords, "use"));

        // `#[macro_use]` and an alias reach every module, which an import does not.
        if let Some(attribute) = macro_use {
            edits.push(text.removal(range(attribute)));
            let mut macros = exported_macros::find(&library.text)?;
            macros.retain(|item| !scan.macros().any(|own| item.name == own.name));
            for path in scan.paths.iter().filter(|path| path.is_bare_macro()) {
                if macros.iter().any(|item| item.name == path.first()) {
                    edits.push(insert(path.start, &format!("{name}::")));
                }
            }
        }
        if let Some((_, alias)) = &item.rename {
            for path in scan.paths.iter().filter(|path| path.place.module.is_some()) {
                if scan.enters(path, &alias.to_string()) {
                    edits.push(replace(path.start..path.head.start, "crate::"));
                }
            }
        }
    }
    Ok(text.splice(edits))
}

struct Finder(Vec<syn::ItemExternCrate>);

impl Visit<'_> for Finder {
    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        self.0.push(item.clone());
    }
}
