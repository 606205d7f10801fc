//! Chooses the smallest draft that type-checks. Whenever something is tried a second time in
//! another way, that is decided here.

use crate::load::Loader;
use crate::load::unused::Suspects;
use crate::plan::Plan;
use crate::report;
use crate::rustc::diagnostics::{Finding, summary};
use crate::rustc::survey::{Survey, Surveyor};
use crate::shake::{Draft, Keep, Level, shake};
use crate::syntax::program::Program;
use crate::syntax::text::Text;
use crate::syntax::{Parsed, Unit};
use crate::workspace::Workspace;
use crate::workspace::build::Build;
use crate::workspace::graph::{CrateId, SOLUTION, Supplier};
use anyhow::{Result, bail, ensure};
use std::ops::Range;
use std::rc::Rc;

const SMALLEST: Level = Level(Keep::Items, Keep::Items);
const FULLEST: Level = Level(Keep::Everything, Keep::Everything);
const LEVELS: [Level; 4] = [
    SMALLEST,
    Level(Keep::Modules, Keep::Items),
    Level(Keep::Modules, Keep::Everything),
    FULLEST,
];

/// rustc's codes for an import, a path or a method that does not exist.
const MISSING: [&str; 3] = ["E0432", "E0433", "E0599"];

/// A draft, with what rustc said of it. If it has errors, they are the user's own.
#[derive(Clone)]
pub struct Choice {
    pub draft: Rc<Draft>,
    pub survey: Survey,
    /// Where the crates that the draft leaves to the judge can be found.
    pub build: Rc<Build>,
    /// The first error with the stand-ins, if they did not suffice.
    pub stand_in_error: Option<Finding>,
    /// The first error with just what the shaker chose, if more had to be kept.
    pub shaking_error: Option<Finding>,
    /// The crates that the solution imports for nothing.
    pub left_out: Vec<CrateId>,
}

impl Choice {
    fn passed(&self) -> bool {
        self.survey.errors.is_empty()
    }

    /// The draft's units, with rustc's fixes for the bundle's edition.
    pub fn mended_units(&self) -> Result<Vec<Unit>> {
        let mend = |unit: &Unit<Text>| {
            let mends = self.survey.mends.get(&unit.id).cloned().unwrap_or_default();
            let text = unit.code.splice(mends);
            Ok(unit.with(Rc::new(Parsed::new(text)?)))
        };
        self.draft.units.iter().map(mend).collect()
    }
}

pub fn choose(workspace: &Workspace, plan: &Plan) -> Result<Choice> {
    let compiler = plan.compiler(&plan.newest_rustc);
    let mut selector = Selector {
        workspace,
        plan,
        loader: Loader::new(&workspace.root, &plan.crates, &plan.dialect),
        surveyor: Surveyor::new(compiler, &plan.crates, plan.edition)?,
        build: None,
    };
    selector.hear_scripts_of(&[SOLUTION])?;
    let solution = selector.loader.solution()?;
    let mut suspects = Suspects::find(&plan.crates, &solution);
    let first = (!suspects.any_is_costly(&plan.crates)).then(|| selector.smallest_that_passes());

    // A draft that passed has shown which imports are unused. Without one, the real crates must.
    let is_users = |error: &Finding| error.origin.as_ref().is_some_and(|origin| origin.own);
    let flagged = match &first {
        Some(Ok(choice)) if choice.passed() => {
            suspects.spare_conditional(&plan.crates, &choice.draft.units);
            choice.survey.unused.clone()
        }
        Some(Ok(choice)) if choice.survey.errors.iter().any(is_users) => Vec::new(),
        Some(_) if !suspects.any_may_be_refused(&plan.crates) => Vec::new(),
        // If the solution does not compile with them either, the first failure stands.
        Some(_) => (selector.unused_with_real_crates(&solution)).unwrap_or_default(),
        None => selector.unused_with_real_crates(&solution)?,
    };
    let (left_out, imports) = suspects.unused(&solution.code.text, &flagged);
    if let Some(first) = first.filter(|_| left_out.is_empty()) {
        return first;
    }
    selector.loader.leave_out(&imports)?;
    let second = selector.smallest_that_passes()?;
    Ok(Choice { left_out, ..second })
}

struct Selector<'a> {
    workspace: &'a Workspace,
    plan: &'a Plan<'a>,
    loader: Loader<'a>,
    surveyor: Surveyor<'a>,
    /// Cargo is asked to build only if something needs it.
    build: Option<Rc<Build>>,
}

