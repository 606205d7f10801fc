//! Takes the unused imports out of the solution, so that they decide nothing: not which crates are
//! pasted, whether a stand-in serves, or how new a compiler is needed. The libraries' imports go
//! by shaking.

mod unused;

use crate::plan::Plan;
use crate::rustc::diagnostics::{Diagnostic, summary};
use crate::select::{CargoCheck, Selection, Trials, search};
use crate::workspace::Workspace;
use anyhow::{Result, bail};
use unused::Candidates;

/// How the search ended while the solution still had all its imports.
#[derive(Clone, Copy, Debug, PartialEq)]
enum FirstSearch {
    /// It was not made, because it would have been slow and probably in vain.
    Skipped,
    Passed,
    FailedInUsersCode,
    /// It was refused, or all its errors are in other people's code.
    FailedElsewhere,
}

impl FirstSearch {
    fn of(selection: Option<&Selection>) -> FirstSearch {
        let errors = match selection {
            None => return FirstSearch::Skipped,
            Some(Selection::Refused(_)) => return FirstSearch::FailedElsewhere,
            Some(Selection::Chosen(choice)) => &choice.type_check.errors,
        };
        let is_users = |error: &Diagnostic| error.origin.as_ref().is_some_and(|origin| origin.own);
        if errors.is_empty() {
            FirstSearch::Passed
        } else if errors.iter().any(is_users) {
            FirstSearch::FailedInUsersCode
        } else {
            FirstSearch::FailedElsewhere
        }
    }
}

/// How to find out which of the solution's imports are unused.
#[derive(Debug, PartialEq)]
enum ImportCheck {
    /// The type check of the draft that passed has listed them.
    ReadTypeCheck,
    /// There is no such draft, so the solution is checked against Cargo's build of the crates.
    AskCargo,
    /// Leaving an import out would mend nothing.
    Skip,
}

/// `any_looks_unused` is whether no code spells out the name of some import from a crate.
fn import_check(first: FirstSearch, any_looks_unused: bool) -> ImportCheck {
    match first {
        FirstSearch::Passed => ImportCheck::ReadTypeCheck,
        FirstSearch::Skipped => ImportCheck::AskCargo,
        FirstSearch::FailedElsewhere if any_looks_unused => ImportCheck::AskCargo,
        FirstSearch::FailedElsewhere | FirstSearch::FailedInUsersCode => ImportCheck::Skip,
    }
}

/// Searches for a draft, and then again if the solution turns out to have unused imports.
pub fn select_without_unused_imports(workspace: &Workspace, plan: &Plan) -> Result<Selection> {
    let mut trials = Trials::new(workspace, plan)?;
    let solution = trials.drafter.solution()?;
    let mut candidates = Candidates::find(plan, &solution);
    let first = match candidates.any_is_costly(&plan.crates) {
        true => None,
        false => Some(search(&mut trials)?),
    };
    if let Some(first) = &first {
        candidates.spare_those_used_under_cfg(&plan.crates, &first.draft().units)?;
    }

    let first_search = FirstSearch::of(first.as_ref());
    let flagged = match import_check(first_search, candidates.any_looks_unused(&plan.crates)) {
        ImportCheck::Skip => Vec::new(),
        ImportCheck::ReadTypeCheck => match &first {
            Some(Selection::Chosen(choice)) => choice.type_check.unused_imports.clone(),
            _ => unreachable!("a search that passed has chosen a draft"),
        },
        ImportCheck::AskCargo => match trials.check_against_cargo(&solution)? {
            CargoCheck::Passed { unused_imports } => unused_imports,
            CargoCheck::Failed(errors) if first.is_none() => bail!(summary(&errors)),
            // The first search has the better account of what is wrong.
            CargoCheck::Failed(_) | CargoCheck::LibraryFailed => Vec::new(),
        },
    };
    if plan.release() < plan.newest_rustc.release {
        candidates.spare_traits_that_std_may_lack(
            &plan.crates,
            &mut trials.drafter.loader,
            &flagged,
        )?;
    }
    let unused = candidates.unused(&solution.code.text, &flagged, &mut trials.drafter.loader)?;
    if unused.offsets.is_empty() {
        return first.map_or_else(|| search(&mut trials), Ok);
    }
    trials.leave_out(&unused.offsets)?;
    let mut second = search(&mut trials)?;
    if let Selection::Chosen(choice) = &mut second {
        choice.left_out = unused.crates;
    }
    // rustc's lint can be wrong.
    let has_done_harm =
        first_search == FirstSearch::Passed && FirstSearch::of(Some(&second)) != first_search;
    Ok(first.filter(|_| has_done_harm).unwrap_or(second))
}
