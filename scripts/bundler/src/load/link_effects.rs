//! Finds what a crate does to a program merely by being linked into it.

use super::files::rust_files;
use crate::syntax::text::Text;
use crate::syntax::tokens::{each_position, is_word};
use crate::workspace::graph::Crate;
use anyhow::Result;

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

/// For a crate that is not loaded.
pub fn in_files(source: &Crate) -> Result<LinkEffect> {
    let mut effect = LinkEffect::None;
    for text in rust_files(source)? {
        effect = effect.max(in_text(&text)?);
    }
    Ok(effect)
}
