//! People supply a newer method of std, such as `ilog`, through a trait of their own. Today's
//! compiler prefers std's method, so clippy dates the call; an old one takes the trait's.

use super::new_feature::NewFeature;
use crate::resolve::Program;
use crate::rustc::compilation::Compilation;
use crate::rustc::diagnostics::Diagnostic;
use crate::syntax::scan::Container;
use crate::syntax::text::{has_word, insert, range};
use crate::syntax::tokens::each_position;
use anyhow::Result;
use proc_macro2::TokenTree;
use std::collections::BTreeSet;

const NO_SUCH_METHOD: &str = "E0599";

/// Those of the `items` that no trait of the bundle's supplies. In a copy, each name in question
/// is changed throughout, which takes std's method out of reach, and the type checker is asked.
pub fn without_those_supplied(
    compilation: Compilation,
    whole: &Program,
    mut items: Vec<NewFeature>,
) -> Result<Vec<NewFeature>> {
    let definitions = whole.definitions().map(|(_, item)| item);
    let members = definitions.filter(|member| member.place.container == Container::Trait);
    let mut names = BTreeSet::from_iter(members.map(|member| member.name.as_str()));
    names.retain(|name| items.iter().any(|item| has_word(&item.what, name)));
    if names.is_empty() {
        return Ok(items);
    }
    let mut edits = Vec::new();
    each_position(whole.units[0].code.tokens.clone(), &mut |_, tokens| {
        if let TokenTree::Ident(word) = &tokens[0]
            && names.contains(word.to_string().as_str())
        {
            edits.push(insert(range(word).end, "_of_a_trait"));
        }
    });
    let probe = compilation.text.splice(edits);
    let errors = compilation.on(&probe).type_check(&[])?.errors();
    items.retain(|item| {
        let line = compilation.text.origin(item.offset);
        // Any other error may have kept the type checker from this line.
        let is_in_doubt = |error: &Diagnostic| {
            error.origin.as_ref() == line || error.code.as_deref() != Some(NO_SUCH_METHOD)
        };
        !names.iter().any(|name| has_word(&item.what, name)) || errors.iter().any(is_in_doubt)
    });
    Ok(items)
}
