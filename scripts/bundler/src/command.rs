//! The `bundler` command: finds the problems that the options name, and bundles each.

use crate::judges::Judge;
use crate::options::Options;
use crate::rustc::rustup::JudgeCompilers;
use crate::rustc::toolchain::Rustc;
use crate::workspace::release::Release;
use crate::workspace::{self, Workspace};
use crate::{bundle, report, with_large_stack};
use anyhow::{Context, Result, bail};
use clap::Parser;
use problem_settings::dialects::DEFAULT;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

pub fn bundle_command() -> ExitCode {
    let options = Options::parse();
    let mut code = ExitCode::SUCCESS;
    let mut report = |result: Result<String>| {
        let line = result.unwrap_or_else(|error| {
            code = ExitCode::FAILURE;
            format!("error: {error:#}")
        });
        let _ = writeln!(io::stderr(), "{line}");
    };
    if let Err(error) = with_large_stack(|| run(&options, &mut report)) {
        report(Err(error));
    }
    code
}

/// Bundles every problem that the options name, and gives each outcome to `report`.
fn run(options: &Options, report: &mut dyn FnMut(Result<String>)) -> Result<()> {
    // A mistyped judge must be found before any old bundle goes.
    options.judge.as_deref().map(Judge::find).transpose()?;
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
    let announce: &dyn Fn(Release) = &|release| {
        let _ = writeln!(io::stderr(), "{}", report::installation(release));
    };
    let mut compilers = JudgeCompilers::new((!options.no_verify).then_some(announce));
    for problem in problems {
        let result = bundle(options, &workspace, problem, rustc.as_ref(), &mut compilers);
        report(result.with_context(|| problem.name.to_string()));
    }
    Ok(())
}
