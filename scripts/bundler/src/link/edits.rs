//! The edits for every unit. A token in a macro takes effect wherever the macro is called, but
//! can be spelt in only one way, so the places that it reaches have to agree.

use crate::syntax::Unit;
use crate::syntax::program::Program;
use crate::syntax::text::{Edit, Text, insert, replace};
use crate::workspace::graph::CrateId;
use anyhow::Result;
use proc_macro2::Span;
use std::collections::BTreeMap;

/// How one place would have a token spelt.
pub struct Wish {
    /// Another spelling that would be right there, if there is one.
    pub spelling: Option<String>,
    /// Whether the token would be wrong there as it stands.
    pub is_needed: bool,
    /// The message if the places disagree. Without one, the token is then left alone.
    pub conflict: Option<String>,
}

pub struct Edits<'a> {
    program: &'a Program<'a>,
    edits: BTreeMap<CrateId, Vec<Edit>>,
    wishes: BTreeMap<(CrateId, usize, usize), (Span, Vec<Wish>)>,
}

impl<'a> Edits<'a> {
    pub fn new(program: &'a Program) -> Self {
        Edits {
            program,
            edits: BTreeMap::new(),
            wishes: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, id: CrateId, edits: impl IntoIterator<Item = Edit>) {
        self.edits.entry(id).or_default().extend(edits);
    }

    pub fn replace(&mut self, token: Span, code: &str) {
        if let Some((id, range)) = self.program.written(token) {
            self.add(id, [replace(range, code)]);
        }
    }

    pub fn before(&mut self, token: Span, code: &str) {
        if let Some((id, range)) = self.program.written(token) {
            self.add(id, [insert(range.start, code)]);
        }
    }

    pub fn after(&mut self, token: Span, code: &str) {
        if let Some((id, range)) = self.program.written(token) {
            self.add(id, [insert(range.end, code)]);
        }
    }

    pub fn wish(&mut self, token: Span, wish: Wish) {
        if let Some((id, range)) = self.program.written(token) {
            let entry = self.wishes.entry((id, range.start, range.end));
            entry.or_insert((token, Vec::new())).1.push(wish);
        }
    }

    /// Turns the wishes into edits.
    pub fn settle(&mut self) -> Result<()> {
        for (token, wishes) in std::mem::take(&mut self.wishes).into_values() {
            let Some(needed) = wishes.iter().find(|wish| wish.is_needed) else {
                continue;
            };
            let is_agreed = wishes.iter().all(|wish| wish.spelling == needed.spelling);
            match (&needed.spelling, &needed.conflict) {
                (Some(spelling), _) if is_agreed => self.replace(token, spelling),
                (_, Some(message)) => return Err(self.program.error(token, message)),
                (_, None) => {}
            }
        }
        Ok(())
    }

    pub fn apply(&mut self, unit: &Unit) -> Text {
        (unit.code.text).splice(self.edits.remove(&unit.id).unwrap_or_default())
    }
}
