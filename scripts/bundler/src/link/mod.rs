//! Joins the crates of a program into one: the solution, then a module for each library.
//! Each file here collects edits against the same parsed texts, and they are applied at once.

mod editions;
mod edits;
mod exports;
mod lints;
mod macros;
mod notices;
mod paths;

use crate::syntax::Unit;
use crate::syntax::program::{Piece, Program, Root};
use crate::syntax::scan::Path;
use crate::syntax::text::Text;
use crate::workspace::graph::{CrateId, SOLUTION, Supplier};
use anyhow::Result;
use edits::Edits;
use std::collections::{BTreeMap, BTreeSet};

pub struct Bundle {
    pub text: Text,
    /// The bytes that each crate takes.
    pub sizes: Vec<(String, usize)>,
}

struct Linker<'a> {
    program: &'a Program<'a>,
    edition: u16,
    /// The name of each library's module.
    modules: BTreeMap<CrateId, String>,
    edits: Edits<'a>,
    /// Lines that the libraries need between the solution and themselves.
    preamble: BTreeSet<String>,
    /// Lines for the end of a library's module.
    endings: BTreeSet<(CrateId, String)>,
    /// The libraries that some import names whole. That may re-export them.
    public: BTreeSet<CrateId>,
}

/// `title` becomes the first line, as a comment. The units of the program are in the order of
/// the bundle, and `from_judge` are the other crates that they name.
pub fn link(
    title: &str,
    program: &Program,
    from_judge: &[CrateId],
    edition: u16,
) -> Result<Bundle> {
    let mut linker = Linker {
        program,
        edition,
        modules: module_names(program, from_judge),
        edits: Edits::new(program),
        preamble: aliases(program, from_judge),
        endings: BTreeSet::new(),
        public: BTreeSet::new(),
    };
    for (piece, path) in program.paths() {
        linker.repoint_path(piece, path);
        linker.repoint_macro(piece, path)?;
        linker.lower_edition(piece, path);
        linker.deny_nothing(path);
    }
    for piece in &program.pieces {
        linker.settle_cfgs(piece)?;
        linker.confine_visibilities(piece);
    }
    for unit in program.units {
        linker.rewrite_crate_imports(unit);
    }
    for library in &program.units[1..] {
        linker.drop_crate_attributes(library);
        linker.export_macros(library);
    }
    linker.join(title)
}

impl Linker<'_> {
    fn is_written_in_library(&self, path: &Path) -> bool {
        (self.program.written(path.head)).is_some_and(|(id, _)| id != SOLUTION)
    }

    /// Adds an import to the module that a path stands in, unless that is the solution's root.
    fn import_into_module(&mut self, piece: &Piece, path: &Path, import: &str) {
        let line = format!("\nuse {import};\n");
        match self.program.module_end(piece, path) {
            Some(brace) => self.edits.before(brace, &line),
            None => drop(self.endings.insert((piece.owner, line))),
        }
    }

    fn join(mut self, title: &str) -> Result<Bundle> {
        let (solution, libraries) = (&self.program.units[0], &self.program.units[1..]);
        let mut text = Text::generated(&notices::comment(&title.replace('\n', " ")));
        let raised = match libraries {
            [] => Vec::new(),
            _ => self.raised_lints(solution),
        };
        self.edits.settle()?;
        text.push(&self.edits.apply(solution).terminated());
        let mut sizes = vec![("the solution".to_string(), text.code().len())];
        if !libraries.is_empty() {
            text.push_str("\n// The solution ends here. Below are the libraries that it uses.\n");
        }
        self.preamble.iter().for_each(|line| text.push_str(line));
        let mut has_mit = false;
        for library in libraries {
            let start = text.code().len();
            text.push_str("\n");
            if library.supplier == Supplier::ThirdParty {
                text.push_str(&notices::notice(
                    &self.program.crates[library.id],
                    &mut has_mit,
                ));
            }
            text.push(&self.module(library, &raised));
            sizes.push((self.modules[&library.id].clone(), text.code().len() - start));
        }
        Ok(Bundle { text, sizes })
    }

    /// `raised` are the lints that the solution raises for the whole file.
    fn module(&mut self, library: &Unit, raised: &[String]) -> Text {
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
        for (_, line) in self.endings.iter().filter(|(id, _)| *id == library.id) {
            body.push_str(line);
        }
        let name = &self.modules[&library.id];
        body.wrapped(
            &format!("#[allow({allowed})]\n{visibility}mod {name} {{"),
            &format!("}} // mod {name}\n"),
        )
    }
}

/// A library's module has the name that the solution knows it by. If the solution does not
/// name it, or has something else of that name, the module gets a name that means nothing there.
fn module_names(program: &Program, from_judge: &[CrateId]) -> BTreeMap<CrateId, String> {
    let crates = program.crates;
    let mut taken = BTreeSet::from_iter(from_judge.iter().map(|&id| crates[id].name.clone()));
    let mut named = BTreeSet::new();
    for piece in program
        .pieces
        .iter()
        .filter(|piece| piece.owner == SOLUTION)
    {
        taken.extend(piece.scan.definitions.iter().map(|own| own.name.clone()));
        for path in piece.scan.paths.iter().filter(|path| path.has_root()) {
            taken.insert(path.first().to_string());
            taken.extend(path.is_import().then(|| path.bound().to_string()));
            if let Some(Root::Crate(id)) = program.root(piece, path) {
                named.insert(id);
            }
        }
    }
    let name_of = |unit: &Unit| {
        let mut direct = crates[SOLUTION].dependencies.iter();
        match direct.find(|(_, id)| *id == unit.id && named.contains(id)) {
            Some((name, _)) if !program.is_taken_at_root(SOLUTION, name) => (unit.id, name.clone()),
            _ => {
                let mut name = crates[unit.id].name.clone();
                while !taken.insert(name.clone()) {
                    name.push('_');
                }
                (unit.id, name)
            }
        }
    };
    program.units[1..].iter().map(name_of).collect()
}

/// The judge knows a crate by its own name, whatever a manifest calls it.
fn aliases(program: &Program, from_judge: &[CrateId]) -> BTreeSet<String> {
    let crates = program.crates;
    let edges = (program.units.iter()).flat_map(|unit| &crates[unit.id].dependencies);
    let renamed = edges.filter(|(name, id)| from_judge.contains(id) && *name != crates[*id].name);
    (renamed.map(|(name, id)| format!("extern crate {} as {name};\n", crates[*id].name))).collect()
}
