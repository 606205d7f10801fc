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

    pub fn with_insertions(&self, insertions: &[Edit]) -> Bundle {
        let mut sections = self.sections.clone();
        for Section { range, .. } in &mut sections {
            *range = shifted(range.start, insertions)..shifted(range.end, insertions);
        }
        Bundle {
            text: self.text.splice(insertions.to_vec()),
            sections,
            ..*self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    AsWritten,
    /// The libraries lose their comments and indentation. Licence notices stay.
    Lean,
    /// They also lose the spaces and most of the line breaks that Rust does not need, and the
    /// bundler adds no comments of its own.
    Packed,
}

impl Layout {
    /// The one to try when a file is over its judge's limit.
    pub fn smaller(self) -> Option<Layout> {
        match self {
            Layout::AsWritten => Some(Layout::Lean),
            Layout::Lean => Some(Layout::Packed),
            Layout::Packed => None,
        }
    }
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
