//! Several crates seen together, as rustc sees them: every macro call is expanded, and a name
//! can be looked up. The shaker and the linker both ask here what a path or a call means.

mod expand;
mod lookup;
mod scopes;
mod search;

pub use lookup::{Meaning, Root, Route};
pub use scopes::ScopeId;

use super::Unit;
use super::scan::{Definition, Header, Path, Reading, Scan};
use super::text::{self, Origin};
use crate::workspace::graph::{CrateId, Graph, SOLUTION};
use anyhow::Error;
use proc_macro2::Span;
use scopes::Scopes;
use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;
use std::rc::Rc;

pub struct Program<'a> {
    pub crates: &'a Graph,
    /// The crates that were read. Of any other, nothing is known.
    pub units: &'a [Unit],
    pub pieces: Vec<Piece>,
    scopes: Scopes,
    /// By crate, its text's index among the pieces.
    texts: HashMap<CrateId, usize>,
    /// By crate, the offset of each outermost call with each piece that it leads to, in order.
    expansions: HashMap<CrateId, Vec<(usize, usize)>>,
    /// A span from the text of each unit.
    spans: Vec<(CrateId, Span)>,
}

/// A stretch of code: a crate's text, one step of an expansion, or the arguments of a macro
/// that is not expanded.
pub struct Piece {
    /// The crate in which it ends up, wherever it was written.
    pub owner: CrateId,
    pub scan: Rc<Scan>,
    pub reading: Reading,
    /// Where in the owner's text the outermost call is; `None` for that text itself.
    pub call: Option<usize>,
    /// The rule of a macro that it comes from.
    pub rule: Option<Spot>,
    /// Whether any word in it may be the name of a macro.
    pub names_macros: bool,
    /// The scopes of its scan.
    scopes: Vec<ScopeId>,
    /// Sorts the pieces of a crate as they would stand in its expanded text.
    position: Vec<usize>,
}

/// An offset in the text of a crate.
pub type Spot = (CrateId, usize);

/// A definition or a path: the index of a piece, and an index in a list of its scan.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id(usize, usize);

/// What lies in some range of a piece.
pub struct Excerpt<'a> {
    pub piece: &'a Piece,
    pub paths: &'a [Path],
    pub definitions: &'a [Definition],
    pub impls: &'a [Header],
    pub operators: &'a [(usize, &'static str)],
}

impl<'a> Program<'a> {
    pub fn new(crates: &'a Graph, units: &'a [Unit]) -> Program<'a> {
        let first_span = |unit: &Unit| {
            let token = unit.code.tokens.clone().into_iter().next()?;
            Some((unit.id, token.span()))
        };
        let mut program = Program {
            crates,
            units,
            pieces: Vec::new(),
            scopes: Scopes::default(),
            texts: HashMap::new(),
            expansions: HashMap::new(),
            spans: units.iter().filter_map(first_span).collect(),
        };
        for id in crates.below(SOLUTION).into_iter().rev() {
            if let Some(unit) = program.unit(id) {
                program.add_crate(unit);
            }
        }
        program
    }

    pub fn unit(&self, id: CrateId) -> Option<&'a Unit> {
        self.units.iter().find(|unit| unit.id == id)
    }

    /// The piece that is a crate's own text.
    pub fn text(&self, id: CrateId) -> &Piece {
        &self.pieces[self.texts[&id]]
    }

    /// Every path of every piece.
    pub fn paths(&self) -> impl Iterator<Item = (&Piece, &Path)> {
        let paths = |index: usize| {
            let piece = &self.pieces[index];
            piece.scan.paths.iter().map(move |path| (piece, path))
        };
        (0..self.pieces.len()).flat_map(paths)
    }

    /// What a range of a crate's text holds, and then what the calls in it expand to.
    pub fn excerpts(&self, id: CrateId, range: &Range<usize>) -> Vec<Excerpt<'_>> {
        let piece = self.text(id);
        let mut excerpts = vec![Excerpt {
            piece,
            paths: within(&piece.scan.paths, range, |path| path.offset),
            definitions: within(&piece.scan.definitions, range, |own| own.offset),
            impls: within(&piece.scan.impls, range, |header| header.offset),
            operators: within(&piece.scan.operators, range, |(offset, _)| *offset),
        }];
        for &(_, index) in within(&self.expansions[&id], range, |(offset, _)| *offset) {
            let piece = &self.pieces[index];
            excerpts.push(Excerpt {
                piece,
                paths: &piece.scan.paths,
                definitions: &piece.scan.definitions,
                impls: &piece.scan.impls,
                operators: &piece.scan.operators,
            });
        }
        excerpts
    }

    pub fn definition(&self, Id(piece, index): Id) -> (&Piece, &Definition) {
        let piece = &self.pieces[piece];
        (piece, &piece.scan.definitions[index])
    }

    fn path(&self, Id(piece, index): Id) -> (&Piece, &Path) {
        let piece = &self.pieces[piece];
        (piece, &piece.scan.paths[index])
    }

    /// Where a token was written. Spans of different texts do not join.
    pub fn written(&self, span: Span) -> Option<(CrateId, Range<usize>)> {
        let (id, _) = (self.spans.iter()).find(|(_, other)| span.join(*other).is_some())?;
        Some((*id, span.byte_range()))
    }

    /// The line at which a token was written.
    pub fn origin(&self, span: Span) -> Option<&Origin> {
        let (id, range) = self.written(span)?;
        self.unit(id)?.code.text.origin(range.start)
    }

    /// An error that begins with that line.
    pub fn error(&self, span: Span, message: impl Display) -> Error {
        text::error_at(self.origin(span), message)
    }
}

impl Piece {
    /// Where one of its tokens takes effect: at itself, or at the call that leads to it.
    pub fn spot(&self, span: Span) -> Spot {
        let offset = self.call.unwrap_or_else(|| span.byte_range().start);
        (self.owner, offset)
    }
}

fn within<'a, T>(all: &'a [T], range: &Range<usize>, offset: impl Fn(&T) -> usize) -> &'a [T] {
    let index = |bound| all.partition_point(|item| offset(item) < bound);
    &all[index(range.start)..index(range.end)]
}
