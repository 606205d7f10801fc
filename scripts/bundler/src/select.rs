//! Chooses the smallest draft that type-checks.
//!
//! `decide` is the policy, and needs no compiler. `Trials` does the work that it asks for.

mod drafter;
#[cfg(test)]
mod tests;
mod trials;
mod type_check;

#[cfg(test)]
pub use drafter::Drafter;
pub use drafter::{Recipe, Refusal};
pub use trials::{CargoCheck, Choice, Selection, Trials};

use crate::shake::{Keep, Level};
use crate::workspace::graph::CrateId;
use anyhow::Result;
use trials::Outcome;

#[derive(Debug, PartialEq)]
enum Decision {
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

/// `stand_ins` are the crates that have one, itertools first. `outcome` tries a recipe.
fn decide(
    stand_ins: &[CrateId],
    outcome: &mut dyn FnMut(&Recipe) -> Result<Outcome>,
) -> Result<Decision> {
    // 1. The smallest draft, with the stand-ins.
    let smallest = Recipe::new(Level::SMALLEST, &[]);
    let Outcome::Failed(first_failure) = outcome(&smallest)? else {
        return Ok(Decision::Take(smallest));
    };

    // 2. If a name is missing, the same with one real crate. Most often only the real itertools
    // has it, and this spares the fullest draft, which is slow for a large library.
    let mut closest = smallest.clone();
    if first_failure.is_missing_name
        && let Some(with_real_crate) = recipes(Level::SMALLEST, stand_ins).into_iter().nth(1)
    {
        match outcome(&with_real_crate)? {
            Outcome::Passed => return Ok(Decision::Take(with_real_crate)),
            Outcome::Failed(_) => closest = with_real_crate,
            Outcome::Refused => {}
        }
    }

    // 3. The fullest draft, with the real crates. If that fails too, the mistake is the user's.
    let errors = Recipe::new(Level::FULLEST, stand_ins);
    if let Outcome::Failed(failure) = outcome(&errors)? {
        let is_as_good = failure.errors == first_failure.errors;
        let draft = if is_as_good { smallest } else { closest };
        return Ok(Decision::BlameUser { draft, errors });
    }

    // 4. The steps between: each real crate, and then more and more of the libraries.
    for level in LEVELS {
        for on in recipes(level, stand_ins) {
            match outcome(&on)? {
                Outcome::Passed if level == Level::SMALLEST => return Ok(Decision::Take(on)),
                Outcome::Passed => {
                    return Ok(Decision::FallBack {
                        on,
                        failed: closest,
                    });
                }
                Outcome::Failed(_) if level == Level::SMALLEST => closest = on,
                // Real crates take away nothing that the stand-ins were refused for.
                Outcome::Refused if on.real.is_empty() => break,
                Outcome::Failed(_) | Outcome::Refused => {}
            }
        }
    }
    Ok(Decision::Take(closest))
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

/// Makes the trials that `decide` asks for, and takes the draft that it decides on.
pub fn search(trials: &mut Trials) -> Result<Selection> {
    let stand_ins = trials.drafter.stand_ins()?;
    let decision = decide(&stand_ins, &mut |recipe| trials.outcome(recipe))?;
    let (Decision::Take(recipe)
    | Decision::FallBack { on: recipe, .. }
    | Decision::BlameUser { draft: recipe, .. }) = &decision;
    let mut selection = trials.run(recipe)?.clone();
    match (&mut selection, &decision) {
        (Ok(choice), Decision::FallBack { failed, .. }) => {
            choice.shaking_error = trials.errors(failed)?.first().cloned()
        }
        (Ok(choice), Decision::BlameUser { errors, .. }) => {
            choice.type_check.errors = trials.errors(errors)?.to_vec()
        }
        _ => {}
    }
    Ok(selection)
}
