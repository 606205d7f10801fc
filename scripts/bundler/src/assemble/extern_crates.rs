//! Rewrites `extern crate`, which an inlined crate no longer is, as ordinary imports.

use crate::source::Library;
use crate::source::exported_macros;
use crate::source::scan::Scan;
use crate::source::text::{Text, insert, range, replace};
use anyhow::Result;
use syn::visit::Visit;

pub fn to_imports(text: &Text, libraries: &[Library]) -> Result<Text> {
    let mut finder = Finder(Vec::new());
    finder.visit_file(&text.parse()?);
    let scan = Scan::new(text)?;
    let mut edits = Vec::new();
    for item in finder.0 {
        let Some(library) = libraries.iter().find(|library| item.ident == library.name) else {
            continue;
        };
        let keywords = range(&item.extern_token).start..range(&item.crate_token).end;
        edits.push(replace(keywords, "use"));

        // `#[macro_use]` and an alias reach every module, which an import does not.
        for attribute in item.attrs.iter().filter(|a| a.path().is_ident("macro_use")) {
            edits.push(text.removal(range(attribute)));
            let mut macros = exported_macros::find(&library.text)?;
            macros.retain(|item| !scan.macros.iter().any(|(own, _)| item.name == own));
            for path in scan.paths.iter().filter(|path| path.is_bare_macro()) {
                if macros.iter().any(|item| item.name == path.first()) {
                    edits.push(insert(path.start, &format!("{}::", library.name)));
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
