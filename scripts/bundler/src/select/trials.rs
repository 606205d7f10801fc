//! Makes drafts, type-checks them, and remembers how each fared.
//!
//! A draft that cannot be had or that does not compile is a result. An `Err` means that
//! something broke, such as Cargo or rustc itself, and it ends the run.

use super::drafter::{Drafter, Recipe, Refusal};
use super::type_check::{TypeCheck, TypeChecker};
use crate::load::DECOY_NOTE;
use crate::plan::Plan;
use crate::rustc::diagnostics::Diagnostic;
use crate::shake::Draft;
use crate::syntax::Unit;
use crate::workspace::Workspace;
use crate::workspace::build::Build;
use crate::workspace::graph::CrateId;
use anyhow::Result;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

/// rustc's codes for an import, a path or a method that does not exist.
const MISSING_NAME: [&str; 3] = ["E0432", "E0433", "E0599"];

pub type Selection = Result<Choice, Refusal>;

/// A draft, with what rustc said of it. If it has errors, they are the user's own.
#[derive(Clone, Debug)]
pub struct Choice {
    pub draft: Rc<Draft>,
    pub type_check: TypeCheck,
    /// They offer rustc the crates that the draft leaves to the judge.
    pub crate_flags: Vec<String>,
    /// The first error with just what the shaker chose, if more had to be kept.
    pub shaking_error: Option<Diagnostic>,
    /// The crates that the solution imports for nothing.
    pub left_out: Vec<CrateId>,
}

/// All that the policy knows of a trial.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    Passed,
    Failed(Failure),
    Refused,
}

#[derive(Clone, Copy, Debug)]
pub struct Failure {
    pub errors: usize,
    /// Whether the first error may be about a name that does not exist.
    pub is_missing_name: bool,
}

/// How the solution fares against Cargo's build of the crates that it depends on.
#[derive(Debug)]
pub enum CargoCheck {
    Passed {
        unused_imports: Vec<Range<usize>>,
    },
    Failed(Vec<Diagnostic>),
    /// A library does not build, and the solution's errors only follow from that.
    LibraryFailed,
}

pub struct Trials<'a> {
    plan: &'a Plan,
    pub drafter: Drafter<'a>,
    type_checker: TypeChecker<'a>,
    made: HashMap<Recipe, Selection>,
}

impl<'a> Trials<'a> {
    pub fn new(workspace: &'a Workspace, plan: &'a Plan) -> Result<Self> {
        let (crates, rustc) = (&plan.crates, &plan.newest_rustc);
        let run_cargo = || Build::run(&workspace.cargo, crates, &rustc.path, rustc.release);
        Ok(Trials {
            plan,
            drafter: Drafter::new(&workspace.root, crates, &plan.dialect, run_cargo),
            type_checker: TypeChecker::new(plan.compiler(rustc), crates, plan.edition)?,
            made: HashMap::new(),
        })
    }

    /// Tries a recipe, unless that has been done.
    pub fn run(&mut self, recipe: &Recipe) -> Result<&Selection> {
        if !self.made.contains_key(recipe) {
            let selection = match self.drafter.draft(recipe)? {
                Ok(draft) => Ok(self.check(recipe, draft)?),
                Err(refusal) => Err(refusal),
            };
            self.made.insert(recipe.clone(), selection);
        }
        Ok(&self.made[recipe])
    }

    fn check(&mut self, recipe: &Recipe, draft: Draft) -> Result<Choice> {
        let build = self.build_for(&draft)?;
        // A lone solution in its own edition leaves nothing to find out, but for what it imports.
        let is_alone = draft.units.len() == 1 && self.plan.solution().edition == self.plan.edition;
        let mut type_check = match is_alone && !self.plan.may_be_too_new() {
            true => TypeCheck::default(),
            false => self
                .type_checker
                .check_draft(&draft.units, &draft.unread, &build)?,
        };
        if type_check.errors.is_empty() {
            type_check.errors = self.uses_of_decoys(recipe, &draft)?;
            type_check.misses_real_crate = !type_check.errors.is_empty();
        }
        let mut crate_flags = build.search_flags();
        for source in draft.unread.iter().map(|&id| &self.plan.crates[id]) {
            crate_flags.push(build.extern_flag(&source.name, source)?);
        }
        Ok(Choice {
            draft: Rc::new(draft),
            type_check,
            crate_flags,
            shaking_error: None,
            left_out: Vec::new(),
        })
    }

    fn build_for(&mut self, draft: &Draft) -> Result<Rc<Build>> {
        match draft.unread.is_empty() {
            true => Ok(Rc::default()),
            false => self.drafter.build(),
        }
    }

    /// The code that compiles with the stand-ins, and that the real crates would read otherwise.
    fn uses_of_decoys(&mut self, recipe: &Recipe, draft: &Draft) -> Result<Vec<Diagnostic>> {
        let Some(twin) = self.drafter.with_decoys(recipe, draft)? else {
            return Ok(Vec::new());
        };
        let build = self.build_for(&twin)?;
        let type_check = self
            .type_checker
            .check_draft(&twin.units, &twin.unread, &build)?;
        let mut uses = type_check.deprecated;
        uses.retain(|lint| lint.message.contains(DECOY_NOTE) && lint.origin.is_some());
        uses.extend(type_check.errors.into_iter().take(1));
        let restate = |found: Diagnostic| Diagnostic {
            message: format!(
                "`{}` means something else with the real crate than with its stand-in",
                found.quote
            ),
            code: None,
            advice: Vec::new(),
            ..found
        };
        Ok(uses.into_iter().take(1).map(restate).collect())
    }

    pub fn errors(&mut self, recipe: &Recipe) -> Result<&[Diagnostic]> {
        Ok((self.run(recipe)?.as_ref()).map_or(&[], |choice| &choice.type_check.errors))
    }

    pub fn outcome(&mut self, recipe: &Recipe) -> Result<Outcome> {
        let Ok(Choice { type_check, .. }) = self.run(recipe)? else {
            return Ok(Outcome::Refused);
        };
        let errors = &type_check.errors;
        Ok(match errors.first() {
            None => Outcome::Passed,
            // The error for a missing macro has no code, nor has that for a decoy.
            Some(first) => Outcome::Failed(Failure {
                errors: errors.len(),
                is_missing_name: (first.code.as_deref()).is_none_or(|c| MISSING_NAME.contains(&c)),
            }),
        })
    }

    /// Starts afresh, without the solution's imports whose last segments are at these offsets.
    pub fn leave_out(&mut self, offsets: &[usize]) -> Result<()> {
        self.made.clear();
        self.drafter.loader.leave_out(offsets)
    }

    pub fn check_against_cargo(&mut self, solution: &Unit) -> Result<CargoCheck> {
        let build = self.drafter.build()?;
        let wanted = &self.plan.solution().dependencies;
        let mut built = Vec::from_iter(wanted.iter().map(|dependency| dependency.id));
        built.retain(|&id| build.has(&self.plan.crates[id]));
        let alone = [solution.with(solution.code.text.clone())];
        let type_check = self.type_checker.check_draft(&alone, &built, &build)?;
        Ok(if type_check.errors.is_empty() {
            let unused_imports = type_check.unused_imports;
            CargoCheck::Passed { unused_imports }
        } else if built.len() < wanted.len() {
            CargoCheck::LibraryFailed
        } else {
            CargoCheck::Failed(type_check.errors)
        })
    }
}
