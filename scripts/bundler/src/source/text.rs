//! Source text that remembers, through any number of edits, where each byte came from.

use anyhow::{Error, Result, anyhow};
use std::fmt::{self, Display};
use std::ops::Range;
use std::rc::Rc;
use syn::spanned::Spanned;

/// A line of one of the user's files.
#[derive(Clone, PartialEq)]
pub struct Origin {
    file: Rc<str>,
    line: usize,
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone, Default)]
pub struct Text {
    code: String,
    /// One per byte; `None` for what the user did not write.
    origins: Vec<Option<Origin>>,
}

/// A range of bytes and what replaces it.
pub type Edit = (Range<usize>, Text);

pub fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

pub fn replace(range: Range<usize>, code: &str) -> Edit {
    (range, Text::generated(code))
}

pub fn insert(offset: usize, code: &str) -> Edit {
    replace(offset..offset, code)
}

impl Text {
    pub fn from_file(name: &str, code: &str) -> Text {
        let file: Rc<str> = name.into();
        let mut origins = Vec::new();
        for (line, text) in (1..).zip(code.split_inclusive('\n')) {
            let file = file.clone();
            origins.resize(origins.len() + text.len(), Some(Origin { file, line }));
        }
        let code = code.to_string();
        Text { code, origins }
    }

    pub fn generated(code: &str) -> Text {
        Text {
            code: code.to_string(),
            origins: vec![None; code.len()],
        }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn push(&mut self, other: &Text) {
        self.copy(other, 0..other.code.len());
    }

    /// Ends the last line, which may be a comment, so that more can follow.
    pub fn terminated(mut self) -> Text {
        if !self.code.ends_with('\n') {
            self.push(&Text::generated("\n"));
        }
        self
    }

    /// This text on lines of its own between `before` and `after`. It is never indented.
    pub fn wrapped(self, before: &str, after: &str) -> Text {
        let mut whole = Text::generated(before).terminated();
        whole.push(&self.terminated());
        whole.push(&Text::generated(after));
        whole
    }

    fn copy(&mut self, other: &Text, range: Range<usize>) {
        self.code.push_str(&other.code[range.clone()]);
        self.origins.extend_from_slice(&other.origins[range]);
    }

    /// Applies the edits. A repeated edit, or one inside a replaced range, has no effect.
    pub fn splice(&self, mut edits: Vec<Edit>) -> Text {
        edits.sort_by_key(|(range, _)| (range.start, !range.is_empty(), usize::MAX - range.end));
        edits.dedup_by(|a, b| a.0 == b.0 && a.1.code == b.1.code);
        let mut result = Text::default();
        let mut done = 0;
        for (range, mut replacement) in edits {
            if range.start >= done {
                result.copy(self, done..range.start);
                for origin in replacement.origins.iter_mut().filter(|o| o.is_none()) {
                    *origin = self.origin(range.start).cloned();
                }
                result.push(&replacement);
            }
            done = done.max(range.end);
        }
        result.copy(self, done..self.code.len());
        result
    }

    /// An edit that removes a node with its comma, and its lines if it has them to itself.
    pub fn removal(&self, node: Range<usize>) -> Edit {
        let after = &self.code[node.end..];
        let after = after.trim_start().strip_prefix(',').unwrap_or(after);
        let before = self.code[..node.start].trim_end_matches([' ', '\t']);
        let below = after
            .trim_start_matches([' ', '\t', '\r'])
            .strip_prefix('\n');
        let (start, rest) = match below {
            Some(below) if before.ends_with("\n\n") && below.is_empty() => {
                (before.len() - 1, below)
            }
            Some(below) if before.ends_with("\n\n") => {
                (before.len(), below.strip_prefix('\n').unwrap_or(below))
            }
            Some(below) if before.is_empty() || before.ends_with('\n') => (before.len(), below),
            _ => (node.start, after),
        };
        replace(start..self.code.len() - rest.len(), "")
    }

    pub fn origin(&self, offset: usize) -> Option<&Origin> {
        self.origins.get(offset)?.as_ref()
    }

    /// The origin of a position as rustc counts it: from 1, with columns in characters.
    pub fn origin_at(&self, line: usize, column: usize) -> Option<&Origin> {
        let above = self.code.split_inclusive('\n').take(line.checked_sub(1)?);
        let start: usize = above.map(str::len).sum();
        let (offset, _) = self.code[start..]
            .char_indices()
            .nth(column.checked_sub(1)?)?;
        self.origin(start + offset)
    }

    /// An error that begins with the user's `file:line`.
    pub fn error(&self, offset: usize, message: impl Display) -> Error {
        match self.origin(offset) {
            Some(origin) => anyhow!("{origin}: {message}"),
            None => anyhow!("{message}"),
        }
    }

    pub fn tokens(&self) -> Result<proc_macro2::TokenStream> {
        self.code.parse().map_err(|error: proc_macro2::LexError| {
            let problem =
                "an unmatched bracket, an unclosed string or comment, or a stray character";
            let offset = error.span().byte_range().start;
            self.error(offset, format!("syntax error: {problem}"))
        })
    }

    pub fn parse(&self) -> Result<syn::File> {
        syn::parse2(self.tokens()?).map_err(|error| {
            // An error at the end of the file has an empty span.
            let offset = match error.span().byte_range() {
                span if span.is_empty() => self.code.trim_end().len().saturating_sub(1),
                span => span.start,
            };
            self.error(offset, format!("syntax error: {error}"))
        })
    }
}
