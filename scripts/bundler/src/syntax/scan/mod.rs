//! Finds every path and definition in a crate's text, or in a macro's expansion. It walks
//! tokens, and enters neither the rules of a macro nor the arguments of a call.

mod conditions;
mod found;
mod headers;
mod operators;
mod paths;
#[cfg(test)]
mod tests;

pub use found::*;
pub use operators::{is_operator_trait, operator_traits};

use super::tokens::{Tokens, attribute, ends_item, is_group, is_punct, is_word};
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use std::mem;

/// Every list is in the order of the tokens.
#[derive(Debug, Default)]
pub struct Scan {
    /// The first is the one in which the tokens stand.
    pub scopes: Vec<Scope>,
    pub paths: Vec<Path>,
    pub definitions: Vec<Definition>,
    pub impls: Vec<Header>,
    pub cfgs: Vec<CfgOption>,
    pub operators: Vec<Operator>,
    /// The brackets of each `pub(crate)`.
    pub crate_visibilities: Vec<Span>,
}

/// What has been read of the current item.
#[derive(Default)]
struct Item {
    place: Place,
    visibility: Visibility,
    macro_use: Option<MacroUse>,
    /// What its braces will hold, if they are no scope of their own.
    members: Option<Container>,
    /// How many tokens follow it, if that is known. Otherwise its first braces or `;` end it.
    tokens_after: Option<usize>,
}

impl Item {
    fn at(place: &Place) -> Item {
        Item {
            place: place.clone(),
            ..Item::default()
        }
    }
}

impl Scan {
    /// `place` is where the tokens stand.
    pub fn new(tokens: TokenStream, place: Place) -> Scan {
        let mut scan = Scan::empty();
        scan.walk(&flatten(tokens), &Place { scope: 0, ..place });
        scan
    }

    /// The brackets around the rules of each `macro_rules!`.
    pub fn macro_rules(&self) -> impl Iterator<Item = &Group> {
        (self.definitions.iter()).filter_map(|definition| match &definition.detail {
            Detail::Macro(rules) => Some(rules),
            _ => None,
        })
    }

    /// The trait that an `impl` is of.
    pub fn trait_in(&self, header: &Header) -> Option<&Path> {
        let first = self.paths[header.paths.clone()].first();
        first.filter(|_| header.container == Container::TraitImpl)
    }

    fn walk(&mut self, tokens: Tokens, outer: &Place) {
        let mut outer = outer.clone();
        let mut item = Item::at(&outer);
        let mut rest = tokens;
        while !rest.is_empty() {
            if let Some((inside, after)) = attribute(rest) {
                self.attribute(inside, &mut item);
                // An inner attribute is about all that follows.
                if is_punct(&rest[1], '!') {
                    self.scopes[outer.scope].macro_use |= item.macro_use.take().is_some();
                    outer = item.place.clone();
                }
                rest = after;
                continue;
            }
            rest = self.step(&tokens[..tokens.len() - rest.len()], rest, &mut item);
            let last = &tokens[tokens.len() - rest.len() - 1];
            if ends_item(last) && item.tokens_after.is_none_or(|count| rest.len() <= count) {
                item = Item::at(&outer);
            }
        }
    }

