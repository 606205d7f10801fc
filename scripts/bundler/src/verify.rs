//! Checks a finished bundle as its judge would: its size, its build and its samples.

mod built;
mod windows;

pub use windows::other_systems_code;

use crate::assemble::Assembled;
use crate::editions;
use crate::plan::Plan;
use crate::releases::{self, Cause, Coverage, Dated, Dating, Reason};
use crate::resolve::Program;
use crate::rustc::compilation::Compilation;
use crate::rustc::compiler::Done;
use crate::rustc::diagnostics::Diagnostic;
use crate::select::Choice;
use crate::syntax::text::Origin;
use crate::workspace::graph::Supplier;
use crate::workspace::release::Release;
use anyhow::Result;
use built::Built;
use problem_settings::dialects::DEFAULT;
use samples::{Sample, SampleRunner};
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
    pub clippy_coverage: Coverage,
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
    /// Where those causes stand, be that in a library.
    lines_too_new: Vec<Origin>,
}

/// What the newest compiler says of a bundle.
#[derive(Default)]
struct Analysis {
    errors: Vec<Diagnostic>,
    edition_changes: Vec<Diagnostic>,
    blind_to_editions: Option<&'static str>,
    dated: Dated,
}

impl Analysis {
    /// For a bundle in which nothing was found, because a check could not see.
    fn blindness(&self) -> Option<Rejection> {
        let to_editions = self.blind_to_editions.map(Rejection::BlindToEditions);
        to_editions.or(self.dated.blind.clone().map(Rejection::BlindToAge))
    }
}

pub struct BundleCheck<'a> {
    pub plan: &'a Plan,
    pub choice: &'a Choice,
    /// The crates of the chosen draft.
    pub program: &'a Program<'a>,
    pub assembled: &'a Assembled,
    /// The assembled file, for the newest compiler.
    pub compilation: Compilation<'a>,
}

