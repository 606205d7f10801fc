//! Makes one parsed text of each crate, as Cargo would build it for this problem.

mod attributes;
mod conditions;
mod dialect;
mod macro_bodies;
mod modules;
mod stand_ins;
pub mod unused;

use crate::syntax::text::Text;
use crate::syntax::{Parsed, Unit, imports};
use crate::workspace::build::Build;
use crate::workspace::dialects::Dialect;
use crate::workspace::graph::{Crate, CrateId, Graph, SOLUTION, Supplier};
use anyhow::{Context, Result, anyhow, bail};
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

pub fn has_stand_in(source: &Crate) -> bool {
    stand_ins::find(source).is_some()
}

/// Loads no crate twice.
pub struct Loader<'a> {
    workspace: &'a Path,
    crates: &'a Graph,
    dialect: &'a Dialect,
    /// Until this is set, no crate with a build script is loaded.
    build: Option<Rc<Build>>,
    /// By crate, and by whether it is the stand-in.
    loaded: HashMap<(CrateId, bool), Result<Loaded>>,
}

struct Loaded {
    unit: Unit,
    /// The crates whose names stand in its text.
    wants: Vec<CrateId>,
}

impl<'a> Loader<'a> {
    pub fn new(workspace: &'a Path, crates: &'a Graph, dialect: &'a Dialect) -> Self {
        Loader {
            workspace,
            crates,
            dialect,
            build: None,
            loaded: HashMap::new(),
        }
    }

    /// The solution, and each crate that a loaded one may name. A stand-in serves for any that
    /// has one and is not among the `real`. A library that cannot be loaded is passed over,
    /// since that matters only if live code names it.
    pub fn units(&mut self, real: &[CrateId]) -> Result<Vec<Unit>> {
        let mut units: Vec<Unit> = Vec::new();
        let mut wanted = vec![SOLUTION];
        while let Some(id) = wanted.pop() {
            if units.iter().any(|unit| unit.id == id) || self.crates[id].supplier == Supplier::Judge
            {
                continue;
            }
            match self.get(id, !real.contains(&id)) {
                Ok(loaded) => {
                    units.push(loaded.unit.clone());
                    wanted.extend(&loaded.wants);
                }
                Err(error) if id == SOLUTION => bail!("{error:#}"),
                Err(_) => {}
            }
        }
        Ok(units)
    }

    pub fn solution(&mut self) -> Result<Unit> {
        let loaded = self.get(SOLUTION, false).as_ref();
        Ok(loaded.map_err(|error| anyhow!("{error:#}"))?.unit.clone())
    }

    fn get(&mut self, id: CrateId, may_stand_in: bool) -> &Result<Loaded> {
        let stand_in = stand_ins::find(&self.crates[id]).filter(|_| may_stand_in);
        let key = (id, stand_in.is_some());
        if !self.loaded.contains_key(&key) {
            self.loaded.insert(key, self.load(id, stand_in));
        }
        &self.loaded[&key]
    }

    /// Why a library was passed over.
    pub fn obstacle(&self, id: CrateId) -> String {
        match self.loaded.get(&(id, false)) {
            Some(Err(error)) => format!("{error:#}"),
            _ => format!(
                "`{}` is named only by another crate's macro",
                self.crates[id].name
            ),
        }
    }

    /// Whether a crate is passed over until Cargo has run its build script.
    pub fn awaits_script(&self, id: CrateId) -> bool {
        self.build.is_none() && self.crates[id].build_script().is_some()
    }

    pub fn hear_scripts(&mut self, build: Rc<Build>) {
        self.build = Some(build);
        (self.loaded).retain(|(id, _), _| self.crates[*id].build_script().is_none());
    }

    /// From now on the solution lacks the imports whose last segments start at these offsets.
    pub fn leave_out(&mut self, leaves: &[usize]) -> Result<()> {
        let unit = self.solution()?;
        let edits = imports::remove(&unit.code, &|leaf| leaves.contains(&leaf));
        let code = Parsed::new(unit.code.text.splice(edits))?;
        let loaded = self.with_wants(unit.with(Rc::new(code)));
        self.loaded.insert((SOLUTION, false), Ok(loaded));
        Ok(())
    }

    fn load(&self, id: CrateId, stand_in: Option<&str>) -> Result<Loaded> {
        let Some(code) = stand_in else {
            return Ok(self.with_wants(self.load_real(id)?));
        };
        let unit = Unit {
            id,
            supplier: Supplier::StandIn,
            cfgs: Vec::new(),
            code: Rc::new(Parsed::new(Text::generated(code))?),
        };
        let wants = Vec::new();
        Ok(Loaded { unit, wants })
    }

    fn load_real(&self, id: CrateId) -> Result<Unit> {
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
            cfgs.extend_from_slice(build.cfgs(source).context(script.clone())?);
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
        Ok(Unit {
            id,
            supplier: source.supplier,
            cfgs,
            code: Rc::new(code.edited(edits)?),
        })
    }

    /// The user's macro may name a crate that only the solution depends on.
    fn with_wants(&self, unit: Unit) -> Loaded {
        let code = unit.code.text.code();
        let is_letter = |c: char| c.is_alphanumeric() || c == '_';
        let is_named = |(name, _): &&(String, CrateId)| {
            code.match_indices(name).any(|(at, _)| {
                !code[..at].ends_with(is_letter) && !code[at + name.len()..].starts_with(is_letter)
            })
        };
        let caller = if unit.supplier == Supplier::User {
            SOLUTION
        } else {
            unit.id
        };
        let edges = [unit.id, caller].map(|id| &self.crates[id].dependencies);
        let wants = edges
            .into_iter()
            .flatten()
            .filter(is_named)
            .map(|(_, id)| *id);
        let wants = wants.collect();
        Loaded { unit, wants }
    }
}
