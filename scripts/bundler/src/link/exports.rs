//! Gives a library's exported macros their paths back.
//!
//! `#[macro_export]` puts a macro in the root of the bundle, where the solution would see it.
//! So it goes there under a private name, and its library re-exports it under the old one.

use super::Linker;
use super::paths::settled;
use crate::syntax::Unit;
use crate::syntax::scan::{Definition, Detail, Keyword, Scan, Visibility};
use crate::syntax::text::{Text, insert, range, replace};
use crate::syntax::tokens::{attribute, each_position, is_punct, is_word};
use crate::workspace::graph::CrateId;

pub fn private_name(module: &str, definition: &Definition) -> String {
    format!("__{module}_{}", definition.name)
}

fn exported(library: &Unit) -> impl Iterator<Item = &Definition> {
    (library.code.scan().definitions.iter())
        .filter(|own| own.keyword == Keyword::MacroRules && own.visibility == Visibility::Public)
}

impl Linker<'_> {
    pub(super) fn export_macros(&mut self, library: &Unit) {
        let module = &self.modules[&library.id];
        for definition in exported(library) {
            let private = private_name(module, definition);
            self.edits.replace(definition.span, &private);
            let cfg = match &*definition.place.conditions {
                "" => String::new(),
                conditions => format!("#[cfg(all({conditions}))] "),
            };
            let line = format!(
                "{cfg}pub use crate::{private} as {};\n",
                definition.written_name()
            );
            self.endings
                .insert((library.id, with_settled_cfgs(&line, library)));
        }
        self.edit_tokens(library);
    }

    /// Exports std's macro wherever the library's own of that name is switched off.
    pub(super) fn export_std_macro(&mut self, id: CrateId, name: &str) {
        if let Some(library) = self.program.unit(id) {
            let namesakes = exported(library).filter(|own| own.name == name);
            let conditions =
                String::from_iter(namesakes.map(|own| format!("all({}),", own.place.conditions)));
            let line = format!("#[cfg(not(any({conditions})))] pub use std::{name};\n");
            self.endings.insert((id, with_settled_cfgs(&line, library)));
        }
    }

    fn edit_tokens(&mut self, library: &Unit) {
        let (text, scan) = (&library.code.text, library.code.scan());
        let rules = scan.definitions.iter().filter_map(|own| match &own.detail {
            Detail::Macro(rules) => Some(range(rules)),
            _ => None,
        });
        let arguments = scan.paths.iter().filter_map(|path| path.call.as_ref());
        let macros = Vec::from_iter(rules.chain(arguments.map(range)));
        let home = format!("::{}", self.modules[&library.id]);
        let mut edits = Vec::new();
        each_position(library.code.tokens.clone(), &mut |_, tokens| match (
            tokens,
            attribute(tokens),
        ) {
            ([dollar, word, ..], _) if is_punct(dollar, '$') && is_word(word, "crate") => {
                edits.push(insert(range(word).end, &home));
            }
            (_, Some((inside, _))) => {
                let whole = range(&tokens[0]).start..range(inside).end;
                let in_macro = || {
                    macros
                        .iter()
                        .any(|brackets| brackets.contains(&whole.start))
                };
                let words = inside.stream().to_string();
                // No path can lead to a macro that is exported from inside another, or from
                // under a tool's attribute. The first keeps its name, and the second its export.
                let is_tools = words.starts_with("rustfmt ::") || words.starts_with("clippy ::");
                if is_tools && !in_macro() || words.starts_with("macro_export") && in_macro() {
                    edits.push(text.removal(whole));
                }
            }
            _ => {}
        });
        self.edits.add(library.id, edits);
    }
}

/// A line that repeats some of a library's conditions.
fn with_settled_cfgs(line: &str, library: &Unit) -> String {
    let text = Text::generated(line);
    let scan = Scan::new(text.tokens().unwrap_or_default(), Default::default());
    let edit = |(term, first, last): &(String, proc_macro2::Span, proc_macro2::Span)| {
        Some(replace(
            first.join(*last)?.byte_range(),
            settled(term, library)?,
        ))
    };
    text.splice(scan.cfgs.iter().filter_map(edit).collect())
        .code()
        .to_string()
}
