//! The embedded stand-ins for proconio and itertools.

use crate::source::scan::{Scan, is_punct};
use crate::source::text::{Text, range};
use crate::workspace::crates::Crate;
use anyhow::Result;
use proc_macro2::TokenTree;

/// Each serves the one release that it imitates.
const STAND_INS: [(&str, &str); 2] = [
    (
        "proconio 0.5.0",
        include_str!("../../stand-ins/proconio.rs"),
    ),
    (
        "itertools 0.14.0",
        include_str!("../../stand-ins/itertools.rs"),
    ),
];

/// Indented by tabs, like any other third party's code in a bundle.
pub fn find(source: &Crate) -> Option<String> {
    let title = source.title();
    let found = STAND_INS.iter().find(|(imitated, _)| *imitated == title);
    found
        .filter(|_| source.is_published())
        .map(|(_, code)| code.replace("    ", "\t"))
}

/// What the calls of `input!` may ask of its stand-in. Shaking takes a macro whole, and
/// these rules are most of this one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Needs {
    /// A call without `from`.
    stdin: bool,
    /// An array or a tuple.
    brackets: bool,
}

impl Needs {
    const ALL: Needs = Needs {
        stdin: true,
        brackets: true,
    };

    pub fn add(&mut self, scan: &Scan) {
        for path in &scan.paths {
            let is_input = path.last() == "input";
            match &path.call {
                Some(arguments) if is_input || path.last().starts_with('$') => {
                    let tokens: Vec<_> = arguments.clone().into_iter().collect();
                    self.stdin |= !matches!(&tokens[..], [word, next, ..] if word.to_string() == "from" && !is_punct(next, ':'));
                    self.brackets |= (tokens.iter())
                        .any(|t| matches!(t, TokenTree::Group(_)) || is_punct(t, '$'));
                }
                None if is_input && path.alias.is_some() => *self = Needs::ALL,
                _ => {}
            }
        }
    }

    /// A stand-in without the rules that are not needed.
    pub fn trim(self, code: &str) -> Result<Text> {
        let text = Text::generated(code);
        let file = text.parse()?;
        let Some(syn::Item::Macro(input)) = file.items.first() else {
            return Ok(text);
        };
        let tokens: Vec<_> = input.mac.tokens.clone().into_iter().collect();
        let rules = tokens.split_inclusive(|token| is_punct(token, ';'));
        let rules = rules.map(|rule| range(&rule[0]).start..range(&rule[rule.len() - 1]).end);
        let unneeded = rules.filter(|rule| {
            let has = |mark| code[rule.clone()].contains(mark);
            !self.stdin && has("shared_stdin") || !self.brackets && (has("[$kind") || has("@tuple"))
        });
        Ok(text.splice(unneeded.map(|rule| text.removal(rule)).collect()))
    }
}
