//! The edits for every unit. A token in a macro takes effect wherever the macro is called, but
//! can be spelt in only one way, so all the places that it reaches have to agree.

use crate::resolve::Program;
use crate::syntax::Unit;
use crate::syntax::text::{Edit, Text, insert, replace};
use crate::workspace::graph::CrateId;
use anyhow::Result;
use proc_macro2::{LineColumn, Span};
use std::collections::BTreeMap;

/// What one place needs of a token.
#[derive(Debug)]
pub enum Rewrite {
    /// It has to stay as it is.
    Forbidden,
    /// It is right as it is, and this spelling would be right too.
    Allowed(String),
    Required(String),
    /// It is wrong as it is, and no spelling would be right.
    Impossible,
}

/// What happens if no spelling suits every place.
pub enum OnConflict {
    Refuse(String),
    LeaveAsItIs,
}

impl Rewrite {
    pub fn is_needed(&self) -> bool {
        matches!(self, Rewrite::Required(_) | Rewrite::Impossible)
    }

    pub fn spelling(&self) -> Option<&str> {
        match self {
            Rewrite::Allowed(spelling) | Rewrite::Required(spelling) => Some(spelling),
            Rewrite::Forbidden | Rewrite::Impossible => None,
        }
    }
}

struct Request {
    token: Span,
    rewrite: Rewrite,
    on_conflict: OnConflict,
}

pub struct Edits<'a> {
    program: &'a Program<'a>,
    edits: BTreeMap<CrateId, Vec<Edit>>,
    /// By the crate, the start and the end of a token.
    requests: BTreeMap<(CrateId, LineColumn, LineColumn), Vec<Request>>,
}

impl<'a> Edits<'a> {
    pub fn new(program: &'a Program) -> Self {
        Edits {
            program,
            edits: BTreeMap::new(),
            requests: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, id: CrateId, edits: impl IntoIterator<Item = Edit>) {
        self.edits.entry(id).or_default().extend(edits);
    }

    pub fn replace(&mut self, token: Span, code: &str) {
        self.add_at(token, replace(token.byte_range(), code));
    }

    pub fn before(&mut self, token: Span, code: &str) {
        self.add_at(token, insert(token.byte_range().start, code));
    }

    pub fn after(&mut self, token: Span, code: &str) {
        self.add_at(token, insert(token.byte_range().end, code));
    }

    fn add_at(&mut self, token: Span, edit: Edit) {
        if let Some(unit) = self.program.author(token) {
            self.add(unit.id, [edit]);
        }
    }

    /// Notes what one place needs of a token. `reconcile` decides.
    pub fn request(&mut self, token: Span, rewrite: Rewrite, on_conflict: OnConflict) {
        if let Some(unit) = self.program.author(token) {
            let id = (unit.id, token.start(), token.end());
            let request = Request {
                token,
                rewrite,
                on_conflict,
            };
            self.requests.entry(id).or_default().push(request);
        }
    }

    /// Rewrites each token that some place needs rewritten, if every other place allows it.
    pub fn reconcile(&mut self) -> Result<()> {
        for requests in std::mem::take(&mut self.requests).into_values() {
            let Some(needed) = requests.iter().find(|request| request.rewrite.is_needed()) else {
                continue;
            };
            let spelling = needed.rewrite.spelling();
            let is_agreed = requests
                .iter()
                .all(|other| other.rewrite.spelling() == spelling);
            match (spelling, &needed.on_conflict) {
                (Some(spelling), _) if is_agreed => self.replace(needed.token, spelling),
                (_, OnConflict::Refuse(message)) => {
                    return Err(self.program.error(needed.token, message));
                }
                (_, OnConflict::LeaveAsItIs) => {}
            }
        }
        Ok(())
    }

    pub fn apply(&mut self, unit: &Unit) -> Text {
        (unit.code.text).splice(self.edits.remove(&unit.id).unwrap_or_default())
    }
}
