//! Reads what the condition of a `cfg` asks about.

use super::{CfgOption, Scan, Scope, flatten};
use crate::syntax::tokens::{Tokens, is_joint, is_punct, side_by_side, string_value, unraw};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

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
                        Some(text) => {
                            let whole = side_by_side(&[token.span(), equals.span(), value.span()]);
                            (format!("{key}={text:?}"), whole)
                        }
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
