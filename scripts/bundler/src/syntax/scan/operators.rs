//! Tells which traits of arithmetic a punctuation mark may call on.

use super::Tokens;
use crate::syntax::tokens::{is_joint, is_keyword, is_punct};
use proc_macro2::{Delimiter, TokenTree};

/// Each mark, its trait, and the trait of the mark followed by `=`.
const OPERATORS: [(char, &str, &str); 5] = [
    ('+', "Add", "AddAssign"),
    ('-', "Sub", "SubAssign"),
    ('*', "Mul", "MulAssign"),
    ('/', "Div", "DivAssign"),
    ('%', "Rem", "RemAssign"),
];

pub fn operator_traits() -> impl Iterator<Item = &'static str> {
    OPERATORS
        .iter()
        .flat_map(|row| [row.1, row.2])
        .chain(["Neg"])
}

pub fn is_operator_trait(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && operator_traits().any(|known| known == name)
}

/// The traits for the first of `tokens`. It errs on the side of too many.
pub fn traits(before: Tokens, tokens: Tokens) -> Vec<&'static str> {
    let Some(&(mark, plain, assign)) = OPERATORS.iter().find(|row| is_punct(&tokens[0], row.0))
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
