//! Which parts of a bundle have crossed from one edition to another.

use crate::link::{Bundle, Section};
use crate::rustc::instances::{Function, fits};
use crate::syntax::text::has_word;
use crate::workspace::graph::Supplier;

pub struct Moves<'a> {
    pub bundle: &'a Bundle,
}

impl<'a> Moves<'a> {
    pub fn of(bundle: &'a Bundle) -> Self {
        Moves { bundle }
    }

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

    /// The section of an offset, if it is across this edition.
    pub fn across(&self, edition: u16, offset: usize) -> Option<&'a Section> {
        let mut sections = self.bundle.sections.iter();
        sections.find(|section| section.range.contains(&offset) && self.is_across(edition, section))
    }
}
