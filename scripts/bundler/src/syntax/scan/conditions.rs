//! Reads what the condition of a `cfg` asks about.

use super::{CfgOption, Scan, Scope, flatten};
use crate::syntax::tokens::{Tokens, is_joint, is_punct, string_value, unraw};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

impl Scan {
    /// The scan of the arguments of `cfg!`.
    pub fn of_cfg(arguments: TokenStream) -> Scan {
        let mut scan = Scan::empty();
        scan.condition(&flatten(arguments));
        scan
    }

    /// The scan of the conditions of `cfg_select!`, each of which ends at a `=>`.
    pub fn of_cfg_select(arguments: TokenStream) -> Scan {
        let mut scan = Scan::empty();
        let tokens = flatten(arguments);
        for (index, pair) in tokens.windows(2).enumerate() {
            if is_joint(&pair[0], '=') && is_punct(&pair[1], '>') {
                let length = match &tokens[..index] {
                    [.., _, equals, _] if is_punct(equals, '=') => 3,
                    [.., _, TokenTree::Group(terms)]
                        if terms.delimiter() == Delimiter::Parenthesis =>
                    {
                        2
                    }
                    before => before.len().min(1),
                };
                scan.condition(&tokens[index - length..index]);
            }
        }
        scan
    }

    pub(super) fn empty() -> Scan {
        Scan {
            scopes: vec![Scope::default()],
            ..Scan::default()
        }
    }

    pub(super) fn condition(&mut self, tokens: Tokens) {
        for (index, token) in tokens.iter().enumerate() {
            let (text, whole) = match &tokens[index..] {
                [TokenTree::Group(terms), ..] => {
                    self.condition(&flatten(terms.stream()));
                    continue;
                }
                // `all`, `any` or `not`.
                [TokenTree::Ident(_), TokenTree::Group(_), ..] => continue,
                [TokenTree::Ident(key), equals, value, ..] if is_punct(equals, '=') => {
                    let key = unraw(key.to_string());
                    match string_value(value) {
                        Some(text) => (format!("{key}={text:?}"), joined(token, equals, value)),
                        // The value is a variable of a macro that was not expanded.
                        None => (key, Some(token.span())),
                    }
                }
                [TokenTree::Ident(name), ..] => (unraw(name.to_string()), Some(token.span())),
                _ => continue,
            };
            self.cfgs.push(CfgOption {
                text,
                name: token.span(),
                whole,
            });
        }
    }
}

/// The span of `key = value`, if those three tokens were written side by side.
fn joined(key: &TokenTree, equals: &TokenTree, value: &TokenTree) -> Option<Span> {
    let whole = key.span().join(equals.span())?.join(value.span())?;
    let written: TokenStream = whole.source_text()?.parse().ok()?;
    (written.into_iter().count() == 3).then_some(whole)
}
