//! `a.abs_diff(b)` becomes `a.abs_diff_(b)`, which the stand-in for the newer parts of std has. So
//! does a `lock` that outlives its handle.

use super::callees::{self, Callees};
use super::change::{Change, Respelt, Spelling, Subject};
use crate::releases::new_feature::NewFeature;
use crate::releases::newer_std::Method;
use crate::resolve::Program;
use crate::syntax::imports;
use crate::syntax::scan::Path;
use crate::syntax::text::{insert, replace, shifted};
use anyhow::Result;

const LOCK: &str = "lock";

/// rustc's code for a call that a constant cannot make.
const NOT_CONST: &str = "E0015";
const IN_A_CONSTANT: &str = "the bundler cannot supply this in a constant; write the value out";

pub fn kept_lock(at: usize) -> NewFeature {
    NewFeature::new(at, "a lock that outlives its `stdin()` or `stdout()`", 61)
}

/// For the `methods` that the judge lacks.
pub fn supply(
    subject: Subject,
    methods: &[&'static Method],
    respelt: &mut Respelt,
) -> Result<Vec<Change>> {
    let Subject {
        compilation,
        whole,
        stand_in,
        ..
    } = subject;
    let callees = callees::ask(subject, methods)?.unwrap_or_else(|reason| {
        respelt.blind = Some(reason);
        Callees::new()
    });
    let (mut changes, mut locks) = (Vec::new(), Vec::new());
    for (at, meanings) in callees {
        let methods = Vec::from_iter(meanings.iter().flatten().copied());
        let Some(Method { name, .. }) = methods.first() else {
            continue;
        };
        if methods.len() < meanings.len() {
            respelt.left.extend((name == LOCK).then(|| kept_lock(at)));
            continue;
        }
        let (spelling, list) = match name == LOCK {
            true => (Spelling::Lock, &mut locks),
            false => (Spelling::Method, &mut changes),
        };
        let edits = vec![insert(at + name.len(), &stand_in.suffix)];
        list.push(Change {
            spelling,
            at,
            edits,
            methods,
        });
    }
    let check = |changes: &[Change], code: &str| -> Result<_> {
        let changed = subject.apply(changes, code)?;
        let probe = compilation.on(&changed.bundle.text);
        let said = probe.type_check_until(&[], |said| said.errors().is_empty())?;
        Ok((said, changed.edits))
    };
    // A call that the stand-in cannot serve, as in a constant, is left for dating to refuse.
    while !changes.is_empty() {
        let (said, edits) = check(&changes, &stand_in.code)?;
        let is_blamed = |change: &mut Change| said.has_error_at(shifted(change.at, &edits));
        let blamed = Vec::from_iter(changes.extract_if(.., is_blamed));
        if blamed.is_empty() {
            break;
        }
        if said
            .errors()
            .iter()
            .any(|error| error.code.as_deref() == Some(NOT_CONST))
        {
            for change in &blamed {
                respelt.note_hindrance(subject.bundle, change, IN_A_CONSTANT);
            }
        }
    }
    // The locks stay as they are if they all compile while they borrow their handles.
    let borrowing = borrowing_locks(&stand_in.suffix);
    if !locks.is_empty() && !check(&locks, &borrowing)?.0.errors().is_empty() {
        changes.extend(locks);
    }
    changes.extend(
        methods
            .iter()
            .flat_map(|method| functions(whole, method, &stand_in.suffix)),
    );
    Ok(changes)
}

/// In place of the stand-in's locks, those that an old std has.
fn borrowing_locks(suffix: &str) -> String {
    let traits = ["Stdin", "Stdout", "Stderr"].map(|handle| {
        let method = format!("fn {LOCK}{suffix}(&self) -> std::io::{handle}Lock<'_>");
        format!(
            "pub trait Lock{handle} {{ {method}; }}
             impl Lock{handle} for std::io::{handle} {{ {method} {{ self.lock() }} }}"
        )
    });
    traits.concat()
}

/// `io::read_to_string` becomes `read_to_string_`, and its imports go.
fn functions(whole: &Program, function: &'static Method, suffix: &str) -> Vec<Change> {
    let (Some(std_path), false) = (&function.std_path, whole.defines(&function.name)) else {
        return Vec::new();
    };
    let mut imported = Vec::from_iter(whole.paths().filter(|(_, path)| path.is_import()));
    imported.retain(|(expansion, path)| whole.std_items(expansion, path).contains(std_path));
    let goes = |leaf| imported.iter().any(|(_, path)| path.offset == leaf);
    let mut removals = imports::remove(&whole.units[0].code, &goes);
    // A macro may have put a path together from several places.
    let is_in_one_piece = |path: &&Path| {
        let written = whole.units[0].code.text.code().get(path.range());
        written.is_some_and(|written| syn::parse_str::<syn::Path>(written).is_ok())
    };
    let change = |path: &Path| Change {
        spelling: Spelling::Method,
        at: path.offset,
        edits: [
            std::mem::take(&mut removals),
            vec![replace(path.range(), &(function.name.clone() + suffix))],
        ]
        .concat(),
        methods: vec![function],
    };
    whole
        .uses_of_std(std_path)
        .filter(is_in_one_piece)
        .map(change)
        .collect()
}
