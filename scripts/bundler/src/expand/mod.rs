//! Expands one call of a `macro_rules!` macro by one step, as rustc does. The result is only
//! read, never emitted. Its tokens keep their spans, so each can be traced to its source.

mod fragments;
mod matcher;
#[cfg(test)]
mod tests;
mod transcriber;

use crate::syntax::tokens::{is_joint, is_punct, list};
use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, Span, TokenStream, TokenTree};
use std::collections::HashMap;

pub struct Rule {
    /// The brackets of its matcher.
    pub span: Span,
    matcher: Vec<Pattern>,
    transcriber: Vec<Pattern>,
    /// The transcriber as it is written.
    pub body: TokenStream,
}

/// An element of a matcher or of a transcriber.
enum Pattern {
    Token(Vec<TokenTree>),
    Group(Group, Vec<Pattern>),
    /// `$name`, with its kind in a matcher.
    Variable(Ident, Option<Ident>),
    Repetition(Repetition),
}

struct Repetition {
    inside: Vec<Pattern>,
    separator: Vec<TokenTree>,
    /// `*`, `+` or `?`.
    operator: char,
    /// The names of the variables inside it, however deep.
    variables: Vec<String>,
}

/// A variable, in one round of each of the outermost repetitions around it.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    name: String,
    rounds: Vec<usize>,
}

impl Key {
    fn new(name: impl ToString, rounds: &[usize]) -> Key {
        Key {
            name: name.to_string(),
            rounds: rounds.to_vec(),
        }
    }
}

enum Capture {
    Fragment(Vec<TokenTree>),
    /// This round took place. The variable's fragments are in the repetitions inside it.
    Round,
}

type Captures = HashMap<Key, Capture>;

/// Why it is not certain what rustc would make of a call.
pub enum Unsure {
    /// What a fragment of this kind takes of the arguments depends on the macro's edition.
    Edition(Ident),
    /// No rule seems to fit, a fragment cannot be parsed, or finding out takes too long.
    Other,
}

/// Reads the brackets of a `macro_rules!`.
pub fn rules(definition: &Group) -> Vec<Rule> {
    let tokens = list(definition.stream());
    let rule = |tokens: &[TokenTree]| match tokens {
        [TokenTree::Group(matcher), _, _, TokenTree::Group(body)] => Some(Rule {
            span: matcher.span(),
            matcher: patterns(matcher, true),
            transcriber: patterns(body, false),
            body: body.stream(),
        }),
        _ => None,
    };
    let rules = tokens.split(|token| is_punct(token, ';'));
    rules.filter_map(rule).collect()
}

/// The rule that takes these arguments, and what it makes of them. Each step uses up `fuel`.
pub fn expand<'a>(
    rules: &'a [Rule],
    arguments: &Group,
    fuel: &mut usize,
) -> Result<(&'a Rule, TokenStream), Unsure> {
    let arguments = list(arguments.stream());
    for rule in rules {
        if let Some(captures) = matcher::matches(&rule.matcher, &arguments, fuel)? {
            let tokens = transcriber::transcribe(&rule.transcriber, &captures, fuel)?;
            return Ok((rule, tokens));
        }
    }
    Err(Unsure::Other)
}

fn spend(fuel: &mut usize, amount: usize) -> Result<(), Unsure> {
    let has_enough = *fuel >= amount;
    *fuel = fuel.saturating_sub(amount);
    if has_enough {
        Ok(())
    } else {
        Err(Unsure::Other)
    }
}

fn patterns(group: &Group, is_matcher: bool) -> Vec<Pattern> {
    use TokenTree::{Group, Ident};
    let tokens = list(group.stream());
    let mut rest = &tokens[..];
    let mut found = Vec::new();
    while !rest.is_empty() {
        let is_dollar = is_punct(&rest[0], '$');
        let (pattern, after) = match rest {
            [_, Ident(name), _, Ident(kind), after @ ..] if is_dollar && is_matcher => {
                (Pattern::Variable(name.clone(), Some(kind.clone())), after)
            }
            [_, Ident(name), after @ ..] if is_dollar => {
                (Pattern::Variable(name.clone(), None), after)
            }
            [_, Group(inside), after @ ..] if is_dollar && !after.is_empty() => {
                repetition(patterns(inside, is_matcher), after)
            }
            [Group(inside), after @ ..] => {
                let patterns = patterns(inside, is_matcher);
                (Pattern::Group(inside.clone(), patterns), after)
            }
            _ => {
                let (token, after) = split_token(rest);
                (Pattern::Token(token), after)
            }
        };
        found.push(pattern);
        rest = after;
    }
    found
}

/// Reads the separator and the operator that follow `$(inside)`.
fn repetition(inside: Vec<Pattern>, tokens: &[TokenTree]) -> (Pattern, &[TokenTree]) {
    let operator = |token: &[TokenTree]| match token {
        [token] => "*+?".chars().find(|&operator| is_punct(token, operator)),
        _ => None,
    };
    let (mut separator, mut rest) = (Vec::new(), tokens);
    let mut last;
    (last, rest) = split_token(rest);
    if operator(&last).is_none() && !rest.is_empty() {
        separator = last;
        (last, rest) = split_token(rest);
    }
    let repetition = Repetition {
        variables: variables(&inside),
        inside,
        separator,
        operator: operator(&last).unwrap_or('*'),
    };
    (Pattern::Repetition(repetition), rest)
}

fn variables(patterns: &[Pattern]) -> Vec<String> {
    let names = |pattern: &Pattern| match pattern {
        Pattern::Token(_) => Vec::new(),
        Pattern::Group(_, inside) => variables(inside),
        Pattern::Variable(name, _) => vec![name.to_string()],
        Pattern::Repetition(repetition) => repetition.variables.clone(),
    };
    patterns.iter().flat_map(names).collect()
}

/// The operators of more than one character, the longest first.
const OPERATORS: &str = "<<= >>= ... ..= :: -> <- => == != <= >= && || << >> .. \
    += -= *= /= %= ^= &= |=";

/// Splits off what rustc takes for one token, such as `+=` or `'a`, so that it joins no other.
fn split_token(tokens: &[TokenTree]) -> (Vec<TokenTree>, &[TokenTree]) {
    let is_next = |operator: &&str| {
        let last = operator.len() - 1;
        let mut pairs = tokens.iter().zip(operator.chars()).enumerate();
        tokens.len() > last
            && pairs.all(|(i, (token, c))| is_joint(token, c) || i == last && is_punct(token, c))
    };
    let length = match tokens {
        [quote, _, ..] if is_punct(quote, '\'') => 2,
        [TokenTree::Punct(first), ..] if first.spacing() == Spacing::Joint => {
            OPERATORS.split(' ').find(is_next).map_or(1, str::len)
        }
        _ => 1,
    };
    let mut token = tokens[..length].to_vec();
    if let Some(TokenTree::Punct(last)) = token.last_mut() {
        let span = last.span();
        *last = Punct::new(last.as_char(), Spacing::Alone);
        last.set_span(span);
    }
    (token, &tokens[length..])
}

fn group(delimiter: Delimiter, tokens: Vec<TokenTree>, span: Span) -> TokenTree {
    let mut group = Group::new(delimiter, TokenStream::from_iter(tokens));
    group.set_span(span);
    group.into()
}
