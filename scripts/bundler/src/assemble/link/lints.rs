//! Keeps each crate's lint levels and crate-wide attributes from reaching the others.

use crate::source::scan::Scan;
use crate::source::text::{Text, range, replace};
use anyhow::Result;
use syn::Meta;
use syn::punctuated::Punctuated;

/// Returns the solution, and the lints that it raises for the whole file and that each
/// library must therefore allow. `forbid` would not let it, so that becomes `deny`.
pub fn of_solution(solution: &Text) -> Result<(Text, Vec<String>)> {
    let (mut edits, mut raised) = (Vec::new(), Vec::new());
    for attribute in solution.parse()?.attrs {
        let level = attribute.path();
        if level.is_ident("forbid") {
            edits.push(replace(range(level), "deny"));
        }
        if ["warn", "deny", "forbid"]
            .iter()
            .any(|name| level.is_ident(name))
        {
            let lints =
                attribute.parse_args_with(Punctuated::<Meta, syn::Token![,]>::parse_terminated);
            let lints = lints.into_iter().flatten();
            raised.extend(
                lints.filter_map(|lint| {
                    Some(lint.require_path_only().ok()?.get_ident()?.to_string())
                }),
            );
        }
    }
    Ok((solution.splice(edits), raised))
}

/// A library without the attributes that suit only a crate, such as `#![no_std]`. It denies
/// no lint either, since shaking leaves things unused that were not.
pub fn as_module(library: &Text) -> Result<Text> {
    let tokens = library.tokens()?;
    let mut attributes = library.parse_tokens(tokens.clone())?.attrs;
    attributes.retain(|attribute| match &attribute.meta {
        Meta::List(list) => !list.path.is_ident("allow") && !list.path.is_ident("cfg"),
        meta => !meta.path().is_ident("doc"),
    });
    let mut edits: Vec<_> = attributes
        .iter()
        .map(|a| library.removal(range(a)))
        .collect();
    for path in Scan::of_tokens(tokens).paths {
        if path.place.in_attribute && (path.segments == ["deny"] || path.segments == ["forbid"]) {
            edits.push(replace(path.head, "allow"));
        }
    }
    Ok(library.splice(edits))
}
