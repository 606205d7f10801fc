//! Chooses the smallest draft that type-checks. Whenever something is tried a second time in
//! another way, that is decided here.
//!
//! `next_step` and `import_check` are the policy, and need no compiler. `Trials` does the work
//! that they ask for.

mod drafter;
#[cfg(test)]
mod tests;
mod trials;
mod unused;

#[cfg(test)]
pub use drafter::{Drafted, Drafter};
pub use drafter::{Recipe, Refusal};

use crate::plan::Plan;
use crate::rustc::diagnostics::{Diagnostic, summary};
use crate::rustc::survey::Survey;
use crate::shake::{Draft, Keep, Level};
use crate::workspace::Workspace;
use crate::workspace::build::Build;
use crate::workspace::graph::CrateId;
use anyhow::{Result, bail};
use std::rc::Rc;
use trials::{CargoCheck, Outcome, Trial, Trials};
use unused::ImportOnlyCrates;

#[derive(Debug)]
pub enum Selection {
    Chosen(Box<Choice>),
    /// The solution needs something that cannot be bundled.
    Refused(Refusal),
}

/// A draft, with what rustc said of it. If it has errors, they are the user's own.
#[derive(Debug)]
pub struct Choice {
    pub draft: Rc<Draft>,
    pub survey: Survey,
    /// Where the crates that the draft leaves to the judge can be found.
    pub build: Rc<Build>,
    /// The first error with the stand-ins, if they did not suffice.
    pub stand_in_error: Option<Diagnostic>,
    /// The first error with just what the shaker chose, if more had to be kept.
    pub shaking_error: Option<Diagnostic>,
    /// The crates that the solution imports for nothing.
    pub left_out: Vec<CrateId>,
}

/// What to do, given the trials so far.
#[derive(Debug, PartialEq)]
enum Step {
    Try(Recipe),
    Take(Recipe),
    /// This keeps more than the shaker chose, because the other failed.
    FallBack {
        on: Recipe,
        failed: Recipe,
    },
    /// The mistake is the user's. The errors to show are those of the fullest draft, where
    /// rustc can suggest names that shaking took out.
    BlameUser {
        draft: Recipe,
        errors: Recipe,
    },
}

/// The levels of the fourth attempt, in order.
const LEVELS: [Level; 4] = [
    Level::SMALLEST,
    Level {
        own: Keep::Modules,
        others: Keep::Items,
    },
    Level {
        own: Keep::Modules,
        others: Keep::Everything,
    },
    Level::FULLEST,
];

/// `stand_ins` are the crates that have one, itertools first. `outcome` tells how a recipe has
/// fared, if it has been tried.
fn next_step(stand_ins: &[CrateId], outcome: &dyn Fn(&Recipe) -> Option<Outcome>) -> Step {
    let recipes = |level| recipes(level, stand_ins);

    // 1. The smallest draft, with the stand-ins.
    let smallest = Recipe::new(Level::SMALLEST, &[]);
    let first_failure = match outcome(&smallest) {
        None => return Step::Try(smallest),
        Some(Outcome::Passed | Outcome::Refused) => return Step::Take(smallest),
        Some(Outcome::Failed(failure)) => failure,
    };

    // 2. If a name is missing, the same with one real crate. Most often only the real itertools
    // has it, and this spares the fullest draft, which is slow for a large library.
    let mut closest = smallest.clone();
    if first_failure.is_missing_name
        && let Some(with_real_crate) = recipes(Level::SMALLEST).into_iter().nth(1)
    {
        match outcome(&with_real_crate) {
            None => return Step::Try(with_real_crate),
            Some(Outcome::Passed) => return Step::Take(with_real_crate),
            Some(Outcome::Failed(_)) => closest = with_real_crate,
            Some(Outcome::Refused) => {}
        }
    }

    // 3. The fullest draft, with the real crates. If that fails too, the mistake is the user's.
    let fullest = Recipe::new(Level::FULLEST, stand_ins);
    match outcome(&fullest) {
        None => return Step::Try(fullest),
        Some(Outcome::Failed(failure)) => {
            let smallest_is_as_good = failure.errors == first_failure.errors;
            return Step::BlameUser {
                draft: if smallest_is_as_good {
                    smallest
                } else {
                    closest
                },
                errors: fullest,
            };
        }
        Some(Outcome::Passed | Outcome::Refused) => {}
    }

    // 4. The steps between: each real crate, and then more and more of the libraries.
    for level in LEVELS {
        for recipe in recipes(level) {
            match outcome(&recipe) {
                None => return Step::Try(recipe),
                Some(Outcome::Passed) if level == Level::SMALLEST => return Step::Take(recipe),
                Some(Outcome::Passed) => {
                    return Step::FallBack {
                        on: recipe,
                        failed: closest,
                    };
                }
                Some(Outcome::Failed(_)) if level == Level::SMALLEST => closest = recipe,
                // Real crates take away nothing that the stand-ins were refused for.
                Some(Outcome::Refused) if recipe.real.is_empty() => break,
                Some(Outcome::Failed(_) | Outcome::Refused) => {}
            }
        }
    }
    Step::Take(closest)
}