    /// Reads at least one token, and returns the rest.
    fn step<'t>(&mut self, before: Tokens, tokens: Tokens<'t>, item: &mut Item) -> Tokens<'t> {
        let tail = &tokens[1..];
        for trait_name in operators::traits(before, tokens, item.place.mode) {
            let offset = tokens[0].span().byte_range().start;
            self.operators.push(Operator { offset, trait_name });
        }
        match &tokens[0] {
            TokenTree::Group(group) => {
                let mut place = item.place.clone();
                match (group.delimiter(), item.members) {
                    (Delimiter::Brace, Some(container)) => place.container = container,
                    (Delimiter::Brace, None) => place = self.open_scope(group, &place),
                    _ => {}
                }
                self.walk(&flatten(group.stream()), &place);
                tail
            }
            TokenTree::Literal(literal) => {
                self.captures(literal, &item.place);
                tail
            }
            // A lifetime or a label.
            token if is_punct(token, '\'') => tail.get(1..).unwrap_or(tail),
            _ => (self.keyword(before, tokens, item))
                .unwrap_or_else(|| self.plain_path(before, tokens, &item.place)),
        }
    }

    fn open_scope(&mut self, braces: &Group, place: &Place) -> Place {
        self.scopes.push(Scope {
            parent: place.scope,
            closing_brace: Some(braces.span_close()),
            ..Scope::default()
        });
        Place {
            scope: self.scopes.len() - 1,
            container: Container::ModuleOrBlock,
            ..place.clone()
        }
    }

    fn attribute(&mut self, inside: &Group, item: &mut Item) {
        let tokens = flatten(inside.stream());
        if matches!(&tokens[..], [name, _, TokenTree::Literal(_)] if is_word(name, "doc")) {
            return;
        }
        let mut place = item.place.clone();
        place.in_attribute = true;
        let first_path = self.paths.len();
        self.walk(&tokens, &place);
        if let [name, TokenTree::Group(condition)] = &tokens[..]
            && is_word(name, "cfg")
        {
            let condition = condition.stream().to_string();
            let condition = condition.trim_end_matches([',', ' ']);
            item.place.conditions = format!("{}{condition},", place.conditions).into();
        }
        // Either may stand in a `cfg_attr`.
        let mut words = self.paths[first_path..].iter().map(|path| path.first());
        match words.find(|word| word.starts_with("macro_")) {
            Some("macro_export") => item.visibility = Visibility::Public,
            Some("macro_use") => {
                let names = Vec::from_iter(words.map(String::from));
                item.macro_use = Some(match names.is_empty() {
                    true => MacroUse::All,
                    false => MacroUse::Only(names),
                });
            }
            _ => {}
        }
    }

    /// Reads what a word with a meaning of its own begins, and returns the rest.
    fn keyword<'t>(
        &mut self,
        before: Tokens,
        tokens: Tokens<'t>,
        item: &mut Item,
    ) -> Option<Tokens<'t>> {
        let [TokenTree::Ident(word), tail @ ..] = tokens else {
            return None;
        };
        let word = word.to_string();
        Some(match (&word[..], tail) {
            ("use", _) => self.import(PathKind::Use, &tokens[..1], tail, item),
            ("extern", [next, after @ ..]) if is_word(next, "crate") => {
                self.import(PathKind::ExternCrate, &tokens[..2], after, item)
            }
            ("extern", [braces, ..] | [TokenTree::Literal(_), braces, ..])
                if is_group(braces, Delimiter::Brace) =>
            {
                item.members = Some(Container::ModuleOrBlock);
                item.place.is_foreign = true;
                tail
            }
            ("pub", _) => self.visibility(tail, item),
            ("impl", _) if starts_item(before) => self.impl_header(tokens, item)?,
            ("cfg" | "cfg_attr", [TokenTree::Group(terms), after @ ..])
                if item.place.in_attribute =>
            {
                let terms = flatten(terms.stream());
                let comma = terms.iter().position(|token| is_punct(token, ','));
                let (condition, attributes) = terms.split_at(comma.unwrap_or(terms.len()));
                self.condition(condition);
                self.walk(attributes, &item.place);
                after
            }
            // `*const T` and `<const N: usize>` define no item.
            ("const", _) if !starts_item(before) => return None,
            _ => self.definition(DefKind::of(&word)?, tail, item)?,
        })
    }

    fn visibility<'t>(&mut self, tail: Tokens<'t>, item: &mut Item) -> Tokens<'t> {
        item.visibility = Visibility::Public;
        if let [TokenTree::Group(group), after @ ..] = tail {
            let inside = group.stream().to_string();
            if inside == "crate" || inside == "in crate" {
                item.visibility = Visibility::Crate;
                self.crate_visibilities.push(group.span());
                return after;
            }
            item.visibility = Visibility::Restricted;
        }
        tail
    }

    /// Records the definition whose keyword comes before `tokens`, and returns the rest.
    fn definition<'t>(
        &mut self,
        kind: DefKind,
        tokens: Tokens<'t>,
        item: &mut Item,
    ) -> Option<Tokens<'t>> {
        let tokens = match (kind, tokens) {
            (DefKind::MacroRules, [bang, named @ ..]) if is_punct(bang, '!') => named,
            (DefKind::Static, [word, named @ ..]) if is_word(word, "mut") => named,
            _ => tokens,
        };
        let (Segment { name, span }, mut rest) = segment(tokens)?;
        let index = self.definitions.len();
        self.definitions.push(Definition {
            kind,
            name,
            span,
            offset: span.byte_range().start,
            paths_before: self.paths.len(),
            visibility: mem::take(&mut item.visibility),
            place: item.place.clone(),
            detail: Detail::None,
        });
        self.open_generics(rest, item);
        self.definitions[index].detail = match (kind, rest) {
            (DefKind::MacroRules, [TokenTree::Group(rules), after @ ..]) => {
                rest = after;
                Detail::Macro(rules.clone())
            }
            (DefKind::Mod, [TokenTree::Group(body), after @ ..]) => {
                let place = self.open_scope(body, &item.place);
                self.scopes[place.scope].is_module = true;
                self.scopes[place.scope].macro_use = item.macro_use.is_some();
                self.walk(&flatten(body.stream()), &place);
                rest = after;
                Detail::Module(place.scope)
            }
            // A macro may make a use of what looks like a definition.
            _ if item.place.mode == ScanMode::Unexpanded => return Some(tokens),
            (DefKind::Type, _) => {
                let header;
                (header, rest) = self.header(span, rest, &item.place);
                Detail::Alias(header)
            }
            (DefKind::Fn, _) if headers::takes_self(rest) => Detail::TakesSelf,
            (DefKind::Trait, _) => {
                item.members = Some(Container::Trait);
                Detail::None
            }
            _ => Detail::None,
        };
        Some(rest)
    }
}

/// The tokens, without the invisible brackets that a macro puts around its arguments.
fn flatten(stream: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    for token in stream {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                tokens.extend(flatten(group.stream()));
            }
            _ => tokens.push(token),
        }
    }
    tokens
}

/// Whether an item can start after these tokens. An `impl` anywhere else is a type.
fn starts_item(before: Tokens) -> bool {
    match before.last() {
        Some(TokenTree::Ident(word)) => word == "unsafe" || word == "pub",
        Some(TokenTree::Punct(punct)) if punct.as_char() == ';' => true,
        // In the rules of a macro, an item may follow `$(…)*`.
        Some(TokenTree::Punct(_)) => matches!(before, [.., dollar, _, _] if is_punct(dollar, '$')),
        _ => true,
    }
}
