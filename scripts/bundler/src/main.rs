//! The pipeline, for each problem: workspace, assemble, verify, output. When a draft does
//! not compile, this is where the next one is asked for.

mod assemble;
mod options;
mod output;
mod plan;
mod report;
mod source;
mod verify;
mod workspace;

use anyhow::{Context, Result, anyhow, bail};
use assemble::link::{Bundle, link};
use assemble::{Assembler, Keep, Recipe};
use cargo_metadata::Package;
use clap::Parser;
use options::Options;
use plan::Plan;
use report::Attempt;
use source::Draft;
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::thread;
use verify::compiler::Compiler;
use verify::judges::Judge;
use verify::kept::KeptCrates;
use verify::samples::{Samples, cleanup::Scratch};
use verify::survey::Surveyor;
use verify::toolchain::Rustc;
use workspace::Workspace;
use workspace::dialects::{DEFAULT, Dialects};

/// Enough for the deepest source that is not refused. Only what is used takes memory.
const STACK_BYTES: usize = 1 << 30;

fn main() -> ExitCode {
    let options = Options::parse();
    let mut code = ExitCode::SUCCESS;
    let mut report = |result: Result<String>| {
        let line = result.unwrap_or_else(|error| {
            code = ExitCode::FAILURE;
            format!("error: {error:#}")
        });
        let _ = writeln!(io::stderr(), "{line}");
    };
    let outcome = thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let worker = builder.spawn_scoped(scope, || run(&options, &mut report))?;
        worker
            .join()
            .map_err(|_| anyhow!("the bundler has a bug"))?
    });
    if let Err(error) = outcome {
        report(Err(error));
    }
    code
}

