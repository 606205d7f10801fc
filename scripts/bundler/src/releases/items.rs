//! Has clippy date the items of std that a bundle uses.

use super::new_feature::NewFeature;
use crate::rustc::compilation::{Compilation, TYPE_CHECK};
use crate::rustc::compiler::{Compiler, Running};
use crate::rustc::diagnostics::Diagnostic;
use crate::workspace::release::Release;
use anyhow::Result;
use process_runner::cleanup::Scratch;

const LINT: &str = "clippy::incompatible_msrv";

/// It follows the bundle, and shows what this clippy dates.
const KNOWN: &str = "
#[clippy::msrv = \"1.41\"]
fn __known() {
    const POWER: u8 = 1u8.pow(1);
    let _ = (1u8.abs_diff(POWER), u8::BITS);
}
";
const KNOWN_CALL: u64 = 60;
const KNOWN_CONSTANTS: [u64; 2] = [50, 53];

/// How much of std clippy has dated.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Coverage {
    #[default]
    All,
    /// An older clippy dates neither std's constants and types nor the calls in a constant.
    OnlyCalls,
    /// It ran, and was not understood.
    Blind,
    NoClippy,
}

pub struct Clippy {
    /// `None` if there is no clippy.
    job: Option<Running>,
    known_at: usize,
}

impl Clippy {
    pub fn start(compilation: Compilation, release: Release) -> Result<Clippy> {
        let scratch = Scratch::new()?;
        let settings = format!("msrv = \"{release}\"");
        std::fs::write(scratch.path().join("clippy.toml"), settings)?;
        let compiler = Compiler {
            rustc: &compilation.compiler.rustc.clippy(),
            ..compilation.compiler
        };
        let mut with_known = compilation.text.clone();
        with_known.push_str(KNOWN);
        let clippy = Compilation {
            compiler,
            ..compilation.on(&with_known)
        };
        let flags = [TYPE_CHECK, ["--force-warn", LINT]].concat();
        Ok(Clippy {
            job: clippy.start_in(scratch, &flags).ok(),
            known_at: compilation.text.code().len(),
        })
    }

    pub fn finish(self) -> (Vec<NewFeature>, Coverage) {
        // rustup has a `clippy-driver` even without the component, and that one only fails.
        let Some(done) = self.job.and_then(|job| job.finish().ok()) else {
            return (Vec::new(), Coverage::NoClippy);
        };
        let lints = done.diagnostics.lints(&[LINT]).into_iter();
        let Some(features) = lints.map(reword).collect::<Option<Vec<NewFeature>>>() else {
            return (Vec::new(), Coverage::Blind);
        };
        let (features, known): (Vec<_>, Vec<_>) = features
            .into_iter()
            .partition(|feature| feature.offset < self.known_at);
        let has_dated = |since: u64| known.iter().any(|feature| feature.since == since);
        let coverage = if !has_dated(KNOWN_CALL) {
            Coverage::Blind
        } else if KNOWN_CONSTANTS.into_iter().all(has_dated) {
            Coverage::All
        } else {
            Coverage::OnlyCalls
        };
        (features, coverage)
    }
}

fn reword(lint: Diagnostic) -> Option<NewFeature> {
    // Clippy's message ends with "this item is stable since `1.60.0`".
    let since = Release::parse(lint.message.rsplit('`').nth(1)?)?;
    let path = lint.quote.split('(').next().unwrap_or_default();
    let what = match lint.message.contains("`const` context") {
        true => format!("`{path}` in a constant"),
        false => format!("`{path}`"),
    };
    Some(NewFeature::new(lint.offset, what, since.minor))
}
