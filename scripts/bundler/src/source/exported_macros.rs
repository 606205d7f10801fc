//! Finds a library's `#[macro_export]` macros, whose bodies may expand in another crate.

use super::path::Path;
use super::scan::Scan;
use super::text::{Text, range};
use anyhow::Result;
use std::ops::Range;
use syn::visit::Visit;

pub struct ExportedMacro {
    pub name: syn::Ident,
    /// Its `#[cfg]` attributes, as written.
    pub conditions: String,
    pub body: Range<usize>,
}

pub fn find(library: &Text) -> Result<Vec<ExportedMacro>> {
    let mut finder = Finder(library.code(), Vec::new());
    if library.code().contains("macro_export") {
        finder.visit_file(&library.parse()?);
    }
    Ok(finder.1)
}

struct Finder<'a>(&'a str, Vec<ExportedMacro>);

impl Visit<'_> for Finder<'_> {
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        let named = |name| item.attrs.iter().filter(move |a| a.path().is_ident(name));
        if let (Some(name), Some(_)) = (item.ident.clone(), named("macro_export").next()) {
            self.1.push(ExportedMacro {
                name,
                conditions: named("cfg").map(|a| &self.0[range(a)]).collect(),
                body: range(&item.mac.tokens),
            });
        }
    }
}

impl ExportedMacro {
    /// Whether it may expand in its own library, and whether in the solution.
    pub fn callers(&self, library: &Scan, solution: &Scan) -> (bool, bool) {
        let names_it = |path: &&Path| {
            self.name == path.last() && (path.call.is_some() || path.alias.is_some())
        };
        let own = library.paths.iter().filter(names_it);
        let own: Vec<_> = own.filter(|p| !self.body.contains(&p.start)).collect();
        // Through another macro or another name, it can be reached from either side.
        let relayed = own.iter().any(|p| p.place.in_macro_rules || p.is_import());
        let called = solution.paths.iter().any(|path| names_it(&path));
        (!own.is_empty(), relayed || called)
    }
}
