//! Settles, from the command line, the judge and the manifest, what one problem is built as.

use crate::options::Options;
use crate::verify::judges::Judge;
use crate::verify::toolchain::Rustc;
use crate::workspace::crates::{Crate, SOLUTION};
use crate::workspace::dialects::{DEFAULT, Dialects};
use anyhow::Result;

pub struct Plan<'a> {
    pub crates: Vec<Crate>,
    /// By crate, whether it is left for the judge to supply.
    pub kept: Vec<bool>,
    pub dialects: Dialects,
    pub dialect: &'a str,
    pub edition: u16,
    pub judge: &'a Judge,
    pub judge_name: Option<&'a str>,
    pub rustc: Rustc,
    /// Whether `--rustc` chose the compiler.
    pub rustc_is_given: bool,
}

impl<'a> Plan<'a> {
    /// An explicit flag wins over the judge, and the judge over the problem's own settings.
    pub fn new(
        options: &'a Options,
        judge: &'a Judge,
        given: Option<&Rustc>,
        crates: Vec<Crate>,
    ) -> Result<Plan<'a>> {
        let solution = &crates[SOLUTION];
        let dialects = Dialects::of(&solution.package)?;
        let judge_name = options.judge.as_deref();
        let namesake = judge_name.filter(|name| dialects.names().contains(name));
        let rustc = match given.cloned().or_else(|| Rustc::installed(judge.compiler?)) {
            Some(rustc) => rustc,
            None => Rustc::pinned(solution.folder())?.map_or_else(Rustc::local, Ok)?,
        };
        let is_kept = |source: &Crate| {
            source.is_published() && (options.keep_crates || judge.crates.contains(&source.title()))
        };
        Ok(Plan {
            kept: crates.iter().map(is_kept).collect(),
            dialect: options.dialect.as_deref().or(namesake).unwrap_or(DEFAULT),
            edition: options.edition.unwrap_or(judge.edition(solution.edition)),
            dialects,
            judge,
            judge_name,
            rustc,
            rustc_is_given: given.is_some(),
            crates,
        })
    }

    pub fn solution(&self) -> &Crate {
        &self.crates[SOLUTION]
    }
}
