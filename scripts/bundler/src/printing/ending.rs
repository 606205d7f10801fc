//! Has a program flush its output however it ends: `main` holds a guard, and the code of each
//! `process::exit` passes through a function. A stand-in supplies both.

use crate::additions::{Addition, taken_amiss};
use crate::link::Bundle;
use crate::resolve::Program;
use crate::syntax::scan::{Container, DefKind, Path, PathKind};
use crate::syntax::text::{insert, range};
use crate::syntax::tokens::{after_inner_attributes, each_position, ends_item, is_punct};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenTree};
use std::collections::BTreeSet;

/// Puts the statement `guard` at the start of `main`. `whole` is the bundle as one crate. Returns
/// the offset of a `main` that has none, if any.
pub fn open_main_with(guard: &str, whole: &Program, module: &mut Addition) -> Option<usize> {
    let mut mains = BTreeSet::new();
    for (expansion, main) in whole.definitions().filter(|(_, item)| item.name == "main") {
        if (main.kind, main.place.container) == (DefKind::Fn, Container::ModuleOrBlock)
            && whole.is_at_root(expansion, &main.place)
        {
            mains.insert(main.offset);
        }
    }
    let is_main_imported = mains.is_empty();
    each_position(whole.units[0].code.tokens.clone(), &mut |_, tokens| {
        let at = tokens[0].span().byte_range().start;
        // A macro's variable may stand for the body.
        let mut header = tokens.iter().take_while(|token| !is_punct(token, '$'));
        if mains.contains(&at)
            && let Some(TokenTree::Group(body)) = header.find(|token| ends_item(token))
        {
            (module.edits).push(insert(after_inner_attributes(body), &format!(" {guard}")));
            mains.remove(&at);
        }
    });
    mains.first().copied().or(is_main_imported.then_some(0))
}

/// The statement that makes `main` flush as it ends.
pub fn guard(bundle: &Bundle, module: &mut Addition) -> String {
    let name = bundle.text.unused_name("_flush");
    format!("let {name} = {};", module.keep("FlushAtEnd::start()"))
}

/// Where the program may call `main` itself. A guard would turn that jump into a real call, and
/// the first one that ended would not be the end.
pub fn call_of_main(whole: &Program) -> Option<usize> {
    let may_be_main = |(_, path): &(_, &Path)| {
        let (prefix, name) = path.segments.split_at(path.segments.len() - 1);
        let leads_to_root =
            |step: &String| ["crate", "$crate", "self", "super"].contains(&&step[..]);
        name == ["main"] && path.kind != PathKind::Method && prefix.iter().all(leads_to_root)
    };
    whole.paths().find(may_be_main).map(|(_, path)| path.offset)
}

/// Passes the argument of each of these `calls`, given by the offset of its name, through a
/// `function` of the stand-in. Returns the offset of one for which that cannot be done, if any.
pub fn pass_through(
    function: &str,
    mut calls: BTreeSet<usize>,
    bundle: &Bundle,
    whole: &Program,
    module: &mut Addition,
) -> Result<Option<usize>> {
    let mut sites = Vec::new();
    each_position(whole.units[0].code.tokens.clone(), &mut |_, tokens| {
        let name = tokens[0].span().byte_range().start;
        if let [_, TokenTree::Group(argument), ..] = tokens
            && calls.contains(&name)
            && argument.delimiter() == Delimiter::Parenthesis
            && !argument.stream().is_empty()
        {
            let opening = module.keep(function) + "(";
            let brackets = range(argument);
            sites.push((
                name,
                [
                    insert(brackets.start + 1, &opening),
                    insert(brackets.end - 1, ")"),
                ],
            ));
        }
    });
    let edits = sites.iter().flat_map(|(_, edits)| edits.clone());
    let doubtful = taken_amiss(bundle, whole, edits.collect(), true)?;
    for (name, edits) in sites
        .into_iter()
        .filter(|(name, _)| !doubtful.contains(name))
    {
        module.edits.extend(edits);
        calls.remove(&name);
    }
    Ok(calls.first().copied())
}

pub fn exits(whole: &Program) -> BTreeSet<usize> {
    whole
        .uses_of_std("process::exit")
        .map(|path| path.offset)
        .collect()
}
