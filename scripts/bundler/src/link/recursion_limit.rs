//! One file has one `#![recursion_limit]`, which has to be the highest that any crate has.

use super::Linker;
use crate::syntax::Unit;
use crate::syntax::tokens::{each_position, is_word, string_value};
use proc_macro2::Span;

/// rustc's own.
const DEFAULT: usize = 128;

struct Limit {
    value: usize,
    literal: Span,
    /// Whether it stands in a `cfg_attr`.
    is_conditional: bool,
}

impl Linker<'_> {
    /// Raises the solution's limit. If it sets none, returns the line that does.
    pub(super) fn raise_recursion_limit(&mut self) -> Option<String> {
        let (solution, libraries) = self.program.units.split_first()?;
        let highest = |unit| limits(unit).iter().map(|limit| limit.value).max();
        let needed = (libraries
            .iter()
            .map(|unit| highest(unit).unwrap_or(DEFAULT)))
        .max()?;
        let own = limits(solution);
        for limit in own.iter().filter(|limit| limit.value < needed) {
            self.edits.replace(limit.literal, &format!("\"{needed}\""));
        }
        let is_set = own.iter().any(|limit| !limit.is_conditional);
        let limit = needed.max(highest(solution).unwrap_or(DEFAULT));
        (needed > DEFAULT && !is_set).then(|| format!("#![recursion_limit = \"{limit}\"]\n"))
    }
}

fn limits(unit: &Unit) -> Vec<Limit> {
    let mut limits = Vec::new();
    // Each of a crate's attributes is three tokens.
    let header = unit.code.tokens.clone().into_iter();
    let header = header.take(3 * unit.code.file.attrs.len()).collect();
    each_position(header, &mut |before, tokens| {
        if let [name, _, literal, ..] = tokens
            && is_word(name, "recursion_limit")
            && let Some(Ok(value)) = string_value(literal).map(|digits| digits.parse())
        {
            limits.push(Limit {
                value,
                literal: literal.span(),
                is_conditional: !before.is_empty(),
            });
        }
    });
    limits
}
