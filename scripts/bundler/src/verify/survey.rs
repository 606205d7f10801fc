//! Type-checks a draft crate by crate, each in its own edition, as Cargo would.
//!
//! That tells whether the stand-ins suffice and whether shaking kept enough, whatever the
//! judge's compiler. It is also where rustc's edition lints can run.

use super::compiler::Compiler;
use super::diagnostics::{Diagnostics, Finding};
use super::kept::KeptCrates;
use crate::source::text::{Edit, Origin};
use crate::source::{Draft, Unit};
use crate::workspace::crates::{Crate, SOLUTION};
use anyhow::Result;
use samples::cleanup::Scratch;
use std::collections::HashMap;
use std::ffi::OsString;
use std::rc::Rc;

/// The lints for code that means something else from an edition on.
const CHANGES: [(u16, &str); 10] = [
    (2021, "array_into_iter"),
    (2021, "non_fmt_panics"),
    (2021, "rust_2021_incompatible_closure_captures"),
    (2021, "rust_2021_incompatible_or_patterns"),
    (2021, "rust_2021_prelude_collisions"),
    (2024, "boxed_slice_into_iter"),
    (2024, "edition_2024_expr_fragment_specifier"),
    (2024, "if_let_rescope"),
    (2024, "impl_trait_overcaptures"),
    (2024, "tail_expr_drop_order"),
];

/// A library of 2015 starts its paths from its root, which no longer is the root.
const OLD_PATHS: &str = "absolute_paths_not_starting_with_crate";

/// The lints whose fixes make a third party's code mean the same in every edition.
const MENDS: [&str; 13] = [
    OLD_PATHS,
    "anonymous_parameters",
    "array_into_iter",
    "bare_trait_objects",
    "boxed_slice_into_iter",
    "ellipsis_inclusive_range_patterns",
    "if_let_rescope",
    "keyword_idents",
    "non_fmt_panics",
    "rust_2021_incompatible_closure_captures",
    "rust_2021_incompatible_or_patterns",
    "rust_2021_prelude_collisions",
    "rust_2024_incompatible_pat",
];

/// Their fixes need a compiler that knows 2024, so they are made for that edition alone.
const MENDS_FOR_2024: [&str; 4] = [
    "deprecated_safe_2024",
    "impl_trait_overcaptures",
    "missing_unsafe_on_extern",
    "unsafe_attr_outside_unsafe",
];

#[derive(Default)]
pub struct Survey {
    /// Those of the first unit that fails.
    pub errors: Vec<Finding>,
    /// By crate, the edits that carry it into other editions.
    pub mends: HashMap<usize, Vec<Edit>>,
    /// The user's code that means something else in the bundle's edition.
    pub changes: Vec<Finding>,
}

impl Survey {
    /// Where the errors are. Their wording may depend on what was shaken out.
    pub fn places(&self) -> Vec<Option<&Origin>> {
        self.errors
            .iter()
            .map(|error| error.origin.as_ref())
            .collect()
    }
}

pub struct Surveyor<'a> {
    compiler: Compiler<'a>,
    crates: &'a [Crate],
    /// The bundle's.
    edition: u16,
    scratch: Scratch,
    /// By crate, text, edition and flags, each run's name and outcome.
    runs: HashMap<(usize, String, u16, Vec<OsString>), Run>,
}

type Run = (String, Rc<Diagnostics>);

impl<'a> Surveyor<'a> {
    pub fn new(compiler: Compiler<'a>, crates: &'a [Crate], edition: u16) -> Result<Self> {
        Ok(Surveyor {
            compiler,
            crates,
            edition,
            scratch: Scratch::new()?,
            runs: HashMap::new(),
        })
    }

    pub fn survey(&mut self, draft: &Draft, kept: Option<&KeptCrates>) -> Result<Survey> {
        let mut survey = Survey::default();
        let mut built: HashMap<usize, String> = HashMap::new();
        // A lone solution in its own edition leaves nothing to find out.
        if draft.units.len() == 1 && self.crates[SOLUTION].edition == self.edition {
            return Ok(survey);
        }
        for unit in draft.units.iter().rev() {
            let source = &self.crates[unit.id];
            let mut flags = kept.map(KeptCrates::folders).unwrap_or_default();
            for (name, id) in source.dependencies.iter().filter(|_| !unit.stand_in) {
                if let Some(run) = built.get(id) {
                    flags.push(format!("--extern={name}=lib{run}.rmeta").into());
                } else if let Some(kept) = kept.filter(|_| draft.kept.contains(id)) {
                    flags.push(kept.offer(name, &self.crates[*id])?);
                }
            }
            let mends = self.mends(unit);
            let changes = self.changes(unit);
            let (run, found) = self.check(
                unit,
                source.edition,
                &flags,
                &[&mends[..], &changes].concat(),
            )?;
            survey.errors = found.errors();
            if !survey.errors.is_empty() {
                break;
            }
            survey.mends.insert(unit.id, found.fixes(&mends));
            built.insert(unit.id, run);

            // A lint sees a change from the older side. 2015 has no `--extern`, and no change.
            let older = source.edition.min(self.edition.max(2018));
            let found = match older == source.edition || changes.is_empty() {
                true => found,
                false => self.check(unit, older, &flags, &changes)?.1,
            };
            survey.changes.splice(..0, found.lints(&changes));
        }
        Ok(survey)
    }

    fn mends(&self, unit: &Unit) -> Vec<&'static str> {
        match &self.crates[unit.id] {
            _ if unit.stand_in || unit.id == SOLUTION => Vec::new(),
            source if source.own => vec![OLD_PATHS],
            _ if self.edition >= 2024 => [&MENDS[..], &MENDS_FOR_2024].concat(),
            _ => MENDS.to_vec(),
        }
    }

    fn changes(&self, unit: &Unit) -> Vec<&'static str> {
        let source = &self.crates[unit.id];
        let between = |from: &u16| (source.edition < *from) != (self.edition < *from);
        let lints = CHANGES
            .iter()
            .filter(|(from, _)| source.own && between(from));
        lints.map(|(_, lint)| *lint).collect()
    }

    fn check(
        &mut self,
        unit: &Unit,
        edition: u16,
        crates: &[OsString],
        lints: &[&str],
    ) -> Result<Run> {
        let kind = if unit.id == SOLUTION { "bin" } else { "lib" };
        let mut flags = crates.to_vec();
        flags
            .extend(["--emit=metadata", "--cap-lints=allow", "-Ldependency=."].map(OsString::from));
        flags.push(format!("--crate-type={kind}").into());
        flags.extend(
            lints
                .iter()
                .map(|lint| format!("--force-warn={lint}").into()),
        );
        let features = &self.crates[unit.id].features;
        flags.extend(
            features
                .iter()
                .map(|name| format!("--cfg=feature={name:?}").into()),
        );

        let key = (
            unit.id,
            unit.text.code().to_string(),
            edition,
            flags.clone(),
        );
        if let Some(run) = self.runs.get(&key) {
            return Ok(run.clone());
        }
        let (number, crate_name) = (self.runs.len(), &self.crates[unit.id].name);
        flags.push(format!("--crate-name={crate_name}").into());
        flags.push(format!("-Cmetadata={number}").into());
        flags.push(format!("-Cextra-filename=-{number}").into());
        let (name, file) = (format!("{crate_name}-{number}"), format!("{number}.rs"));
        let found = (self.compiler).run(&unit.text, &file, edition, &flags, self.scratch.path())?;
        Ok(self
            .runs
            .entry(key)
            .or_insert((name, Rc::new(found)))
            .clone())
    }
}
