//! Settles, from the command line, the judge and the manifest, what one problem is built as.

use crate::options::Options;
use crate::rustc::compiler::Compiler;
use crate::rustc::judges::Judge;
use crate::rustc::toolchain::Rustc;
use crate::workspace::dialects::{DEFAULT, Dialect, Dialects};
use crate::workspace::graph::{Crate, Graph, SOLUTION, Supplier};
use crate::workspace::release::Release;
use anyhow::Result;

#[derive(Debug)]
pub struct Plan<'a> {
    pub crates: Graph,
    pub dialects: Dialects,
    pub dialect: Dialect,
    pub edition: u16,
    pub judge: &'a Judge,
    pub judge_name: Option<&'a str>,
    /// It builds the bundle.
    pub rustc: Rustc,
    /// Whether `--rustc` chose that compiler.
    pub rustc_is_given: bool,
    /// It type-checks the drafts. An old compiler would blame a stand-in for the age of the
    /// user's code, and lacks the lints, so this is the newest at hand.
    pub newest_rustc: Rustc,
}

impl<'a> Plan<'a> {
    /// An explicit flag wins over the judge, and the judge over the problem's own settings.
    pub fn new(
        options: &'a Options,
        judge: &'a Judge,
        given: Option<&Rustc>,
        mut crates: Graph,
    ) -> Result<Plan<'a>> {
        for id in crates.below(SOLUTION) {
            let is_offered =
                judge.has(&crates[id]) && judge.lacking_features(&crates, id).is_empty();
            if is_offered || options.keep_crates && crates[id].is_published() {
                crates[id].supplier = Supplier::Judge;
            }
        }
        let solution = &crates[SOLUTION];
        let dialects = Dialects::of(&solution.package)?;
        let judge_name = options.judge.as_deref();
        let namesake = judge_name.filter(|name| dialects.names().contains(name));
        let rustc = match given.cloned().or_else(|| Rustc::installed(judge.compiler?)) {
            Some(rustc) => rustc,
            None => Rustc::pinned(solution.folder())?.map_or_else(Rustc::local, Ok)?,
        };
        // Crates that Cargo builds can be read only by the compiler that built them.
        let mut newest_rustc = rustc.clone();
        if !rustc.is_local() && crates.iter().all(|c| c.supplier != Supplier::Judge) {
            newest_rustc = std::cmp::max_by_key(Rustc::local()?, newest_rustc, |c| c.release);
        }
        Ok(Plan {
            dialect: dialects.get(options.dialect.as_deref().or(namesake).unwrap_or(DEFAULT))?,
            edition: options.edition.unwrap_or(judge.edition(solution.edition)),
            dialects,
            judge,
            judge_name,
            rustc,
            rustc_is_given: given.is_some(),
            newest_rustc,
            crates,
        })
    }

    pub fn solution(&self) -> &Crate {
        &self.crates[SOLUTION]
    }

    pub fn compiler<'b>(&'b self, rustc: &'b Rustc) -> Compiler<'b> {
        let judge = self.judge;
        Compiler { rustc, judge }
    }

    /// The judge's release, if the compiler that stands in for it is newer and would therefore
    /// pass code that the judge refuses. `--rustc` says to trust that compiler.
    pub fn older_judge(&self) -> Option<Release> {
        let is_newer = !self.rustc_is_given && self.rustc.release > self.judge.compiler;
        self.judge.compiler.filter(|_| is_newer)
    }
}
