//! Checks a finished bundle as its judge would: its size, its build and its samples.

use crate::link::Bundle;
use crate::plan::Plan;
use crate::resolve::Program;
use crate::rustc::diagnostics::{self, Diagnostic};
use crate::rustc::too_new;
use crate::rustc::toolchain::Rustc;
use crate::select::Choice;
use crate::workspace::dialects::DEFAULT;
use crate::workspace::graph::{CrateId, Supplier};
use crate::workspace::release::Release;
use anyhow::{Context, Result, ensure};
use samples::Samples;
use samples::cleanup::Scratch;
use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::Command;

#[derive(Debug)]
pub enum Verdict {
    Accepted(Verified),
    Rejected(Rejection),
}

#[derive(Debug)]
pub struct Verified {
    pub samples: usize,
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
    CompileErrors(Vec<Diagnostic>),
    /// It does not compile, and an inlined crate needs a newer compiler than the one that tried.
    CrateTooNewForCompiler(TooNewCrate),
    /// The crates compile apart, but not in the bundle's edition.
    EditionErrors(Vec<Diagnostic>),
    /// It compiles here, but has code that the judge's release lacks.
    CodeTooNew {
        uses: Vec<Diagnostic>,
        judge: Release,
    },
    FailedSample {
        name: String,
        report: String,
    },
}

#[derive(Debug)]
pub struct TooNewCrate {
    pub id: CrateId,
    pub needs: Release,
    pub available: Release,
}

pub fn verify(plan: &Plan, choice: &Choice, program: &Program, bundle: &Bundle) -> Result<Verdict> {
    let reject = |why| Ok(Verdict::Rejected(why));
    let dialect = Some(&plan.dialect.name[..]).filter(|&name| name != DEFAULT);
    let samples = Samples::find(plan.solution().folder(), dialect)?;
    if let Some(too_new) = too_new_crate(plan, choice, plan.older_judge()) {
        return reject(Rejection::CrateTooNewForJudge(too_new));
    }
    if let Some(limit) = plan.judge.limit_passed_by(bundle.text.code()) {
        return reject(Rejection::OverSourceLimit { limit });
    }

    let builder = Builder::new(plan, choice, bundle)?;
    let errors = builder.compile(&plan.rustc)?;
    if !errors.is_empty() {
        return reject(builder.find_cause(errors)?);
    }
    let executable = builder.scratch.path().join(format!("main{EXE_SUFFIX}"));
    let rustc = plan.rustc.path.display();
    ensure!(executable.exists(), "{rustc} built nothing");

    let mut lacked_clippy = false;
    if let Some(judge) = plan.older_judge() {
        let compiler = plan.compiler(&plan.rustc);
        let mut uses = too_new::syntax(program, judge);
        match too_new::std_items(compiler, &bundle.text, plan.edition, &builder.flags, judge)? {
            Some(items) => uses.extend(items),
            None => lacked_clippy = true,
        }
        if !uses.is_empty() {
            return reject(Rejection::CodeTooNew { uses, judge });
        }
    }

    if let Some(failure) = first_failing_sample(plan, &samples, &executable, bundle) {
        return reject(failure);
    }
    Ok(Verdict::Accepted(Verified {
        samples: samples.names.len(),
        lacked_clippy,
    }))
}

/// The first inlined crate that needs a newer release. The user's own errors come before that.
fn too_new_crate(plan: &Plan, choice: &Choice, available: Option<Release>) -> Option<TooNewCrate> {
    let available = available.filter(|_| choice.survey.errors.is_empty())?;
    let mut inlined = choice.draft.supplied_by(Supplier::ThirdParty).into_iter();
    inlined.find_map(|id| {
        let needs = plan.crates[id].rust_version()?;
        (needs > available).then_some(TooNewCrate {
            id,
            needs,
            available,
        })
    })
}

fn first_failing_sample(
    plan: &Plan,
    samples: &Samples,
    executable: &Path,
    bundle: &Bundle,
) -> Option<Rejection> {
    samples.names.iter().find_map(|name| {
        let mut solution = Command::new(executable);
        solution.env_remove("ONLINE_JUDGE").envs(&plan.judge.env);
        let failure = samples.check(name, &mut solution).err()?;
        Some(Rejection::FailedSample {
            name: name.clone(),
            report: diagnostics::relocate_panics(&format!("{failure:#}"), &bundle.text),
        })
    })
}

/// Compiles the bundle in a temporary folder.
struct Builder<'a> {
    plan: &'a Plan<'a>,
    choice: &'a Choice,
    bundle: &'a Bundle,
    /// They offer rustc the crates that the judge supplies.
    flags: Vec<String>,
    scratch: Scratch,
}

impl<'a> Builder<'a> {
    fn new(plan: &'a Plan, choice: &'a Choice, bundle: &'a Bundle) -> Result<Self> {
        let mut flags = choice.build.search_flags();
        for source in choice.draft.unread.iter().map(|&id| &plan.crates[id]) {
            flags.push(choice.build.extern_flag(&source.name, source)?);
        }
        let scratch = Scratch::new().context("cannot make a temporary folder")?;
        Ok(Builder {
            plan,
            choice,
            bundle,
            flags,
            scratch,
        })
    }

    /// Returns the errors.
    fn compile(&self, rustc: &Rustc) -> Result<Vec<Diagnostic>> {
        let (text, edition, folder) = (&self.bundle.text, self.plan.edition, self.scratch.path());
        let compiler = self.plan.compiler(rustc);
        Ok((compiler.run(text, "main.rs", edition, &self.flags, folder)?).errors())
    }

    /// Tells why the bundle got these errors.
    fn find_cause(&self, errors: Vec<Diagnostic>) -> Result<Rejection> {
        let (plan, choice) = (self.plan, self.choice);
        if !choice.survey.errors.is_empty() {
            return Ok(Rejection::CompileErrors(choice.survey.errors.clone()));
        }
        // The crates type-checked apart, so what is left is the compiler's age or the edition.
        if let Some(too_new) = too_new_crate(plan, choice, plan.rustc.release) {
            return Ok(Rejection::CrateTooNewForCompiler(too_new));
        }
        let moved = choice.draft.in_other_editions(&plan.crates, plan.edition);
        let may_be_edition = errors[0].origin.is_some() && !moved.is_empty();
        let is_newest = plan.newest_rustc.path == plan.rustc.path;
        if may_be_edition && (is_newest || !self.compile(&plan.newest_rustc)?.is_empty()) {
            return Ok(Rejection::EditionErrors(errors));
        }
        Ok(Rejection::CompileErrors(errors))
    }
}
