//! Finds what a crate does to a program merely by being linked into it.

use crate::syntax::text::Text;
use crate::syntax::tokens::{each_position, is_word};
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

/// From the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LinkEffect {
    None,
    /// It has a function or a static that other code can reach without a path.
    DefinesSymbols,
    /// It has an allocator, or code that may run before `main`.
    RunsUnasked,
}

const ATTRIBUTES: [(&str, LinkEffect); 4] = [
    ("export_name", LinkEffect::DefinesSymbols),
    ("global_allocator", LinkEffect::RunsUnasked),
    ("link_section", LinkEffect::RunsUnasked),
    ("no_mangle", LinkEffect::DefinesSymbols),
];

/// The name of an attribute counts wherever it stands, since a macro or a `use` may pass it on.
pub fn in_text(text: &Text) -> Result<LinkEffect> {
    let mut effect = LinkEffect::None;
    for (name, its_effect) in ATTRIBUTES {
        if text.code().contains(name) {
            each_position(text.tokens()?, &mut |_, tokens| {
                if is_word(&tokens[0], name) {
                    effect = effect.max(its_effect);
                }
            });
        }
    }
    Ok(effect)
}

/// For a crate that cannot be loaded: every Rust file in a folder counts, whatever its `cfg`.
pub fn in_folder(folder: &Path) -> Result<LinkEffect> {
    let unreadable = |path: &Path| format!("cannot read {}", path.display());
    let mut effect = LinkEffect::None;
    for entry in fs::read_dir(folder).with_context(|| unreadable(folder))? {
        let (path, kind) = entry.and_then(|entry| Ok((entry.path(), entry.file_type()?)))?;
        if kind.is_dir() {
            effect = effect.max(in_folder(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let bytes = fs::read(&path).with_context(|| unreadable(&path))?;
            let name = path.display().to_string();
            let text = Text::from_file(&name, false, &String::from_utf8_lossy(&bytes));
            effect = effect.max(in_text(&text)?);
        }
    }
    Ok(effect)
}
