//! Keeps a respelling from bringing in an error, which would look like the user's own.

use super::change::{Change, Subject};
use crate::rustc::diagnostics::Diagnostic;
use anyhow::Result;

#[derive(Default)]
pub struct Checked {
    pub sound: Vec<Change>,
    /// Each with the first error that it brings.
    pub faulty: Vec<(Change, Diagnostic)>,
    /// Whether the bundle was seen to compile with just the sound ones.
    pub compiles: bool,
}

/// Most often one compile tells that all is well. Otherwise the changes are tried by halves.
pub fn check(subject: Subject, changes: Vec<Change>) -> Result<Checked> {
    let errors_with = |changes: &[Change]| -> Result<_> {
        let changed = subject.apply(changes, &subject.stand_in.code)?.bundle;
        Ok(subject
            .compilation
            .on(&changed.text)
            .as_written()
            .type_check(&[])?
            .errors())
    };
    if errors_with(&changes)?.is_empty() {
        return Ok(Checked {
            sound: changes,
            compiles: true,
            ..Checked::default()
        });
    }
    let before = errors_with(&[])?;
    let is_new = |error: &Diagnostic| {
        (before.iter()).all(|old| (&old.origin, &old.code) != (&error.origin, &error.code))
    };
    let (mut checked, mut pending) = (Checked::default(), vec![changes]);
    while let Some(mut group) = pending.pop() {
        match errors_with(&group)?.into_iter().find(is_new) {
            None => checked.sound.extend(group),
            Some(error) if group.len() == 1 => checked.faulty.push((group.remove(0), error)),
            Some(_) => pending.extend([group.split_off(group.len() / 2), group]),
        }
    }
    Ok(checked)
}
