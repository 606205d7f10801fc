//! Tells which traits of arithmetic a punctuation mark may call on.

use super::found::ScanMode;
use crate::syntax::tokens::{Tokens, is_joint, is_keyword, is_punct};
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
    let binary = (OPERATORS.iter()).flat_map(|&(_, plain, assign)| [plain, assign]);
    binary.chain(["Neg"])
}

pub fn is_operator_trait(name: &str) -> bool {
    operator_traits().any(|known| known == name)
}

/// The traits for the first of `tokens`. It errs on the side of too many.
pub fn traits(before: Tokens, tokens: Tokens, mode: ScanMode) -> Vec<&'static str> {
    let mut operators = OPERATORS.into_iter();
    let Some((mark, plain, assign)) = operators.find(|&(mark, ..)| is_punct(&tokens[0], mark))
    else {
        return Vec::new();
    };
    // Of the marks, only `?` and `>` can end an operand. A macro may put anything there.
    let is_mark = |last: &_| matches!(last, TokenTree::Punct(p) if !"?>".contains(p.as_char()));
    if mark == '*' && mode != ScanMode::Unexpanded && before.last().is_none_or(is_mark) {
        return Vec::new();
    }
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
