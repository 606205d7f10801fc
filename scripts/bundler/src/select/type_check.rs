//! Type-checks a draft crate by crate, each in its own edition, as Cargo would.
//!
//! That tells whether the stand-ins suffice and whether shaking kept enough, whatever the
//! judge's compiler. It is also where rustc's lints can run.

use crate::editions::migration::{self, STATIC_MUT_REFS};
use crate::rustc::compiler::Compiler;
use crate::rustc::diagnostics::{Diagnostic, Diagnostics};
use crate::syntax::Unit;
use crate::syntax::text::{Edit, Text, has_word, insert};
use crate::workspace::build::Build;
use crate::workspace::graph::{CrateId, Dependency, Graph, SOLUTION, Supplier};
use anyhow::Result;
use process_runner::cleanup::Scratch;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

const UNUSED_IMPORTS: &str = "unused_imports";
const DEPRECATED: &str = "deprecated";

/// Fixes that overlap are made in turns, as `cargo fix` makes them.
const MAX_ROUNDS: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct TypeCheck {
    /// Those of the first unit that fails.
    pub errors: Vec<Diagnostic>,
    /// Whether the errors are about code that a stand-in takes, and the real crate reads otherwise.
    pub misses_real_crate: bool,
    /// By crate, its text with the fixes that carry it into the bundle's edition.
    pub carried: HashMap<CrateId, Text>,
    /// The uses of deprecated items.
    pub deprecated: Vec<Diagnostic>,
    /// The solution's, as ranges of its text.
    pub unused_imports: Vec<Range<usize>>,
}

pub struct TypeChecker<'a> {
    compiler: Compiler<'a>,
    crates: &'a Graph,
    /// The bundle's.
    edition: u16,
    /// The lints that are errors in that edition. rustc is asked once they are needed.
    denied_lints: Option<Vec<String>>,
    scratch: Rc<Scratch>,
    /// Drafts share most of their units, and each is checked only once.
    cache: HashMap<Invocation, Rc<Checked>>,
}

#[derive(PartialEq, Eq, Hash)]
struct Invocation {
    krate: CrateId,
    code: String,
    flags: Vec<String>,
}

struct Checked {
    /// The file by which other crates can depend on it.
    metadata_file: String,
    diagnostics: Diagnostics,
}

impl<'a> TypeChecker<'a> {
    pub fn new(compiler: Compiler<'a>, crates: &'a Graph, edition: u16) -> Result<Self> {
        Ok(TypeChecker {
            compiler,
            crates,
            edition,
            denied_lints: None,
            scratch: Rc::new(Scratch::new()?),
            cache: HashMap::new(),
        })
    }

