//! Turns each problem of a Cargo workspace into one checked file. `README.md` is the code map.
//!
//! This is a library only so that two programs can share it. It offers nothing but their `main`s.

mod command;
mod expand;
mod link;
mod load;
mod new_problem;
mod options;
mod output;
mod plan;
mod report;
mod resolve;
mod rustc;
mod select;
mod shake;
mod syntax;
#[cfg(test)]
mod tests;
mod verify;
mod workspace;

pub use command::bundle_command;
pub use new_problem::new_problem_command;

use anyhow::{Result, anyhow, bail};
use cargo_metadata::Package;
use options::Options;
use plan::Plan;
use resolve::Program;
use rustc::judges::Judge;
use rustc::toolchain::Rustc;
use select::Selection;
use std::thread;
use verify::Verdict;
use workspace::Workspace;
use workspace::dialects::Dialects;

/// Bundles one problem, and returns its part of the report.
fn bundle(
    options: &Options,
    workspace: &Workspace,
    problem: &Package,
    judge: &Judge,
    rustc: Option<&Rustc>,
) -> Result<String> {
    // A mistyped dialect must be found before the old bundle goes.
    if let (Some(name), Ok(dialects)) = (&options.dialect, Dialects::of(problem)) {
        dialects.get(name)?;
    }
    let named = options.output.as_deref();
    let file = output::claim(named, &workspace.root, &problem.name, &workspace.sources())?;
    let plan = Plan::new(options, judge, rustc, workspace.crates(problem)?)?;

    // Load, shake and type-check, until a draft passes.
    let choice = match select::choose(workspace, &plan)? {
        Selection::Chosen(choice) => choice,
        Selection::Refused(refusal) => bail!(report::refusal(&plan, &refusal)),
    };
    let units = choice.draft.parse(&choice.survey.fixes)?;
    let program = Program::new(&plan.crates, &units);
    let title = report::title(&plan, &choice.draft);
    let bundle = link::link(&title, &program, &choice.draft.unread, plan.edition)?;
    let verified = match options.no_verify {
        true => None,
        false => match verify::verify(&plan, &choice, &program, &bundle)? {
            Verdict::Accepted(verified) => Some(verified),
            Verdict::Rejected(why) => bail!(report::rejection(&plan, &choice, &bundle, why)),
        },
    };
    let place = output::write(&file, bundle.text.code())?;
    Ok(report::success(
        &plan, &choice, &program, &bundle, verified, &place,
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
