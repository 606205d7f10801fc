//! Makes one parsed text of each crate, as Cargo would build it for this problem.

mod attributes;
mod conditions;
mod decoys;
mod dialect;
mod files;
mod link_effects;
mod macro_bodies;
mod modules;
mod proconio_derive;
mod stand_ins;
#[cfg(test)]
mod tests;
mod unread_macros;

pub use decoys::NOTE as DECOY_NOTE;
pub use link_effects::LinkEffect;
pub use proconio_derive::FASTOUT_BUFFER;
pub use stand_ins::StandIn;

use crate::syntax::conditions::spelling;
use crate::syntax::text::{Text, has_word};
use crate::syntax::{Parsed, Unit, imports};
use crate::workspace::build::Build;
use crate::workspace::graph::{Crate, CrateId, Graph, SOLUTION, Supplier};
use anyhow::{Context, Result, bail};
use problem_settings::dialects::Dialect;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::rc::Rc;

pub fn has_stand_in(source: &Crate) -> bool {
    StandIn::of(source).is_some()
}

/// Loads no real crate twice.
pub struct Loader<'a> {
    workspace: &'a Path,
    crates: &'a Graph,
    dialect: &'a Dialect,
    /// Until this is set, no crate with a build script is loaded.
    build: Option<Rc<Build>>,
    /// Each crate, or why it cannot be loaded.
    real: HashMap<CrateId, Result<Loaded>>,
    link_effects: HashMap<CrateId, LinkEffect>,
    methods_called: HashMap<CrateId, BTreeSet<String>>,
}

struct Loaded {
    unit: Unit,
    /// The crates whose names stand in its text.
    named_crates: Vec<CrateId>,
}

impl<'a> Loader<'a> {
    pub fn new(workspace: &'a Path, crates: &'a Graph, dialect: &'a Dialect) -> Self {
        Loader {
            workspace,
            crates,
            dialect,
            build: None,
            real: HashMap::new(),
            link_effects: HashMap::new(),
            methods_called: HashMap::new(),
        }
    }

    /// The solution, and each crate that a loaded one may name. A stand-in serves for any that
    /// has one and is not among the `real`. A library that cannot be loaded is left out, which
    /// matters only if live code names it; `why_not_loaded` then has the reason.
    pub fn units(&mut self, real: &[CrateId]) -> Result<Vec<Unit>> {
        self.solution()?;
        let mut units: Vec<Unit> = Vec::new();
        let mut wanted = vec![SOLUTION];
        while let Some(id) = wanted.pop() {
            let source = &self.crates[id];
            if source.supplier == Supplier::Judge || units.iter().any(|unit| unit.id == id) {
                continue;
            }
            if let Some(stand_in) = StandIn::of(source)
                && !real.contains(&id)
            {
                units.push(stand_in_unit(id, stand_in.code, &[])?);
            } else if let Ok(loaded) = self.real(id) {
                units.push(loaded.unit.clone());
                wanted.extend(&loaded.named_crates);
            }
        }
        Ok(units)
    }

