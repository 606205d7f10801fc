//! Finds every path and definition in a crate. It walks tokens rather than a syntax tree,
//! so it sees into macro arguments and macro bodies.

use super::path::{Form, Path, Place, STANDARD};
use super::text::Text;
use anyhow::Result;
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use std::collections::HashMap;
use std::ops::Range;

/// Every list is in the order of the source.
#[derive(Default)]
pub struct Scan {
    pub paths: Vec<Path>,
    pub definitions: Vec<Definition>,
    pub impls: Vec<ImplHeader>,
    /// The names that `mod` and `use` bring into scope, each with its offset.
    pub bindings: HashMap<String, Vec<(usize, Place)>>,
    /// Each `mod name;` that has no body.
    pub bodiless_modules: Vec<(String, usize)>,
    /// Each `feature = "name"` in a `cfg`.
    pub features: Vec<(String, Range<usize>)>,
    /// The brackets of each `pub(crate)`.
    pub crate_visibilities: Vec<Range<usize>>,
}

pub struct Definition {
    /// Such as `fn`, `struct` or `macro_rules`.
    pub keyword: &'static str,
    /// A macro variable keeps its `$`.
    pub name: String,
    pub offset: usize,
    /// The brackets of a module or a macro.
    pub body: Range<usize>,
    /// Whether it is a function that may be called after a dot.
    pub takes_self: bool,
    pub place: Place,
}

pub struct ImplHeader {
    /// The trait and the type, without the generics before them and the bounds after.
    pub range: Range<usize>,
    pub generics: Vec<String>,
}

const DEFINING: [&str; 8] = [
    "fn", "struct", "enum", "union", "trait", "type", "const", "static",
];

/// Macros of std whose arguments are ordinary code.
const ORDINARY: [&str; 16] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "eprint",
    "eprintln",
    "format",
    "matches",
    "panic",
    "print",
    "println",
    "vec",
    "write",
    "writeln",
];

impl Scan {
    pub fn new(text: &Text) -> Result<Scan> {
        Ok(Scan::of_tokens(text.tokens()?))
    }

    pub fn of_tokens(tokens: TokenStream) -> Scan {
        let mut scan = Scan::default();
        scan.walk(tokens, &Place::default());
        scan
    }

    /// Whether `path` leads into the crate `name`, and not into a local module of that name.
    pub fn enters(&self, path: &Path, name: &str) -> bool {
        let shadowed = || self.bound(name).iter().any(|(_, place)| place.covers(path));
        path.first() == name && path.has_root() && (path.is_global() || !shadowed())
    }

    pub fn enters_std(&self, path: &Path) -> bool {
        STANDARD.iter().any(|name| self.enters(path, name))
    }

