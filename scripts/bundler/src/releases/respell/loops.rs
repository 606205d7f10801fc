//! `for step in FOUR_WAYS` becomes `for step in FOUR_WAYS.iter().copied()`. Items that are not
//! `Copy` are moved into a `Vec`.
//!
//! The type checker says which loops are over arrays. A copy of the bundle drops a marker beside
//! each, whose type has the loop's offset and the type in question. rustc's lint against dropping a
//! `Copy` value then prints that type. The lint runs once all types are known, so the markers do
//! not steer inference.

use super::change::{Change, Respelt, Spelling, Subject};
use super::sites::{Loop, Shape, Sites};
use crate::rustc::diagnostics::in_full;
use crate::syntax::text::insert;
use anyhow::Result;
use std::collections::BTreeSet;

const LINT: &str = "dropping_copy_types";

/// `TypeAt` is always `Copy`, and `CopyAt` only if its type is.
const MARKERS: &str = "
pub struct TypeAt<const AT: usize, T>(::std::marker::PhantomData<T>);
impl<const AT: usize, T> ::std::clone::Clone for TypeAt<AT, T> { fn clone(&self) -> Self { *self } }
impl<const AT: usize, T> ::std::marker::Copy for TypeAt<AT, T> {}
impl<const AT: usize, T> TypeAt<AT, T> { pub fn of(_: &T) -> Self { loop {} } }
#[derive(Clone, Copy)] pub struct CopyAt<const AT: usize, T>(::std::marker::PhantomData<T>);
impl<const AT: usize, T> CopyAt<AT, T> { pub fn of(_: &T) -> Self { loop {} } }
";

pub fn changes(
    Subject {
        compilation, sites, ..
    }: Subject,
    respelt: &mut Respelt,
) -> Result<Vec<Change>> {
    if sites.loops.is_empty() {
        return Ok(Vec::new());
    }
    let mut edits = Vec::new();
    for (&at, found) in &sites.loops {
        let arm = format!(" {{ __all => {{ {} __all }} }} ", markers(at, "__all"));
        edits.push(insert(found.items.start, " match "));
        edits.push(insert(found.items.end, &arm));
    }
    let known = compilation.text.code().len();
    let mut probe = compilation.text.splice(edits);
    probe.push_str(MARKERS);
    probe.push_str(&format!("fn __known() {{ {} }}", markers(known, "[0u8]")));
    let flags = ["--diagnostic-width=100000", "--force-warn", LINT];
    let said = compilation
        .on(&probe)
        .type_check_until(&flags, |said| said.errors().is_empty())?;
    let messages = in_full(&said.lints(&[LINT]));
    // A loop in a macro has a type for each call, and one that is switched off has none.
    let types = |marker: &str, at: usize| {
        let opening = format!("{marker}<{at}, ");
        let names = messages
            .lines()
            .filter_map(|line| line.split_once(&opening)?.1.rsplit_once(">`"));
        BTreeSet::from_iter(names.map(|(name, _)| name))
    };
    if let Some(error) = said.errors().first() {
        respelt.blind = Some(format!("the types of its loops cannot be had: {error}"));
    } else if types("CopyAt", known).is_empty() || types("TypeAt", known).is_empty() {
        respelt.blind = Some(format!("its lint `{LINT}` does not show types as expected"));
    }
    let mut changes = Vec::new();
    for (&at, found) in &sites.loops {
        let (all, is_array) = (types("TypeAt", at), |name: &&str| name.starts_with('['));
        if !all.iter().any(is_array) {
            continue;
        }
        if !all.iter().all(is_array) {
            respelt.left.push(Spelling::Loop.too_new_at(at));
            continue;
        }
        let (before, after) = match all == types("CopyAt", at) {
            true if stays_as_it_is(found, sites) => ("", ".iter().copied()"),
            // The loop runs over the array as it was at the start, and braces make that copy.
            true => ("{ ", " }.iter().copied()"),
            false => ("<[_]>::into_vec(Box::new(", "))"),
        };
        let edits = vec![
            insert(found.items.start, before),
            insert(found.items.end, after),
        ];
        changes.push(Change::new(Spelling::Loop, at, edits));
    }
    Ok(changes)
}

fn markers(at: usize, value: &str) -> String {
    let marker = |name| format!("::std::mem::drop(crate::{name}::<{at}, _>::of(&{value}));");
    marker("TypeAt") + &marker("CopyAt")
}

fn stays_as_it_is(found: &Loop, sites: &Sites) -> bool {
    match &found.shape {
        Shape::Value => true,
        Shape::Name(name) => !sites.mutable.contains(name),
        Shape::Other => false,
    }
}
