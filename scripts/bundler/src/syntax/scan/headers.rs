//! Reads the header of an `impl`, a type alias or a function.

use super::{Container, Header, Item, Place, Scan, ScanMode, Scope, Tokens, flatten};
use crate::syntax::tokens::{
    attribute, each_position, ends_item, is_group, is_punct, is_word, unraw,
};
use proc_macro2::{Delimiter, Span, TokenTree};

impl Scan {
    /// Records the `impl` that `tokens` start with, unless it has no body, and returns the rest.
    pub(super) fn impl_header<'t>(
        &mut self,
        tokens: Tokens<'t>,
        item: &mut Item,
    ) -> Option<Tokens<'t>> {
        // In a macro that was not expanded, the body may be a variable.
        if item.place.mode != ScanMode::Unexpanded {
            outside_angles(tokens, |token| is_group(token, Delimiter::Brace))?;
        }
        self.open_generics(&tokens[1..], item);
        let (header, rest) = self.header(tokens[0].span(), &tokens[1..], &item.place);
        item.members = Some(header.container);
        self.impls.push(header);
        Some(rest)
    }

    /// If `tokens` start with generics, puts the rest of their item in the scope of those.
    pub(super) fn open_generics(&mut self, tokens: Tokens, item: &mut Item) {
        let (generics, _) = split_generics(tokens);
        let types = parameters(generics)
            .into_iter()
            .filter(|found| !found.is_const);
        let type_parameters = Vec::from_iter(types.map(|parameter| parameter.name));
        if type_parameters.is_empty() {
            return;
        }
        self.scopes.push(Scope {
            parent: item.place.scope,
            type_parameters,
            ..Scope::default()
        });
        item.place.scope = self.scopes.len() - 1;
        item.tokens_after = outside_angles(tokens, ends_item).map(|end| tokens.len() - end - 1);
    }

    /// Reads the generics, and then the types up to `where`, `{` or `;`. Returns the rest too.
    pub(super) fn header<'t>(
        &mut self,
        span: Span,
        tokens: Tokens<'t>,
        place: &Place,
    ) -> (Header, Tokens<'t>) {
        let (generics, rest) = split_generics(tokens);
        let end = outside_angles(rest, |t| ends_item(t) || is_word(t, "where"));
        let (types, rest) = rest.split_at(end.unwrap_or(rest.len()));
        self.walk(generics, place);
        let start = self.paths.len();
        let keyword = outside_angles(types, |token| is_word(token, "for"));
        let (of_trait, self_type) = types.split_at(keyword.unwrap_or(0));
        self.walk(of_trait, place);
        let self_type_start = self.paths.len();
        self.walk(self_type, place);

        let is_sure = place.mode != ScanMode::Unexpanded;
        let container = match keyword {
            Some(_) => Container::TraitImpl,
            None => Container::InherentImpl,
        };
        let mut non_types = Vec::from_iter(parameters(generics).into_iter().map(|p| p.name));
        collect_non_types(types, &mut non_types);
        let header = Header {
            offset: span.byte_range().start,
            non_types,
            may_discard_parameter: !is_sure || has_projection_or_macro(types),
            paths: start..if is_sure { self.paths.len() } else { start },
            self_type: self_type_start,
            container,
        };
        (header, rest)
    }
}

/// The index of the first such token that is not between `<` and `>`.
fn outside_angles(tokens: Tokens, wanted: fn(&TokenTree) -> bool) -> Option<usize> {
    let mut depth = 0;
    (0..tokens.len()).find(|&index| {
        let token = &tokens[index];
        let is_arrow = index > 0 && is_punct(token, '>') && is_punct(&tokens[index - 1], '-');
        let is_found = depth <= 0 && !is_arrow && wanted(token);
        depth += i32::from(is_punct(token, '<')) - i32::from(is_punct(token, '>') && !is_arrow);
        is_found
    })
}

/// What stands between the `<` that `tokens` may start with and its `>`, and the rest.
fn split_generics(tokens: Tokens<'_>) -> (Tokens<'_>, Tokens<'_>) {
    if let [open, inside @ ..] = tokens
        && is_punct(open, '<')
        && let Some(close) = outside_angles(inside, |token| is_punct(token, '>'))
    {
        return (&inside[..close], &inside[close + 1..]);
    }
    (&[], tokens)
}

struct Parameter {
    name: String,
    is_const: bool,
}

/// The type and const parameters in a list of generics.
fn parameters(mut generics: Tokens) -> Vec<Parameter> {
    let mut found = Vec::new();
    while !generics.is_empty() {
        while let Some((_, after)) = attribute(generics) {
            generics = after;
        }
        let is_const = generics.first().is_some_and(|word| is_word(word, "const"));
        // A lifetime starts with a quote, and a macro's variable with a dollar.
        if let Some(TokenTree::Ident(name)) = generics.get(usize::from(is_const)) {
            let name = unraw(name.to_string());
            found.push(Parameter { name, is_const });
        }
        let comma = outside_angles(generics, |token| is_punct(token, ','));
        generics = comma.map_or(&[], |comma| &generics[comma + 1..]);
    }
    found
}

/// Adds the names that stand where no type does, or whose type may be discarded.
fn collect_non_types(types: Tokens, names: &mut Vec<String>) {
    for (index, token) in types.iter().enumerate() {
        let rest = &types[index..];
        let ends_type = |t: &TokenTree| is_punct(t, ',') || is_punct(t, '>') || is_word(t, "for");
        let non_types = match token {
            // A constant, as in `A<{ N + 1 }>`.
            _ if is_group(token, Delimiter::Brace) => &rest[..1],
            TokenTree::Group(group) => {
                collect_non_types(&flatten(group.stream()), names);
                continue;
            }
            // The `Item` of `Item = T`.
            _ if is_punct(token, '=') => &types[index.saturating_sub(1)..index],
            // The length of an array.
            _ if is_punct(token, ';') => &rest[1..],
            _ if starts_projection(rest) => {
                &rest[..outside_angles(rest, ends_type).unwrap_or(rest.len())]
            }
            _ => continue,
        };
        each_position(non_types.iter().cloned().collect(), &mut |_, tokens| {
            names.push(unraw(tokens[0].to_string()));
        });
    }
}

fn has_projection_or_macro(types: Tokens) -> bool {
    (0..types.len()).any(|index| match &types[index] {
        TokenTree::Group(group) if group.delimiter() != Delimiter::Brace => {
            has_projection_or_macro(&flatten(group.stream()))
        }
        token => is_punct(token, '!') || starts_projection(&types[index..]),
    })
}

/// Whether the tokens start with `<A as B>`.
fn starts_projection(tokens: Tokens) -> bool {
    let [open, inside @ ..] = tokens else {
        return false;
    };
    let length = || outside_angles(inside, |t| is_punct(t, '>')).unwrap_or(0);
    is_punct(open, '<') && outside_angles(&inside[..length()], |t| is_word(t, "as")).is_some()
}

/// Whether the signature that follows a function's name has `self`.
pub fn takes_self(signature: Tokens) -> bool {
    let index = outside_angles(signature, |token| is_group(token, Delimiter::Parenthesis));
    matches!(index.map(|index| &signature[index]), Some(TokenTree::Group(parameters))
        if flatten(parameters.stream()).iter().any(|token| is_word(token, "self")))
}