    pub fn bound(&self, name: &str) -> &[(usize, Place)] {
        self.bindings.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn macros(&self) -> impl Iterator<Item = &Definition> {
        (self.definitions.iter()).filter(|definition| definition.keyword == "macro_rules")
    }

    pub fn paths_in(&self, range: &Range<usize>) -> &[Path] {
        within(&self.paths, range, |path| path.leaf.start)
    }

    pub fn definitions_in(&self, range: &Range<usize>) -> &[Definition] {
        within(&self.definitions, range, |definition| definition.offset)
    }

    pub fn impls_in(&self, range: &Range<usize>) -> &[ImplHeader] {
        within(&self.impls, range, |header| header.range.start)
    }

    fn walk(&mut self, stream: TokenStream, outer: &Place) {
        let tokens: Vec<_> = stream.into_iter().collect();
        let mut rest = &tokens[..];
        // What the next braces hold, once an `impl` or a `trait` has announced them.
        let mut announced = outer.clone();
        while let [token, tail @ ..] = rest {
            let before = &tokens[..tokens.len() - rest.len()];
            rest = match token {
                TokenTree::Group(group) => {
                    let is_block = group.delimiter() == Delimiter::Brace;
                    let mut place = match is_block {
                        true => std::mem::replace(&mut announced, outer.clone()),
                        false => outer.clone(),
                    };
                    place.in_block |= is_block && !outer.in_macro();
                    place.in_attribute |= match before {
                        [.., hash, bang] if is_punct(bang, '!') => is_punct(hash, '#'),
                        [.., hash] => is_punct(hash, '#'),
                        [] => false,
                    };
                    self.descend(group, place);
                    tail
                }
                TokenTree::Literal(literal) => {
                    self.captures(literal, outer);
                    tail
                }
                // A lifetime or a label.
                _ if is_punct(token, '\'') => tail.get(1..).unwrap_or(tail),
                TokenTree::Punct(_) => self.plain_path(before, rest, outer),
                TokenTree::Ident(word) => {
                    let word = word.to_string();
                    if word == "impl" && starts_item(before) {
                        announced.in_impl |= self.impl_header(tail);
                    }
                    announced.in_trait |= word == "trait";
                    match self.keyword(&word, token, tail, outer) {
                        Some(after) => after,
                        None => self.plain_path(before, rest, outer),
                    }
                }
            };
        }
    }

    /// Reads what a word with a meaning of its own begins, and returns the rest.
    fn keyword<'t>(
        &mut self,
        word: &str,
        token: &TokenTree,
        tail: &'t [TokenTree],
        place: &Place,
    ) -> Option<&'t [TokenTree]> {
        use TokenTree::{Group, Ident, Literal, Punct};
        let import = |form| Path {
            form,
            place: place.clone(),
            ..Path::default()
        };
        let mut inner = place.clone();
        let (body, after) = match (word, tail) {
            ("use", _) => return Some(self.path(tail, import(Form::Use))),
            ("extern", [Ident(next), after @ ..]) if next == "crate" => {
                return Some(self.path(after, import(Form::ExternCrate)));
            }
            ("mod", _) => {
                let (name, offset, after) = self.define("mod", tail, place)?;
                let bindings = self.bindings.entry(name.clone()).or_default();
                bindings.push((offset, place.clone()));
                let [Group(body), after @ ..] = after else {
                    self.bodiless_modules.push((name, offset));
                    return Some(after);
                };
                self.definitions.last_mut()?.body = span(body);
                inner.module = Some(offset);
                (body, after)
            }
            ("macro_rules", [Punct(_), named @ ..]) => {
                let (_, _, after) = self.define("macro_rules", named, place)?;
                let [Group(body), after @ ..] = after else {
                    return Some(after);
                };
                self.definitions.last_mut()?.body = span(body);
                inner.in_macro_rules = true;
                (body, after)
            }
            ("pub", [Group(scope), after @ ..]) if scope.stream().to_string() == "crate" => {
                self.crate_visibilities.push(span(scope));
                return Some(after);
            }
            // This is text, however much it looks like code.
            ("stringify", [Punct(_), Group(_), after @ ..]) => return Some(after),
            (
                "cfg" | "cfg_attr",
                [Group(body), after @ ..] | [Punct(_), Group(body), after @ ..],
            ) => {
                inner.in_cfg = true;
                (body, after)
            }
            ("feature", [Punct(_), Literal(name), after @ ..]) if place.in_cfg => {
                let whole = token.span().byte_range().start..name.span().byte_range().end;
                self.features
                    .push((name.to_string().replace('"', ""), whole));
                return Some(after);
            }
            ("static", [Ident(next), named @ ..]) if next == "mut" => {
                return Some(self.define("static", named, place)?.2);
            }
            _ => {
                let keyword = DEFINING.into_iter().find(|keyword| *keyword == word)?;
                let (_, _, after) = self.define(keyword, tail, place)?;
                // In `*const T`, the name is a use and not a definition.
                let is_typed = after.first().is_some_and(|colon| is_punct(colon, ':'));
                if keyword == "const" && (!is_typed || after_separator(after).is_some()) {
                    self.definitions.pop();
                    return None;
                }
                // A macro may make a use of what looks like a definition.
                return Some(if place.in_arguments { tail } else { after });
            }
        };
        self.descend(body, inner);
        Some(after)
    }

    /// Records the name at the start of `tokens`. Returns it, its offset and the rest.
    fn define<'t>(
        &mut self,
        keyword: &'static str,
        tokens: &'t [TokenTree],
        place: &Place,
    ) -> Option<(String, usize, &'t [TokenTree])> {
        let (name, after) = segment(tokens, false)?;
        let offset = tokens[0].span().byte_range().start;
        self.definitions.push(Definition {
            keyword,
            name: name.clone(),
            offset,
            body: 0..0,
            takes_self: keyword == "fn" && takes_self(after),
            place: place.clone(),
        });
        Some((name, offset, after))
    }

    fn descend(&mut self, group: &Group, mut place: Place) {
        place.scope = Some(span(group));
        self.walk(group.stream(), &place);
    }

    /// Records the header that follows an `impl`, and returns whether a body follows it.
    fn impl_header(&mut self, tokens: &[TokenTree]) -> bool {
        let (mut generics, mut depth, mut start) = (Vec::new(), 0, 0);
        while let Some(token) = tokens.get(start).filter(|t| depth > 0 || is_punct(t, '<')) {
            let previous = |c| start > 0 && is_punct(&tokens[start - 1], c);
            match token {
                TokenTree::Ident(name) if depth == 1 && (previous('<') || previous(',')) => {
                    generics.push(name.to_string());
                }
                _ if is_punct(token, '<') => depth += 1,
                _ if is_punct(token, '>') && !previous('-') => depth -= 1,
                _ => {}
            }
            start += 1;
        }
        let tokens = &tokens[start..];
        let Some(end) = tokens.iter().position(ends_header) else {
            return false;
        };
        let is_where = |token: &TokenTree| matches!(token, TokenTree::Ident(w) if w == "where");
        let bounds = tokens[..end].iter().position(is_where).unwrap_or(end);
        let at = |index: usize| tokens[index].span().byte_range().start;
        let range = at(0)..at(bounds);
        self.impls.push(ImplHeader { range, generics });
        !is_punct(&tokens[end], ';')
    }

    /// Records the names that a format string may capture, as in `"{N:WIDTH$}"`.
    fn captures(&mut self, literal: &proc_macro2::Literal, place: &Place) {
        if place.in_attribute {
            return;
        }
        let text = literal.to_string();
        let fields = text.split('{').skip(1).filter_map(|s| s.split_once('}'));
        for (field, _) in fields {
            for word in field.split(|c: char| !c.is_alphanumeric() && c != '_') {
                // A width may follow its zero flag.
                let name = word.trim_start_matches(|c: char| c.is_ascii_digit());
                if !name.is_empty() {
                    let leaf = literal.span().byte_range();
                    self.paths.push(Path {
                        segments: vec![name.to_string()],
                        start: leaf.start,
                        head: leaf.clone(),
                        leaf,
                        place: place.clone(),
                        ..Path::default()
                    });
                }
            }
        }
    }

    /// Records the path at the start of `tokens`, if there is one, and returns the rest.
    fn plain_path<'t>(
        &mut self,
        before: &[TokenTree],
        tokens: &'t [TokenTree],
        place: &Place,
    ) -> &'t [TokenTree] {
        let mut path = Path {
            place: place.clone(),
            ..Path::default()
        };
        let after_dot = match before {
            [.., first, second] => is_punct(second, '.') && !is_joint(first, '.'),
            _ => before.first().is_some_and(|dot| is_punct(dot, '.')),
        };
        if after_dot {
            let called = match &tokens[1..] {
                [TokenTree::Group(group), ..] => group.delimiter() == Delimiter::Parenthesis,
                after => after_separator(after).is_some(),
            };
            if !called && !place.in_macro() {
                return &tokens[1..];
            }
            path.form = Form::Method;
        }
        let after = self.path(tokens, path);
        if after.len() == tokens.len() {
            return &tokens[1..];
        }
        match (after, self.paths.last()) {
            ([_, TokenTree::Group(arguments), tail @ ..], Some(path)) if path.call.is_some() => {
                let mut inner = place.clone();
                inner.in_arguments |= !ORDINARY.contains(&path.last());
                self.descend(arguments, inner);
                tail
            }
            _ => after,
        }
    }

    /// Records the paths that continue `path` at the start of `tokens`, and returns the rest.
    fn path<'t>(&mut self, whole: &'t [TokenTree], mut path: Path) -> &'t [TokenTree] {
        let mut tokens = whole;
        if path.segments.is_empty() {
            tokens = after_separator(whole).unwrap_or(whole);
        }
        loop {
            if let [TokenTree::Group(group), tail @ ..] = tokens
                && group.delimiter() == Delimiter::Brace
                && (path.is_import() || !path.segments.is_empty())
            {
                let inside: Vec<_> = group.stream().into_iter().collect();
                for branch in inside.split(|token| is_punct(token, ',')) {
                    let unread = self.path(branch, path.clone());
                    self.walk(unread.iter().cloned().collect(), &path.place);
                }
                return tail;
            }
            let Some((segment, tail)) = segment(tokens, !path.segments.is_empty()) else {
                break;
            };
            let last = &tokens[tokens.len() - tail.len() - 1];
            path.leaf = tokens[0].span().byte_range().start..last.span().byte_range().end;
            if path.segments.is_empty() {
                path.start = whole[0].span().byte_range().start;
                path.head = path.leaf.clone();
            }
            path.segments.push(segment);
            tokens = after_separator(tail).unwrap_or(tail);
            if tokens.len() == tail.len() {
                break;
            }
        }
        match tokens {
            _ if path.segments.is_empty() => return whole,
            // A comma may close a group.
            _ if whole.is_empty() => return whole,
            [
                TokenTree::Ident(word),
                alias @ TokenTree::Ident(_),
                tail @ ..,
            ] if word == "as" && path.is_import() => {
                path.alias = Some(unraw(alias.to_string()));
                path.leaf.end = alias.span().byte_range().end;
                tokens = tail;
            }
            [bang, TokenTree::Group(arguments), ..] if is_punct(bang, '!') => {
                path.call = Some(arguments.stream());
            }
            _ => {}
        }
        // `use common;` and `use gcd::gcd;` name the crate; they do not hide it.
        if path.is_import() && path.bound() != path.first() {
            let bindings = self.bindings.entry(path.bound().to_string()).or_default();
            bindings.push((path.leaf.start, path.place.clone()));
        }
        self.paths.push(path);
        tokens
    }
}

