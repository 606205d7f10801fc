//! Settles, from the command line, the judge and the manifest, what one problem is built as.

use crate::judges::Judge;
use crate::options::Options;
use crate::rustc::compilation::Compilation;
use crate::rustc::compiler::Compiler;
use crate::rustc::rustup::{self, JudgeCompilers};
use crate::rustc::toolchain::Rustc;
use crate::syntax::text::Text;
use crate::workspace::build;
use crate::workspace::graph::{Crate, Graph, SOLUTION, Supplier};
use crate::workspace::release::Release;
use anyhow::{Context, Result, bail};
use problem_settings::dialects::{DEFAULT, Dialect, Dialects};
use problem_settings::{BundleTable, Settings, place_of};

#[derive(Debug)]
pub struct Plan {
    pub crates: Graph,
    pub dialects: Dialects,
    pub dialect: Dialect,
    pub edition: u16,
    pub judge: Judge,
    /// It builds the bundle.
    pub rustc: Rustc,
    /// Whether `--rustc` chose that compiler.
    pub rustc_is_given: bool,
    /// It type-checks the drafts. An old compiler would blame a stand-in for the age of the
    /// user's code, and lacks the lints, so this is the newest at hand.
    pub newest_rustc: Rustc,
}

impl Plan {
    /// An explicit flag wins over the judge, and the judge over the problem's own settings.
    pub fn new(
        options: &Options,
        settings: &Settings,
        given: Option<&Rustc>,
        compilers: &mut JudgeCompilers,
        mut crates: Graph,
    ) -> Result<Plan> {
        let judge = choose_judge(options, settings.bundle()?)?;
        for id in crates.below(SOLUTION) {
            let is_offered =
                judge.has(&crates[id]) && judge.lacking_features(&crates, id).is_empty();
            if is_offered || options.keep_crates && crates[id].is_published() {
                crates[id].supplier = Supplier::Judge;
            }
        }
        let keeps_crates = crates.iter().any(|c| c.supplier == Supplier::Judge);
        let solution = &crates[SOLUTION];
        let dialects = settings.dialects()?;
        let namesake = (judge.name.as_deref()).filter(|name| dialects.names().contains(name));
        let dialect = dialects.get(options.dialect.as_deref().or(namesake).unwrap_or(DEFAULT))?;
        let edition = options.edition.unwrap_or(judge.edition(solution.edition));
        if let (Some(name), Some(release), None) = (&judge.name, judge.compiler, given)
            && release < Release::of_edition(edition)
        {
            bail!("{name} has Rust {release}, which has no edition {edition}");
        }

        let serves = |release: &Release| !keeps_crates || *release >= build::OLDEST_RUSTC;
        let judges_own = || compilers.get(judge.compiler.filter(serves)?);
        let rustc = match given.cloned().or_else(judges_own) {
            Some(rustc) => rustc,
            None => rustup::pinned(solution.folder())?.map_or_else(Rustc::local, Ok)?,
        };
        // Crates that Cargo builds can be read only by the compiler that built them.
        let mut newest_rustc = rustc.clone();
        if !rustc.is_local() && !keeps_crates {
            newest_rustc = std::cmp::max_by_key(Rustc::local()?, newest_rustc, |c| c.release);
        }
        Ok(Plan {
            dialect,
            edition,
            dialects,
            judge,
            rustc,
            rustc_is_given: given.is_some(),
            newest_rustc,
            crates,
        })
    }

    pub fn solution(&self) -> &Crate {
        &self.crates[SOLUTION]
    }

    pub fn compiler<'a>(&'a self, rustc: &'a Rustc) -> Compiler<'a> {
        let judge = &self.judge;
        Compiler { rustc, judge }
    }

    /// It asks the newest compiler, which has the lints, about a bundle.
    pub fn compilation<'a>(
        &'a self,
        bundle: &'a Text,
        crate_flags: &'a [String],
    ) -> Compilation<'a> {
        let own = self.crates.iter().filter(|source| source.is_own());
        Compilation {
            compiler: self.compiler(&self.newest_rustc),
            text: bundle,
            edition: self.edition,
            written_in: own
                .map(|source| source.edition)
                .max()
                .unwrap_or(self.edition),
            flags: crate_flags,
        }
    }

    /// The release that the file is written for. It does not depend on what is installed.
    pub fn release(&self) -> Option<Release> {
        let judges = self.judge.compiler.filter(|_| !self.rustc_is_given);
        judges.or(self.rustc.release)
    }

    /// Whether the bundle is for a compiler that may be older than the user's.
    pub fn may_be_too_new(&self) -> bool {
        self.rustc_is_given || self.judge.compiler.is_some()
    }

    /// The judge's release, if the compiler that stands in for it is newer and would therefore
    /// pass code that the judge refuses. `--rustc` says to trust that compiler.
    pub fn older_judge(&self) -> Option<Release> {
        let is_newer = !self.rustc_is_given && self.rustc.release > self.judge.compiler;
        self.judge.compiler.filter(|_| is_newer)
    }

    /// The release of the compiler that builds the bundle, if a newer one can explain its errors.
    pub fn older_compiler(&self) -> Option<Release> {
        (self.rustc.release).filter(|&release| Some(release) < self.newest_rustc.release)
    }
}

fn choose_judge(options: &Options, settings: BundleTable) -> Result<Judge> {
    let mut judge = match (&options.judge, &settings.judge) {
        (Some(name), _) => Judge::find(name)?,
        (None, Some(name)) => Judge::find(name).context(place_of("bundle"))?,
        (None, None) => Judge::default(),
    };
    // A problem's own limit does not follow it from its own judge to another.
    if settings.judge.is_none() || settings.judge == judge.name {
        judge.source_limit = settings.source_limit.or(judge.source_limit);
    }
    Ok(judge)
}
