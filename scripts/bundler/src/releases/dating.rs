//! Dates a bundle: its syntax by a table, the items of std by asking clippy, and std's `impl`s by
//! what rustc instantiates. That explains an old compiler's errors, and stands in for one that
//! cannot be had.

use super::find::Find;
use super::items::{Clippy, Sight};
use super::respell::Respelt;
use super::rows::WHAT_AN_OLDER_CLIPPY_MISSES;
use super::supplied::without_those_supplied;
use super::{impls, moved_items, syntax};
use crate::resolve::Program;
use crate::rustc::diagnostics::Diagnostic;
use crate::rustc::examiner::{Compiled, Examiner};
use crate::workspace::release::Release;
use anyhow::Result;

/// Until 1.74, what these lints report was an error.
pub const LINTS: [&str; 2] = ["private_bounds", "private_interfaces"];

pub struct Dating<'a> {
    examiner: Examiner<'a>,
    release: Release,
    clippy: Clippy,
}

#[derive(Debug, Default)]
pub struct Dated {
    pub too_new: Vec<Find>,
    pub sight_of_items: Sight,
    /// Why the local compiler did not show what was asked, if it did not.
    pub blind: Option<String>,
}

impl<'a> Dating<'a> {
    pub fn start(examiner: Examiner<'a>, release: Release) -> Result<Self> {
        Ok(Dating {
            examiner,
            release,
            clippy: Clippy::start(examiner, release)?,
        })
    }

    /// `whole` is the bundle as one crate, and was `compiled` with the `LINTS`. If it compiles in
    /// neither its own edition nor the solution's, only its syntax is dated.
    pub fn finish(self, whole: &Program, respelt: &Respelt, compiled: &Compiled) -> Result<Dated> {
        let Dating {
            examiner,
            release,
            clippy,
        } = self;
        if !compiled.errors.is_empty() && examiner.written_in > examiner.edition {
            let as_written = examiner.as_written();
            let again = Dating::start(as_written, release)?;
            return again.finish(whole, respelt, &as_written.compile_instances(&LINTS)?);
        }
        let mut cfgs = examiner.compiler.rustc.cfgs()?;
        cfgs.extend(examiner.compiler.judge.cfg.clone());
        let is_on = |option: &str| Some(cfgs.iter().any(|cfg| cfg == option));
        let (items, sight_of_items) = match compiled.errors.is_empty() {
            true => clippy.finish(),
            false => Default::default(),
        };
        let more_rows = if sight_of_items == Sight::All {
            &[]
        } else {
            WHAT_AN_OLDER_CLIPPY_MISSES
        };
        let read = syntax::read(whole, &is_on, more_rows);
        let mut dated = Dated {
            too_new: read.finds,
            sight_of_items,
            ..Dated::default()
        };
        let finds = &mut dated.too_new;
        finds.extend(moved_items::find(whole, &is_on));
        if compiled.errors.is_empty() {
            finds.extend(respelt.left.clone());
            dated.blind = respelt.blind.clone();
            match &compiled.instances {
                Ok(instances) => finds.extend(impls::find(instances, examiner.text)),
                Err(reason) => dated.blind = Some(reason.to_string()),
            }
            let is_private =
                |lint: &&Diagnostic| LINTS.contains(&lint.code.as_deref().unwrap_or_default());
            for lint in compiled.lints.iter().filter(is_private) {
                finds.push(Find::new(
                    lint.offset,
                    "a private type or trait in a public item",
                    74,
                ));
            }
            // All that is known of such a macro is that this compiler has it.
            let local = examiner
                .compiler
                .rustc
                .release
                .map_or(u64::MAX, |local| local.minor);
            for (offset, name) in read.unknown_macros {
                finds.push(Find::new(
                    offset,
                    format!("`{name}!`, as far as is known,"),
                    local,
                ));
            }
            finds.extend(without_those_supplied(examiner, whole, items)?);
            if sight_of_items == Sight::Blind {
                dated.blind = Some("its clippy does not date std's items as expected".to_string());
            }
        }
        finds.retain(|find| find.since > release.minor);
        Ok(dated)
    }
}
