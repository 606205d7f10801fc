//! Matches the arguments of a call against one rule, by backtracking.

use super::{Capture, Captures, Key, Pattern, Repetition, Unsure, fragments, spend, split_token};
use crate::syntax::tokens::{Tokens, list};
use proc_macro2::TokenTree;

/// Matches whatever follows the current patterns against the tokens that are left.
type Then<'a, 'f> = &'a dyn Fn(&mut Matcher<'f>, Tokens) -> Result<bool, Unsure>;

struct Matcher<'f> {
    /// Those of the attempt in progress, in order, so that backtracking can cut them short.
    captures: Vec<(Key, Capture)>,
    fuel: &'f mut usize,
}

pub fn matches(
    patterns: &[Pattern],
    tokens: Tokens,
    fuel: &mut usize,
) -> Result<Option<Captures>, Unsure> {
    let captures = Vec::new();
    let mut matcher = Matcher { captures, fuel };
    let is_match = matcher.whole(patterns, tokens, &[])?;
    Ok(is_match.then(|| matcher.captures.into_iter().collect()))
}

impl<'f> Matcher<'f> {
    fn whole(
        &mut self,
        patterns: &[Pattern],
        tokens: Tokens,
        rounds: &[usize],
    ) -> Result<bool, Unsure> {
        self.sequence(patterns, tokens, rounds, &|_, rest| Ok(rest.is_empty()))
    }

    /// `rounds` says which round of each enclosing repetition this is.
    fn sequence(
        &mut self,
        patterns: &[Pattern],
        tokens: Tokens,
        rounds: &[usize],
        then: Then<'_, 'f>,
    ) -> Result<bool, Unsure> {
        spend(self.fuel, 1)?;
        let Some((pattern, others)) = patterns.split_first() else {
            return then(self, tokens);
        };
        let go_on = |matcher: &mut Self, rest: Tokens| matcher.sequence(others, rest, rounds, then);
        let rest = match (pattern, tokens) {
            (Pattern::Repetition(repetition), _) => {
                return self.repeat(repetition, tokens, rounds, 0, &go_on);
            }
            (Pattern::Token(wanted), _) => after_token(wanted, tokens),
            (Pattern::Group(wanted, inside), [TokenTree::Group(group), rest @ ..]) => {
                let arguments = list(group.stream());
                let is_match = wanted.delimiter() == group.delimiter()
                    && self.whole(inside, &arguments, rounds)?;
                is_match.then_some(rest)
            }
            (Pattern::Variable(name, Some(kind)), [_, ..]) => {
                fragments::take(kind, tokens)?.map(|(fragment, rest)| {
                    self.captures
                        .push((Key::new(name, rounds), Capture::Fragment(fragment)));
                    rest
                })
            }
            _ => None,
        };
        rest.map_or(Ok(false), |rest| go_on(self, rest))
    }

    /// Tries one more round after the `done` ones, and then to go on without it.
    fn repeat(
        &mut self,
        repetition: &Repetition,
        tokens: Tokens,
        outer: &[usize],
        done: usize,
        then: Then<'_, 'f>,
    ) -> Result<bool, Unsure> {
        let start = match done {
            0 => Some(tokens),
            _ if repetition.operator == '?' => None,
            _ if repetition.separator.is_empty() => Some(tokens),
            _ => after_token(&repetition.separator, tokens),
        };
        if let Some(start) = start {
            let (mark, rounds) = (self.captures.len(), [outer, &[done]].concat());
            let keys = (repetition.variables.iter()).map(|name| Key::new(name, &rounds));
            self.captures.extend(keys.map(|key| (key, Capture::Round)));
            let again = |matcher: &mut Self, rest: Tokens| {
                Ok(rest.len() < tokens.len()
                    && matcher.repeat(repetition, rest, outer, done + 1, then)?)
            };
            if self.sequence(&repetition.inside, start, &rounds, &again)? {
                return Ok(true);
            }
            self.captures.truncate(mark);
        }
        Ok((done > 0 || repetition.operator != '+') && then(self, tokens)?)
    }
}

fn after_token<'t>(wanted: Tokens, tokens: Tokens<'t>) -> Option<Tokens<'t>> {
    if let [] | [TokenTree::Group(_), ..] = tokens {
        return None;
    }
    let (token, rest) = split_token(tokens);
    let texts = |token: Tokens| Vec::from_iter(token.iter().map(ToString::to_string));
    (texts(&token) == texts(wanted)).then_some(rest)
}
