//! Turns a problem's sources into the text of its bundle.

mod dialect;
mod extern_crates;
mod link;
mod load;
mod refuse;
mod shake;
pub mod stand_ins;

use crate::source::Library;
use crate::source::text::Text;
use crate::workspace::{COMMON, Problem, Workspace};
use anyhow::Result;

pub struct Bundle {
    pub text: Text,
    pub has_stand_ins: bool,
}

pub fn assemble(
    workspace: &Workspace,
    problem: &Problem,
    dialect: &str,
    keep_crates: bool,
) -> Result<Bundle> {
    let solution = load::load(&workspace.root, &problem.solution.root_file)?;
    let solution = dialect::apply(&problem.dialects, dialect, solution)?;

    let mut stand_ins = stand_ins::libraries();
    let mut libraries = Vec::new();
    if let Some(common) = &problem.common {
        let text = load::load(&workspace.root, &common.root_file)?;
        let text = extern_crates::to_imports(&text, &stand_ins)?;
        libraries.push(Library { name: COMMON, text });
    }
    if !keep_crates {
        let users: Vec<_> = libraries
            .iter()
            .map(|library| &library.text)
            .chain([&solution])
            .collect();
        stand_ins::drop_unused_stdin(&mut stand_ins[0].text, &users)?;
        libraries.extend(stand_ins);
    }
    let solution = extern_crates::to_imports(&solution, &libraries)?;
    let libraries = shake::prune(&solution, libraries)?;

    refuse::check(&solution, &problem.solution, keep_crates)?;
    let common = libraries.iter().find(|library| library.name == COMMON);
    if let Some((library, source)) = common.zip(problem.common.as_ref()) {
        refuse::check(&library.text, source, keep_crates)?;
    }
    Ok(Bundle {
        text: link::link(&solution, &libraries)?,
        has_stand_ins: libraries.iter().any(|library| library.name != COMMON),
    })
}
