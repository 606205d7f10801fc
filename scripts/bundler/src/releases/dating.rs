//! Dates a bundle: its syntax by a table, the items of std by asking clippy, and std's `impl`s by
//! what rustc instantiates. That explains an old compiler's errors, and stands in for one that
//! cannot be had.

use super::items::{Clippy, Coverage};
use super::new_feature::NewFeature;
use super::own_traits::without_those_supplied;
use super::respell::Respelt;
use super::rows::WHAT_AN_OLDER_CLIPPY_MISSES;
use super::{impls, moved_items, syntax};
use crate::resolve::Program;
use crate::rustc::compilation::{Compilation, Compiled};
use crate::rustc::diagnostics::Diagnostic;
use crate::syntax::text::Origin;
use crate::workspace::release::Release;
use anyhow::Result;

/// Until 1.74, what these lints report was an error.
pub const LINTS: [&str; 2] = ["private_bounds", "private_interfaces"];

pub struct Dating<'a> {
    compilation: Compilation<'a>,
    release: Release,
    clippy: Clippy,
}

#[derive(Debug, Default)]
pub struct Dated {
    pub too_new: Vec<NewFeature>,
    pub clippy_coverage: Coverage,
    /// Why the local compiler did not show what was asked, if it did not.
    pub blind: Option<String>,
}

/// The lines of a bundle whose syntax a release lacks. That takes no compiler.
pub fn lines_with_new_syntax(whole: &Program, release: Release) -> Vec<Origin> {
    let features = syntax::read(whole, &|_| None, &[]).features;
    let too_new = features
        .iter()
        .filter(|feature| feature.since > release.minor);
    let text = &whole.units[0].code.text;
    too_new
        .filter_map(|feature| text.origin(feature.offset).cloned())
        .collect()
}

impl<'a> Dating<'a> {
    pub fn start(compilation: Compilation<'a>, release: Release) -> Result<Self> {
        Ok(Dating {
            compilation,
            release,
            clippy: Clippy::start(compilation, release)?,
        })
    }

    /// `whole` is the bundle as one crate, and was `compiled` with the `LINTS`. If it compiles in
    /// neither its own edition nor the solution's, only its syntax is dated.
    pub fn finish(self, whole: &Program, respelt: &Respelt, compiled: &Compiled) -> Result<Dated> {
        let Dating {
            compilation,
            release,
            clippy,
        } = self;
        if !compiled.errors.is_empty() && compilation.written_in > compilation.edition {
            let as_written = compilation.as_written();
            let again = Dating::start(as_written, release)?;
            return again.finish(whole, respelt, &as_written.compile_instances(&LINTS)?);
        }
        let mut cfgs = compilation.compiler.rustc.cfgs()?;
        cfgs.extend(compilation.compiler.judge.cfg.clone());
        let is_on = |option: &str| Some(cfgs.iter().any(|cfg| cfg == option));
        let (items, clippy_coverage) = match compiled.errors.is_empty() {
            true => clippy.finish(),
            false => Default::default(),
        };
        let more_rows = if clippy_coverage == Coverage::All {
            &[]
        } else {
            WHAT_AN_OLDER_CLIPPY_MISSES
        };
        let read = syntax::read(whole, &is_on, more_rows);
        let mut dated = Dated {
            too_new: read.features.clone(),
            clippy_coverage,
            ..Dated::default()
        };
        let features = &mut dated.too_new;
        features.extend(moved_items::find(whole, &is_on));
        if compiled.errors.is_empty() {
            features.extend(respelt.left.clone());
            dated.blind = respelt.blind.clone();
            match &compiled.instances {
                Ok(instances) => {
                    features.extend(impls::find(instances, compilation.text));
                    features.extend(read.floats_in_const_fns(instances));
                }
                Err(reason) => dated.blind = Some(reason.to_string()),
            }
            let is_private =
                |lint: &&Diagnostic| LINTS.contains(&lint.code.as_deref().unwrap_or_default());
            for lint in compiled.lints.iter().filter(is_private) {
                features.push(NewFeature::new(
                    lint.offset,
                    "a private type or trait in a public item",
                    74,
                ));
            }
            // All that is known of such a macro is that this compiler has it.
            let local = compilation
                .compiler
                .rustc
                .release
                .map_or(u64::MAX, |local| local.minor);
            for (offset, name) in read.unknown_macros {
                features.push(NewFeature::new(
                    offset,
                    format!("`{name}!`, as far as is known,"),
                    local,
                ));
            }
            features.extend(without_those_supplied(compilation, whole, items)?);
            if clippy_coverage == Coverage::Blind {
                dated.blind = Some("its clippy does not date std's items as expected".to_string());
            }
        }
        features.retain(|feature| feature.since > release.minor);
        for feature in features {
            feature.hindrance = respelt.hindrance_to(feature, compilation.text);
        }
        Ok(dated)
    }
}
