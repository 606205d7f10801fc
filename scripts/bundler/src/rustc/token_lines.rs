//! A text with each token on a line of its own. rustc's IR for Windows has lines and no columns,
//! and in this text a line is as exact as a column.

use crate::syntax::text::{Text, insert};
use crate::syntax::tokens::each_position;
use anyhow::Result;
use proc_macro2::{Spacing, TokenTree};
use std::collections::BTreeSet;

pub struct TokenLines {
    pub text: Text,
    /// Where each added line break stands in that text.
    breaks: Vec<usize>,
}

impl TokenLines {
    pub fn new(original: &Text) -> Result<TokenLines> {
        let mut starts = BTreeSet::new();
        each_position(original.tokens()?, &mut |before, tokens| {
            // The parts of `::` or of a lifetime must stay together.
            let is_joined =
                matches!(before, [.., TokenTree::Punct(mark)] if mark.spacing() == Spacing::Joint);
            if !is_joined {
                starts.insert(tokens[0].span().byte_range().start);
            }
        });
        Ok(TokenLines {
            text: original.splice(starts.iter().map(|&start| insert(start, "\n")).collect()),
            breaks: (0..)
                .zip(starts)
                .map(|(added, start)| start + added)
                .collect(),
        })
    }

    pub fn original_offset(&self, offset: usize) -> usize {
        offset - self.breaks.partition_point(|&added| added < offset)
    }

    /// For each line, where it starts in the original.
    pub fn line_offsets(&self) -> Vec<usize> {
        let breaks = self.text.code().match_indices('\n');
        let starts = [0].into_iter().chain(breaks.map(|(offset, _)| offset + 1));
        starts.map(|start| self.original_offset(start)).collect()
    }
}
