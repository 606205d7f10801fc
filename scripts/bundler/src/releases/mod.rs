//! Dates a bundle without the judge's compiler: its syntax by a table, the items of std by asking
//! clippy, and std's `impl`s by what rustc instantiates.

mod advice;
mod find;
mod format_arguments;
mod impls;
mod items;
mod moved_items;
mod respell;
mod rows;
mod syntax;
#[cfg(test)]
mod tests;
mod turbofish;

use crate::resolve::Program;
pub use respell::{Respelt, Spelling, respell};

use crate::rustc::diagnostics::Diagnostic;
use crate::rustc::examiner::{Done, Examiner, Job};
use crate::rustc::instances::Instances;
use crate::syntax::text::Text;
use crate::workspace::release::Release;
use anyhow::Result;
use find::Find;

/// Until 1.74, what these lints report was an error.
pub const LINTS: [&str; 2] = ["private_bounds", "private_interfaces"];

pub struct Dating<'a> {
    examiner: Examiner<'a>,
    release: Release,
    clippy: Option<Job>,
}

#[derive(Debug, Default)]
pub struct Dated {
    /// Each says which release some code needs.
    pub too_new: Vec<Diagnostic>,
    pub lacked_clippy: bool,
}

impl<'a> Dating<'a> {
    pub fn start(examiner: Examiner<'a>, release: Release) -> Result<Self> {
        Ok(Dating {
            examiner,
            release,
            clippy: items::start(examiner, release)?,
        })
    }

    /// `whole` is the bundle as one crate. If it does not compile, only its syntax is dated.
    pub fn finish(
        self,
        whole: &Program,
        respelt: &Respelt,
        compiled: Option<&(Done, Instances)>,
    ) -> Result<Dated> {
        let mut cfgs = self.examiner.compiler.rustc.cfgs()?;
        cfgs.extend(self.examiner.compiler.judge.cfg.clone());
        let is_on = |option: &str| Some(cfgs.iter().any(|cfg| cfg == option));
        let read = syntax::read(whole, &is_on);
        let mut finds = read.finds;
        finds.extend(moved_items::find(whole, &is_on));
        let mut lacked_clippy = false;
        if let Some((done, instances)) = compiled {
            finds.extend(impls::find(instances, self.examiner.text));
            finds.extend(private_types(done));
            // All that is known of such a macro is that this compiler has it.
            let local = self
                .examiner
                .compiler
                .rustc
                .release
                .map_or(u64::MAX, |local| local.minor);
            finds.extend(read.unknown_macros.iter().map(|(offset, name)| {
                Find::new(*offset, format!("`{name}!`, as far as is known,"), local)
            }));
            finds.extend(respelt.left.clone());
            if let Some(reason) = &respelt.blind {
                anyhow::bail!(
                    "cannot check the file for Rust {} with {}: {reason}",
                    self.release,
                    self.examiner.compiler.rustc
                );
            }
            match self.clippy.and_then(items::finish) {
                Some(items) => finds.extend(items),
                None => lacked_clippy = true,
            }
        }
        finds.retain(|find| find.since > self.release.minor);
        let restate = |find| restate(find, self.examiner.text);
        Ok(Dated {
            too_new: finds.into_iter().map(restate).collect(),
            lacked_clippy,
        })
    }
}

fn private_types(done: &Done) -> impl Iterator<Item = Find> {
    let ranges = LINTS.iter().flat_map(|lint| done.diagnostics.ranges(lint));
    ranges.map(|range| Find::new(range.start, "a private type or trait in a public item", 74))
}

fn restate(find: Find, bundle: &Text) -> Diagnostic {
    Diagnostic {
        origin: bundle.origin(find.offset).cloned(),
        message: format!("{} needs Rust {}", find.what, Release::new(1, find.since)),
        advice: Vec::from_iter(
            advice::on(&find)
                .iter()
                .map(|advice| format!("help: {advice}")),
        ),
        ..Diagnostic::default()
    }
}
