//! Keeps each crate's lint levels and crate-wide attributes from reaching the others.

use super::{Layout, Linker};
use crate::syntax::Unit;
use crate::syntax::scan::Path;
use crate::syntax::text::{range, replace};
use crate::workspace::graph::SOLUTION;
use syn::Meta;
use syn::punctuated::Punctuated;

impl Linker<'_> {
    /// The lints that the solution raises for the whole file, which each library must therefore
    /// allow. `forbid` would not let it, so that becomes `deny`.
    pub(super) fn raised_lints(&mut self, solution: &Unit) -> Vec<String> {
        let mut raised = Vec::new();
        for attribute in &solution.code.file.attrs {
            let level = attribute.path();
            if level.is_ident("forbid") && self.layout != Layout::Bare {
                self.edits.add(SOLUTION, [replace(range(level), "deny")]);
            }
            if ["warn", "deny", "forbid"]
                .iter()
                .any(|name| level.is_ident(name))
            {
                let parser = Punctuated::<Meta, syn::Token![,]>::parse_terminated;
                let lints = attribute.parse_args_with(parser).into_iter().flatten();
                raised.extend(lints.filter_map(|lint| Some(lint.path().get_ident()?.to_string())));
            }
        }
        raised.retain(|lint| lint != "reason");
        raised
    }

    /// Takes out the attributes that suit only a crate, such as `#![no_std]`.
    pub(super) fn drop_crate_attributes(&mut self, library: &Unit) {
        let attributes = library
            .code
            .file
            .attrs
            .iter()
            .filter(|attribute| match &attribute.meta {
                Meta::List(list) => !list.path.is_ident("allow") && !list.path.is_ident("cfg"),
                meta => {
                    !meta.path().is_ident("doc") && !meta.path().is_ident("no_implicit_prelude")
                }
            });
        let removals = attributes.map(|attribute| library.code.text.removal(range(attribute)));
        self.edits.add(library.id, removals);
    }

    /// A library denies no lint, since shaking leaves things unused that were not. Nor does a
    /// solution that loses its docs.
    pub(super) fn deny_nothing(&mut self, path: &Path) {
        if path.denies_a_lint() && (self.is_written_in_library(path) || self.layout == Layout::Bare)
        {
            self.edits.replace(path.head, "allow");
        }
    }
}
