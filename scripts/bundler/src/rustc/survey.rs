//! Type-checks a draft crate by crate, each in its own edition, as Cargo would.
//!
//! That tells whether the stand-ins suffice and whether shaking kept enough, whatever the
//! judge's compiler. It is also where rustc's lints can run.

use super::compiler::Compiler;
use super::diagnostics::{Diagnostics, Finding};
use super::editions;
use crate::syntax::Unit;
use crate::syntax::text::{Edit, Text};
use crate::workspace::build::Build;
use crate::workspace::graph::{CrateId, Graph, SOLUTION, Supplier};
use anyhow::Result;
use samples::cleanup::Scratch;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

const UNUSED_IMPORTS: &str = "unused_imports";

#[derive(Clone, Default)]
pub struct Survey {
    /// Those of the first unit that fails.
    pub errors: Vec<Finding>,
    /// By crate, the edits that carry it into other editions.
    pub mends: HashMap<CrateId, Vec<Edit>>,
    /// The user's code that means something else in the bundle's edition.
    pub changes: Vec<Finding>,
    /// The solution's unused imports, as ranges of its text.
    pub unused: Vec<Range<usize>>,
}

pub struct Surveyor<'a> {
    compiler: Compiler<'a>,
    crates: &'a Graph,
    /// The bundle's.
    edition: u16,
    scratch: Scratch,
    /// By crate, text, edition and flags, each run's name and outcome.
    runs: HashMap<(CrateId, String, u16, Vec<String>), Run>,
}

type Run = (String, Rc<Diagnostics>);

impl<'a> Surveyor<'a> {
    pub fn new(compiler: Compiler<'a>, crates: &'a Graph, edition: u16) -> Result<Self> {
        Ok(Surveyor {
            compiler,
            crates,
            edition,
            scratch: Scratch::new()?,
            runs: HashMap::new(),
        })
    }

    /// Each unit comes before those that it uses. The `real` crates are taken from the `build`.
    pub fn survey(
        &mut self,
        units: &[Unit<Text>],
        real: &[CrateId],
        build: &Build,
    ) -> Result<Survey> {
        let mut survey = Survey::default();
        let mut built: HashMap<CrateId, String> = HashMap::new();
        for unit in units.iter().rev() {
            let source = &self.crates[unit.id];
            let mut flags = build.folders();
            for (name, id) in &source.dependencies {
                if let Some(run) = built.get(id) {
                    flags.push(format!("--extern={name}=lib{run}.rmeta"));
                } else if real.contains(id) {
                    flags.push(build.offer(name, &self.crates[*id])?);
                }
            }
            let (mends, unused) = match unit.id {
                SOLUTION => (Vec::new(), vec![UNUSED_IMPORTS]),
                _ => (editions::mends(unit.supplier, self.edition), Vec::new()),
            };
            let changes = match unit.supplier {
                Supplier::User => editions::changes(source.edition, self.edition),
                _ => Vec::new(),
            };
            let lints = [&mends[..], &changes, &unused].concat();
            let (run, mut found) = self.check(unit, source.edition, flags.clone(), &lints)?;
            survey.errors = found.errors();
            if !survey.errors.is_empty() {
                break;
            }
            survey.mends.insert(unit.id, found.fixes(&mends));
            survey.unused = found.ranges(UNUSED_IMPORTS);
            built.insert(unit.id, run);

            // A lint sees a change from the older side. 2015 has no `--extern`, and no change.
            let older = self.edition.max(2018);
            if older < source.edition && !changes.is_empty() {
                found = self.check(unit, older, flags, &changes)?.1;
            }
            survey.changes.splice(..0, found.lints(&changes));
        }
        Ok(survey)
    }

    fn check(
        &mut self,
        unit: &Unit<Text>,
        edition: u16,
        mut flags: Vec<String>,
        lints: &[&str],
    ) -> Result<Run> {
        let kind = if unit.id == SOLUTION { "bin" } else { "lib" };
        flags.extend(["--emit=metadata", "--cap-lints=allow", "-Ldependency=."].map(String::from));
        flags.push(format!("--crate-type={kind}"));
        flags.extend(lints.iter().map(|lint| format!("--force-warn={lint}")));
        flags.extend(unit.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));

        let code = unit.code.code().to_string();
        let key = (unit.id, code, edition, flags.clone());
        if let Some(run) = self.runs.get(&key) {
            return Ok(run.clone());
        }
        let (number, crate_name) = (self.runs.len(), &self.crates[unit.id].name);
        flags.push(format!("--crate-name={crate_name}"));
        flags.push(format!("-Cmetadata={number}"));
        flags.push(format!("-Cextra-filename=-{number}"));
        let file = format!("{number}.rs");
        let found = (self.compiler).run(&unit.code, &file, edition, &flags, self.scratch.path())?;
        let run = (format!("{crate_name}-{number}"), Rc::new(found));
        self.runs.insert(key, run.clone());
        Ok(run)
    }
}
