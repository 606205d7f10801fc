//! Source text that remembers, through any number of edits, where each byte came from.

use anyhow::{Error, Result, anyhow};
use std::collections::HashSet;
use std::fmt::{self, Display};
use std::ops::Range;
use std::rc::Rc;
use syn::spanned::Spanned;

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    file: Rc<str>,
    line: usize,
    /// Whether the file is the user's, not a third party's.
    pub own: bool,
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Text {
    code: String,
    /// Where each stretch of one origin starts; `None` for what the bundler wrote.
    origins: Vec<(usize, Option<Origin>)>,
}

/// A range of bytes and what replaces it.
pub type Edit = (Range<usize>, Text);

/// Takes time in proportion to the node's size, so it is not for every node of a tree.
pub fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

fn remove_repeats(edits: &mut Vec<Edit>) {
    let mut seen = HashSet::new();
    edits.retain(|(range, new)| seen.insert((range.clone(), new.code.clone())));
}

pub fn replace(range: Range<usize>, code: &str) -> Edit {
    (range, Text::generated(code))
}

pub fn insert(offset: usize, code: &str) -> Edit {
    replace(offset..offset, code)
}

/// Where the byte at an offset stands once these `edits` have been made.
pub fn shifted(offset: usize, edits: &[Edit]) -> usize {
    let before = edits.iter().filter(|(old, _)| old.end <= offset);
    before.fold(offset, |offset, (old, new)| {
        offset + new.code.len() - old.len()
    })
}

/// Comments and strings count too.
pub fn has_word(code: &str, word: &str) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    code.match_indices(word).any(|(at, _)| {
        !code[..at].ends_with(is_letter) && !code[at + word.len()..].starts_with(is_letter)
    })
}

/// Every name that the bundler adds is chosen here: the one `wanted`, with `_`s until it is free.
pub fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = wanted.to_string();
    while is_taken(&name) {
        name.push('_');
    }
    name
}

pub fn error_at(origin: Option<&Origin>, message: impl Display) -> Error {
    match origin {
        Some(origin) => anyhow!("{origin}: {message}"),
        None => anyhow!("{message}"),
    }
}

impl Text {
    pub fn from_file(name: &str, own: bool, code: &str) -> Text {
        let file: Rc<str> = name.into();
        let mut text = Text::default();
        for (line, code) in (1..).zip(code.split_inclusive('\n')) {
            let file = file.clone();
            text.append(code, Some(&Origin { file, line, own }));
        }
        text
    }

