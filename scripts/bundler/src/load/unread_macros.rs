//! Looks into the crates whose macros are not expanded: procedural ones, and a judge's.

use super::files::rust_files;
use crate::syntax::Parsed;
use crate::syntax::text::{Edit, Text, replace};
use crate::syntax::tokens::{attribute, each_position, is_group, is_punct, is_word, list};
use crate::workspace::graph::{Crate, CrateId, Graph, Supplier};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::fs;

/// Spells out each glob of a procedural macro's crate, so that shaking can leave out the macros
/// that nothing uses, and with them the crate.
pub fn spell_out_globs(library: &Parsed, id: CrateId, crates: &Graph) -> Vec<Edit> {
    let globs = library
        .scan()
        .paths
        .iter()
        .filter(|path| path.is_glob() && path.target().len() == 1);
    let spelled_out = globs.filter_map(|glob| {
        let source = &crates[crates[id].dependency(glob.first())?];
        let is_in_the_way = source.is_proc_macro && source.supplier != Supplier::Judge;
        let names = is_in_the_way
            .then(|| procedural_macros(source))??
            .join(", ");
        Some(replace(
            glob.offset..glob.offset + 1,
            &format!("{{{names}}}"),
        ))
    });
    spelled_out.collect()
}

/// `None` if they are not all written out in the crate's root.
fn procedural_macros(source: &Crate) -> Option<Vec<String>> {
    let file = syn::parse_file(&fs::read_to_string(&source.root_file).ok()?).ok()?;
    let mut names = Vec::new();
    for item in &file.items {
        match item {
            syn::Item::Macro(call) if call.ident.is_none() => return None,
            syn::Item::Fn(function) if matches!(function.vis, syn::Visibility::Public(_)) => {
                let mut attributes = function.attrs.iter();
                let derive =
                    attributes.find(|attribute| attribute.path().is_ident("proc_macro_derive"));
                names.push(match derive {
                    Some(derive) => list(derive.meta.require_list().ok()?.tokens.clone())
                        .first()?
                        .to_string(),
                    None => function.sig.ident.to_string(),
                });
            }
            _ => {}
        }
    }
    Some(names)
}

/// The methods that a crate's macros may call after a dot. In a procedural macro, the code that
/// it writes stands in the arguments of another, such as `quote!`.
pub fn methods_called(source: &Crate) -> Result<BTreeSet<String>> {
    let mut methods = BTreeSet::new();
    let is_relevant = |text: &Text| source.is_proc_macro || text.code().contains("macro_export");
    for text in rust_files(source)?.iter().filter(|text| is_relevant(text)) {
        let mut is_exported = false;
        each_position(text.tokens()?, &mut |_, tokens| match tokens {
            [_, bang, TokenTree::Group(arguments), ..]
                if source.is_proc_macro && is_punct(bang, '!') =>
            {
                add_methods(arguments.stream(), &mut methods);
            }
            [word, _, _, TokenTree::Group(rules), ..]
                if is_exported && is_word(word, "macro_rules") =>
            {
                is_exported = false;
                add_methods(rules.stream(), &mut methods);
            }
            _ => {
                is_exported |= attribute(tokens)
                    .is_some_and(|(inside, _)| inside.to_string().contains("macro_export"))
            }
        });
    }
    Ok(methods)
}

fn add_methods(code: TokenStream, methods: &mut BTreeSet<String>) {
    each_position(code, &mut |_, tokens| {
        if let [dot, TokenTree::Ident(name), next, ..] = tokens
            && is_punct(dot, '.')
            && (is_group(next, Delimiter::Parenthesis) || is_punct(next, ':'))
        {
            methods.insert(name.to_string());
        }
    });
}
