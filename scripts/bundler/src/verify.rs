//! Checks a finished bundle as its judge would: its size, its build and its samples.

mod built;
mod windows;

pub use windows::refuse_other_systems_code;

use crate::editions;
use crate::link::Bundle;
use crate::plan::Plan;
use crate::releases::{self, Dated, Dating, Respelt};
use crate::resolve::Program;
use crate::rustc::diagnostics::Diagnostic;
use crate::rustc::examiner::{Done, Examiner};
use crate::rustc::instances::Instances;
use crate::select::Choice;
use crate::workspace::dialects::DEFAULT;
use crate::workspace::graph::{CrateId, Supplier};
use crate::workspace::release::Release;
use anyhow::Result;
use built::Built;
use samples::{Referee, Sample};
use std::time::Duration;

#[derive(Debug)]
pub enum Verdict {
    Accepted(Verified),
    /// It means what its crates do, and that is all that was asked.
    Unverified,
    Rejected(Rejection),
}

#[derive(Debug)]
pub struct Verified {
    pub samples: usize,
    /// The time of the slowest sample, if that is long enough to matter.
    pub slowest: Option<Duration>,
    /// The judge's compiler is older, and there was no clippy to date the items of std.
    pub lacked_clippy: bool,
}

#[derive(Debug)]
pub enum Rejection {
    /// An inlined crate needs a newer compiler than the judge's.
    CrateTooNewForJudge(TooNewCrate),
    OverSourceLimit {
        limit: usize,
    },
    /// It does not compile, and an inlined crate needs a newer compiler than the one that tried.
    CrateTooNewForCompiler(TooNewCrate),
    Faults(Faults),
    FailedSample {
        name: String,
        report: String,
    },
}

/// All that is wrong with the code.
#[derive(Debug, Default)]
pub struct Faults {
    pub compile_errors: Vec<Diagnostic>,
    /// Whether the crates compile apart, and the errors arise in the bundle's edition alone.
    pub is_editions_fault: bool,
    /// The code that means something else in the bundle's edition.
    pub edition_changes: Vec<Diagnostic>,
    /// The code that the judge's release lacks.
    pub too_new: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct TooNewCrate {
    pub id: CrateId,
    pub needs: Release,
    pub available: Release,
}

pub struct Verifier<'a> {
    plan: &'a Plan,
    choice: &'a Choice,
    bundle: &'a Bundle,
    respelt: &'a Respelt,
    examiner: Examiner<'a>,
}

impl<'a> Verifier<'a> {
    pub fn new(
        plan: &'a Plan,
        choice: &'a Choice,
        bundle: &'a Bundle,
        respelt: &'a Respelt,
        crate_flags: &'a [String],
    ) -> Self {
        Verifier {
            plan,
            choice,
            bundle,
            respelt,
            examiner: plan.examiner(&bundle.text, crate_flags),
        }
    }

    /// Without a build, only what would be wrong in silence is refused.
    pub fn check_meaning(&self) -> Result<Verdict> {
        let mut faults = Faults::default();
        if self.choice.survey.misses_real_crate {
            faults.compile_errors = self.choice.survey.errors.clone();
        } else {
            faults.edition_changes = self.examine(None)?.0;
        }
        Ok(faults
            .rejection()
            .map_or(Verdict::Unverified, Verdict::Rejected))
    }

    pub fn check_all(&self) -> Result<Verdict> {
        let (plan, reject) = (self.plan, |why| Ok(Verdict::Rejected(why)));
        let dialect = Some(&plan.dialect.name[..]).filter(|&name| name != DEFAULT);
        let mut referee = Referee::of(plan.solution().folder())?;
        let limits = &mut referee.settings.limits;
        limits.stack_mib = plan.judge.stack_mib.unwrap_or(limits.stack_mib);
        let samples = samples::find(plan.solution().folder(), dialect)?;
        if !self.choice.survey.errors.is_empty() {
            return reject(Rejection::Faults(Faults {
                compile_errors: self.choice.survey.errors.clone(),
                ..Faults::default()
            }));
        }
        if let Some(too_new) = self.too_new_crate(plan.older_judge()) {
            return reject(Rejection::CrateTooNewForJudge(too_new));
        }
        if let Some(limit) = plan.judge.limit_passed_by(self.bundle.text.code()) {
            return reject(Rejection::OverSourceLimit { limit });
        }

        // Judges run stable Rust.
        let needs_curb = plan.rustc.is_nightly && plan.judge.name.is_some();
        let stable_only = Vec::from_iter(needs_curb.then_some("-Zallow-features="));
        let judges = Examiner {
            compiler: plan.compiler(&plan.rustc),
            ..self.examiner
        };
        let building = judges.start(&stable_only)?;
        let (edition_changes, dated) = self.examine(plan.older_judge())?;
        let build = building.finish()?;
        let compile_errors = build.diagnostics.errors();
        if let Some(too_new) = self
            .too_new_crate(plan.rustc.release)
            .filter(|_| !compile_errors.is_empty())
        {
            return reject(Rejection::CrateTooNewForCompiler(too_new));
        }
        let faults = Faults {
            is_editions_fault: self.is_editions_fault(&compile_errors)?,
            compile_errors,
            edition_changes,
            too_new: dated.too_new,
        };
        match faults.rejection() {
            Some(why) => reject(why),
            None => self.run_samples(&referee, &samples, build, dated.lacked_clippy),
        }
    }