fn within<'a, T>(all: &'a [T], range: &Range<usize>, offset: impl Fn(&T) -> usize) -> &'a [T] {
    let index = |bound| all.partition_point(|item| offset(item) < bound);
    &all[index(range.start)..index(range.end)]
}

fn span(group: &Group) -> Range<usize> {
    group.span().byte_range()
}

/// Whether the signature at the start of `tokens` has `self`, or may get it from a macro.
fn takes_self(tokens: &[TokenTree]) -> bool {
    let may_be_self = |token: TokenTree| is_punct(&token, '$') || token.to_string() == "self";
    let mut signature = tokens.iter().take_while(|token| !ends_header(token));
    signature.any(|token| match token {
        TokenTree::Group(group) => group.stream().into_iter().any(may_be_self),
        _ => is_punct(token, '$'),
    })
}

/// Whether this is the body or the semicolon that follows the header of an item.
pub fn ends_header(token: &TokenTree) -> bool {
    match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        _ => is_punct(token, ';'),
    }
}

/// Whether an item can start after these tokens. An `impl` anywhere else is a type.
fn starts_item(before: &[TokenTree]) -> bool {
    match before.last() {
        Some(TokenTree::Ident(word)) => word == "unsafe",
        Some(TokenTree::Punct(punct)) => ";*+?".contains(punct.as_char()),
        _ => true,
    }
}

