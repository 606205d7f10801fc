//! Asks the type checker which calls are of one of std's methods that the stand-in has.
//!
//! In a copy of the bundle, each call in question is made twice more beside itself, with too many
//! arguments: by its own name, and by the stand-in's. rustc then says where each callee is defined.
//! Those errors change no type, so one compile answers for every call, however they are chained.

use crate::additions::Addition;
use crate::link::Bundle;
use crate::releases::newer_std::{CODE, Method, SUFFIX};
use crate::resolve::Program;
use crate::rustc::compilation::Compilation;
use crate::rustc::diagnostics::{Callee, Diagnostics};
use crate::syntax::scan::PathKind;
use crate::syntax::text::{insert, range, shifted};
use crate::syntax::tokens::{each_position, is_joint, is_punct};
use anyhow::Result;
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, HashSet};

/// It hands a receiver's type to a closure, and changes nothing.
const TAP: &str = "pub trait Tap: Sized { fn __tap(self, _: impl FnOnce(Self)) -> Self { self } } impl<T> Tap for T {}";
/// `loop {}` has every type, and so steers no inference.
const TOO_MANY: &str = "(loop {}, loop {}, loop {}, loop {}, loop {}, loop {}, loop {}, loop {})";

/// By the offset of a name, the methods that its call means in each call of the macro that it is
/// in. `None` is anything that the stand-in lacks.
pub type Callees = BTreeMap<usize, Vec<Option<&'static Method>>>;

/// `whole` is the bundle as one crate. The inner error says why rustc did not tell.
pub fn ask(
    compilation: Compilation,
    bundle: &Bundle,
    whole: &Program,
    methods: &[&'static Method],
) -> Result<Result<Callees, String>> {
    let code = format!("{CODE}{TAP}");
    let mut probe = Addition::new(bundle, whole, "newer_std", &code);
    let mut names = HashSet::new();
    for (expansion, path) in whole.paths() {
        let is_member = path.kind == PathKind::Method
            || !path.is_import() && !path.is_bare() && path.call.is_none();
        for method in methods.iter().filter(|method| method.name == path.last()) {
            if is_member && method.std_path.is_none() && bundle.text.origin(path.offset).is_some() {
                names.insert(path.offset);
                method.import(&mut probe, expansion, path);
                probe.import(expansion, path, "Tap as _");
                probe.keep("Tap::__tap");
            }
        }
    }
    // For each name: its offset, and that and the length of what is put in to ask about it.
    let mut questions = Vec::new();
    let text = bundle.text.code();
    each_position(whole.units[0].code.tokens.clone(), &mut |before, tokens| {
        let name = tokens[0].span().byte_range();
        if !names.contains(&name.start) {
            return;
        }
        let both = |callee: &str| format!("{callee}{TOO_MANY}; {callee}{SUFFIX}{TOO_MANY};");
        let (start, question) = if before.last().is_some_and(|dot| is_punct(dot, '.')) {
            let calls = both(&format!("__self.{}", tokens[0]));
            (name.start, format!("__tap(|__self| {{ {calls} }})."))
        } else if let Some(start) = start_of_path(text, before, name.end)
            && !tokens.get(1).is_some_and(|colon| is_joint(colon, ':'))
        {
            probe.edits.push(insert(name.end, " })"));
            (start, format!("({{ {} ", both(&text[start..name.end])))
        } else {
            return;
        };
        probe.edits.push(insert(start, &question));
        questions.push((name.start, start, question.len()));
    });
    if questions.is_empty() {
        return Ok(Ok(Callees::new()));
    }
    let mut probe = probe.finish()?;
    let known = probe.bundle.text.code().len();
    probe
        .bundle
        .text
        .push_str(&format!("fn __known() {{ 1u8.abs_diff{TOO_MANY}; }}"));

    let sees_known = |said: &Diagnostics| {
        said.callees()
            .iter()
            .any(|&(at, callee)| at > known && callee == Callee::InStd)
    };
    let said = compilation
        .on(&probe.bundle.text)
        .type_check_until(&[], sees_known)?;
    if !sees_known(&said) {
        return Ok(Err("it does not say where a method is defined".to_string()));
    }
    let (answers, text) = (said.callees(), probe.bundle.text.code());
    let mut callees = Callees::new();
    for (name, start, length) in questions {
        let end = shifted(start, &probe.edits);
        let here = answers
            .iter()
            .filter(|(at, _)| (end - length..end).contains(at));
        let (ours, own): (Vec<_>, Vec<_>) = here.partition(|(at, _)| text[..*at].ends_with(SUFFIX));
        let is_stds = !own.is_empty() && own.iter().all(|(_, callee)| *callee == Callee::InStd);
        let method = |&(_, callee): &(usize, Callee)| {
            let Callee::At(offset) = callee else {
                return None;
            };
            let header = text[..offset].rsplit("pub trait ").next()?;
            let item = header.split(|c: char| !c.is_alphanumeric()).next()?;
            let is_it = |method: &&Method| {
                method.item == item
                    && text[offset..].starts_with(&format!("{}{SUFFIX}", method.name))
            };
            let is_in_stand_in = probe.bundle.sections.last()?.range.contains(&offset);
            methods
                .iter()
                .copied()
                .find(is_it)
                .filter(|_| is_stds && is_in_stand_in)
        };
        callees.insert(name, ours.iter().map(method).collect());
    }
    Ok(Ok(callees))
}

/// Where the longest path starts that is made of the last of the tokens `before` and ends at `end`.
fn start_of_path(text: &str, before: &[TokenTree], end: usize) -> Option<usize> {
    const MOST_TOKENS: usize = 40;
    let nearby = &before[before.len().saturating_sub(MOST_TOKENS)..];
    let mut starts = nearby.iter().map(|token| range(token).start);
    starts.find(|&start| {
        syn::parse_str::<syn::ExprPath>(&text[start..end].replace('$', "_"))
            .is_ok_and(|path| path.attrs.is_empty())
    })
}
