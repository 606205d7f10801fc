//! Type-checks a draft crate by crate, each in its own edition, as Cargo would.
//!
//! That tells whether the stand-ins suffice and whether shaking kept enough, whatever the
//! judge's compiler. It is also where rustc's lints can run.

use super::compiler::Compiler;
use super::diagnostics::{Diagnostic, Diagnostics};
use super::editions;
use crate::syntax::Unit;
use crate::syntax::text::{Edit, Text};
use crate::workspace::build::Build;
use crate::workspace::graph::{CrateId, Dependency, Graph, SOLUTION, Supplier};
use anyhow::Result;
use samples::cleanup::Scratch;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

const UNUSED_IMPORTS: &str = "unused_imports";

#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// Those of the first unit that fails.
    pub errors: Vec<Diagnostic>,
    /// By crate, the edits that `cargo fix --edition` would make, and that a bundle needs.
    pub fixes: HashMap<CrateId, Vec<Edit>>,
    /// The user's code that means something else in the bundle's edition.
    pub edition_changes: Vec<Diagnostic>,
    /// The solution's, as ranges of its text.
    pub unused_imports: Vec<Range<usize>>,
}

pub struct Surveyor<'a> {
    compiler: Compiler<'a>,
    crates: &'a Graph,
    /// The bundle's.
    edition: u16,
    scratch: Scratch,
    /// Drafts share most of their units, and each is checked only once.
    cache: HashMap<Invocation, Rc<Checked>>,
}

#[derive(PartialEq, Eq, Hash)]
struct Invocation {
    krate: CrateId,
    code: String,
    edition: u16,
    flags: Vec<String>,
}

struct Checked {
    /// The file by which other crates can depend on it.
    metadata_file: String,
    diagnostics: Diagnostics,
}

impl<'a> Surveyor<'a> {
    pub fn new(compiler: Compiler<'a>, crates: &'a Graph, edition: u16) -> Result<Self> {
        Ok(Surveyor {
            compiler,
            crates,
            edition,
            scratch: Scratch::new()?,
            cache: HashMap::new(),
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
        let mut checked: HashMap<CrateId, Rc<Checked>> = HashMap::new();
        for unit in units.iter().rev() {
            let mut flags = build.search_flags();
            for Dependency { name, id } in &self.crates[unit.id].dependencies {
                if let Some(library) = checked.get(id) {
                    flags.push(format!("--extern={name}={}", library.metadata_file));
                } else if real.contains(id) {
                    flags.push(build.extern_flag(name, &self.crates[*id])?);
                }
            }
            checked.insert(unit.id, self.survey_unit(unit, flags, &mut survey)?);
            if !survey.errors.is_empty() {
                break;
            }
        }
        Ok(survey)
    }

    /// Adds what rustc says of one unit to the `survey`.
    fn survey_unit(
        &mut self,
        unit: &Unit<Text>,
        flags: Vec<String>,
        survey: &mut Survey,
    ) -> Result<Rc<Checked>> {
        let own_edition = self.crates[unit.id].edition;
        let (to_fix, for_imports) = match unit.id {
            SOLUTION => (Vec::new(), vec![UNUSED_IMPORTS]),
            _ => (
                editions::lints_to_fix(unit.supplier, self.edition),
                Vec::new(),
            ),
        };
        let for_changes = match unit.supplier {
            Supplier::User => editions::lints_for_changes(own_edition, self.edition),
            _ => Vec::new(),
        };
        let lints = [&to_fix[..], &for_changes, &for_imports].concat();
        let checked = self.check(unit, own_edition, flags.clone(), &lints)?;
        survey.errors = checked.diagnostics.errors();
        if !survey.errors.is_empty() {
            return Ok(checked);
        }
        survey
            .fixes
            .insert(unit.id, checked.diagnostics.fixes(&to_fix));
        survey.unused_imports = checked.diagnostics.ranges(UNUSED_IMPORTS);

        // A migration lint fires only in the older of two editions. 2018 serves for 2015:
        // no such lint lies between them, and in 2015 imports do not see `--extern` crates.
        let bundle_edition = self.edition.max(2018);
        let in_older_edition = match bundle_edition < own_edition && !for_changes.is_empty() {
            true => self.check(unit, bundle_edition, flags, &for_changes)?,
            false => checked.clone(),
        };
        let changes = in_older_edition.diagnostics.lints(&for_changes);
        survey.edition_changes.splice(..0, changes);
        Ok(checked)
    }

    fn check(
        &mut self,
        unit: &Unit<Text>,
        edition: u16,
        mut flags: Vec<String>,
        lints: &[&str],
    ) -> Result<Rc<Checked>> {
        let kind = if unit.id == SOLUTION { "bin" } else { "lib" };
        flags.extend(["--emit=metadata", "--cap-lints=allow", "-Ldependency=."].map(String::from));
        flags.push(format!("--crate-type={kind}"));
        flags.extend(lints.iter().map(|lint| format!("--force-warn={lint}")));
        flags.extend(unit.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));

        let invocation = Invocation {
            krate: unit.id,
            code: unit.code.code().to_string(),
            edition,
            flags: flags.clone(),
        };
        if let Some(checked) = self.cache.get(&invocation) {
            return Ok(checked.clone());
        }
        // A serial number keeps the files of one crate's several versions apart.
        let (number, crate_name) = (self.cache.len(), &self.crates[unit.id].name);
        flags.push(format!("--crate-name={crate_name}"));
        flags.push(format!("-Cmetadata={number}"));
        flags.push(format!("-Cextra-filename=-{number}"));
        let (file, folder) = (format!("{number}.rs"), self.scratch.path());
        let checked = Rc::new(Checked {
            metadata_file: format!("lib{crate_name}-{number}.rmeta"),
            diagnostics: self
                .compiler
                .run(&unit.code, &file, edition, &flags, folder)?,
        });
        self.cache.insert(invocation, checked.clone());
        Ok(checked)
    }
}
