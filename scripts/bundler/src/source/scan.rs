//! Finds every path in a crate. It walks tokens rather than a syntax tree, so it sees
//! into macro arguments and macro bodies, and never into a literal or a comment.

use crate::source::text::{Text, range};
use anyhow::Result;
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use std::ops::Range;

/// A path, with import groups spelled out: `use a::{b, c};` holds `a::b` and `a::c`.
#[derive(Clone, Default)]
pub struct Path {
    /// A glob is `*`, and a macro variable keeps its `$`.
    pub segments: Vec<String>,
    /// Where the path starts, which is before `head` if it has a leading `::`.
    pub start: usize,
    pub head: Range<usize>,
    /// The last segment, with its `as` clause.
    pub leaf: Range<usize>,
    pub alias: Option<String>,
    pub imported: bool,
    /// The arguments, if this is a macro call.
    pub call: Option<TokenStream>,
    pub place: Place,
}

#[derive(Clone, Default)]
pub struct Place {
    /// Where the enclosing module starts; `None` in the crate's root.
    pub module: Option<usize>,
    /// The enclosing brackets; `None` at the top level.
    pub scope: Option<Range<usize>>,
    pub in_macro_rules: bool,
    in_cfg: bool,
}

impl Place {
    /// Whether a name that is bound here is in scope at `path`.
    pub fn covers(&self, path: &Path) -> bool {
        let within = |scope: &Range<usize>| scope.contains(&path.start);
        self.module == path.place.module && self.scope.as_ref().is_none_or(within)
    }
}

/// A name, and the offset at which it stands.
pub type Named = (String, usize);

#[derive(Default)]
pub struct Scan {
    pub paths: Vec<Path>,
    /// Names that `mod` and `use` bring into scope.
    pub bindings: Vec<(Named, Place)>,
    /// Each `mod name;` that has no body.
    pub bodiless_modules: Vec<Named>,
    /// Cargo features that `cfg` asks about.
    pub features: Vec<Named>,
    /// Macros defined here.
    pub macros: Vec<Named>,
    /// The brackets of each `pub(crate)`.
    pub crate_visibilities: Vec<Range<usize>>,
}

impl Path {
    pub fn first(&self) -> &str {
        &self.segments[0]
    }

    pub fn last(&self) -> &str {
        &self.segments[self.segments.len() - 1]
    }

    /// The segments without a closing `self`, which adds nothing.
    pub fn target(&self) -> &[String] {
        match &self.segments[..] {
            [target @ .., last] if last == "self" && !target.is_empty() => target,
            segments => segments,
        }
    }

    /// Whether the first segment stands where a module or a crate can.
    pub fn has_root(&self) -> bool {
        self.imported || self.segments.len() > 1
    }

    pub fn is_global(&self) -> bool {
        self.start < self.head.start
    }

    /// Whether this is `name!(…)` or `use name`, which can both name a macro.
    pub fn is_bare_macro(&self) -> bool {
        self.segments.len() == 1 && (self.call.is_some() || self.imported)
    }
}

impl Scan {
    pub fn new(text: &Text) -> Result<Scan> {
        let mut scan = Scan::default();
        scan.walk(text.tokens()?, &Place::default());
        Ok(scan)
    }

    /// Whether `path` leads into the crate `name`, and not into a local module of that name.
    pub fn enters(&self, path: &Path, name: &str) -> bool {
        let shadows = |((bound, _), place): &(Named, Place)| bound == name && place.covers(path);
        path.first() == name
            && path.has_root()
            && (path.is_global() || !self.bindings.iter().any(shadows))
    }