impl BundleCheck<'_> {
    /// Without a build, only what would be wrong in silence is refused.
    pub fn check_meaning(&self) -> Result<Verdict> {
        let (mut faults, mut blindness) = (Faults::default(), None);
        if self.choice.type_check.misses_real_crate {
            faults.compile_errors = self.choice.type_check.errors.clone();
        } else {
            let analysis = self.analyse(None)?;
            blindness = analysis.blindness();
            faults.edition_changes = analysis.edition_changes;
        }
        Ok((faults.rejection().or(blindness)).map_or(Verdict::Unverified, Verdict::Rejected))
    }

    /// The lines that are too new for the judge. Without a build, only their syntax tells.
    pub fn lines_too_new(&self, verdict: &Verdict) -> Result<Vec<Origin>> {
        let has_library = self.choice.draft.units[1..]
            .iter()
            .any(|unit| unit.supplier != Supplier::StandIn);
        Ok(match (verdict, self.plan.release()) {
            (Verdict::Rejected(Rejection::Faults(faults)), _) => faults.lines_too_new.clone(),
            (Verdict::Unverified, Some(release)) if has_library && self.plan.may_be_too_new() => {
                let units = self.assembled.bundle.as_one_crate()?;
                releases::lines_with_new_syntax(&Program::new(&self.plan.crates, &units), release)
            }
            _ => Vec::new(),
        })
    }

    pub fn check_all(&self) -> Result<Verdict> {
        let (plan, reject) = (self.plan, |why| Ok(Verdict::Rejected(why)));
        let dialect = Some(&plan.dialect.name[..]).filter(|&name| name != DEFAULT);
        let mut runner = SampleRunner::of(plan.solution().folder())?;
        let limits = &mut runner.limits;
        limits.stack_mib = plan.judge.stack_mib.unwrap_or(limits.stack_mib);
        let samples = samples::find(plan.solution().folder(), dialect)?;
        if !self.choice.type_check.errors.is_empty() {
            return reject(Rejection::Faults(Faults {
                compile_errors: self.choice.type_check.errors.clone(),
                ..Faults::default()
            }));
        }
        if let Some(limit) = plan
            .judge
            .limit_passed_by(self.assembled.bundle.text.code())
        {
            return reject(Rejection::OverSourceLimit { limit });
        }

        // Judges run stable Rust.
        let needs_curb = plan.rustc.is_nightly && plan.judge.name.is_some();
        let stable_only = Vec::from_iter(needs_curb.then_some("-Zallow-features="));
        let judges = Compilation {
            compiler: plan.compiler(&plan.rustc),
            ..self.compilation
        };
        let building = judges.start(&stable_only)?;
        let mut release = plan.older_judge();
        let mut analysis = self.analyse(release)?;
        let build = building.finish()?;
        let errors = build.diagnostics.errors();
        // The judge's own compiler has the last word, and dating only explains its errors.
        if release.is_none() && !errors.is_empty() && plan.older_compiler().is_some() {
            release = plan.older_compiler();
            analysis = self.analyse(release)?;
        }
        let (blindness, clippy_coverage) = (analysis.blindness(), analysis.dated.clippy_coverage);
        let mut faults = self.faults(errors, analysis, release)?;
        if faults.is_empty() {
            faults.compile_errors =
                windows::errors_under_its_cfgs(plan, &self.assembled.bundle, self.compilation)?;
        }
        match faults.rejection().or(blindness) {
            Some(why) => reject(why),
            None => self.run_samples(&runner, &samples, build, clippy_coverage),
        }
    }

    /// What may compile here and be wrong all the same: the changes of meaning, and what is too new
    /// for the `older` release.
    fn analyse(&self, older: Option<Release>) -> Result<Analysis> {
        let mut analysis = Analysis::default();
        let may_change = editions::may_change(&self.assembled.bundle, &self.choice.draft.units);
        if older.is_none() && !may_change {
            return Ok(analysis);
        }
        let dating = older
            .map(|release| Dating::start(self.compilation, release))
            .transpose()?;
        let lints = [&editions::LINTS[..], &releases::LINTS].concat();
        let compiled = self.compilation.compile_instances(&lints)?;
        let units = self.assembled.bundle.as_one_crate()?;
        let whole = Program::new(&self.plan.crates, &units);
        analysis.errors = compiled.errors.clone();
        match &compiled.instances {
            _ if !may_change || !compiled.errors.is_empty() => {}
            Ok(instances) => {
                analysis.edition_changes =
                    editions::changes(&self.assembled.bundle, &whole, &compiled.lints, instances)
            }
            Err(reason) => analysis.blind_to_editions = Some(reason),
        }
        if let Some(dating) = dating {
            analysis.dated = dating.finish(&whole, &self.assembled.respelt, &compiled)?;
        }
        Ok(analysis)
    }

    /// `errors` are the build's, and the `analysis` was for the `older` release.
    fn faults(
        &self,
        mut errors: Vec<Diagnostic>,
        analysis: Analysis,
        older: Option<Release>,
    ) -> Result<Faults> {
        // Without a compile there was no check of the meaning.
        if errors.is_empty() {
            errors = analysis.errors;
        }
        let mut faults = Faults {
            is_editions_fault: self.is_editions_fault(&errors)?,
            edition_changes: analysis.edition_changes,
            ..Faults::default()
        };
        let features = analysis.dated.too_new;
        let Some(release) = older.filter(|_| !features.is_empty() || !errors.is_empty()) else {
            faults.compile_errors = errors;
            return Ok(faults);
        };
        let text = &self.assembled.bundle.text;
        let lines = features
            .iter()
            .filter_map(|feature| text.origin(feature.offset));
        faults.lines_too_new = lines.cloned().collect();
        let mut too_new = Vec::new();
        for reason in releases::reasons(
            &self.assembled.bundle,
            self.program,
            &self.choice.draft,
            features,
            errors,
        )? {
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
        let with_newest = self.compilation.start(&["--emit=metadata"])?.finish()?;
        Ok(!with_newest.diagnostics.errors().is_empty())
    }

    fn run_samples(
        &self,
        runner: &SampleRunner,
        samples: &[Sample],
        build: Done,
        clippy_coverage: Coverage,
    ) -> Result<Verdict> {
        /// A judge's usual limit is a second or two, and its machine may be slower.
        const LONG: Duration = Duration::from_millis(500);
        let solution = Built::new(build, &self.plan.rustc, self.compilation, self.assembled)?;
        let mut slowest = Duration::ZERO;
        for sample in samples {
            match runner.check(sample, &solution) {
                Ok(run) => slowest = slowest.max(run.time),
                Err(failure) => {
                    return Ok(Verdict::Rejected(Rejection::FailedSample {
                        name: sample.name.clone(),
                        report: format!("{failure:#}"),
                    }));
                }
            }
        }
        let matters = slowest >= LONG.min(runner.limits.time / 2);
        Ok(Verdict::Accepted(Verified {
            samples: samples.len(),
            slowest: matters.then_some(slowest),
            clippy_coverage,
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
