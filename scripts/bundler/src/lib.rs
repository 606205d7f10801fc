//! Turns each problem of a Cargo workspace into one checked file. `README.md` is the code map.

pub mod link;
pub mod load;
pub mod options;
mod output;
mod plan;
mod report;
pub mod rustc;
mod select;
pub mod shake;
pub mod syntax;
mod verify;
pub mod workspace;

use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use options::Options;
use plan::Plan;
use rustc::judges::Judge;
use rustc::toolchain::Rustc;
use std::path::Path;
use syntax::program::Program;
use workspace::Workspace;
use workspace::dialects::{DEFAULT, Dialects};

/// Enough for the deepest source that is not refused. Only what is used takes memory.
pub const STACK_BYTES: usize = 1 << 30;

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
    let choice = select::choose(workspace, &plan)?;
    let units = choice.mended_units()?;
    let program = Program::new(&plan.crates, &units);
    let title = report::title(&plan, &choice.draft);
    let bundle = link::link(&title, &program, &choice.draft.unread, plan.edition)?;
    let verified = match options.no_verify {
        true => None,
        false => Some(verify::verify(&plan, &choice, &program, &bundle)?),
    };
    let place = output::write(&file, bundle.text.code())?;
    Ok(report::success(
        &plan, &choice, &program, &bundle, verified, &place,
    ))
}

/// Bundles every problem that the options name, and gives each outcome to `report`.
pub fn run(options: &Options, report: &mut dyn FnMut(Result<String>)) -> Result<()> {
    let judge = options.judge.as_deref().map(Judge::find).transpose()?;
    let judge = judge.unwrap_or_default();
    let rustc = options.rustc.as_deref().map(Rustc::at).transpose()?;
    let workspace = Workspace::find(options.workspace.as_deref().unwrap_or(Path::new(".")))?;
    let mut problems = Vec::new();
    if options.problems.is_empty() {
        problems = workspace.problems_with(options.dialect.as_deref().unwrap_or(DEFAULT))?;
    }
    for wanted in &options.problems {
        match workspace.problem(wanted) {
            Ok(problem) if problems.contains(&problem) => {}
            Ok(problem) => problems.push(problem),
            Err(error) if options.output.is_some() => return Err(error.context(wanted.clone())),
            Err(error) => report(Err(error.context(wanted.clone()))),
        }
    }
    if options.output.is_some() && problems.len() > 1 {
        bail!(
            "-o takes one problem; name one of {}",
            workspace::names(&problems)
        );
    }
    for problem in problems {
        let result = bundle(options, &workspace, problem, &judge, rustc.as_ref());
        report(result.with_context(|| problem.name.to_string()));
    }
    Ok(())
}
