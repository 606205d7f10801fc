//! `a.abs_diff(b)` becomes `a.abs_diff_(b)`, which the stand-in for the newer parts of std has. So
//! does a constant, and a `lock` that outlives its handle. A function only gets another path.

use super::callees::{self, Callees};
use super::change::{Change, Respelt, Spelling, Subject};
use crate::releases::newer_std::{Kind, Method};
use crate::syntax::scan::PathKind;
use crate::syntax::text::insert;
use anyhow::Result;
use std::collections::BTreeSet;

const LOCK: &str = "lock";

/// For the `methods` that the judge lacks.
pub fn supply(
    subject: Subject,
    methods: &[&'static Method],
    respelt: &mut Respelt,
) -> Result<Vec<Change>> {
    let mut callees = callees::ask(subject, methods)?.unwrap_or_else(|reason| {
        respelt.blind = Some(reason);
        Callees::new()
    });
    // Only on one of std's integers does the new name compile, and there the old one was std's.
    for &constant in methods
        .iter()
        .filter(|method| method.kind == Kind::Constant)
    {
        for (_, path) in subject
            .whole
            .paths()
            .filter(|(_, path)| path.last() == constant.name)
        {
            if path.kind == PathKind::Plain && !path.is_bare() {
                callees.insert(path.offset, vec![Some(constant)]);
            }
        }
    }
    let (mut changes, mut locks) = (Vec::new(), Vec::new());
    for (at, meanings) in callees {
        let methods = Vec::from_iter(meanings.iter().flatten().copied());
        let Some(Method { name, .. }) = methods.first() else {
            continue;
        };
        if methods.len() < meanings.len() {
            (respelt.left).extend((name == LOCK).then(|| Spelling::Lock.too_new_at(at)));
            continue;
        }
        let (spelling, list) = match name == LOCK {
            true => (Spelling::Lock, &mut locks),
            false => (Spelling::Method, &mut changes),
        };
        let edits = vec![insert(at + name.len(), &subject.stand_in.suffix)];
        list.push(Change {
            spelling,
            at,
            edits,
            methods,
        });
    }
    if !locks.is_empty() && outlive_their_handles(subject, &locks)? {
        changes.extend(locks);
    }
    changes.extend(functions(subject, methods)?);
    Ok(changes)
}

/// Whether the `locks` fail to compile as an old std has them, borrowing their handles.
fn outlive_their_handles(subject: Subject, locks: &[Change]) -> Result<bool> {
    let traits = ["Stdin", "Stdout", "Stderr"].map(|handle| {
        let suffix = &subject.stand_in.suffix;
        let method = format!("fn {LOCK}{suffix}(&self) -> std::io::{handle}Lock<'_>");
        format!(
            "pub trait Lock{handle} {{ {method}; }}
             impl Lock{handle} for std::io::{handle} {{ {method} {{ self.lock() }} }}"
        )
    });
    let probe = subject.apply(locks, &traits.concat())?.bundle;
    let said = (subject.compilation.on(&probe.text))
        .type_check_until(&[], |said| said.errors().is_empty())?;
    Ok(!said.errors().is_empty())
}

/// One change for all of them, since several may share an import.
fn functions(subject: Subject, methods: &[&'static Method]) -> Result<Option<Change>> {
    let path_of = |method: &'static Method| match &method.kind {
        Kind::Function { std_path } => Some(&std_path[..]),
        _ => None,
    };
    let mut module = subject.addition(&subject.stand_in.code);
    let items = Vec::from_iter(methods.iter().copied().filter_map(path_of));
    let redirected = module.redirect(&items)?.unwrap_or_default();
    let used = BTreeSet::from_iter(redirected.iter().map(|&(_, item)| item));
    let is_used =
        |method: &&'static Method| path_of(method).is_some_and(|item| used.contains(item));
    Ok(redirected.first().map(|&(at, _)| Change {
        spelling: Spelling::Method,
        at,
        edits: module.edits,
        methods: methods.iter().copied().filter(is_used).collect(),
    }))
}
