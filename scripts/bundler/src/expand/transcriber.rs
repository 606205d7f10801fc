//! Writes out the body of a rule, with what its variables captured.

use super::{Capture, Captures, Key, Pattern, Repetition, Unsure, group, spend};
use crate::syntax::scan::Path;
use proc_macro2::{Ident, Punct, Spacing, TokenStream, TokenTree};

pub fn transcribe(
    patterns: &[Pattern],
    captures: &Captures,
    fuel: &mut usize,
) -> Result<TokenStream, Unsure> {
    let mut transcriber = Transcriber { captures, fuel };
    Ok(TokenStream::from_iter(transcriber.tokens(patterns, &[])?))
}

struct Transcriber<'a> {
    captures: &'a Captures,
    fuel: &'a mut usize,
}

impl Transcriber<'_> {
    /// `rounds` says which round of each enclosing repetition this is.
    fn tokens(&mut self, patterns: &[Pattern], rounds: &[usize]) -> Result<Vec<TokenTree>, Unsure> {
        spend(self.fuel, patterns.len())?;
        let mut tokens = Vec::new();
        for pattern in patterns {
            match pattern {
                Pattern::Token(token) => tokens.extend_from_slice(token),
                Pattern::Group(brackets, inside) => {
                    let inside = self.tokens(inside, rounds)?;
                    tokens.push(group(brackets.delimiter(), inside, brackets.span()));
                }
                Pattern::Variable(name, _) => tokens.extend(self.variable(name, rounds)),
                Pattern::Repetition(repetition) => tokens.extend(self.repeat(repetition, rounds)?),
            }
        }
        Ok(tokens)
    }

    /// A variable that captured nothing stays: it belongs to a macro that this one defines.
    fn variable(&self, name: &Ident, rounds: &[usize]) -> Vec<TokenTree> {
        if name == "crate" {
            return vec![Ident::new(Path::DOLLAR_CRATE, name.span()).into()];
        }
        for depth in 0..=rounds.len() {
            let key = Key::new(name, &rounds[..depth]);
            if let Some(Capture::Fragment(tokens)) = self.captures.get(&key) {
                return tokens.clone();
            }
        }
        vec![Punct::new('$', Spacing::Alone).into(), name.clone().into()]
    }

    fn repeat(
        &mut self,
        repetition: &Repetition,
        outer: &[usize],
    ) -> Result<Vec<TokenTree>, Unsure> {
        let mut tokens = Vec::new();
        for round in 0.. {
            let rounds = [outer, &[round]].concat();
            let mut keys = (repetition.variables.iter()).map(|name| Key::new(name, &rounds));
            if !keys.any(|key| self.captures.contains_key(&key)) {
                break;
            }
            if round > 0 {
                tokens.extend_from_slice(&repetition.separator);
            }
            tokens.extend(self.tokens(&repetition.inside, &rounds)?);
        }
        Ok(tokens)
    }
}
