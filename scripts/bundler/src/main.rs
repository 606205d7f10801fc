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
use samples::{Samples, cleanup::Scratch};
use source::Draft;
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::thread;
use verify::compiler::Compiler;
use verify::judges::Judge;
use verify::kept::KeptCrates;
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
    let mut rustc = plan.rustc.clone();
    if !rustc.is_local() && !plan.kept.contains(&true) {
        rustc = std::cmp::max_by_key(Rustc::local()?, rustc, |rustc| rustc.release);
    }
    let rustc = &rustc;
    let compiler = Compiler {
        rustc,
        judge: plan.judge,
    };
    let mut surveyor = Surveyor::new(compiler, &plan.crates, plan.edition)?;

    let recipes = recipes(&assembler.replaceable());
    let mut beyond = HashMap::new();
    // The inner error is a refusal to assemble, which another recipe may get round.
    let mut attempt = |recipe: &Recipe| -> Result<Result<Attempt>> {
        let draft = match assembler.draft(recipe) {
            Ok(draft) => draft,
            Err(refusal) => return Ok(Err(refusal)),
        };
        if kept.is_none() && !draft.kept.is_empty() {
            *kept = Some(KeptCrates::build(&plan.crates, &plan.rustc)?);
        }
        let survey = surveyor.survey(&draft, kept.as_ref())?;
        let line = survey
            .places()
            .into_iter()
            .flatten()
            .find(|origin| origin.own);
        for unit in draft.units.iter().filter(|unit| unit.stand_in) {
            beyond.extend(line.cloned().map(|line| (unit.id, line)));
        }
        let beyond = beyond.clone();
        Ok(Ok(Attempt {
            draft,
            survey,
            beyond,
        }))
    };

    let mut failed: Vec<Attempt> = Vec::new();
    for (index, level) in recipes.iter().enumerate() {
        for recipe in level {
            match attempt(recipe)? {
                Ok(passed) if passed.survey.errors.is_empty() => return Ok(passed),
                Ok(other) => failed.push(other),
                Err(refusal) if failed.is_empty() => return Err(refusal),
                Err(_) => {}
            }
        }
        // Most failures are the user's own. The same errors with nothing left out show that.
        if index == 0
            && let Some(fullest) = recipes.iter().flatten().last()
            && let Ok(whole) = attempt(fullest)?
            && (failed.iter()).any(|other| other.survey.places() == whole.survey.places())
        {
            failed.push(whole);
            break;
        }
    }
    Ok(least_misleading(failed))
}

/// By how much they keep, and then by which of the `replaceable` crates they take for real.
fn recipes(replaceable: &[usize]) -> [Vec<Recipe>; 4] {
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
    levels.map(|(keep_own, keep_others)| {
        let recipe = |real| Recipe {
            real,
            keep_own,
            keep_others,
        };
        choices.iter().cloned().map(recipe).collect()
    })
}

/// An error that a stand-in or shaking causes is missing from some other draft, so the fewest
/// errors with the real crates are the true ones. This is the smallest draft that has just
/// those, in the words of the fullest, where rustc can suggest names that shaking took out.
fn least_misleading(mut failed: Vec<Attempt>) -> Attempt {
    let has_stand_in = |draft: &Draft| draft.units.iter().any(|unit| unit.stand_in);
    let rank = |attempt: &&Attempt| (has_stand_in(&attempt.draft), attempt.survey.errors.len());
    let truth = &failed
        .iter()
        .rev()
        .min_by_key(rank)
        .unwrap_or(&failed[0])
        .survey;
    let index = failed
        .iter()
        .position(|attempt| attempt.survey.places() == truth.places());
    let errors = truth.errors.clone();
    let mut chosen = failed.swap_remove(index.unwrap_or(0));
    chosen.survey.errors = errors;
    chosen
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
    let mistakes = &attempt.survey.errors;
    let too_old = |release: Option<_>, whose| {
        report::too_old(
            plan,
            attempt,
            release.filter(|_| mistakes.is_empty())?,
            whose,
        )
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
    let executable = built.map_err(|errors| match &mistakes[..] {
        [] => too_old(plan.rustc.release, "this compiler").map_or(errors, |why| anyhow!(why)),
        _ => anyhow!(verify::diagnostics::summary(mistakes)),
    })?;
    verify::run_samples(&samples, &executable, plan.judge, &bundle.text)?;
    Ok(samples.names.len())
}
