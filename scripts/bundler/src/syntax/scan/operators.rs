//! Tells which traits of arithmetic a punctuation mark may call on.

use super::Tokens;
use crate::syntax::tokens::{is_joint, is_keyword, is_punct};
use proc_macro2::{Delimiter, TokenTree};

struct Arithmetic {
    mark: char,
    plain: &'static str,
    /// The trait of the mark followed by `=`.
    assign: &'static str,
}

#[rustfmt::skip]
const OPERATORS: [Arithmetic; 5] = [
    Arithmetic { mark: '+', plain: "Add", assign: "AddAssign" },
    Arithmetic { mark: '-', plain: "Sub", assign: "SubAssign" },
    Arithmetic { mark: '*', plain: "Mul", assign: "MulAssign" },
    Arithmetic { mark: '/', plain: "Div", assign: "DivAssign" },
    Arithmetic { mark: '%', plain: "Rem", assign: "RemAssign" },
];

pub fn operator_traits() -> impl Iterator<Item = &'static str> {
    let binary = OPERATORS.iter().flat_map(|row| [row.plain, row.assign]);
    binary.chain(["Neg"])
}

pub fn is_operator_trait(name: &str) -> bool {
    operator_traits().any(|known| known == name)
}

/// The traits for the first of `tokens`. It errs on the side of too many.
pub fn traits(before: Tokens, tokens: Tokens) -> Vec<&'static str> {
    let found = OPERATORS.iter().find(|row| is_punct(&tokens[0], row.mark));
    let Some(&Arithmetic {
        mark,
        plain,
        assign,
    }) = found
    else {
        return Vec::new();
    };
    let follows_operand = match before.last() {
        Some(TokenTree::Ident(word)) => !is_keyword(&word.to_string()),
        Some(TokenTree::Group(group)) => group.delimiter() == Delimiter::Parenthesis,
        last => matches!(last, Some(TokenTree::Literal(_))),
    };
    match &tokens[1..] {
        [next, ..] if is_joint(&tokens[0], mark) && is_punct(next, '=') => vec![assign],
        [next, ..] if is_joint(&tokens[0], '-') && is_punct(next, '>') => Vec::new(),
        // `-2` is a number, but `-2.of()` may be anything.
        [TokenTree::Literal(_), rest @ ..] if !rest.first().is_some_and(|t| is_punct(t, '.')) => {
            vec![plain]
        }
        _ if mark == '-' && !follows_operand => vec![plain, "Neg"],
        _ => vec![plain],
    }
}
