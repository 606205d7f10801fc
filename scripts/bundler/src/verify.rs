//! Compiles a bundle and runs it on its samples.

use crate::assemble::{Bundle, assemble};
use crate::compiler::{Compiler, Outcome};
use crate::options::Options;
use crate::workspace::{Problem, Workspace};
use crate::{diagnostics, dialect, samples, stand_ins};
use anyhow::{Result, anyhow, bail};

/// Returns the number of samples passed.
pub fn verify(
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
    let folder = tempfile::tempdir()?;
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

    let samples = match options.dialect.as_str() {
        dialect::DEFAULT => samples::find(&problem.samples)?,
        dialect => samples::find(&problem.samples.join(dialect))?,
    };
    for sample in &samples {
        sample.check(&executable).map_err(|error| {
            let report = diagnostics::relocate_panics(&format!("{error:#}"), &bundle.text);
            anyhow!("sample {}: {report}", sample.name)
        })?;
    }
    Ok(samples.len())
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
