//! Asks the type checker which calls are of one of std's methods that the stand-in has.
//!
//! In a copy of the bundle, each call in question is made twice more beside itself, with too many
//! arguments: by its own name, and by the stand-in's. rustc then says where each callee is defined.
//! Those errors change no type, so one compile answers for every call, however they are chained.

use super::change::Subject;
use crate::additions::taken_amiss;
use crate::link::Bundle;
use crate::releases::newer_std::{Kind, Method};
use crate::rustc::diagnostics::{Callee, Diagnostics};
use crate::syntax::scan::PathKind;
use crate::syntax::text::{Edit, insert, range, shifted};
use crate::syntax::tokens::{each_position, is_joint, is_punct};
use anyhow::Result;
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, HashMap, HashSet};

/// It hands a receiver's type to a closure, and changes nothing.
const TAP: &str = "pub trait Tap: Sized { fn __tap(self, _: impl FnOnce(Self)) -> Self { self } } impl<T> Tap for T {}";
/// `loop {}` has every type, and so steers no inference.
const TOO_MANY: &str = "(loop {}, loop {}, loop {}, loop {}, loop {}, loop {}, loop {}, loop {})";

/// By the offset of a name, the methods that its call means in each call of the macro that it is
/// in. `None` is anything that the stand-in lacks.
pub type Callees = BTreeMap<usize, Vec<Option<&'static Method>>>;

/// What is put in to ask about one name.
struct Question {
    name: usize,
    /// The first of them makes the two calls.
    edits: Vec<Edit>,
}

