//! Joins the crates of a program into one: the solution, then a module for each library.
//! Each file here collects edits against the same parsed texts, and they are applied at once.

mod bundle;
mod cfgs;
mod editions;
mod edits;
mod exports;
mod leftovers;
mod lints;
mod macros;
mod names;
mod notices;
mod paths;
mod recursion_limit;
#[cfg(test)]
mod tests;

pub use bundle::{Bundle, Layout, Section};

use crate::plain_text::comment;
use crate::resolve::{Expansion, Program};
use crate::syntax::minify::Spacing;
use crate::syntax::scan::Path;
use crate::syntax::text::{Text, has_word};
use crate::syntax::{Unit, minify};
use crate::workspace::graph::{CrateId, SOLUTION, Supplier};
use anyhow::Result;
use edits::Edits;
use notices::Notices;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

struct Linker<'a> {
    program: &'a Program<'a>,
    edition: u16,
    layout: Layout,
    /// The name of each library's module.
    modules: BTreeMap<CrateId, String>,
    edits: Edits<'a>,
    /// Lines that the libraries need between the solution and themselves.
    preamble: BTreeSet<String>,
    /// By crate, lines for the end of its root module.
    endings: BTreeMap<CrateId, BTreeSet<String>>,
    /// The libraries whose modules are `pub`, because a `use` of the crate may re-export it.
    public: BTreeSet<CrateId>,
}

/// `title` becomes the first line, as a comment. The units of the program are in the order of
/// the bundle, and `from_judge` are the other crates that they name.
pub fn link(
    title: &str,
    program: &Program,
    from_judge: &[CrateId],
    edition: u16,
    layout: Layout,
) -> Result<Bundle> {
    let mut linker = Linker {
        program,
        edition,
        layout,
        modules: names::module_names(program, from_judge),
        edits: Edits::new(program),
        preamble: names::crate_aliases(program, from_judge),
        endings: BTreeMap::new(),
        public: BTreeSet::new(),
    };
    for (expansion, path) in program.paths() {
        linker.repoint_path(expansion, path)?;
        linker.rewrite_extern_crate_in_macro(expansion, path)?;
        linker.repoint_macro(expansion, path)?;
        linker.lower_edition(expansion, path)?;
        linker.deny_nothing(path);
    }
    for call in &program.edition_dependent_calls {
        linker.keep_fragments(call)?;
    }
    for expansion in &program.expansions {
        linker.settle_cfgs(expansion)?;
        linker.confine_visibilities(expansion);
    }
    for unit in program.units {
        linker.rewrite_extern_crates(unit);
    }
    linker.remove_clashing_imports(&program.units[0]);
    for library in &program.units[1..] {
        linker.drop_crate_attributes(library);
        linker.export_macros(library);
    }
    let bundle = linker.join(title)?;
    leftovers::refuse_tests_of_cargos_cfgs(program, &bundle)?;
    Ok(bundle)
}

impl Linker<'_> {
    fn is_written_in_library(&self, path: &Path) -> bool {
        (self.program.author(path.head)).is_some_and(|unit| unit.id != SOLUTION)
    }

    fn is_in_root_of_bundle(&self, expansion: &Expansion, path: &Path) -> bool {
        expansion.owner == SOLUTION && self.program.module_brace(expansion, path).is_none()
    }

    /// Adds an import to the module that a path stands in.
    fn import_into_module(&mut self, expansion: &Expansion, path: &Path, import: &str) {
        let line = format!("\nuse {import};\n");
        match self.program.module_brace(expansion, path) {
            Some(brace) => self.edits.before(brace, &line),
            None => self.add_ending(expansion.owner, line),
        }
    }

    fn add_ending(&mut self, library: CrateId, line: String) {
        self.endings.entry(library).or_default().insert(line);
    }

    fn join(mut self, title: &str) -> Result<Bundle> {
        let (solution, libraries) = (&self.program.units[0], &self.program.units[1..]);
        let mut text = Text::generated(&comment(&title.replace('\n', " ")));
        if let Some(line) = self.raise_recursion_limit() {
            text.push_str(&line);
        }
        let raised = self.raised_lints(solution);
        self.edits.reconcile()?;
        let mut code = self.edits.apply(solution).terminated();
        if self.layout == Layout::Bare {
            code = minify::strip(&code, Spacing::Indented)?;
        }
        text.push(&code);
        for line in self.endings.get(&SOLUTION).into_iter().flatten() {
            text.push_str(line);
        }
        let mut bundle = Bundle {
            sections: vec![self.section(solution, 0..text.code().len())],
            text,
            edition: self.edition,
            layout: self.layout,
        };
        if !libraries.is_empty() {
            bundle.end_solution();
        }
        let text = &mut bundle.text;
        self.preamble.iter().for_each(|line| text.push_str(line));
        let mut notices = Notices::default();
        for library in libraries {
            let start = text.code().len();
            text.push_str("\n");
            if library.supplier == Supplier::ThirdParty {
                text.push_str(&notices.next(&self.program.crates[library.id]));
            }
            text.push(&self.module(library, &raised)?);
            bundle
                .sections
                .push(self.section(library, start..text.code().len()));
        }
        Ok(bundle)
    }

    fn section(&self, unit: &Unit, range: Range<usize>) -> Section {
        Section {
            id: unit.id,
            name: (self.modules.get(&unit.id).cloned()).unwrap_or("the solution".to_string()),
            range,
            supplier: unit.supplier,
            edition: self.program.crates[unit.id].edition,
        }
    }

    fn may_quote_code(&self) -> bool {
        let mut units = self.program.units.iter();
        let mut crates = self.program.crates.iter();
        units.any(|unit| has_word(unit.code.text.code(), "stringify"))
            || crates.any(|source| source.supplier == Supplier::Judge)
    }

    /// `raised` are the lints that the solution raises for the whole file.
    fn module(&mut self, library: &Unit, raised: &[String]) -> Result<Text> {
        let mut allowed = BTreeSet::from_iter(raised.iter().map(String::as_str));
        allowed.insert(match library.supplier {
            Supplier::ThirdParty => "warnings",
            _ => "unused",
        });
        let allowed = Vec::from_iter(allowed).join(", ");
        let visibility = if self.public.contains(&library.id) {
            "pub "
        } else {
            ""
        };
        let mut body = self.edits.apply(library).terminated();
        for line in self.endings.get(&library.id).into_iter().flatten() {
            body.push_str(line);
        }
        let body = match self.layout {
            Layout::AsWritten => body,
            Layout::Lean => minify::strip(&body, Spacing::Flush)?,
            Layout::Packed | Layout::Bare if self.may_quote_code() => {
                minify::strip(&body, Spacing::PackedOutsideCalls)?
            }
            Layout::Packed | Layout::Bare => minify::strip(&body, Spacing::Packed)?,
        };
        let name = &self.modules[&library.id];
        let end = match self.layout {
            Layout::Packed | Layout::Bare => "}\n".to_string(),
            _ => format!("}} // mod {name}\n"),
        };
        Ok(body.wrapped(
            &format!("#[allow({allowed})]\n{visibility}mod {name} {{"),
            &end,
        ))
    }
}
