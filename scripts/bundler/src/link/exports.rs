//! Gives a library's exported macros their paths back.
//!
//! `#[macro_export]` puts a macro in the root of the bundle, where the solution would see it.
//! So it goes there under a new name, and its library re-exports it under the old one.

use super::Linker;
use super::cfgs::settle_line;
use crate::resolve::Program;
use crate::syntax::Unit;
use crate::syntax::scan::{DefKind, Definition, Visibility};
use crate::syntax::text::{insert, range, unused_name};
use crate::syntax::tokens::{attribute, each_position, is_punct, is_word};
use crate::workspace::graph::CrateId;

pub fn new_name(program: &Program, module: &str, definition: &Definition) -> String {
    unused_name(&format!("__{module}_{}", definition.name), |name| {
        program.defines(name)
    })
}

fn exported(library: &Unit) -> impl Iterator<Item = &Definition> {
    (library.code.scan().definitions.iter()).filter(|definition| {
        definition.kind == DefKind::MacroRules && definition.visibility == Visibility::Public
    })
}

impl Linker<'_> {
    pub(super) fn export_macros(&mut self, library: &Unit) {
        let module = self.modules[&library.id].clone();
        for definition in exported(library) {
            let new_name = new_name(self.program, &module, definition);
            self.edits.replace(definition.span, &new_name);
            let cfg = match &*definition.place.conditions {
                "" => String::new(),
                conditions => format!("#[cfg(all({conditions}))] "),
            };
            let line = format!(
                "{cfg}pub use crate::{new_name} as {};\n",
                definition.written_name()
            );
            self.add_ending(library.id, settle_line(&line, library));
        }
        self.extend_dollar_crate(library);
        self.remove_attributes_that_hinder_exports(library);
    }

    /// Exports std's macro wherever the library's own of that name is switched off.
    pub(super) fn export_std_macro(&mut self, id: CrateId, name: &str) {
        if let Some(library) = self.program.unit(id) {
            let namesakes = exported(library).filter(|definition| definition.name == name);
            let conditions = String::from_iter(
                namesakes.map(|definition| format!("all({}),", definition.place.conditions)),
            );
            let line = format!("#[cfg(not(any({conditions})))] pub use std::{name};\n");
            self.add_ending(id, settle_line(&line, library));
        }
    }

    /// `$crate` is now the bundle, in which the library is a module.
    fn extend_dollar_crate(&mut self, library: &Unit) {
        let module = format!("::{}", self.modules[&library.id]);
        each_position(library.code.tokens.clone(), &mut |_, tokens| {
            if let [dollar, word, ..] = tokens
                && is_punct(dollar, '$')
                && is_word(word, "crate")
            {
                (self.edits).add(library.id, [insert(range(word).end, &module)]);
            }
        });
    }

    /// No path within a crate can lead to an exported macro that another macro defines, or that
    /// stands under a tool's attribute. The first loses its `#[macro_export]`, so that it stays
    /// out of the bundle's root. For the second, the tool's attribute goes.
    fn remove_attributes_that_hinder_exports(&mut self, library: &Unit) {
        let (text, scan) = (&library.code.text, library.code.scan());
        let arguments = scan.paths.iter().filter_map(|path| path.call.as_ref());
        let macros = Vec::from_iter(scan.macro_rules().chain(arguments).map(range));
        each_position(library.code.tokens.clone(), &mut |_, tokens| {
            let Some((inside, _)) = attribute(tokens) else {
                return;
            };
            let whole = range(&tokens[0]).start..range(inside).end;
            let in_macro = || {
                macros
                    .iter()
                    .any(|brackets| brackets.contains(&whole.start))
            };
            let words = inside.stream().to_string();
            let is_tools = words.starts_with("rustfmt ::") || words.starts_with("clippy ::");
            if is_tools && !in_macro() || words.starts_with("macro_export") && in_macro() {
                self.edits.add(library.id, [text.removal(whole)]);
            }
        });
    }
}
