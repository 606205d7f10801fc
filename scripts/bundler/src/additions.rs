//! Adds to a finished bundle a stand-in that the user never named. It is loaded, shaken and linked
//! like any library, for a few lines that say what the bundle uses of it.

mod macros;
mod redirect;

pub use macros::taken_amiss;

use crate::link::{Bundle, link};
use crate::load::stand_in_unit;
use crate::resolve::{Expansion, Program};
use crate::shake::{HiddenNeeds, Level, shake};
use crate::syntax::Parsed;
use crate::syntax::scan::{Path, PathKind};
use crate::syntax::text::{Edit, Text, insert, range, replace};
use crate::workspace::graph::{Crate, CrateId, Dependency, Graph, SOLUTION};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

/// Collects the changes that make a bundle use the stand-in. None moves a line.
pub struct Addition<'a> {
    bundle: &'a Bundle,
    /// The bundle as one crate.
    whole: &'a Program<'a>,
    /// That of its module, which means nothing else in the bundle.
    name: String,
    code: &'a str,
    pub edits: Vec<Edit>,
    /// Those of the stand-in's that are on.
    pub features: Vec<&'static str>,
    /// By the offset of a module's closing brace, what it imports. The root has no brace.
    imports: BTreeMap<Option<usize>, BTreeSet<String>>,
    /// Statements that use just what the bundle does.
    uses: BTreeSet<String>,
}

pub struct Added {
    pub bundle: Bundle,
    /// Those that were made to the text that was there.
    pub edits: Vec<Edit>,
}

impl<'a> Addition<'a> {
    pub fn new(bundle: &'a Bundle, whole: &'a Program, name: &str, code: &'a str) -> Self {
        Addition {
            bundle,
            whole,
            name: bundle.text.unused_name(name),
            code,
            edits: Vec::new(),
            features: Vec::new(),
            imports: BTreeMap::new(),
            uses: BTreeSet::new(),
        }
    }

    /// Keeps what an expression such as `Type::function` names, and returns it with its whole path.
    pub fn keep(&mut self, expression: &str) -> String {
        self.uses.insert(format!("{}::{expression};", self.name));
        self.path_of(expression)
    }

    fn path_of(&self, item: &str) -> String {
        format!("crate::{}::{item}", self.name)
    }

    /// Has the module that a path stands in import something.
    pub fn import(&mut self, expansion: &Expansion, path: &Path, item: &str) {
        let brace = self.whole.module_brace(expansion, path);
        let imports = self
            .imports
            .entry(brace.map(|brace| brace.byte_range().start));
        imports.or_default().insert(item.to_string());
    }

    /// If nothing of the stand-in is kept, it only makes the edits.
    pub fn finish(mut self) -> Result<Added> {
        let linked = (!self.uses.is_empty()).then(|| self.link()).transpose()?;
        // What is put into the user's code must not trip a lint that they have made an error.
        if !self.edits.is_empty() {
            let levels = self.whole.paths().filter(|(_, path)| path.denies_a_lint());
            (self.edits).extend(levels.map(|(_, level)| replace(level.range(), "allow")));
        }
        let mut root_import = String::new();
        for (brace, items) in self.imports {
            let items = Vec::from_iter(items).join(", ");
            let import = format!("#[allow(unused)] use crate::{}::{{{items}}};", self.name);
            match brace {
                Some(brace) => self.edits.push(insert(brace, &format!("{import} "))),
                None => root_import = format!("\n{import}"),
            }
        }
        let edits = self.bundle.text.keeping_lines(self.edits);
        let mut bundle = self.bundle.edited(&edits);
        if let Some(linked) = linked {
            bundle.append_library_of(&linked, &root_import);
        }
        Ok(Added { bundle, edits })
    }

    fn link(&self) -> Result<Bundle> {
        let Addition { bundle, whole, .. } = self;
        let (name, id) = (self.name.clone(), CrateId::new(1));
        let mut crates = Graph::default();
        for dependencies in [vec![Dependency { name, id }], Vec::new()] {
            crates.add(Crate {
                name: self.name.clone(),
                edition: 2018,
                dependencies,
                ..whole.crates[SOLUTION].clone()
            });
        }
        // The solution's lint levels hold for the new module too.
        let solution = &whole.units[0].code;
        let attributes = solution
            .file
            .attrs
            .iter()
            .map(|one| &solution.text.code()[range(one)]);
        let attributes = Vec::from_iter(attributes).join("\n");
        let uses = String::from_iter(self.uses.iter().cloned());
        let user = format!("{attributes}\nfn main() {{ {uses} }}");
        let cfgs = self.features.iter().map(|name| format!("feature={name:?}"));
        let units = [
            whole.units[0].with(Rc::new(Parsed::new(Text::generated(&user))?)),
            stand_in_unit(id, self.code, &Vec::from_iter(cfgs))?,
        ];

        // The bundle may call a method of any type that it gets from the stand-in.
        let members = whole
            .paths()
            .filter(|(_, path)| path.kind == PathKind::Method || !path.is_bare());
        let needs = HiddenNeeds {
            methods: members.map(|(_, path)| path.last().to_string()).collect(),
            ..HiddenNeeds::default()
        };
        let draft = shake(&Program::new(&crates, &units), Level::SMALLEST, &needs)?;
        let units = draft.parse(&HashMap::new())?;
        let program = Program::new(&crates, &units);
        link("", &program, &[], bundle.edition, bundle.layout)
    }
}