/// The inner error says why rustc did not tell.
pub fn ask(subject: Subject, methods: &[&'static Method]) -> Result<Result<Callees, String>> {
    let Subject {
        whole, stand_in, ..
    } = subject;
    let questions = questions(subject, methods)?;
    if questions.is_empty() {
        return Ok(Ok(Callees::new()));
    }
    // A borrowed array has an `into_iter` of its own, which must not look like the stand-in's.
    let into_iter = format!("into_iter{}", stand_in.suffix);
    let code = format!(
        "{}{TAP} pub trait Borrowed: Sized {{ fn {into_iter}(self) {{}} }}
         impl<T: ?Sized> Borrowed for &T {{}} impl<T: ?Sized> Borrowed for &mut T {{}}",
        stand_in.code
    );
    let mut probe = subject.addition(&code);
    probe.keep(&format!("Borrowed::{into_iter}"));
    probe.keep("Tap::__tap");
    for question in &questions {
        probe.edits.extend(question.edits.clone());
        for at @ (expansion, path) in whole
            .paths()
            .filter(|(_, path)| path.offset == question.name)
        {
            probe.import(expansion, path, "Borrowed as _, Tap as _");
            for method in methods.iter().filter(|method| method.name == path.last()) {
                stand_in.import(method, &mut probe, at);
            }
        }
    }
    let mut probe = probe.finish()?;
    let members = members_of_stand_in(&probe.bundle)?;
    let text = &mut probe.bundle.text;
    let known = text.code().len();
    text.push_str(&format!("fn __known() {{ 1u8.abs_diff{TOO_MANY}; }}"));

    let sees_known = |said: &Diagnostics| {
        (said.callees().iter()).any(|&(at, callee)| at > known && callee == Callee::InStd)
    };
    let said = (subject.compilation.on(text)).type_check_until(&[], sees_known)?;
    if !sees_known(&said) {
        return Ok(Err("it does not say where a method is defined".to_string()));
    }
    let method = |callee: Callee| {
        let Callee::At(offset) = callee else {
            return None;
        };
        let (item, name) = members.get(&offset)?;
        let is_it = |it: &&Method| it.item == *item && it.name.clone() + &stand_in.suffix == *name;
        methods.iter().copied().find(is_it)
    };
    let (answers, mut callees) = (said.callees(), Callees::new());
    for Question { name, edits } in questions {
        let end = shifted(edits[0].0.start, &probe.edits);
        let calls = end - edits[0].1.code().len()..end;
        let here = answers.iter().filter(|(at, _)| calls.contains(at));
        let (ours, own): (Vec<_>, Vec<_>) =
            here.partition(|(at, _)| text.code()[..*at].ends_with('_'));
        let is_stds = !own.is_empty() && own.iter().all(|(_, callee)| *callee == Callee::InStd);
        let meanings = ours
            .iter()
            .map(|(_, callee)| method(*callee).filter(|_| is_stds));
        callees.insert(name, meanings.collect());
    }
    Ok(Ok(callees))
}

/// One for each call and each path that may mean one of the `methods`, unless a macro is in the way.
fn questions(subject: Subject, methods: &[&'static Method]) -> Result<Vec<Question>> {
    let Subject {
        bundle,
        whole,
        sites,
        stand_in,
        ..
    } = subject;
    let mut names = HashSet::new();
    for (_, path) in whole.paths() {
        let is_member = path.kind == PathKind::Method
            || !path.is_bare() && sites.expression_paths.contains(&path.offset);
        let is_it = |method: &&Method| {
            // An edition changes only what a call after a dot means.
            let edition = if path.kind == PathKind::Method {
                bundle.section_at(path.offset).edition
            } else {
                2015
            };
            method.name == path.last() && method.kind == Kind::Method && method.edition <= edition
        };
        if is_member && methods.iter().any(is_it) && bundle.text.origin(path.offset).is_some() {
            names.insert(path.offset);
        }
    }
    let (mut of_paths, mut of_calls) = (Vec::new(), Vec::new());
    let (text, suffix) = (bundle.text.code(), &stand_in.suffix);
    let both = |callee: &str| format!("{callee}{TOO_MANY}; {callee}{suffix}{TOO_MANY};");
    each_position(whole.units[0].code.tokens.clone(), &mut |before, tokens| {
        let std::ops::Range { start: name, end } = tokens[0].span().byte_range();
        if !names.contains(&name) {
            return;
        }
        if before.last().is_some_and(|dot| is_punct(dot, '.')) {
            let calls = both(&format!("__self.{}", tokens[0]));
            let edits = vec![insert(name, &format!("__tap(|__self| {{ {calls} }})."))];
            of_calls.push(Question { name, edits });
        } else if let Some(start) = start_of_path(text, before, end)
            && !tokens.get(1).is_some_and(|colon| is_joint(colon, ':'))
        {
            let opening = format!("({{ {} ", both(&text[start..end]));
            let edits = vec![insert(start, &opening), insert(end, " })")];
            of_paths.push(Question { name, edits });
        }
    });
    // Apart, so that a path that a macro needs as it is does not silence the calls beside it.
    for questions in [&mut of_paths, &mut of_calls] {
        let edits = questions.iter().flat_map(|question| question.edits.clone());
        let doubtful = taken_amiss(bundle, whole, edits.collect(), false)?;
        questions.retain(|question| !doubtful.contains(&question.name));
    }
    Ok(of_paths.into_iter().chain(of_calls).collect())
}

/// By the offset of its name, each method that a probe's stand-in declares: its trait and its name.
fn members_of_stand_in(probe: &Bundle) -> Result<HashMap<usize, (String, String)>> {
    #[derive(Default)]
    struct Members {
        start: usize,
        found: HashMap<usize, (String, String)>,
    }
    impl syn::visit::Visit<'_> for Members {
        fn visit_item_trait(&mut self, item: &syn::ItemTrait) {
            for member in &item.items {
                if let syn::TraitItem::Fn(method) = member {
                    let names = (item.ident.to_string(), method.sig.ident.to_string());
                    (self.found).insert(self.start + range(&method.sig.ident).start, names);
                }
            }
        }
    }
    let section = &probe.sections[probe.sections.len() - 1];
    let mut members = Members {
        start: section.range.start,
        ..Members::default()
    };
    syn::visit::visit_file(&mut members, &syn::parse_str(probe.code_of(section))?);
    Ok(members.found)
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
