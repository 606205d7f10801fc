//! Reads paths: in code, in imports and in format strings.

use super::found::{Path, PathKind, Place, ScanMode, Segment, Visibility, segment};
use super::{Item, Scan, Tokens, flatten};
use crate::syntax::format_strings::names_in;
use crate::syntax::tokens::{is_group, is_joint, is_punct, is_word, string_value, unraw};
use proc_macro2::{Delimiter, Literal, Span, TokenTree};

impl Path {
    /// What an expansion has in place of `$crate`. Its span tells which crate wrote it.
    pub const DOLLAR_CRATE: &str = "__dollar_crate";

    /// One word, as if it stood at this place.
    pub fn word(name: &str, place: &Place) -> Path {
        let mut path = Path::empty(PathKind::Plain, place);
        path.push(name.to_string(), Span::call_site());
        path
    }

    fn empty(kind: PathKind, place: &Place) -> Path {
        Path {
            index: 0,
            segments: Vec::new(),
            keywords: Vec::new(),
            colons: Vec::new(),
            head: Span::call_site(),
            offset: 0,
            end: Span::call_site(),
            alias: None,
            kind,
            visibility: Visibility::Private,
            macro_use: None,
            call: None,
            place: place.clone(),
        }
    }

    fn push(&mut self, segment: String, span: Span) {
        if self.segments.is_empty() {
            self.head = span;
        }
        self.end = span;
        self.segments.push(segment);
    }
}

impl Scan {
    fn record(&mut self, path: Path) {
        let index = self.paths.len();
        self.paths.push(Path { index, ..path });
    }

    pub(super) fn import<'t>(
        &mut self,
        kind: PathKind,
        keywords: Tokens,
        tokens: Tokens<'t>,
        item: &Item,
    ) -> Tokens<'t> {
        let mut path = Path::empty(kind, &item.place);
        path.keywords = keywords.iter().map(TokenTree::span).collect();
        path.visibility = item.visibility;
        path.macro_use = item.macro_use.clone();
        self.path(tokens, path)
    }

    /// Records the path at the start of `tokens`, if there is one. Reads at least one token.
    pub(super) fn plain_path<'t>(
        &mut self,
        before: Tokens,
        tokens: Tokens<'t>,
        place: &Place,
    ) -> Tokens<'t> {
        let tail = &tokens[1..];
        if matches!(&tokens[0], TokenTree::Punct(punct) if !matches!(punct.as_char(), ':' | '$')) {
            return tail;
        }
        let after_dot = match before {
            [.., first, second] => is_punct(second, '.') && !is_joint(first, '.'),
            _ => before.first().is_some_and(|dot| is_punct(dot, '.')),
        };
        let is_called = || {
            (tail.first()).is_some_and(|next| is_group(next, Delimiter::Parenthesis))
                || after_colons(tail).is_some()
        };
        let kind = match after_dot {
            true if is_called() || place.mode == ScanMode::Unexpanded => PathKind::Method,
            true => return tail,
            false => PathKind::Plain,
        };
        let rest = self.path(tokens, Path::empty(kind, place));
        if rest.len() < tokens.len() {
            rest
        } else {
            tail
        }
    }

    /// Records the paths that continue `path` at the start of `whole`, and returns the rest.
    fn path<'t>(&mut self, whole: Tokens<'t>, mut path: Path) -> Tokens<'t> {
        let mut tokens = whole;
        if let Some(rest) = after_colons(whole).filter(|_| path.segments.is_empty()) {
            path.colons = vec![whole[0].span(), whole[1].span()];
            tokens = rest;
        }
        loop {
            if let [TokenTree::Group(group), rest @ ..] = tokens
                && group.delimiter() == Delimiter::Brace
                && (path.is_import() || !path.segments.is_empty())
            {
                for branch in flatten(group.stream()).split(|token| is_punct(token, ',')) {
                    let unread = self.path(branch, path.clone());
                    self.walk(unread, &path.place);
                }
                return rest;
            }
            let next = match tokens {
                [star, rest @ ..] if is_punct(star, '*') && !path.segments.is_empty() => {
                    Some((Segment::new("*", star.span()), rest))
                }
                _ => segment(tokens),
            };
            let Some((Segment { name, span }, rest)) = next else {
                break;
            };
            path.push(name, span);
            tokens = rest;
            match after_colons(rest) {
                Some(after) => tokens = after,
                None => break,
            }
        }
        path.offset = path.end.byte_range().start;
        match tokens {
            // A comma may close a group.
            _ if path.segments.is_empty() || whole.is_empty() => return whole,
            [word, TokenTree::Ident(alias), rest @ ..]
                if is_word(word, "as") && path.is_import() =>
            {
                path.alias = Some(unraw(alias.to_string()));
                path.end = alias.span();
                tokens = rest;
            }
            [bang, TokenTree::Group(arguments), rest @ ..] if is_punct(bang, '!') => {
                path.call = Some(arguments.clone());
                tokens = rest;
            }
            _ => {}
        }
        self.record(path);
        tokens
    }

    /// Records the names that a format string may capture, as in `"{N:WIDTH$}"`.
    pub(super) fn captures(&mut self, literal: &Literal, place: &Place) {
        if place.mode == ScanMode::Code || place.in_attribute {
            return;
        }
        let text = string_value(&literal.clone().into()).unwrap_or_default();
        for name in names_in(&text) {
            let mut path = Path::empty(PathKind::Plain, place);
            path.push(name, literal.span());
            path.offset = literal.span().byte_range().start;
            self.record(path);
        }
    }
}

fn after_colons(tokens: Tokens<'_>) -> Option<Tokens<'_>> {
    let [first, second, rest @ ..] = tokens else {
        return None;
    };
    (is_joint(first, ':') && is_punct(second, ':')).then_some(rest)
}