fn run(options: &Options, report: &mut impl FnMut(Result<String>)) -> Result<()> {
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

/// Bundles one problem and returns its part of the report.
fn bundle(
    options: &Options,
    workspace: &Workspace,
    problem: &Package,
    judge: &Judge,
    rustc: Option<&Rustc>,
) -> Result<String> {
    // A mistyped dialect must be found before the old bundle goes.
    if let (Some(name), Ok(dialects)) = (&options.dialect, Dialects::of(problem)) {
        dialects.constants(name)?;
    }
    let file = output::claim(
        options.output.as_deref(),
        &workspace.root,
        &problem.name,
        &workspace.sources(),
    )?;
    let plan = Plan::new(options, judge, rustc, workspace.crates(problem)?)?;

    let mut kept = None;
    let mut attempt = choose_draft(&workspace.root, &plan, &mut kept)?;
    for unit in &mut attempt.draft.units {
        let mends = attempt.survey.mends.remove(&unit.id);
        unit.text = unit.text.splice(mends.unwrap_or_default());
    }
    let title = report::title(&plan, &attempt.draft);
    let bundle = link(&title, &plan.crates, &attempt.draft, plan.edition)?;
    let samples = match options.no_verify {
        true => None,
        false => Some(check(&plan, &attempt, &bundle, kept.as_ref())?),
    };
    let place = output::write(&file, bundle.text.code())?;
    Ok(report::success(&plan, &attempt, &bundle, samples, &place))
}

/// The smallest draft that type-checks: stand-ins before real crates, and each shaken item
/// by item before more is kept. If none does, the one whose errors are the user's own.
fn choose_draft(root: &Path, plan: &Plan, kept: &mut Option<KeptCrates>) -> Result<Attempt> {
    let constants = plan.dialects.constants(plan.dialect)?;
    let mut assembler = Assembler::new(root, &plan.crates, &plan.kept, (plan.dialect, &constants));
    // An old compiler would blame a stand-in for the age of the user's code, and lacks the
    // lints. But crates that Cargo builds can be read only by the compiler that built them.
    let local = Rustc::local()?;
    let use_local = local.release >= plan.rustc.release && !plan.kept.contains(&true);
    let rustc = if use_local { &local } else { &plan.rustc };
    let compiler = Compiler {
        rustc,
        judge: plan.judge,
    };
    let mut surveyor = Surveyor::new(compiler, &plan.crates, plan.edition)?;

    let mut failed: Vec<Attempt> = Vec::new();
    let mut beyond = HashMap::new();
    for recipe in recipes(&assembler.replaceable()) {
        let draft = match assembler.draft(&recipe) {
            Ok(draft)
                if failed
                    .iter()
                    .any(|attempt| attempt.draft.is_same_as(&draft)) =>
            {
                continue;
            }
            Ok(draft) => draft,
            Err(error) if failed.is_empty() => return Err(error),
            Err(_) => continue,
        };
        if kept.is_none() && !draft.kept.is_empty() {
            *kept = Some(KeptCrates::build(&plan.crates, &plan.rustc)?);
        }
        let survey = surveyor.survey(&draft, kept.as_ref())?;
        let line = survey
            .errors
            .iter()
            .find_map(|error| error.origin.clone().filter(|o| o.own));
        for unit in draft.units.iter().filter(|unit| unit.stand_in) {
            beyond.extend(line.clone().map(|line| (unit.id, line)));
        }
        let attempt = Attempt {
            draft,
            survey,
            beyond: beyond.clone(),
        };
        if attempt.survey.errors.is_empty() {
            return Ok(attempt);
        }
        failed.push(attempt);
    }
    Ok(least_misleading(failed))
}

/// In the order in which they are tried. `replaceable` are the crates with a stand-in.
fn recipes(replaceable: &[usize]) -> Vec<Recipe> {
    let mut choices = vec![Vec::new()];
    for &id in replaceable {
        let with_it = choices.iter().map(|others| [&others[..], &[id]].concat());
        choices.extend(with_it.collect::<Vec<_>>());
    }
    let levels = [
        (Keep::Items, Keep::Items),
        (Keep::Modules, Keep::Items),
        (Keep::Modules, Keep::Everything),
        (Keep::Everything, Keep::Everything),
    ];
    let with = |(keep_own, keep_others)| {
        let recipe = move |real| Recipe {
            real,
            keep_own,
            keep_others,
        };
        choices.clone().into_iter().map(recipe)
    };
    levels.into_iter().flat_map(with).collect()
}

/// An error that a stand-in or shaking causes is missing from some other draft. So this is
/// the first draft with no error but those of the draft that got furthest with the real crates.
fn least_misleading(mut failed: Vec<Attempt>) -> Attempt {
    let has_stand_in = |draft: &Draft| draft.units.iter().any(|unit| unit.stand_in);
    let rank = |attempt: &&Attempt| (has_stand_in(&attempt.draft), attempt.survey.errors.len());
    let places =
        |attempt: &Attempt| Vec::from_iter(attempt.survey.errors.iter().map(|e| e.origin.clone()));
    let truth = failed.iter().min_by_key(rank).map(places);
    let index = failed
        .iter()
        .position(|attempt| Some(places(attempt)) == truth);
    failed.swap_remove(index.unwrap_or(0))
}

/// Returns the number of samples passed.
fn check(
    plan: &Plan,
    attempt: &Attempt,
    bundle: &Bundle,
    kept: Option<&KeptCrates>,
) -> Result<usize> {
    let dialect = Some(plan.dialect).filter(|&name| name != DEFAULT);
    let samples = Samples::find(plan.solution().folder(), dialect)?;
    let too_old = |release, whose| {
        let blameless = attempt.survey.errors.is_empty();
        report::too_old(plan, attempt, release?, whose).filter(|_| blameless)
    };
    // A newer compiler than the judge's would pass what the judge cannot build.
    let unseen = !plan.rustc_is_given && plan.rustc.release > plan.judge.compiler;
    let for_judge = too_old(
        plan.judge.compiler.filter(|_| unseen),
        "the judge's compiler",
    );
    if let Some(reason) = for_judge.or(report::oversize(plan, bundle)) {
        bail!(reason);
    }

    let mut flags = Vec::new();
    if let Some(kept) = kept {
        flags = kept.folders();
        for source in attempt.draft.kept.iter().map(|&id| &plan.crates[id]) {
            flags.push(kept.offer(&source.name, source)?);
        }
    }
    let scratch = Scratch::new().context("cannot make a temporary folder")?;
    let compiler = Compiler {
        rustc: &plan.rustc,
        judge: plan.judge,
    };
    let built = compiler.build(&bundle.text, plan.edition, &flags, scratch.path());
    let executable = built.map_err(|errors| {
        too_old(plan.rustc.release, "this compiler").map_or(errors, |r| anyhow!(r))
    })?;
    verify::run_samples(&samples, &executable, plan.judge, &bundle.text)?;
    Ok(samples.names.len())
}