    /// As `units`, but each stand-in has decoys for the names that it lacks and that `is_wanted`.
    /// `None` if that adds nothing.
    pub fn units_with_decoys(
        &mut self,
        real: &[CrateId],
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Result<Option<Vec<Unit>>> {
        let (mut units, mut has_decoys) = (self.units(real)?, false);
        for unit in (units.iter_mut()).filter(|unit| unit.supplier == Supplier::StandIn) {
            let stand_in = StandIn::of(&self.crates[unit.id]);
            let with_decoys = |own: &StandIn| decoys::added_to(own.code, own.lacks, is_wanted);
            if let Some(code) = stand_in.and_then(with_decoys) {
                *unit = stand_in_unit(unit.id, &code, &[])?;
                has_decoys = true;
            }
        }
        Ok(has_decoys.then_some(units))
    }

    pub fn solution(&mut self) -> Result<Unit> {
        match self.real(SOLUTION) {
            Ok(loaded) => Ok(loaded.unit.clone()),
            Err(error) => bail!("{error:#}"),
        }
    }

    pub fn why_not_loaded(&self, id: CrateId) -> String {
        let name = &self.crates[id].name;
        match self.real.get(&id) {
            Some(Err(error)) => format!("{error:#}"),
            _ => format!("`{name}` is named only by another crate's macro"),
        }
    }

    /// The most that a crate, or any that it leads to, does merely by being linked.
    pub fn link_effect(&mut self, id: CrateId) -> Result<LinkEffect> {
        let source = &self.crates[id];
        if source.is_proc_macro || has_stand_in(source) {
            return Ok(LinkEffect::None);
        }
        if let Some(&effect) = self.link_effects.get(&id) {
            return Ok(effect);
        }
        let loaded = match source.supplier {
            Supplier::Judge => None,
            _ => self.real(id).as_ref().ok(),
        };
        let (mut effect, named_crates) = match loaded {
            Some(loaded) => (
                link_effects::in_text(&loaded.unit.code.text)?,
                loaded.named_crates.clone(),
            ),
            None => (
                link_effects::in_files(source)?,
                source.dependencies.iter().map(|d| d.id).collect(),
            ),
        };
        for dependency in &source.dependencies {
            if named_crates.contains(&dependency.id) {
                effect = effect.max(self.link_effect(dependency.id)?);
            }
        }
        self.link_effects.insert(id, effect);
        Ok(effect)
    }

    /// The methods that the macros of a crate that is not loaded may call. It may pass on the
    /// macros of those that it depends on.
    pub fn methods_called(&mut self, id: CrateId) -> Result<BTreeSet<String>> {
        if let Some(methods) = self.methods_called.get(&id) {
            return Ok(methods.clone());
        }
        let source = &self.crates[id];
        let mut methods = unread_macros::methods_called(source)?;
        for dependency in source.dependencies.iter().filter(|_| !source.is_proc_macro) {
            methods.extend(self.methods_called(dependency.id)?);
        }
        self.methods_called.insert(id, methods.clone());
        Ok(methods)
    }

    /// Whether a crate cannot be loaded until Cargo has run its build script.
    pub fn awaits_build_script(&self, id: CrateId) -> bool {
        self.build.is_none() && self.crates[id].build_script().is_some()
    }

    pub fn use_build_script_output(&mut self, build: Rc<Build>) {
        self.build = Some(build);
        self.link_effects.clear();
        (self.real).retain(|&id, _| self.crates[id].build_script().is_none());
    }

    /// From now on the solution lacks the imports whose last segments start at these offsets.
    pub fn leave_out(&mut self, offsets: &[usize]) -> Result<()> {
        let code = self.solution()?.code;
        let edits = imports::remove(&code, &|leaf| offsets.contains(&leaf));
        self.replace_solution(code.text.splice(edits))
    }

    pub fn replace_solution(&mut self, text: Text) -> Result<()> {
        let unit = self.solution()?.with(Rc::new(Parsed::new(text)?));
        self.real.insert(SOLUTION, Ok(self.with_named_crates(unit)));
        Ok(())
    }

    fn real(&mut self, id: CrateId) -> &Result<Loaded> {
        if !self.real.contains_key(&id) {
            let loaded = self.load(id).map(|unit| self.with_named_crates(unit));
            self.real.insert(id, loaded);
        }
        &self.real[&id]
    }

    fn load(&self, id: CrateId) -> Result<Unit> {
        let source = &self.crates[id];
        if source.is_proc_macro {
            bail!("`{}` is a procedural macro", source.name);
        }
        let script = source.build_script();
        let script = script.map(|file| modules::file_name(self.workspace, source, file) + ":1");
        let features = source.features.iter();
        let mut cfgs = Vec::from_iter(features.map(|name| format!("feature={name:?}")));
        if let Some(script) = &script {
            let build = self
                .build
                .as_ref()
                .context("its build script has not run")?;
            for printed in build.cfgs(source).context(script.clone())? {
                let option = syn::parse_str(printed).ok();
                let cfg = option.as_ref().and_then(spelling);
                cfgs.push(cfg.with_context(|| format!("{script}: {printed:?} is not a cfg"))?);
            }
        }
        let code = modules::load(self.workspace, source, &cfgs)?;
        if let Some(script) = script.filter(|_| code.text.code().contains("\"OUT_DIR\"")) {
            bail!("{script}: a build script that writes code cannot be bundled");
        }
        let mut edits = macro_bodies::simplify(&code);
        edits.extend(attributes::expand(&code, self.crates)?);
        if id == SOLUTION {
            edits.extend(dialect::apply(self.dialect, &code)?);
        }
        let mut code = code.edited(edits)?;
        if id != SOLUTION {
            let edits = unread_macros::spell_out_globs(&code, id, self.crates);
            code = code.edited(edits)?;
        }
        Ok(Unit {
            id,
            supplier: source.supplier,
            cfgs,
            code: Rc::new(code),
        })
    }

    fn with_named_crates(&self, unit: Unit) -> Loaded {
        let mut dependencies = Vec::from_iter(&self.crates[unit.id].dependencies);
        // The user's macro may name a crate that only the solution depends on.
        if unit.supplier == Supplier::User {
            dependencies.extend(&self.crates[SOLUTION].dependencies);
        }
        dependencies.retain(|dependency| has_word(unit.code.text.code(), &dependency.name));
        let named_crates = dependencies
            .iter()
            .map(|dependency| dependency.id)
            .collect();
        Loaded { unit, named_crates }
    }
}

pub fn stand_in_unit(id: CrateId, code: &str, cfgs: &[String]) -> Result<Unit> {
    let code = Parsed::new(Text::generated(code))?;
    let edits = conditions::settle(&code.text, &code.file, cfgs);
    Ok(Unit {
        id,
        supplier: Supplier::StandIn,
        cfgs: Vec::new(),
        code: Rc::new(code.edited(edits)?),
    })
}
