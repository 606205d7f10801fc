//! Takes the unused imports out of the solution, so that they decide nothing: not which crates are
//! pasted, whether a stand-in serves, or how new a compiler is needed. The libraries' imports go
//! by shaking.

mod new_impls;
mod unused;

pub use new_impls::without_impls_at;

use crate::plan::Plan;
use crate::rustc::diagnostics::{Diagnostic, summary};
use crate::select::{CargoCheck, Choice, Refusal, Selection, Trials, search};
use crate::workspace::Workspace;
use anyhow::{Result, bail};
use unused::Candidates;

/// Searches for a draft, and then again if the solution turns out to have unused imports.
pub fn select_without_unused_imports(workspace: &Workspace, plan: &Plan) -> Result<Selection> {
    let mut trials = Trials::new(workspace, plan)?;
    let solution = trials.drafter.solution()?;
    let mut candidates = Candidates::find(plan, &solution);
    // That search is skipped where it would be slow, and probably in vain.
    let is_worth_it = !candidates.any_is_costly(&plan.crates);
    let first = is_worth_it.then(|| search(&mut trials)).transpose()?;
    if let Some(Ok(Choice { draft, .. }) | Err(Refusal { draft, .. })) = &first {
        candidates.spare_those_used_under_cfg(&plan.crates, &draft.units)?;
    }

    let is_users = |error: &Diagnostic| error.origin.as_ref().is_some_and(|origin| origin.own);
    let flagged = match &first {
        Some(Ok(choice)) if passed(choice) => choice.type_check.unused_imports.clone(),
        // Leaving an import out would mend nothing.
        Some(Ok(choice)) if choice.type_check.errors.iter().any(is_users) => Vec::new(),
        Some(_) if !candidates.any_looks_unused(&plan.crates) => Vec::new(),
        // No draft has passed, so the solution is checked against Cargo's build of the crates.
        _ => match trials.check_against_cargo(&solution)? {
            CargoCheck::Passed { unused_imports } => unused_imports,
            CargoCheck::Failed(errors) if first.is_none() => bail!(summary(&errors)),
            // The first search has the better account of what is wrong.
            CargoCheck::Failed(_) | CargoCheck::LibraryFailed => Vec::new(),
        },
    };
    let loader = &mut trials.drafter.loader;
    if plan.release() < plan.newest_rustc.release && !flagged.is_empty() {
        candidates.spare_traits_that_std_may_lack(&plan.crates, loader)?;
    }
    let unused = candidates.unused(&solution.code.text, &flagged, loader)?;
    if unused.offsets.is_empty() {
        return first.map_or_else(|| search(&mut trials), Ok);
    }
    trials.leave_out(&unused.offsets)?;
    let left_out = unused.crates;
    let second = search(&mut trials)?.map(|choice| Choice { left_out, ..choice });
    // rustc's lint can be wrong.
    let is_better =
        |first: &Selection| first.as_ref().is_ok_and(passed) && !second.as_ref().is_ok_and(passed);
    Ok(first.filter(is_better).unwrap_or(second))
}

fn passed(choice: &Choice) -> bool {
    choice.type_check.errors.is_empty()
}
