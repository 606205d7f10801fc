//! The embedded stand-ins for proconio and itertools, and what they cover.

use crate::source::Library;
use crate::source::scan::{Path, Scan, is_punct};
use crate::source::text::{Text, range};
use anyhow::Result;

pub const NAMES: [&str; 2] = crate::workspace::CRATES;

pub const ADVICE: &str = "if the judge has the real crates, bundle with --keep-crates";

const SUBSET: [&str; 13] = [
    "itertools::Itertools",
    "itertools::iproduct",
    "itertools::join",
    "itertools::sorted",
    "proconio::input",
    "proconio::marker::Bytes",
    "proconio::marker::Chars",
    "proconio::marker::Usize1",
    "proconio::source::Readable",
    "proconio::source::Source",
    "proconio::source::auto::AutoSource",
    "proconio::source::line::LineSource",
    "proconio::source::once::OnceSource",
];

/// Whether a path into one of the two crates leads to, or through, a part of the subset.
pub fn cover(path: &Path) -> bool {
    SUBSET.iter().any(|entry| {
        let mut pairs = entry.split("::").zip(path.target());
        pairs.all(|(known, used)| known == used || used.starts_with(['*', '$']))
    })
}

pub fn libraries() -> Vec<Library> {
    let sources = [
        include_str!("../../stand-ins/proconio.rs"),
        include_str!("../../stand-ins/itertools.rs"),
    ];
    let library = |(name, source)| Library {
        name,
        text: Text::generated(source),
    };
    NAMES.into_iter().zip(sources).map(library).collect()
}

/// Drops the last rule of `input!`, which reads standard input, if every call in `users`
/// says `from`. Pruning then takes out the reader behind that rule.
pub fn drop_unused_stdin(proconio: &mut Text, users: &[&Text]) -> Result<()> {
    for text in users {
        if Scan::new(text)?.paths.iter().any(may_read_stdin) {
            return Ok(());
        }
    }
    if let Some(syn::Item::Macro(input)) = proconio.parse()?.items.first() {
        let tokens: Vec<_> = input.mac.tokens.clone().into_iter().collect();
        if let Some([first, ..]) = tokens.rsplit(|token| is_punct(token, ';')).nth(1) {
            let rule = range(first).start..range(&input.mac.tokens).end;
            *proconio = proconio.splice(vec![proconio.removal(rule)]);
        }
    }
    Ok(())
}

fn may_read_stdin(path: &Path) -> bool {
    let Some(arguments) = &path.call else {
        return path.last() == "input" && path.alias.is_some();
    };
    let tokens: Vec<_> = arguments.clone().into_iter().collect();
    let says_from = matches!(&tokens[..], [word, next, ..] if word.to_string() == "from" && !is_punct(next, ':'));
    (path.last() == "input" || path.last().starts_with('$')) && !says_from
}
