//! The one file, and which part of it each crate is.

use crate::syntax::text::{Edit, Text, shifted};
use crate::syntax::{Parsed, Unit};
use crate::workspace::graph::{CrateId, SOLUTION, Supplier};
use anyhow::Result;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Bundle {
    pub text: Text,
    pub edition: u16,
    pub layout: Layout,
    /// The solution's is the first.
    pub sections: Vec<Section>,
}

impl Bundle {
    /// The section that an offset is in, or else the one before it.
    pub fn section_at(&self, offset: usize) -> &Section {
        let after = self
            .sections
            .partition_point(|section| section.range.start <= offset);
        &self.sections[after - 1]
    }

    /// The units for a `Program` that sees it as the judge does.
    pub fn as_one_crate(&self) -> Result<[Unit; 1]> {
        Ok([Unit {
            id: SOLUTION,
            supplier: Supplier::User,
            cfgs: Vec::new(),
            code: Rc::new(Parsed::new(self.text.clone())?),
        }])
    }

    pub fn code_of(&self, section: &Section) -> &str {
        &self.text.code()[section.range.clone()]
    }

    /// No two of the edits may be the same, or overlap.
    pub fn edited(&self, edits: &[Edit]) -> Bundle {
        let mut sections = self.sections.clone();
        for Section { range, .. } in &mut sections {
            *range = shifted(range.start, edits)..shifted(range.end, edits);
        }
        Bundle {
            text: self.text.splice(edits.to_vec()),
            sections,
            ..*self
        }
    }

    /// Starts on the libraries, unless that has been done.
    pub(super) fn end_solution(&mut self) {
        if self.sections.len() == 1 && self.layout < Layout::Packed {
            (self.text)
                .push_str("\n// The solution ends here. Below are the libraries that it uses.\n");
        }
    }

    /// Takes over the one stand-in of another bundle, and puts a `heading` above it.
    pub fn append_library_of(&mut self, other: &Bundle, heading: &str) {
        self.end_solution();
        let start = self.text.code().len();
        self.text.push_str(heading);
        self.text.push_str(other.code_of(&other.sections[1]));
        self.sections.push(Section {
            range: start..self.text.code().len(),
            ..other.sections[1].clone()
        });
    }
}

/// Each leaves out more than the one before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Layout {
    AsWritten,
    /// The libraries lose their comments and indentation. Licence notices stay.
    Lean,
    /// They also lose the spaces and most of the line breaks that Rust does not need, and the
    /// bundler adds no comments of its own.
    Packed,
    /// The solution loses its comments too, and is indented by one space a level.
    Bare,
}

/// What one crate takes of a bundle.
#[derive(Clone, Debug)]
pub struct Section {
    pub id: CrateId,
    pub name: String,
    pub range: Range<usize>,
    pub supplier: Supplier,
    /// The crate's own.
    pub edition: u16,
}