/// The drafts of one level: with no real crate, with each alone, and then with all.
fn recipes(level: Level, stand_ins: &[CrateId]) -> Vec<Recipe> {
    let mut recipes = vec![Recipe::new(level, &[])];
    recipes.extend(stand_ins.iter().map(|&id| Recipe::new(level, &[id])));
    if stand_ins.len() > 1 {
        recipes.push(Recipe::new(level, stand_ins));
    }
    recipes
}

/// How the search ended while the solution still had all its imports.
#[derive(Clone, Copy, Debug)]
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
            Some(Selection::Chosen(choice)) => &choice.survey.errors,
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
    /// The survey of the draft that passed has listed them.
    ReadSurvey,
    /// There is no such draft, so the solution is checked against Cargo's build of the crates.
    AskCargo,
    /// Leaving an import out would mend nothing.
    Skip,
}

/// `may_be_refused` is whether a crate that only imports name may be why no draft can be had.
fn import_check(first: FirstSearch, may_be_refused: bool) -> ImportCheck {
    match first {
        FirstSearch::Passed => ImportCheck::ReadSurvey,
        FirstSearch::Skipped => ImportCheck::AskCargo,
        FirstSearch::FailedElsewhere if may_be_refused => ImportCheck::AskCargo,
        FirstSearch::FailedElsewhere | FirstSearch::FailedInUsersCode => ImportCheck::Skip,
    }
}

/// Makes the trials that `next_step` asks for, and takes the draft that it decides on.
fn search(trials: &mut Trials) -> Result<Selection> {
    let stand_ins = trials.drafter.stand_ins()?;
    loop {
        match next_step(&stand_ins, &|recipe| trials.outcome(recipe)) {
            Step::Try(recipe) => trials.run(recipe)?,
            Step::Take(recipe) => return Ok(take(trials, &recipe, |_| {})),
            Step::FallBack { on, failed } => {
                let error = trials.errors(&failed).first().cloned();
                return Ok(take(trials, &on, |choice| choice.shaking_error = error));
            }
            Step::BlameUser { draft, errors } => {
                let errors = trials.errors(&errors).to_vec();
                return Ok(take(trials, &draft, |choice| choice.survey.errors = errors));
            }
        }
    }
}

/// The result of a trial that has been made. If it has a draft, `annotate` adds to the choice.
fn take(trials: &Trials, recipe: &Recipe, annotate: impl FnOnce(&mut Choice)) -> Selection {
    let checked = match trials
        .get(recipe)
        .expect("a draft is tried before it is taken")
    {
        Trial::Refused(refusal) => return Selection::Refused(refusal.clone()),
        Trial::Checked(checked) => checked,
    };
    let with_stand_ins = Recipe::new(recipe.level, &[]);
    let mut choice = Choice {
        draft: checked.draft.clone(),
        survey: checked.survey.clone(),
        build: checked.build.clone(),
        stand_in_error: trials.errors(&with_stand_ins).first().cloned(),
        shaking_error: None,
        left_out: Vec::new(),
    };
    annotate(&mut choice);
    Selection::Chosen(Box::new(choice))
}

/// Searches for a draft, and then again if the solution turns out to import crates for nothing.
pub fn choose(workspace: &Workspace, plan: &Plan) -> Result<Selection> {
    let mut trials = Trials::new(workspace, plan)?;
    let solution = trials.drafter.solution()?;
    let mut imported = ImportOnlyCrates::find(&plan.crates, &solution);
    let first = match imported.any_is_costly(&plan.crates) {
        true => None,
        false => Some(search(&mut trials)?),
    };

    let may_be_refused = imported.any_may_be_refused(&plan.crates);
    let flagged = match import_check(FirstSearch::of(first.as_ref()), may_be_refused) {
        ImportCheck::Skip => Vec::new(),
        ImportCheck::ReadSurvey => {
            let Some(Selection::Chosen(choice)) = &first else {
                unreachable!("a search that passed has chosen a draft");
            };
            imported.spare_those_used_under_cfg(&plan.crates, &choice.draft.units)?;
            choice.survey.unused_imports.clone()
        }
        ImportCheck::AskCargo => match trials.check_against_cargo(&solution)? {
            CargoCheck::Passed { unused_imports } => unused_imports,
            CargoCheck::Failed(errors) if first.is_none() => bail!(summary(&errors)),
            // The first search has the better account of what is wrong.
            CargoCheck::Failed(_) | CargoCheck::LibraryFailed => Vec::new(),
        },
    };
    let unused = imported.unused(&solution.code.text, &flagged, &mut trials.drafter.loader)?;
    if let Some(first) = first
        && unused.crates.is_empty()
    {
        return Ok(first);
    }
    trials.leave_out(&unused.offsets)?;
    let mut second = search(&mut trials)?;
    if let Selection::Chosen(choice) = &mut second {
        choice.left_out = unused.crates;
    }
    Ok(second)
}
