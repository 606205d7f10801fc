//! Names the module of each library, and the crates that the judge supplies.

use crate::resolve::{Program, Root};
use crate::syntax::text::unused_name;
use crate::workspace::graph::{CrateId, SOLUTION};
use std::collections::{BTreeMap, BTreeSet};

/// A library's module has the name that the solution knows it by. If the solution does not
/// name it, or has something else of that name, the module gets a name that means nothing there.
pub fn module_names(program: &Program, from_judge: &[CrateId]) -> BTreeMap<CrateId, String> {
    let crates = program.crates;
    let mut taken = BTreeSet::from_iter(from_judge.iter().map(|&id| crates[id].name.clone()));
    let mut named_by_solution = BTreeSet::new();
    for expansion in program.expansions.iter().filter(|e| e.owner == SOLUTION) {
        taken.extend(expansion.scan.definitions.iter().map(|d| d.name.clone()));
        for path in expansion.scan.paths.iter().filter(|path| path.has_root()) {
            taken.insert(path.first().to_string());
            if path.is_import() {
                taken.insert(path.local_name().to_string());
            }
            if let Some(Root::Crate(id)) = program.root(expansion, path) {
                named_by_solution.insert(id);
            }
        }
    }
    let mut name_of = |id: CrateId| {
        if named_by_solution.contains(&id)
            && let Some(name) = crates[SOLUTION].name_for(id)
            && !program.is_taken_at_root(SOLUTION, name)
        {
            return name.to_string();
        }
        let name = unused_name(&crates[id].name, |name| taken.contains(name));
        taken.insert(name.clone());
        name
    };
    let libraries = program.units[1..].iter();
    libraries.map(|unit| (unit.id, name_of(unit.id))).collect()
}

/// The judge knows a crate by its own name, so a manifest's other name for it takes a line.
pub fn crate_aliases(program: &Program, from_judge: &[CrateId]) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    for unit in program.units {
        for dependency in &program.crates[unit.id].dependencies {
            let (own_name, alias) = (&program.crates[dependency.id].name, &dependency.name);
            if from_judge.contains(&dependency.id) && alias != own_name {
                lines.insert(format!("extern crate {own_name} as {alias};\n"));
            }
        }
    }
    lines
}
