//! Checks a finished bundle as its judge would: its size, its build and its samples.

mod built;
mod windows;

pub use windows::refuse_other_systems_code;

use crate::editions;
use crate::link::Bundle;
use crate::plan::Plan;
use crate::releases::{self, Cause, Dated, Dating, Reason, Respelt, Sight};
use crate::resolve::Program;
use crate::rustc::diagnostics::Diagnostic;
use crate::rustc::examiner::{Done, Examiner};
use crate::select::Choice;
use crate::workspace::release::Release;
use anyhow::Result;
use built::Built;
use problem_settings::dialects::DEFAULT;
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
    /// It matters only without the judge's compiler.
    pub sight_of_items: Sight,
}

#[derive(Debug)]
pub enum Rejection {
    OverSourceLimit {
        limit: usize,
    },
    /// Why the local compiler cannot tell whether the code keeps its meaning.
    BlindToEditions(&'static str),
    /// Why it cannot stand in for the judge's.
    BlindToAge(String),
    Faults(Faults),
    FailedSample {
        name: String,
        report: String,
    },
}

/// All that is wrong with the code.
#[derive(Debug, Default)]
pub struct Faults {
    /// Those that are not among the `too_new`.
    pub compile_errors: Vec<Diagnostic>,
    /// Whether the crates compile apart, and some errors arise in the bundle's edition alone.
    pub is_editions_fault: bool,
    /// The code that means something else in the bundle's edition.
    pub edition_changes: Vec<Diagnostic>,
    /// An older release, and why it refuses the bundle.
    pub too_new: Option<(Release, Vec<Reason>)>,
}

/// What the newest compiler says of a bundle.
#[derive(Default)]
struct Examined {
    errors: Vec<Diagnostic>,
    edition_changes: Vec<Diagnostic>,
    blind_to_editions: Option<&'static str>,
    dated: Dated,
}

impl Examined {
    /// For a bundle in which nothing was found, because a check could not see.
    fn blindness(&self) -> Option<Rejection> {
        let to_editions = self.blind_to_editions.map(Rejection::BlindToEditions);
        to_editions.or(self.dated.blind.clone().map(Rejection::BlindToAge))
    }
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
        let (mut faults, mut blindness) = (Faults::default(), None);
        if self.choice.survey.misses_real_crate {
            faults.compile_errors = self.choice.survey.errors.clone();
        } else {
            let examined = self.examine(None)?;
            blindness = examined.blindness();
            faults.edition_changes = examined.edition_changes;
        }
        Ok((faults.rejection().or(blindness)).map_or(Verdict::Unverified, Verdict::Rejected))
    }

    pub fn check_all(&self) -> Result<Verdict> {
        let (plan, reject) = (self.plan, |why| Ok(Verdict::Rejected(why)));
        let dialect = Some(&plan.dialect.name[..]).filter(|&name| name != DEFAULT);
        let mut referee = Referee::of(plan.solution().folder())?;
        let limits = &mut referee.limits;
        limits.stack_mib = plan.judge.stack_mib.unwrap_or(limits.stack_mib);
        let samples = samples::find(plan.solution().folder(), dialect)?;
        if !self.choice.survey.errors.is_empty() {
            return reject(Rejection::Faults(Faults {
                compile_errors: self.choice.survey.errors.clone(),
                ..Faults::default()
            }));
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
        let mut release = plan.older_judge();
        let mut examined = self.examine(release)?;
        let build = building.finish()?;
        let errors = build.diagnostics.errors();
        // The judge's own compiler has the last word, and dating only explains its errors.
        if release.is_none() && !errors.is_empty() && plan.older_compiler().is_some() {
            release = plan.older_compiler();
            examined = self.examine(release)?;
        }
        let (blindness, sight_of_items) = (examined.blindness(), examined.dated.sight_of_items);
        let mut faults = self.faults(errors, examined, release)?;
        if faults.is_empty() {
            faults.compile_errors =
                windows::errors_under_its_cfgs(plan, self.bundle, self.examiner)?;
        }
        match faults.rejection().or(blindness) {
            Some(why) => reject(why),
            None => self.run_samples(&referee, &samples, build, sight_of_items),
        }
    }

    /// What may compile here and be wrong all the same: the changes of meaning, and what is too new
    /// for the `older` release.
    fn examine(&self, older: Option<Release>) -> Result<Examined> {
        let mut examined = Examined::default();
        let may_change = editions::may_change(self.bundle, &self.choice.draft.units);
        if older.is_none() && !may_change {
            return Ok(examined);
        }
        let dating = older
            .map(|release| Dating::start(self.examiner, release))
            .transpose()?;
        let lints = [&editions::LINTS[..], &releases::LINTS].concat();
        let compiled = self.examiner.compile_instances(&lints)?;
        let units = self.bundle.as_one_crate()?;
        let whole = Program::new(&self.plan.crates, &units);
        examined.errors = compiled.errors.clone();
        match &compiled.instances {
            _ if !may_change || !compiled.errors.is_empty() => {}
            Ok(instances) => {
                examined.edition_changes =
                    editions::changes(self.bundle, &whole, &compiled.lints, instances)
            }
            Err(reason) => examined.blind_to_editions = Some(reason),
        }
        if let Some(dating) = dating {
            examined.dated = dating.finish(&whole, self.respelt, &compiled)?;
        }
        Ok(examined)
    }

    /// `errors` are the build's, and the bundle was `examined` for the `older` release.
    fn faults(
        &self,
        mut errors: Vec<Diagnostic>,
        examined: Examined,
        older: Option<Release>,
    ) -> Result<Faults> {
        // Without a compile there was no check of the meaning.
        if errors.is_empty() {
            errors = examined.errors;
        }
        let mut faults = Faults {
            is_editions_fault: self.is_editions_fault(&errors)?,
            edition_changes: examined.edition_changes,
            ..Faults::default()
        };
        let finds = examined.dated.too_new;
        let Some(release) = older.filter(|_| !finds.is_empty() || !errors.is_empty()) else {
            faults.compile_errors = errors;
            return Ok(faults);
        };
        let units = self.bundle.as_one_crate()?;
        let whole = Program::new(&self.plan.crates, &units);
        let mut too_new = Vec::new();
        for reason in releases::reasons(self.bundle, &whole, &self.choice.draft, finds, errors) {
            match reason.cause {
                Cause::Error(error) if reason.through.is_none() => {
                    faults.compile_errors.push(error)
                }
                _ => too_new.push(reason),
            }
        }
        let has_error = |reason: &Reason| matches!(reason.cause, Cause::Error(_));
        faults.is_editions_fault &=
            !faults.compile_errors.is_empty() || too_new.iter().any(has_error);
        faults.too_new = (!too_new.is_empty()).then_some((release, too_new));
        Ok(faults)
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
        sight_of_items: Sight,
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
        let matters = slowest >= LONG.min(referee.limits.time / 2);
        Ok(Verdict::Accepted(Verified {
            samples: samples.len(),
            slowest: matters.then_some(slowest),
            sight_of_items,
        }))
    }
}

impl Faults {
    fn is_empty(&self) -> bool {
        self.compile_errors.is_empty() && self.edition_changes.is_empty() && self.too_new.is_none()
    }

    fn rejection(self) -> Option<Rejection> {
        (!self.is_empty()).then_some(Rejection::Faults(self))
    }
}
