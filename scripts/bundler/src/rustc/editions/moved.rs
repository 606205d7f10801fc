//! Which parts of a bundle have crossed from one edition to another.

use crate::link::{Bundle, Section};
use crate::rustc::instances::{Function, fits};
use crate::workspace::graph::Supplier;

pub struct Moves<'a> {
    pub bundle: &'a Bundle,
}

impl<'a> Moves<'a> {
    pub fn of(bundle: &'a Bundle) -> Self {
        Moves { bundle }
    }

    /// The sections for which a change that came with this edition holds in the bundle and not
    /// at home, or the reverse. The stand-ins are written for every edition.
    fn sections_across(&self, edition: u16) -> impl Iterator<Item = &'a Section> {
        let is_before = self.bundle.edition < edition;
        self.bundle.sections.iter().filter(move |section| {
            section.supplier != Supplier::StandIn && (section.edition < edition) != is_before
        })
    }

    pub fn code_across(&self, edition: u16) -> impl Iterator<Item = &'a str> {
        let code = self.bundle.text.code();
        (self.sections_across(edition)).map(|section| &code[section.range.clone()])
    }

    pub fn is_users_drop(&self, function: &Function) -> bool {
        let origin = function
            .offset
            .and_then(|offset| self.bundle.text.origin(offset));
        origin.is_some_and(|origin| origin.own) && fits("<* as Drop>::drop", &function.name)
    }

    /// The section of an offset, if it is one of those.
    pub fn across(&self, edition: u16, offset: usize) -> Option<&'a Section> {
        (self.sections_across(edition)).find(|section| section.range.contains(&offset))
    }
}
