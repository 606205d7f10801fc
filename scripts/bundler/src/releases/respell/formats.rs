//! `println!("{x:>w$}")` becomes `println!("{x:>w$}", x = x, w = w)`.

use super::change::{Change, Spelling, Subject, edits};
use super::sites::Sites;
use crate::resolve::Program;
use crate::syntax::text::{insert, range, shifted};
use crate::syntax::tokens::{arguments, each_position, is_punct, list};
use anyhow::Result;
use proc_macro2::TokenTree;

/// The names go at the end of the call in which the string is written, where they mean what they
/// mean in the string. That call may be of a macro that passes its arguments on.
pub fn changes(
    Subject {
        bundle,
        whole,
        sites,
        ..
    }: Subject,
) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    each_position(whole.units[0].code.tokens.clone(), &mut |_, tokens| {
        let given = arguments(tokens).map_or(Vec::new(), |call| list(call.stream()));
        let literals = given
            .iter()
            .filter(|token| matches!(token, TokenTree::Literal(_)));
        for at in literals.map(|literal| range(literal).start) {
            if let (Some(names), Some(last)) = (captures(sites, at), given.last()) {
                let comma = if is_punct(last, ',') { "" } else { "," };
                let named = Vec::from_iter(names.iter().map(|name| named_argument(name)));
                let addition = format!("{comma} {}", named.join(", "));
                let edits = vec![insert(range(last).end, &addition)];
                changes.push(Change::new(Spelling::FormatArgument, at, edits));
            }
        }
    });
    if changes.is_empty() {
        return Ok(changes);
    }
    // The names must come through to every use of their string.
    let edits = edits(&changes);
    let changed = bundle.edited(&edits);
    let units = changed.as_one_crate()?;
    let formats = Sites::find(&changed, &Program::new(whole.crates, &units)).formats;
    changes.retain(|change| {
        let uses = formats
            .get(&shifted(change.at, &edits))
            .into_iter()
            .flatten();
        uses.filter(|format| format.captures.is_empty()).count() == sites.formats[&change.at].len()
    });
    Ok(changes)
}

/// The names that a string takes, if every use of it is as a format that takes just these.
fn captures(sites: &Sites, at: usize) -> Option<&[String]> {
    let uses = sites.formats.get(&at)?;
    let is_agreed = uses.iter().all(|other| *other == uses[0])
        && sites.string_uses.get(&at) <= Some(&uses.len());
    (is_agreed && !uses[0].captures.is_empty()).then_some(&uses[0].captures)
}

fn named_argument(name: &str) -> String {
    let is_keyword = name != "self" && syn::parse_str::<syn::Ident>(name).is_err();
    let raw = if is_keyword { "r#" } else { "" };
    format!("{raw}{name} = {raw}{name}")
}