pub fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

fn is_joint(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(p) if p.as_char() == wanted && p.spacing() == Spacing::Joint)
}

fn after_separator(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let [first, second, tail @ ..] = tokens else {
        return None;
    };
    (is_joint(first, ':') && is_punct(second, ':')).then_some(tail)
}

pub fn unraw(name: String) -> String {
    name.strip_prefix("r#").map(String::from).unwrap_or(name)
}

fn segment(tokens: &[TokenTree], glob_allowed: bool) -> Option<(String, &[TokenTree])> {
    match tokens {
        [dollar, TokenTree::Ident(name), tail @ ..] if is_punct(dollar, '$') => {
            Some((format!("${name}"), tail))
        }
        [star, tail @ ..] if glob_allowed && is_punct(star, '*') => Some(("*".to_string(), tail)),
        [TokenTree::Ident(name), tail @ ..] => {
            let name = name.to_string();
            (!is_keyword(&name)).then(|| (unraw(name), tail))
        }
        _ => None,
    }
}

/// The keywords that no path can hold.
#[rustfmt::skip]
fn is_keyword(word: &str) -> bool {
    matches!(word,
        "_" | "as" | "async" | "await" | "break" | "const" | "continue" | "dyn" | "else" | "enum"
        | "extern" | "false" | "fn" | "for" | "if" | "impl" | "in" | "let" | "loop" | "match"
        | "mod" | "move" | "mut" | "pub" | "ref" | "return" | "static" | "struct" | "trait"
        | "true" | "type" | "unsafe" | "use" | "where" | "while")
}
