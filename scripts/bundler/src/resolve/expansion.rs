//! One stretch of code, and where it stands once every macro is expanded.

use super::ids::{ExpansionId, Location, ScopeId};
use crate::syntax::scan::{Definition, Path, Place, Scan, ScanMode};
use crate::workspace::graph::CrateId;
use proc_macro2::{Span, TokenStream};
use std::rc::Rc;

/// What one macro call is replaced by: the result of one rule, or else its arguments as they
/// are. As in rustc, the text of a crate counts as its root expansion.
#[derive(Debug, Default)]
pub struct Expansion {
    /// The crate in which it ends up, wherever it was written.
    pub owner: CrateId,
    pub scan: Rc<Scan>,
    pub mode: ScanMode,
    /// The offset of the outermost call in the owner's text; `None` for that text itself.
    pub call_site: Option<usize>,
    /// The rule of a macro that it comes from.
    pub rule: Option<Location>,
    /// Whether any word in it may be the name of a macro. That is so for the arguments of an
    /// unexpanded macro that has a call such as `$name!()`.
    pub may_name_macros: bool,
    pub tokens: TokenStream,
    /// The expansion that has its call, and the index of the call among that one's paths.
    pub(super) call: Option<(ExpansionId, usize)>,
    /// For each scope of its scan, the id that it has in the program.
    pub(super) scopes: Vec<ScopeId>,
    pub(super) position: Position,
}

impl Expansion {
    /// Where one of its tokens takes effect: at itself, or at the call that leads to it.
    pub fn location(&self, span: Span) -> Location {
        Location {
            krate: self.owner,
            offset: self.call_site.unwrap_or_else(|| span.byte_range().start),
        }
    }

    pub(super) fn scope_of(&self, place: &Place) -> ScopeId {
        self.scopes[place.scope]
    }
}

/// Sorts calls and macro definitions as they would stand in the expanded text of their crate.
/// It has a step for each call that leads there, and a last for the thing itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    paths_before: usize,
    entry: Entry,
}

/// With as many paths before each, a definition stands before a path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Entry {
    Definition { index: usize },
    Path,
}

impl Position {
    /// The position of a path in the expansion that stands here.
    pub fn of_path(&self, path: &Path) -> Position {
        self.then(path.index, Entry::Path)
    }

    pub fn of_definition(&self, definition: &Definition, index: usize) -> Position {
        self.then(definition.paths_before, Entry::Definition { index })
    }

    /// How many nested calls lead here.
    pub fn depth(&self) -> usize {
        self.0.len()
    }

    fn then(&self, paths_before: usize, entry: Entry) -> Position {
        let mut steps = self.0.clone();
        steps.push(Step {
            paths_before,
            entry,
        });
        Position(steps)
    }
}
