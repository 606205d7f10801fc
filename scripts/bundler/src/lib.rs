//! Turns each problem of a Cargo workspace into one checked file. `README.md` is the code map.
//!
//! Besides `command`, the public modules are those that `scripts/new`, in `bin/new-problem`, uses too.

mod additions;
mod assemble;
pub mod command;
mod editions;
mod expand;
pub mod judges;
mod link;
mod load;
mod options;
mod output;
pub mod plain_text;
mod plan;
mod printing;
mod prune;
mod releases;
mod report;
mod resolve;
mod rustc;
mod select;
mod shake;
mod syntax;
#[cfg(test)]
mod tests;
mod verify;
pub mod workspace;

use anyhow::{Result, anyhow, bail, ensure};
use assemble::assemble;
use cargo_metadata::Package;
use options::Options;
use plan::Plan;
use problem_settings::Settings;
use resolve::Program;
use rustc::rustup::JudgeCompilers;
use rustc::toolchain::Rustc;
use select::Choice;
use std::thread;
use verify::{BundleCheck, Verdict};
use workspace::Workspace;
use workspace::snapshot::Snapshot;

/// Bundles one problem, and returns its part of the report. `rustc` is the one that `--rustc` names.
fn bundle(
    options: &Options,
    workspace: &Workspace,
    problem: &Package,
    rustc: Option<&Rustc>,
    compilers: &mut JudgeCompilers,
) -> Result<String> {
    let settings = workspace::settings(problem);
    // A mistyped dialect must be found before the old bundle goes.
    if let (Some(name), Ok(Ok(dialects))) =
        (&options.dialect, settings.as_ref().map(Settings::dialects))
    {
        dialects.get(name)?;
    }
    let named = options.output.as_deref();
    let file = output::claim(named, &workspace.root, &problem.name, &workspace.sources())?;
    let plan = Plan::new(
        options,
        &settings?,
        rustc,
        compilers,
        workspace.crates(problem)?,
    )?;
    let sources = Snapshot::take(&plan.crates);

    // Load, shake and type-check, until a draft passes.
    let selection = prune::select_without_unused_imports(workspace, &plan)?;
    let choice = selection.map_err(|refusal| anyhow!(report::refusal(&plan, &refusal)))?;
    finish(options, &plan, &choice, &|code| {
        sources.require_unchanged()?;
        output::write(&file, code)
    })
}

/// Makes the file of a draft, checks it and has it written. `write` tells where that was.
fn finish(
    options: &Options,
    plan: &Plan,
    choice: &Choice,
    write: &dyn Fn(&str) -> Result<String>,
) -> Result<String> {
    let units = choice.draft.parse(&choice.type_check.carried)?;
    let program = Program::new(&plan.crates, &units);
    let lacking = verify::other_systems_code(&plan.judge, &program);
    ensure!(lacking.is_empty(), report::not_on_windows(plan, lacking));
    let title = report::title(plan, &choice.draft, &program);
    let assembled = assemble(plan, &title, choice, &program)?;

    let check = BundleCheck {
        plan,
        choice,
        program: &program,
        assembled: &assembled,
        compilation: plan.compilation(&assembled.bundle.text, &choice.crate_flags),
    };
    let verdict = match options.no_verify {
        true => check.check_meaning()?,
        false => check.check_all()?,
    };
    let too_new = check.lines_too_new(&verdict)?;
    if let Some(smaller) = prune::without_impls_at(&too_new, plan, choice, &program)? {
        return finish(options, plan, &smaller, write);
    }
    let verified = match verdict {
        Verdict::Accepted(verified) => Some(verified),
        Verdict::Unverified => None,
        Verdict::Rejected(why) => bail!(report::rejection(plan, choice, &assembled.bundle, why)),
    };
    let place = write(assembled.bundle.text.code())?;
    Ok(report::success(
        plan, choice, &program, &assembled, verified, &place,
    ))
}

/// Runs the stages with enough stack for the deepest source that is not refused.
fn with_large_stack<T: Send>(stages: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    // Only what is used takes memory.
    const STACK_BYTES: usize = 1 << 30;
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let outcome = builder.spawn_scoped(scope, stages)?.join();
        outcome.map_err(|_| anyhow!("the bundler has a bug"))?
    })
}