    /// What compiles here and is wrong all the same: the changes of meaning, and what is too new
    /// for `older_judge`.
    fn examine(&self, older_judge: Option<Release>) -> Result<(Vec<Diagnostic>, Dated)> {
        let examiner = self.examiner;
        let may_change = editions::may_change(self.bundle, &self.choice.draft.units);
        if older_judge.is_none() && !may_change {
            return Ok(Default::default());
        }
        let dating = older_judge
            .map(|release| Dating::start(examiner, release))
            .transpose()?;
        let compiling =
            examiner.start_instances(&[&editions::LINTS[..], &releases::LINTS].concat())?;
        let units = self.bundle.as_one_crate()?;
        let whole = Program::new(&self.plan.crates, &units);
        let done = compiling.finish()?;
        // If it does not compile, the build says why.
        let compiled: Option<(Done, Instances)> = match done.diagnostics.errors().is_empty() {
            true => Some(
                done.instances(&self.bundle.text)
                    .map(|instances| (done, instances))?,
            ),
            false => None,
        };
        let changes = (compiled.as_ref().filter(|_| may_change))
            .map(|compiled| editions::changes(self.bundle, &whole, compiled));
        let dated = dating
            .map(|dating| dating.finish(&whole, self.respelt, compiled.as_ref()))
            .transpose()?;
        Ok((changes.unwrap_or_default(), dated.unwrap_or_default()))
    }

    /// The first inlined crate that needs a newer release.
    fn too_new_crate(&self, available: Option<Release>) -> Option<TooNewCrate> {
        let available = available?;
        let mut inlined = self
            .choice
            .draft
            .supplied_by(Supplier::ThirdParty)
            .into_iter();
        inlined.find_map(|id| {
            let needs = self.plan.crates[id].rust_version()?;
            (needs > available).then_some(TooNewCrate {
                id,
                needs,
                available,
            })
        })
    }

    /// The crates type-checked apart, so what is left is the compiler's age or the edition.
    fn is_editions_fault(&self, errors: &[Diagnostic]) -> Result<bool> {
        let moved = (self.choice.draft).in_other_editions(&self.plan.crates, self.plan.edition);
        let is_in_source = errors.first().is_some_and(|error| error.origin.is_some());
        if !is_in_source || moved.is_empty() {
            return Ok(false);
        }
        let with_newest = self.examiner.start(&["--emit=metadata"])?.finish()?;
        Ok(!with_newest.diagnostics.errors().is_empty())
    }

    fn run_samples(
        &self,
        referee: &Referee,
        samples: &[Sample],
        build: Done,
        lacked_clippy: bool,
    ) -> Result<Verdict> {
        /// A judge's usual limit is a second or two, and its machine may be slower.
        const LONG: Duration = Duration::from_millis(500);
        let solution = Built::new(build, &self.plan.rustc, self.examiner, self.bundle)?;
        let mut slowest = Duration::ZERO;
        for sample in samples {
            match referee.check(sample, &solution) {
                Ok(time) => slowest = slowest.max(time),
                Err(failure) => {
                    return Ok(Verdict::Rejected(Rejection::FailedSample {
                        name: sample.name.clone(),
                        report: format!("{failure:#}"),
                    }));
                }
            }
        }
        let matters = slowest >= LONG.min(referee.settings.limits.time / 2);
        Ok(Verdict::Accepted(Verified {
            samples: samples.len(),
            slowest: matters.then_some(slowest),
            lacked_clippy,
        }))
    }
}

impl Faults {
    fn rejection(self) -> Option<Rejection> {
        let is_sound = self.compile_errors.is_empty()
            && self.edition_changes.is_empty()
            && self.too_new.is_empty();
        (!is_sound).then_some(Rejection::Faults(self))
    }
}
