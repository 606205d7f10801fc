//! Says why the shaker kept something, for the message of a failing test.

use crate::resolve::{Location, Program};
use crate::shake::logic::Fact;
use crate::shake::parts::{PartId, unit};
use crate::shake::{HiddenNeeds, Level, Shaker};

/// The chain of facts that keeps the part at a location in the smallest draft, a line each.
pub fn why_kept(program: &Program, location: Location) -> String {
    let no_needs = HiddenNeeds::default();
    let logic = Shaker::run(program, Level::SMALLEST, &no_needs, &|_| true).logic;
    let part = PartId::at(program, location);
    if !logic.knows(Fact::Live(part)) {
        return format!("{} is not kept", quote(program, part));
    }
    let chain = logic.chain(Fact::Live(part));
    Vec::from_iter(chain.map(|fact| describe(program, fact))).join("\n  because ")
}

fn describe(program: &Program, fact: Fact) -> String {
    let quote = |part| quote(program, part);
    match fact {
        Fact::Reached(id) => format!("Reached({})", program.crates[id].name),
        Fact::Live(part) => format!("Live({})", quote(part)),
        Fact::GlobImported(part) => format!("GlobImported({})", quote(part)),
        Fact::Open(part) => format!("Open({})", quote(part)),
        Fact::Mentioned(_, role, name) => format!("Mentioned({role:?}, {name})"),
        Fact::TraitUsed(module, name) => format!("TraitUsed({}, {name})", quote(module)),
        other => format!("{other:?}"),
    }
}

/// The start of a part's text.
fn quote(program: &Program, part: PartId) -> String {
    if part == PartId::root(part.krate) {
        return format!("the root of {}", program.crates[part.krate].name);
    }
    let code = &unit(program, part.krate).code.text.code()[part.get(program).range.clone()];
    format!(
        "`{}`",
        Vec::from_iter(code.split_whitespace().take(8)).join(" ")
    )
}
