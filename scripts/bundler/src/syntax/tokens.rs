//! Small questions about tokens.

use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};

pub type Tokens<'a> = &'a [TokenTree];

pub fn list(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

/// Calls `visit` at every token, however deep, with those before it and those from it on.
pub fn each_position(stream: TokenStream, visit: &mut dyn FnMut(&[TokenTree], &[TokenTree])) {
    let tokens = list(stream);
    for (index, token) in tokens.iter().enumerate() {
        visit(&tokens[..index], &tokens[index..]);
        if let TokenTree::Group(group) = token {
            each_position(group.stream(), visit);
        }
    }
}

pub fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

/// Whether this is the first half of an operator such as `::`.
pub fn is_joint(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(p) if p.as_char() == wanted && p.spacing() == Spacing::Joint)
}

pub fn is_word(token: &TokenTree, wanted: &str) -> bool {
    matches!(token, TokenTree::Ident(word) if word == wanted)
}

pub fn is_group(token: &TokenTree, wanted: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == wanted)
}

/// Whether this is the body or the semicolon that ends an item.
pub fn ends_item(token: &TokenTree) -> bool {
    is_group(token, Delimiter::Brace) || is_punct(token, ';')
}

/// The brackets of the `#[…]` or `#![…]` that `tokens` start with, and the rest.
pub fn attribute(tokens: &[TokenTree]) -> Option<(&Group, &[TokenTree])> {
    let (_, rest) = tokens.split_first().filter(|(t, _)| is_punct(t, '#'))?;
    let is_inner = is_punct(rest.first()?, '!');
    match &rest[usize::from(is_inner)..] {
        [TokenTree::Group(group), rest @ ..] if group.delimiter() == Delimiter::Bracket => {
            Some((group, rest))
        }
        _ => None,
    }
}

/// The offset at which the statements of a block may start.
pub fn after_inner_attributes(block: &Group) -> usize {
    let tokens = list(block.stream());
    let inner = tokens
        .chunks_exact(3)
        .take_while(|t| is_punct(&t[0], '#') && is_punct(&t[1], '!'));
    let last = inner.last().map_or(block.span_open(), |t| t[2].span());
    last.byte_range().end
}

/// The brackets of the `name!(…)` that `tokens` start with.
pub fn arguments(tokens: &[TokenTree]) -> Option<&Group> {
    match tokens {
        [TokenTree::Ident(name), bang, TokenTree::Group(group), ..]
            if is_punct(bang, '!') && !is_keyword(&name.to_string()) =>
        {
            Some(group)
        }
        _ => None,
    }
}

/// A name without its `r#`.
pub fn unraw(name: String) -> String {
    name.strip_prefix("r#").map(String::from).unwrap_or(name)
}

/// The keywords that no path can hold.
#[rustfmt::skip]
pub fn is_keyword(word: &str) -> bool {
    matches!(word,
        "_" | "as" | "async" | "await" | "break" | "const" | "continue" | "dyn" | "else" | "enum"
        | "extern" | "false" | "fn" | "for" | "if" | "impl" | "in" | "let" | "loop" | "match"
        | "mod" | "move" | "mut" | "pub" | "ref" | "return" | "static" | "struct" | "trait"
        | "true" | "type" | "unsafe" | "use" | "where" | "while")
}

/// The text of a string literal, however that is written.
pub fn string_value(token: &TokenTree) -> Option<String> {
    let literal: syn::LitStr = syn::parse2(token.clone().into()).ok()?;
    Some(literal.value())
}

/// The span of all these tokens, if they were written side by side and no macro put them together.
pub fn side_by_side(tokens: &[Span]) -> Option<Span> {
    let (&first, rest) = tokens.split_first()?;
    let whole = rest
        .iter()
        .try_fold(first, |whole, &next| whole.join(next))?;
    let written: TokenStream = whole.source_text()?.parse().ok()?;
    (written.into_iter().count() == tokens.len()).then_some(whole)
}

/// The string literal that an expression is, if it is one.
pub fn string_literal(expression: &syn::Expr) -> Option<&syn::LitStr> {
    match expression {
        syn::Expr::Lit(syn::ExprLit {
            lit: syn::Lit::Str(text),
            ..
        }) => Some(text),
        _ => None,
    }
}
