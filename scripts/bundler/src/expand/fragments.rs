//! Finds where a macro's `$x:ty`, `$x:expr` or the like ends.

use super::{Unsure, group, split_token};
use crate::syntax::tokens::{is_punct, is_word};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

/// A fragment and the tokens after it; `None` if no such fragment starts there.
type Taken<'t> = Option<(Vec<TokenTree>, &'t [TokenTree])>;

/// The fragment of this kind that `tokens` start with, and the rest. They must not be empty.
///
/// As in rustc, a parsed fragment is wrapped in invisible brackets, so that the next macro
/// cannot take it apart. Their span is that of `kind`, which tells what is inside.
pub fn take<'t>(kind: &Ident, tokens: &'t [TokenTree]) -> Result<Taken<'t>, Unsure> {
    let first = &tokens[0];
    let wrapped = match first {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            group.span().source_text()
        }
        _ => None,
    };
    let name = kind.to_string();
    let by_edition = || Err(Unsure::Edition(kind.clone()));
    let length = match (&name[..], wrapped.as_deref()) {
        ("tt", _) => return Ok(Some(split_token(tokens))),
        ("lifetime", _) => return Ok(is_punct(first, '\'').then(|| split_token(tokens))),
        ("ident", _) => {
            let is_name = matches!(first, TokenTree::Ident(word) if word != "_");
            return Ok(is_name.then(|| split_token(tokens)));
        }
        ("ty", Some("expr" | "expr_2021" | "literal" | "block" | "pat"))
        | ("expr" | "expr_2021", Some("ty" | "pat")) => None,
        ("expr" | "expr_2021", _) if is_word(first, "let") => None,
        ("expr_2021", _) if is_word(first, "_") || is_word(first, "const") => None,
        ("expr", _) if is_word(first, "_") || is_word(first, "const") => return by_edition(),
        ("pat", _) if is_punct(first, '|') => return by_edition(),
        _ => length(&name, tokens)?,
    };
    let Some((fragment, rest)) = length.map(|length| tokens.split_at(length)) else {
        return Ok(None);
    };
    if name == "pat" && rest.first().is_some_and(|next| is_punct(next, '|')) {
        return by_edition();
    }
    let fragment = group(Delimiter::None, fragment.to_vec(), kind.span());
    Ok(Some((vec![fragment], rest)))
}

/// How many tokens the fragment has; `None` if none can start here. The parser sees a growing
/// window of them, since copying all for each element of a long list would take too long.
fn length(kind: &str, tokens: &[TokenTree]) -> Result<Option<usize>, Unsure> {
    const LOOKAHEAD: usize = 4;
    let parser = |input: ParseStream| {
        match kind {
            "block" => drop(input.parse::<syn::Block>()?),
            "expr" | "expr_2021" => drop(input.parse::<syn::Expr>()?),
            "item" => drop(input.parse::<syn::Item>()?),
            "literal" => drop(input.parse::<syn::Lit>()?),
            "meta" => drop(input.parse::<syn::Meta>()?),
            "pat" | "pat_param" => drop(syn::Pat::parse_single(input)?),
            "path" => drop(input.parse::<syn::Path>()?),
            "ty" => drop(input.parse::<syn::Type>()?),
            "vis" => drop(input.parse::<syn::Visibility>()?),
            _ => return Err(syn::Error::new(proc_macro2::Span::call_site(), "")),
        }
        Ok(input.parse::<TokenStream>()?.into_iter().count())
    };
    let mut size = 16;
    loop {
        let window = &tokens[..size.min(tokens.len())];
        let is_all = window.len() == tokens.len();
        let start = |span: proc_macro2::Span| (span.file(), span.start());
        match parser.parse2(window.iter().cloned().collect()) {
            Ok(left) if is_all || left >= LOOKAHEAD => {
                return window
                    .len()
                    .checked_sub(left)
                    .map(Some)
                    .ok_or(Unsure::Other);
            }
            Err(error) if start(error.span()) == start(tokens[0].span()) => return Ok(None),
            _ if is_all => return Err(Unsure::Other),
            _ => size *= 4,
        }
    }
}
