//! Takes out of the libraries each `impl` that is too new for the judge, if the program does not
//! use it. The shaker had to keep it, since it knows no types.

use crate::link::{Layout, link};
use crate::plan::Plan;
use crate::resolve::{Excerpt, Program};
use crate::select::Choice;
use crate::shake::shake_again;
use crate::syntax::outline::{Kind, Part};
use crate::syntax::scan::Container;
use crate::syntax::text::Origin;
use crate::syntax::{Parsed, Unit};
use crate::workspace::graph::SOLUTION;
use anyhow::Result;
use std::collections::HashMap;
use std::rc::Rc;

/// The choice without the `impl`s that have one of these `lines`, and without what only they need.
/// `None` unless rustc then instantiates the same functions, and they call the same ones.
pub fn without_impls_at(
    lines: &[Origin],
    plan: &Plan,
    choice: &Choice,
    program: &Program,
) -> Result<Option<Choice>> {
    if lines.is_empty() {
        return Ok(None);
    }
    let (mut units, mut has_any) = (Vec::new(), false);
    for unit in program.units {
        let (text, outline) = (&unit.code.text, unit.code.outline());
        let goes = |index: usize| {
            unit.id != SOLUTION && is_impl_at(lines, program, unit, &outline.parts[index])
        };
        units.push(match (0..outline.parts.len()).any(goes) {
            true => {
                has_any = true;
                unit.with(Rc::new(Parsed::new(
                    outline.with_only(text, |index| !goes(index)),
                )?))
            }
            false => unit.clone(),
        });
    }
    if !has_any {
        return Ok(None);
    }
    let draft = shake_again(&Program::new(&plan.crates, &units), &choice.draft);
    let units = draft.parse(&HashMap::new())?;
    let calls_in = |program: &Program| -> Result<_> {
        let bundle = link(
            "",
            program,
            &choice.draft.unread,
            plan.edition,
            Layout::AsWritten,
        )?;
        let compiled = (plan
            .compilation(&bundle.text, &choice.crate_flags)
            .as_written())
        .compile_instances(&[])?;
        Ok(compiled
            .instances
            .ok()
            .map(|instances| instances.calls_from_main()))
    };
    let after = calls_in(&Program::new(&plan.crates, &units))?;
    if after.as_ref().is_none_or(|calls| calls.is_empty()) || after != calls_in(program)? {
        return Ok(None);
    }
    let mut choice = Choice {
        draft: Rc::new(draft),
        ..choice.clone()
    };
    choice.type_check.carried.clear();
    Ok(Some(choice))
}

/// Whether a part is `impl`s of traits and nothing else, be they written out or made by a macro,
/// and has one of the `lines`. A `Drop` does not count.
fn is_impl_at(lines: &[Origin], program: &Program, unit: &Unit, part: &Part) -> bool {
    if !matches!(part.kind, Kind::Impl | Kind::Call) {
        return false;
    }
    let excerpts = program.excerpts(unit.id, &part.range);
    let mut headers = excerpts.iter().flat_map(|excerpt| excerpt.impls).peekable();
    let is_drop = |excerpt: &Excerpt| {
        (excerpt.definitions.iter())
            .any(|member| member.place.container == Container::TraitImpl && member.name == "drop")
    };
    let has_line = |line: &Origin| {
        let mut paths = excerpts.iter().flat_map(|excerpt| excerpt.paths);
        (unit.code.text.start_of(line)).is_some_and(|at| part.range.contains(&at))
            || paths.any(|path| program.origin(path.end) == Some(line))
    };
    headers.peek().is_some()
        && headers.all(|header| header.container == Container::TraitImpl)
        && !excerpts.iter().any(is_drop)
        && lines.iter().any(has_line)
}
