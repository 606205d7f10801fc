//! Bundles each problem of a workspace into one file: find, assemble, verify, write.

mod assemble;
mod options;
mod output;
mod source;
mod verify;
mod workspace;

use anyhow::{Context, Result, bail};
use assemble::{Bundle, assemble, stand_ins};
use clap::Parser;
use options::Options;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use verify::compiler::{Compiler, Outcome};
use workspace::{Problem, Workspace};

fn main() -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    let mut report = |result: Result<String>| {
        let line = result.unwrap_or_else(|error| {
            code = ExitCode::FAILURE;
            format!("error: {error:#}")
        });
        let _ = writeln!(io::stderr(), "{line}");
    };
    if let Err(error) = run(&Options::parse(), &mut report) {
        report(Err(error));
    }
    code
}

fn run(options: &Options, report: &mut impl FnMut(Result<String>)) -> Result<()> {
    let folder = options.workspace.as_deref().unwrap_or(Path::new("."));
    let found = Workspace::find(folder).and_then(|found| Ok((select(&found, options)?, found)));
    let (names, workspace) = found.or_else(|error| output::remove_all(folder).and(Err(error)))?;
    if options.output.is_some() && names.len() > 1 {
        bail!("-o takes one problem; name one of {}", names.join(", "));
    }
    for name in &names {
        let result = bundle(&workspace, name, options).or_else(|error| {
            discard(&workspace, name, options)?;
            Err(error)
        });
        report(result.with_context(|| name.clone()));
    }
    Ok(())
}

/// The problems named, or else all that have the dialect.
fn select(workspace: &Workspace, options: &Options) -> Result<Vec<String>> {
    if !options.problems.is_empty() {
        // A shell completes a folder's name with a slash.
        let names = options
            .problems
            .iter()
            .map(|name| name.trim_end_matches(['/', '\\']));
        return Ok(names.map(String::from).collect());
    }
    let mut names = workspace.problem_names();
    if names.is_empty() {
        bail!(
            "the workspace in {} has no problems",
            workspace.root.display()
        );
    }
    let mut offered = BTreeSet::new();
    names.retain(|name| {
        // A problem that cannot be read stays in, to report why.
        let Ok(Problem { dialects, .. }) = workspace.problem(name) else {
            return true;
        };
        offered.extend(dialects.names().into_iter().map(String::from));
        dialects.names().contains(&options.dialect.as_str())
    });
    if names.is_empty() {
        let offered = Vec::from_iter(offered).join(", ");
        bail!(
            "no dialect `{}`; the dialects are {offered}",
            options.dialect
        );
    }
    Ok(names)
}

/// Bundles one problem and returns its line of the report.
fn bundle(workspace: &Workspace, name: &str, options: &Options) -> Result<String> {
    let problem = workspace.problem(name)?;
    let default_file = output::default_file(&workspace.root, name);
    match &options.output {
        Some(file) => output::guard(file, &workspace.sources())?,
        // First, so that not even an interrupted run leaves the old file to be pasted.
        None => output::remove(&default_file)?,
    }
    let bundle = assemble(workspace, &problem, &options.dialect, options.keep_crates)?;
    let checks = if options.no_verify {
        "NOT verified (--no-verify)".to_string()
    } else {
        match check(workspace, &problem, &bundle, options)? {
            0 => "compiled only (no samples)".to_string(),
            1 => "1 sample passed".to_string(),
            count => format!("{count} samples passed"),
        }
    };
    let code = bundle.text.code();
    let place = output::write(options.output.as_ref().unwrap_or(&default_file), code)?;

    let mut others = problem.dialects.names();
    others.retain(|&other| other != options.dialect);
    let dialect = match others.join(", ") {
        others if others.is_empty() => String::new(),
        others => format!(", dialect {} (also on offer: {others})", options.dialect),
    };
    Ok(format!(
        "{name}: {checks}, {:.1} KiB{dialect} -> {place}",
        code.len() as f64 / 1024.0
    ))
}

/// Removes a failed problem's old bundle, unless that is the very file named with `-o`.
fn discard(workspace: &Workspace, name: &str, options: &Options) -> Result<()> {
    let old = output::default_file(&workspace.root, name);
    let named = options
        .output
        .as_ref()
        .is_some_and(|file| output::same_file(file, &old));
    // An unknown name could be any path.
    if named || !workspace.problem_names().iter().any(|known| known == name) {
        return Ok(());
    }
    output::remove(&old)
}

/// Returns the number of samples passed.
fn check(
    workspace: &Workspace,
    problem: &Problem,
    bundle: &Bundle,
    options: &Options,
) -> Result<usize> {
    let edition = options.edition.as_ref().unwrap_or(&problem.edition);
    let mut compiler = Compiler::new(options.rustc.as_deref(), edition)?;
    if options.keep_crates {
        compiler = compiler.with_crates(&workspace.root, &problem.name, &stand_ins::NAMES)?;
    }
    let folder = verify::samples::cleanup::Scratch::new()?;
    let executable = match compiler.compile(&bundle.text, folder.path())? {
        Outcome::Built(executable) => executable,
        Outcome::Rejected(errors) if needs_real_crates(workspace, problem, bundle, options) => {
            bail!(
                "{errors}\nthis is beyond the stand-ins; {}",
                stand_ins::ADVICE
            )
        }
        Outcome::Rejected(errors) => bail!(errors),
    };

    let dialect =
        Some(options.dialect.as_str()).filter(|&name| name != workspace::dialects::DEFAULT);
    verify::run_samples(&executable, &problem.folder, dialect, &bundle.text)
}

/// Whether the stand-ins are why a bundle does not compile, rather than a mistake in the
/// user's code or an old compiler: with today's, it builds only against the real crates.
fn needs_real_crates(
    workspace: &Workspace,
    problem: &Problem,
    bundle: &Bundle,
    options: &Options,
) -> bool {
    let builds = |compiler: Compiler, bundle: &Bundle| -> Result<bool> {
        let outcome = compiler.compile(&bundle.text, tempfile::tempdir()?.path())?;
        Ok(matches!(outcome, Outcome::Built(_)))
    };
    let compare = || -> Result<bool> {
        let local = || Compiler::new(None, &problem.edition);
        if !bundle.has_stand_ins || builds(local()?, bundle)? {
            return Ok(false);
        }
        let kept = assemble(workspace, problem, &options.dialect, true)?;
        builds(
            local()?.with_crates(&workspace.root, &problem.name, &stand_ins::NAMES)?,
            &kept,
        )
    };
    // The compiler's own errors are reported either way.
    compare().unwrap_or(false)
}
