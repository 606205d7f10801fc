//! Checks a finished bundle as its judge would: its size, its build and its samples.

use crate::link::Bundle;
use crate::plan::Plan;
use crate::report;
use crate::rustc::diagnostics::{self, Finding, summary};
use crate::rustc::too_new;
use crate::rustc::toolchain::Rustc;
use crate::select::Choice;
use crate::syntax::program::Program;
use crate::workspace::dialects::DEFAULT;
use anyhow::{Context, Result, anyhow, bail, ensure};
use samples::Samples;
use samples::cleanup::Scratch;
use std::env::consts::EXE_SUFFIX;
use std::process::Command;

pub struct Verified {
    pub samples: usize,
    /// The judge's compiler is older, and there was no clippy to date the items of std.
    pub lacked_clippy: bool,
}

pub fn verify(
    plan: &Plan,
    choice: &Choice,
    program: &Program,
    bundle: &Bundle,
) -> Result<Verified> {
    let dialect = Some(&plan.dialect.name[..]).filter(|&name| name != DEFAULT);
    let samples = Samples::find(plan.solution().folder(), dialect)?;
    let older_judge = plan.older_judge();
    let too_old = report::too_old(plan, choice, older_judge, "the judge's compiler");
    if let Some(reason) = too_old.or(report::oversize(plan, bundle)) {
        let fallback = report::fallback_note(choice).map(|note| format!("\n  {note}"));
        bail!(reason + &fallback.unwrap_or_default());
    }

    let mut flags = choice.build.folders();
    for source in choice.draft.unread.iter().map(|&id| &plan.crates[id]) {
        flags.push(choice.build.offer(&source.name, source)?);
    }
    let scratch = Scratch::new().context("cannot make a temporary folder")?;
    let compile = |rustc: &Rustc| -> Result<Vec<Finding>> {
        let compiler = plan.compiler(rustc);
        let said = compiler.run(
            &bundle.text,
            "main.rs",
            plan.edition,
            &flags,
            scratch.path(),
        )?;
        Ok(said.errors())
    };
    let errors = compile(&plan.rustc)?;
    if !errors.is_empty() {
        // The crates type-checked apart, so what is left is the compiler's age or the edition.
        ensure!(
            choice.survey.errors.is_empty(),
            summary(&choice.survey.errors)
        );
        if let Some(reason) = report::too_old(plan, choice, plan.rustc.release, "this compiler") {
            bail!(reason);
        }
        let is_newest = plan.newest_rustc.path == plan.rustc.path;
        let fails_anyway = || is_newest || compile(&plan.newest_rustc).is_ok_and(|e| !e.is_empty());
        let note = report::edition_cause(plan, &choice.draft);
        let note = note.filter(|_| errors[0].origin.is_some() && fails_anyway());
        bail!(summary(&errors) + &note.unwrap_or_default());
    }
    let executable = scratch.path().join(format!("main{EXE_SUFFIX}"));
    ensure!(
        executable.exists(),
        "{} built nothing",
        plan.rustc.path.display()
    );

    let mut lacked_clippy = false;
    if let Some(release) = older_judge {
        let compiler = plan.compiler(&plan.rustc);
        let items = too_new::std_items(compiler, &bundle.text, plan.edition, &flags, release);
        lacked_clippy = items.is_none();
        let found = [too_new::syntax(program, release), items.unwrap_or_default()].concat();
        ensure!(found.is_empty(), report::too_new(plan, found, release));
    }

    for name in &samples.names {
        let mut solution = Command::new(&executable);
        solution.env_remove("ONLINE_JUDGE").envs(&plan.judge.env);
        samples.check(name, &mut solution).map_err(|error| {
            let report = diagnostics::relocate_panics(&format!("{error:#}"), &bundle.text);
            anyhow!("sample {name}: {report}")
        })?;
    }
    Ok(Verified {
        samples: samples.names.len(),
        lacked_clippy,
    })
}