    pub fn generated(code: &str) -> Text {
        let mut text = Text::default();
        text.append(code, None);
        text
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    /// A name that this text does not have, not even in a format string.
    pub fn unused_name(&self, wanted: &str) -> String {
        unused_name(wanted, |name| has_word(&self.code, name))
    }

    fn append(&mut self, code: &str, origin: Option<&Origin>) {
        if !code.is_empty() {
            self.origins.push((self.code.len(), origin.cloned()));
            self.code.push_str(code);
        }
    }

    /// Appends part of `other`. What has no origin there takes `fallback`.
    fn copy(&mut self, other: &Text, range: Range<usize>, fallback: Option<&Origin>) {
        let mut start = range.start;
        let mut index = other.stretch(start);
        while start < range.end {
            let next = other.origins.get(index + 1);
            let end = next.map_or(range.end, |next| next.0.min(range.end));
            let origin = other.origins[index].1.as_ref().or(fallback);
            self.append(&other.code[start..end], origin);
            (start, index) = (end, index + 1);
        }
    }

    fn stretch(&self, offset: usize) -> usize {
        let after = self.origins.partition_point(|(start, _)| *start <= offset);
        after.saturating_sub(1)
    }

    pub fn push(&mut self, other: &Text) {
        self.copy(other, 0..other.code.len(), None);
    }

    pub fn push_str(&mut self, code: &str) {
        self.append(code, None);
    }

    /// Ends the last line, which may be a comment, so that more can follow.
    pub fn terminated(mut self) -> Text {
        if !self.code.ends_with('\n') {
            self.push_str("\n");
        }
        self
    }

    /// This text on lines of its own between `before` and `after`. It is never indented.
    pub fn wrapped(self, before: &str, after: &str) -> Text {
        let mut whole = Text::generated(before).terminated();
        whole.push(&self.terminated());
        whole.push_str(after);
        whole
    }

    /// Applies the edits. A repeated edit, or one inside a replaced range, has no effect.
    pub fn splice(&self, mut edits: Vec<Edit>) -> Text {
        remove_repeats(&mut edits);
        edits.sort_by_key(|(range, _)| (range.start, !range.is_empty(), usize::MAX - range.end));
        let mut result = Text::default();
        let mut done = 0;
        for (range, new) in edits {
            if range.start >= done {
                result.copy(self, done..range.start, None);
                result.copy(&new, 0..new.code.len(), self.origin(range.start));
            }
            done = done.max(range.end);
        }
        result.copy(self, done..self.code.len(), None);
        result
    }

    /// The edits, each once, and with the line breaks that it would take out.
    pub fn keeping_lines(&self, mut edits: Vec<Edit>) -> Vec<Edit> {
        remove_repeats(&mut edits);
        for (old, new) in &mut edits {
            new.push_str(&String::from_iter(self.code[old.clone()].matches('\n')));
        }
        edits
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
            Some(below) if before.is_empty() || before.ends_with('\n') => {
                // A blank line goes too, if it would be left beside another or beside a brace.
                let ends_block = below.trim_start_matches([' ', '\t']).starts_with('}');
                let blank_above = ["\n\n", "\n\r\n"].iter().find(|end| before.ends_with(*end));
                let opens_block = before.is_empty() || before.trim_end().ends_with('{');
                let past_blank = below.strip_prefix('\n').or(below.strip_prefix("\r\n"));
                match blank_above {
                    Some(blank) if below.is_empty() || ends_block => {
                        (before.len() + 1 - blank.len(), below)
                    }
                    None if !opens_block => (before.len(), below),
                    _ => (before.len(), past_blank.unwrap_or(below)),
                }
            }
            _ => (node.start, after),
        };
        replace(start..self.code.len() - rest.len(), "")
    }

    pub fn origin(&self, offset: usize) -> Option<&Origin> {
        self.origins.get(self.stretch(offset))?.1.as_ref()
    }

    /// The offset of the first token that comes from a line.
    pub fn start_of(&self, line: &Origin) -> Option<usize> {
        let mut stretches = self.origins.iter();
        let (start, _) = stretches.find(|(_, origin)| origin.as_ref() == Some(line))?;
        Some(self.code.len() - self.code[*start..].trim_start().len())
    }

    pub fn origin_at(&self, line: usize, column: usize) -> Option<&Origin> {
        self.origin(self.offset_at(line, column)?)
    }

    /// The offset of a position that counts from 1. A panic counts columns by their width,
    /// not by characters, so a column past the end of its line stands for the last one.
    pub fn offset_at(&self, line: usize, column: usize) -> Option<usize> {
        let mut lines = self.code.split_inclusive('\n');
        let above = lines.by_ref().take(line.checked_sub(1)?);
        let start: usize = above.map(str::len).sum();
        let characters = lines.next()?.trim_end().char_indices();
        let (offset, _) = characters.take(column).last()?;
        Some(start + offset)
    }

    /// An error that begins with the `file:line`.
    pub fn error(&self, offset: usize, message: impl Display) -> Error {
        error_at(self.origin(offset), message)
    }

    pub fn tokens(&self) -> Result<proc_macro2::TokenStream> {
        self.code.parse().map_err(|error: proc_macro2::LexError| {
            let problem =
                "an unmatched bracket, an unclosed string or comment, or a stray character";
            let offset = error.span().byte_range().start;
            self.error(offset, format!("syntax error: {problem}"))
        })
    }

    /// The syntax tree of some of its tokens.
    pub fn parse(&self, tokens: proc_macro2::TokenStream) -> Result<syn::File> {
        syn::parse2(tokens).map_err(|error| {
            // An error at the end of the file has an empty span.
            let offset = match error.span().byte_range() {
                span if span.is_empty() => self.code.trim_end().len().saturating_sub(1),
                span => span.start,
            };
            self.error(offset, format!("syntax error: {error}"))
        })
    }
}