    fn walk(&mut self, stream: TokenStream, place: &Place) {
        use TokenTree::{Group, Ident, Literal, Punct};
        let tokens: Vec<_> = stream.into_iter().collect();
        let mut rest = &tokens[..];
        let blank = Path {
            place: place.clone(),
            ..Path::default()
        };
        let import = Path {
            imported: true,
            ..blank.clone()
        };
        loop {
            rest = match rest {
                [] => return,
                [Ident(word), tail @ ..] if word == "use" => self.path(tail, import.clone()),
                [Ident(a), Ident(b), tail @ ..] if a == "extern" && b == "crate" => {
                    self.path(tail, import.clone())
                }
                [Ident(word), Ident(name), next, tail @ ..] if word == "mod" => {
                    let named = (name.to_string(), range(name).start);
                    self.bindings.push((named.clone(), place.clone()));
                    match next {
                        Group(body) => self.descend(body, place, |p| p.module = Some(named.1)),
                        _ => self.bodiless_modules.push(named),
                    }
                    tail
                }
                [Ident(word), Punct(_), Ident(name), Group(body), tail @ ..]
                    if word == "macro_rules" =>
                {
                    self.macros.push((name.to_string(), range(name).start));
                    self.descend(body, place, |p| p.in_macro_rules = true);
                    tail
                }
                [Ident(word), Group(scope), tail @ ..]
                    if word == "pub" && scope.stream().to_string() == "crate" =>
                {
                    self.crate_visibilities.push(range(scope));
                    tail
                }
                // This is text, however much it looks like code.
                [Ident(word), Punct(_), Group(_), tail @ ..] if word == "stringify" => tail,
                [Ident(word), Group(body), tail @ ..]
                | [Ident(word), Punct(_), Group(body), tail @ ..]
                    if word == "cfg" || word == "cfg_attr" =>
                {
                    self.descend(body, place, |p| p.in_cfg = true);
                    tail
                }
                [Ident(word), Punct(_), Literal(name), tail @ ..]
                    if word == "feature" && place.in_cfg =>
                {
                    let feature = name.to_string().replace('"', "");
                    self.features.push((feature, range(name).start));
                    tail
                }
                [Punct(tick), Ident(_), tail @ ..] if tick.as_char() == '\'' => tail,
                [Group(group), tail @ ..] => {
                    self.descend(group, place, |_| {});
                    tail
                }
                [_, tail @ ..] => match self.path(rest, blank.clone()) {
                    after if after.len() < rest.len() => after,
                    _ => tail,
                },
            };
        }
    }

    fn descend(&mut self, group: &Group, place: &Place, change: impl FnOnce(&mut Place)) {
        let mut inner = place.clone();
        inner.scope = Some(range(group));
        change(&mut inner);
        self.walk(group.stream(), &inner);
    }

    /// Records the paths that continue `path` at the start of `tokens`, and returns the rest.
    fn path<'t>(&mut self, mut tokens: &'t [TokenTree], mut path: Path) -> &'t [TokenTree] {
        let Some(first) = tokens.first() else {
            return tokens;
        };
        if path.segments.is_empty() {
            path.start = range(first).start;
            tokens = after_separator(tokens).unwrap_or(tokens);
        }
        loop {
            if let [TokenTree::Group(group), tail @ ..] = tokens
                && group.delimiter() == Delimiter::Brace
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
            path.leaf = range(&tokens[0]).start..range(&tokens[tokens.len() - tail.len() - 1]).end;
            if path.segments.is_empty() {
                path.head = path.leaf.clone();
            }
            path.segments.push(segment);
            tokens = after_separator(tail).unwrap_or(tail);
            if tokens.len() == tail.len() {
                break;
            }
        }
        match tokens {
            _ if path.segments.is_empty() => return tokens,
            [TokenTree::Ident(word), TokenTree::Ident(alias), tail @ ..]
                if word == "as" && path.imported =>
            {
                path.alias = Some(alias.to_string());
                path.leaf.end = range(alias).end;
                tokens = tail;
            }
            [bang, TokenTree::Group(arguments), ..] if is_punct(bang, '!') => {
                path.call = Some(arguments.stream());
            }
            _ => {}
        }
        let target = path.target();
        let bound = path.alias.as_ref().unwrap_or(&target[target.len() - 1]);
        // `use common;` names the crate; it does not hide it.
        if path.imported && target != std::slice::from_ref(bound) {
            self.bindings
                .push(((bound.clone(), path.leaf.start), path.place.clone()));
        }
        self.paths.push(path);
        tokens
    }
}

pub fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

fn after_separator(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let [TokenTree::Punct(first), second, tail @ ..] = tokens else {
        return None;
    };
    let joined = first.as_char() == ':' && first.spacing() == Spacing::Joint;
    (joined && is_punct(second, ':')).then_some(tail)
}

fn segment(tokens: &[TokenTree], glob_allowed: bool) -> Option<(String, &[TokenTree])> {
    match tokens {
        [dollar, TokenTree::Ident(name), tail @ ..] if is_punct(dollar, '$') => {
            Some((format!("${name}"), tail))
        }
        [star, tail @ ..] if glob_allowed && is_punct(star, '*') => Some(("*".to_string(), tail)),
        [token @ TokenTree::Ident(name), tail @ ..] => {
            let keyword = syn::parse2::<syn::Ident>(token.clone().into()).is_err();
            let rooted = ["crate", "self", "Self", "super"]
                .iter()
                .any(|root| name == root);
            (rooted || !keyword).then(|| (name.to_string(), tail))
        }
        _ => None,
    }
}
