//! Adds to a finished bundle a stand-in that the user never named. It is loaded, shaken and linked
//! like any library, for a few lines that say what the bundle uses of it.

use crate::link::{Bundle, link};
use crate::load::stand_in_unit;
use crate::resolve::Program;
use crate::shake::{HiddenNeeds, Level, shake};
use crate::syntax::Parsed;
use crate::syntax::text::{Text, has_word, range};
use crate::workspace::graph::{Crate, CrateId, Dependency, Graph, SOLUTION, Supplier};
use anyhow::Result;
use std::collections::HashMap;
use std::rc::Rc;

/// A stand-in has the feature of each of these names that the user's code has.
const FEATURES: [&str; 2] = ["spawn", "thread_local"];

pub struct Addition {
    /// That of its module, which means nothing else in the bundle.
    pub name: String,
    code: &'static str,
}

impl Addition {
    pub fn new(bundle: &Bundle, name: &str, code: &'static str) -> Addition {
        let mut name = name.to_string();
        while has_word(bundle.text.code(), &name) {
            name += "_";
        }
        Addition { name, code }
    }

    /// `whole` is the bundle as one crate, and `uses` are statements that have the stand-in's
    /// items in scope.
    pub fn append_to(&self, bundle: &mut Bundle, whole: &Program, uses: &str) -> Result<()> {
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
        let user = format!("{attributes}\nuse {}::*; fn main() {{ {uses} }}", self.name);
        let mut real = bundle.sections.clone();
        real.retain(|section| section.supplier != Supplier::StandIn);
        let is_on =
            |word: &&str| (real.iter()).any(|section| bundle.code_of(section).contains(word));
        let cfgs = FEATURES
            .into_iter()
            .filter(is_on)
            .map(|name| format!("feature={name:?}"));
        let units = [
            whole.units[0].with(Rc::new(Parsed::new(Text::generated(&user))?)),
            stand_in_unit(id, self.code, &Vec::from_iter(cfgs))?,
        ];

        let draft = shake(
            &Program::new(&crates, &units),
            Level::SMALLEST,
            &HiddenNeeds::default(),
        )?;
        let units = draft.parse(&HashMap::new())?;
        let linked = link(
            "",
            &Program::new(&crates, &units),
            &[],
            bundle.edition,
            bundle.layout,
        )?;
        bundle.append_library_of(&linked);
        Ok(())
    }
}
