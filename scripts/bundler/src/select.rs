//! Chooses the smallest draft that type-checks.
//!
//! `next_step` is the policy, and needs no compiler. `Trials` does the work that it asks for.

mod drafter;
#[cfg(test)]
mod tests;
mod trials;
mod type_check;

#[cfg(test)]
pub use drafter::{Drafted, Drafter};
pub use drafter::{Recipe, Refusal};
pub use trials::{CargoCheck, Trials};

use crate::rustc::diagnostics::Diagnostic;
use crate::shake::{Draft, Keep, Level};
use crate::workspace::build::Build;
use crate::workspace::graph::{CrateId, Graph};
use anyhow::Result;
use std::rc::Rc;
use trials::{Outcome, Trial};
use type_check::TypeCheck;

#[derive(Debug)]
pub enum Selection {
    Chosen(Box<Choice>),
    /// The solution needs something that cannot be bundled.
    Refused(Refusal),
}

impl Selection {
    pub fn draft(&self) -> &Draft {
        match self {
            Selection::Chosen(choice) => &choice.draft,
            Selection::Refused(refusal) => &refusal.draft,
        }
    }
}

/// A draft, with what rustc said of it. If it has errors, they are the user's own.
#[derive(Debug)]
pub struct Choice {
    pub draft: Rc<Draft>,
    pub type_check: TypeCheck,
    /// Where the crates that the draft leaves to the judge can be found.
    pub build: Rc<Build>,
    /// The first error with just what the shaker chose, if more had to be kept.
    pub shaking_error: Option<Diagnostic>,
    /// The crates that the solution imports for nothing.
    pub left_out: Vec<CrateId>,
}

impl Choice {
    /// They offer rustc the crates that the judge supplies.
    pub fn crate_flags(&self, crates: &Graph) -> Result<Vec<String>> {
        let mut flags = self.build.search_flags();
        for source in self.draft.unread.iter().map(|&id| &crates[id]) {
            flags.push(self.build.extern_flag(&source.name, source)?);
        }
        Ok(flags)
    }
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

/// Makes the trials that `next_step` asks for, and takes the draft that it decides on.
pub fn search(trials: &mut Trials) -> Result<Selection> {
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
                return Ok(take(trials, &draft, |choice| {
                    choice.type_check.errors = errors
                }));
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
    let mut choice = Choice {
        draft: checked.draft.clone(),
        type_check: checked.type_check.clone(),
        build: checked.build.clone(),
        shaking_error: None,
        left_out: Vec::new(),
    };
    annotate(&mut choice);
    Selection::Chosen(Box::new(choice))
}
