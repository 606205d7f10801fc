//! The embedded stand-ins for proconio and itertools.

use crate::source::path::Path;
use crate::source::scan::{Scan, is_punct};
use crate::source::text::{Text, range};
use crate::workspace::crates::Crate;
use anyhow::Result;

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

pub fn find(source: &Crate) -> Option<&'static str> {
    let title = source.title();
    let found = STAND_INS.iter().find(|(imitated, _)| *imitated == title);
    found
        .filter(|_| source.is_published())
        .map(|(_, code)| *code)
}

/// Drops the last rule of `input!`, which reads standard input. Shaking then takes out the
/// reader behind that rule.
pub fn without_stdin(stand_in: Text) -> Result<Text> {
    if let Some(syn::Item::Macro(input)) = stand_in.parse()?.items.first()
        && input.ident.as_ref().is_some_and(|name| name == "input")
    {
        let tokens: Vec<_> = input.mac.tokens.clone().into_iter().collect();
        if let Some([first, ..]) = tokens.rsplit(|token| is_punct(token, ';')).nth(1) {
            let rule = range(first).start..range(&input.mac.tokens).end;
            return Ok(stand_in.splice(vec![stand_in.removal(rule)]));
        }
    }
    Ok(stand_in)
}

/// Whether some `input!` may be called without `from`.
pub fn may_read_stdin(scan: &Scan) -> bool {
    scan.paths.iter().any(|path: &Path| {
        let Some(arguments) = &path.call else {
            return path.last() == "input" && path.alias.is_some();
        };
        let tokens: Vec<_> = arguments.clone().into_iter().take(2).collect();
        let says_from = matches!(&tokens[..], [word, next] if word.to_string() == "from" && !is_punct(next, ':'));
        (path.last() == "input" || path.last().starts_with('$')) && !says_from
    })
}
