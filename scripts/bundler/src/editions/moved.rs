//! Which parts of a bundle have crossed from one edition to another.

use crate::link::{Bundle, Section};
use crate::rustc::diagnostics::Diagnostic;
use crate::rustc::instances::{Function, fits};
use crate::syntax::text::has_word;
use crate::workspace::graph::Supplier;

pub const ITERATES: &str = "this `.into_iter()` gives other items";

pub struct Moves<'a> {
    pub bundle: &'a Bundle,
}

impl<'a> Moves<'a> {
    /// Whether a change that came with this edition holds for a section in the bundle and not at
    /// home, or the reverse. The stand-ins are written for every edition.
    pub fn is_across(&self, edition: u16, section: &Section) -> bool {
        section.supplier != Supplier::StandIn
            && (section.edition < edition) != (self.bundle.edition < edition)
    }

    /// Whether the bundle has one of these words.
    pub fn has_any(&self, words: &[&str]) -> bool {
        let code = self.bundle.text.code();
        words.iter().any(|word| has_word(code, word))
    }

    pub fn is_users_drop(&self, function: &Function) -> bool {
        let origin = function
            .offset
            .and_then(|offset| self.bundle.text.origin(offset));
        origin.is_some_and(|origin| origin.own) && fits("<* as Drop>::drop", &function.name)
    }

    pub fn is_stand_ins_drop(&self, function: &Function) -> bool {
        let is_in_stand_in = |offset| self.bundle.section_at(offset).supplier == Supplier::StandIn;
        function.offset.is_some_and(is_in_stand_in) && fits("<* as Drop>::drop", &function.name)
    }

    /// The section of an offset, if it is across this edition.
    pub fn across(&self, edition: u16, offset: usize) -> Option<&'a Section> {
        let mut sections = self.bundle.sections.iter();
        sections.find(|section| section.range.contains(&offset) && self.is_across(edition, section))
    }
}

/// Code that means something else in the bundle.
pub struct Change<'a> {
    pub offset: usize,
    /// The crate that the code is from.
    pub section: &'a Section,
    pub what: &'static str,
    pub advice: &'static str,
}

impl Change<'_> {
    pub fn restate(self, bundle: &Bundle) -> Diagnostic {
        let (own, name) = (self.section.edition, &self.section.name);
        let editions = format!(
            "in edition {} than in {own}, in which {name} is written",
            bundle.edition
        );
        Diagnostic {
            origin: bundle.text.origin(self.offset).cloned(),
            message: format!("{} {editions}", self.what),
            advice: vec![format!("help: {}", self.advice)],
            ..Diagnostic::default()
        }
    }
}