    /// Each unit comes before those that it uses. The `real` crates are taken from the `build`.
    pub fn check_draft(
        &mut self,
        units: &[Unit<Text>],
        real: &[CrateId],
        build: &Build,
    ) -> Result<TypeCheck> {
        let mut type_check = TypeCheck::default();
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
            checked.insert(unit.id, self.check_unit(unit, flags, &mut type_check)?);
            if !type_check.errors.is_empty() {
                break;
            }
        }
        self.allow_static_mut_in_macros(units, &mut type_check);
        Ok(type_check)
    }

    /// rustc does not lint what another crate's macro expands to, but in a bundle it is one crate.
    fn allow_static_mut_in_macros(&self, units: &[Unit<Text>], type_check: &mut TypeCheck) {
        let may_need_it = |library: &Unit<Text>| {
            let code = library.code.code();
            library.supplier != Supplier::StandIn
                && code.contains("static mut ")
                && has_word(code, "macro_export")
        };
        if let Some(solution) = type_check.carried.get_mut(&SOLUTION)
            && self.edition >= 2024
            && units[1..].iter().any(may_need_it)
            && !has_word(solution.code(), STATIC_MUT_REFS)
        {
            *solution = allowing(&[STATIC_MUT_REFS], solution);
        }
    }

    /// Adds what rustc says of one unit to the `type_check`.
    fn check_unit(
        &mut self,
        unit: &Unit<Text>,
        flags: Vec<String>,
        type_check: &mut TypeCheck,
    ) -> Result<Rc<Checked>> {
        let own_edition = self.crates[unit.id].edition;
        let to_fix = migration::lints_to_fix(unit.id, unit.supplier, own_edition, self.edition);
        let to_allow = self.lints_to_allow(unit)?;
        let to_allow = Vec::from_iter(to_allow.iter().map(String::as_str));
        let for_imports = Vec::from_iter((unit.id == SOLUTION).then_some(UNUSED_IMPORTS));
        let lints = [&to_fix[..], &to_allow, &for_imports, &[DEPRECATED]].concat();
        let checked = self.check(unit, flags.clone(), &lints)?;
        let said = &checked.diagnostics;
        type_check.errors = said.errors();
        type_check.deprecated.extend(said.lints(&[DEPRECATED]));
        if !type_check.errors.is_empty() {
            return Ok(checked);
        }
        type_check.unused_imports = said.ranges(UNUSED_IMPORTS);

        let mut text = self.fix(unit, &flags, &to_fix, said)?;
        let fired = Vec::from_iter(to_allow.into_iter().filter(|lint| said.has_fired(lint)));
        if !fired.is_empty() {
            text = allowing(&fired, &text);
        }
        type_check.carried.insert(unit.id, text);
        Ok(checked)
    }

    /// The lints that would stop the bundle, and do not stop Cargo's build of this unit.
    fn lints_to_allow(&mut self, unit: &Unit<Text>) -> Result<Vec<String>> {
        let is_raised_to_2024 = self.crates[unit.id].edition < 2024 && self.edition >= 2024;
        Ok(match unit.supplier {
            Supplier::User if is_raised_to_2024 && !has_word(unit.code.code(), STATIC_MUT_REFS) => {
                vec![STATIC_MUT_REFS.to_string()]
            }
            // Cargo caps all of a third party's lints.
            Supplier::ThirdParty => match &self.denied_lints {
                Some(lints) => lints.clone(),
                None => {
                    let lints = self.compiler.rustc.denied_lints(self.edition)?;
                    self.denied_lints.insert(lints).clone()
                }
            },
            _ => Vec::new(),
        })
    }

    /// The text of a unit with the fixes that rustc has `said` for these `lints`, and with those
    /// that it asks for after that.
    fn fix(
        &mut self,
        unit: &Unit<Text>,
        flags: &[String],
        lints: &[&str],
        said: &Diagnostics,
    ) -> Result<Text> {
        let not_in_macros = migration::unfixed_in_macros(unit.supplier);
        let mut fixes = said.fixes(lints, not_in_macros);
        let mut text = unit.code.clone();
        for _ in 0..MAX_ROUNDS {
            let (edits, is_all) = without_overlaps(fixes);
            text = text.splice(edits);
            if is_all {
                break;
            }
            let checked = self.check(&unit.with(text.clone()), flags.to_vec(), lints)?;
            fixes = checked.diagnostics.fixes(lints, not_in_macros);
        }
        Ok(text)
    }

    fn check(
        &mut self,
        unit: &Unit<Text>,
        mut flags: Vec<String>,
        lints: &[&str],
    ) -> Result<Rc<Checked>> {
        let edition = self.crates[unit.id].edition;
        let kind = if unit.id == SOLUTION { "bin" } else { "lib" };
        flags.extend(["--emit=metadata", "--cap-lints=allow", "-Ldependency=."].map(String::from));
        flags.push(format!("--crate-type={kind}"));
        flags.extend(lints.iter().map(|lint| format!("--force-warn={lint}")));
        flags.extend(unit.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));

        let invocation = Invocation {
            krate: unit.id,
            code: unit.code.code().to_string(),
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
        let (file, scratch) = (format!("{number}.rs"), self.scratch.clone());
        let running = (self.compiler).start(&unit.code, &file, edition, &flags, scratch)?;
        let checked = Rc::new(Checked {
            metadata_file: format!("lib{crate_name}-{number}.rmeta"),
            diagnostics: running.finish()?.diagnostics,
        });
        self.cache.insert(invocation, checked.clone());
        Ok(checked)
    }
}

fn allowing(lints: &[&str], text: &Text) -> Text {
    let line = format!("#![allow({})]\n", lints.join(", "));
    text.splice(vec![insert(0, &line)])
}

/// The edits of each fix that touches no earlier one, and whether those are all the fixes.
fn without_overlaps(fixes: Vec<Vec<Edit>>) -> (Vec<Edit>, bool) {
    let (mut taken, mut is_all) = (Vec::<Edit>::new(), true);
    for fix in fixes {
        let touches = |(range, _): &Edit| {
            (taken.iter()).any(|(other, _)| other.start <= range.end && range.start <= other.end)
        };
        match fix.iter().any(touches) {
            true => is_all = false,
            false => taken.extend(fix),
        }
    }
    (taken, is_all)
}