impl Selector<'_> {
    fn smallest_that_passes(&mut self) -> Result<Choice> {
        let smallest = self.attempt(SMALLEST, &[])?;
        let Some(error) = smallest.survey.errors.first().cloned() else {
            return Ok(smallest);
        };
        // What is missing is most often something that only the real itertools has. One try
        // at that spares the fullest draft, which is slow for a large library.
        let is_missing = (error.code.as_deref()).is_none_or(|code| MISSING.contains(&code));
        let mut closest = self.with_real_crates(SMALLEST, smallest.clone(), is_missing.into());
        if closest.passed() {
            return Ok(closest);
        }
        // If the fullest draft fails too, the mistake is the user's. Its errors are the ones
        // to show, since there rustc can suggest names that shaking took out.
        let all = Vec::from_iter(self.plan.crates.ids());
        if let Some(fullest) = self.attempt(FULLEST, &all).ok().filter(|c| !c.passed()) {
            let is_as_right = smallest.survey.errors.len() == fullest.survey.errors.len();
            let mut choice = if is_as_right { smallest } else { closest };
            choice.survey.errors = fullest.survey.errors;
            return Ok(choice);
        }
        for level in LEVELS {
            let Ok(with_stand_ins) = self.attempt(level, &[]) else {
                continue;
            };
            let choice = self.with_real_crates(level, with_stand_ins, usize::MAX);
            if level == SMALLEST {
                closest = choice.clone();
            }
            if choice.passed() {
                let shaking_error = closest.survey.errors.first().cloned();
                return Ok(Choice {
                    shaking_error,
                    ..choice
                });
            }
        }
        Ok(closest)
    }

    /// If a draft with stand-ins fails, takes the real crates, and as few of them as will do.
    /// It makes at most so many `tries`.
    fn with_real_crates(&mut self, level: Level, tried: Choice, tries: usize) -> Choice {
        // One that the draft lacks counts too: only the real crate may have the method called.
        let mut loaded = self.loader.units(&[]).unwrap_or_default();
        loaded.retain(|unit| unit.supplier == Supplier::StandIn);
        let mut stand_ins = Vec::from_iter(loaded.iter().map(|unit| unit.id));
        stand_ins.sort_by_key(|&id| &self.plan.crates[id].name);
        let stand_in_error = tried.survey.errors.first().cloned();
        if tried.passed() || stand_ins.is_empty() {
            return tried;
        }
        // With two, that is the first alone, the second alone, and then both.
        let alone = stand_ins.chunks(1).filter(|_| stand_ins.len() > 1);
        let mut choice = tried;
        for real in alone.chain([&stand_ins[..]]).take(tries) {
            if !choice.passed() {
                choice = self.attempt(level, real).unwrap_or(choice);
            }
        }
        Choice {
            stand_in_error,
            ..choice
        }
    }

    /// Makes a draft with these `real` crates in place of their stand-ins, and type-checks it.
    /// It is an error if the draft has something that cannot be bundled.
    fn attempt(&mut self, level: Level, real: &[CrateId]) -> Result<Choice> {
        let (plan, units) = (self.plan, self.loader.units(real)?);
        let draft = shake(&Program::new(&plan.crates, &units), level)?;
        let mut unread = draft.unread.clone();
        unread.retain(|&id| plan.crates[id].supplier != Supplier::Judge);
        if self.hear_scripts_of(&unread)? {
            return self.attempt(level, real);
        }
        if let Some(&id) = unread.first() {
            bail!(report::refusal(plan, &draft, id, &self.loader.obstacle(id)));
        }
        if let Some((id, error)) = &draft.refusal {
            bail!(report::refusal(plan, &draft, *id, &error.to_string()));
        }
        let build = match draft.unread[..] {
            [] => Rc::default(),
            _ => self.build()?,
        };
        // A lone solution in its own edition leaves nothing to find out.
        let survey = match draft.units.len() == 1 && plan.solution().edition == plan.edition {
            true => Survey::default(),
            false => self.surveyor.survey(&draft.units, &draft.unread, &build)?,
        };
        Ok(Choice {
            draft: Rc::new(draft),
            survey,
            build,
            stand_in_error: None,
            shaking_error: None,
            left_out: Vec::new(),
        })
    }

    /// Has Cargo run the build scripts, if one of these crates waits for that. Returns whether.
    fn hear_scripts_of(&mut self, ids: &[CrateId]) -> Result<bool> {
        let is_needed = ids.iter().any(|&id| self.loader.awaits_script(id));
        if is_needed {
            let build = self.build()?;
            self.loader.hear_scripts(build);
        }
        Ok(is_needed)
    }

    /// The solution's unused imports, when it is checked against Cargo's build of its crates.
    fn unused_with_real_crates(&mut self, solution: &Unit) -> Result<Vec<Range<usize>>> {
        let (crates, build) = (&self.plan.crates, self.build()?);
        let all = &crates[SOLUTION].dependencies;
        let mut real = Vec::from_iter(all.iter().map(|(_, id)| *id));
        real.retain(|&id| build.offer("", &crates[id]).is_ok());
        let alone = [solution.with(solution.code.text.clone())];
        let survey = self.surveyor.survey(&alone, &real, &build)?;
        // If a library does not build, the errors here are only its echo.
        ensure!(
            survey.errors.is_empty() || real.len() < all.len(),
            summary(&survey.errors)
        );
        Ok(survey.unused)
    }

    fn build(&mut self) -> Result<Rc<Build>> {
        let (cargo, rustc) = (&self.workspace.cargo, &self.plan.newest_rustc);
        let build = match self.build.take() {
            Some(build) => build,
            None => Rc::new(Build::run(
                cargo,
                &self.plan.crates,
                &rustc.path,
                rustc.release,
            )?),
        };
        Ok(self.build.insert(build).clone())
    }
}
