//! Reads the header of an `impl`, a type alias or a function.

use super::{Header, Holder, Item, Place, Reading, Scan, Tokens, flatten};
use crate::syntax::tokens::{each_position, ends_item, is_group, is_punct, is_word, unraw};
use proc_macro2::{Delimiter, Span, TokenTree};

impl Scan {
    /// Records the `impl` that `tokens` start with, unless it has no body, and returns the rest.
    pub(super) fn impl_header<'t>(
        &mut self,
        tokens: Tokens<'t>,
        item: &mut Item,
    ) -> Option<Tokens<'t>> {
        // A macro that cannot be read may get the body as an argument.
        if item.place.reading != Reading::Guess {
            outside_angles(tokens, |token| is_group(token, Delimiter::Brace))?;
        }
        let (header, rest) = self.header(tokens[0].span(), &tokens[1..], &item.place);
        item.members = Some(header.holder);
        self.impls.push(header);
        Some(rest)
    }

    /// Reads the generics, and then the types up to `where`, `{` or `;`. Returns the rest too.
    pub(super) fn header<'t>(
        &mut self,
        span: Span,
        tokens: Tokens<'t>,
        place: &Place,
    ) -> (Header, Tokens<'t>) {
        let split = |tokens: Tokens<'t>, at: fn(&TokenTree) -> bool| {
            tokens.split_at(outside_angles(tokens, at).unwrap_or(tokens.len()))
        };
        let (generics, rest) = match tokens {
            [open, inside @ ..] if is_punct(open, '<') => split(inside, |t| is_punct(t, '>')),
            _ => tokens.split_at(0),
        };
        let rest = &rest[usize::from(!generics.is_empty()).min(rest.len())..];
        let (types, rest) = split(rest, |t| ends_item(t) || is_word(t, "where"));
        self.walk(generics, place);
        let start = self.paths.len();
        self.walk(types, place);

        let is_sure = place.reading != Reading::Guess;
        let holder = match outside_angles(types, |token| is_word(token, "for")) {
            Some(_) => Holder::TraitImpl,
            None => Holder::InherentImpl,
        };
        let mut passed_over = parameters(generics);
        let is_plain = pass_over(types, &mut passed_over) && is_sure;
        let header = Header {
            offset: span.byte_range().start,
            passed_over,
            is_plain,
            paths: start..if is_sure { self.paths.len() } else { start },
            holder,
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

/// The names of the type and const parameters in a list of generics.
fn parameters(mut generics: Tokens) -> Vec<String> {
    let mut names = Vec::new();
    while !generics.is_empty() {
        let is_name = |t: &&TokenTree| matches!(t, TokenTree::Ident(word) if word != "const");
        names.extend(generics.iter().find(is_name).map(|t| unraw(t.to_string())));
        let comma = outside_angles(generics, |token| is_punct(token, ','));
        generics = comma.map_or(&[], |comma| &generics[comma + 1..]);
    }
    names
}

/// Adds the names that stand where no type does, or whose type may be discarded. Returns
/// whether there is no projection and no macro.
fn pass_over(types: Tokens, names: &mut Vec<String>) -> bool {
    let mut is_plain = true;
    for (index, token) in types.iter().enumerate() {
        let (before, after) = (&types[..index], &types[index + 1..]);
        let closing = || outside_angles(after, |t| is_punct(t, '>')).unwrap_or(0);
        let ends_type = |t: &TokenTree| is_punct(t, ',') || is_punct(t, '>') || is_word(t, "for");
        let skipped = match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                &types[index..=index]
            }
            TokenTree::Group(group) => {
                is_plain &= pass_over(&flatten(group.stream()), names);
                continue;
            }
            _ if is_punct(token, '=') => &before[index.saturating_sub(1)..],
            _ if is_punct(token, ';') => after,
            _ if is_punct(token, '<')
                && outside_angles(&after[..closing()], |t| is_word(t, "as")).is_some() =>
            {
                is_plain = false;
                let rest = &types[index..];
                &rest[..outside_angles(rest, ends_type).unwrap_or(rest.len())]
            }
            _ => {
                is_plain &= !is_punct(token, '!');
                continue;
            }
        };
        each_position(skipped.iter().cloned().collect(), &mut |_, tokens| {
            names.push(unraw(tokens[0].to_string()));
        });
    }
    is_plain
}

/// Whether the signature that follows a function's name has `self`.
pub fn takes_self(signature: Tokens) -> bool {
    let index = outside_angles(signature, |token| is_group(token, Delimiter::Parenthesis));
    matches!(index.map(|index| &signature[index]), Some(TokenTree::Group(parameters))
        if flatten(parameters.stream()).iter().any(|token| is_word(token, "self")))
}
