//! Finds live code that would break or change in a single file.

use super::draft::Obstacle;
use crate::resolve::{Excerpt, Expansion, Program};
use crate::syntax::scan::{DefKind, Definition, Detail, Path};

/// The macros of std whose value comes from a file or a variable that the judge lacks.
const READ_THE_MACHINE: [&str; 4] = ["env", "include", "include_bytes", "include_str"];

/// The reason begins with the line of the code.
pub fn first_in(program: &Program, excerpt: &Excerpt) -> Option<Obstacle> {
    let read = |path| {
        Some((
            path,
            macro_that_reads_machine(program, excerpt.expansion, path)?,
        ))
    };
    let error = if let Some((call, name)) = excerpt.paths.iter().find_map(read) {
        let message = format!("`{name}!` cannot be bundled; write its value out");
        program.error(call.end, message)
    } else {
        let module = excerpt
            .definitions
            .iter()
            .find(|d| is_module_without_body(d))?;
        let message = format!("`mod {};` inside a macro cannot be bundled", module.name);
        program.error(module.span, message)
    };
    Some(Obstacle {
        krate: excerpt.expansion.owner,
        reason: error.to_string(),
    })
}

fn macro_that_reads_machine(
    program: &Program,
    expansion: &Expansion,
    path: &Path,
) -> Option<String> {
    // A third party's docs go, with whatever they include.
    let is_stripped = path.place.in_attribute && !program.crates[expansion.owner].is_own();
    if path.call.is_none() || is_stripped {
        return None;
    }
    let mut names = program.std_macros(expansion, path).into_iter();
    names.find(|name| READ_THE_MACHINE.contains(&name.as_str()))
}

/// Loading has given a body to every module that is not inside a macro.
fn is_module_without_body(definition: &Definition) -> bool {
    definition.kind == DefKind::Mod && matches!(definition.detail, Detail::None)
}
