//! Makes a draft to a recipe: loads the crates, and shakes them.

use crate::load::{DECOY_NOTE, LinkEffect, Loader};
use crate::resolve::{Link, Location, Program};
use crate::shake::{Draft, HiddenNeeds, Level, Obstacle, shake};
use crate::syntax::Unit;
use crate::syntax::text::{error_at, has_word};
use crate::workspace::build::Build;
use crate::workspace::graph::{CrateId, Graph, SOLUTION, Supplier};
use anyhow::Result;
use problem_settings::dialects::Dialect;
use std::path::Path;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub level: Level,
    /// The crates to inline in place of their stand-ins.
    pub real: Vec<CrateId>,
}

impl Recipe {
    pub fn new(level: Level, real: &[CrateId]) -> Recipe {
        let real = real.to_vec();
        Recipe { level, real }
    }
}

/// A draft that has something that cannot be bundled.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub draft: Rc<Draft>,
    pub obstacle: Obstacle,
}

pub struct Drafter<'a> {
    crates: &'a Graph,
    pub loader: Loader<'a>,
    /// Has Cargo build the real crates. That is slow, and is done only if something needs it.
    run_cargo: Box<dyn Fn() -> Result<Build> + 'a>,
    build: Option<Rc<Build>>,
}

impl<'a> Drafter<'a> {
    pub fn new(
        workspace: &'a Path,
        crates: &'a Graph,
        dialect: &'a Dialect,
        run_cargo: impl Fn() -> Result<Build> + 'a,
    ) -> Self {
        Drafter {
            crates,
            loader: Loader::new(workspace, crates, dialect),
            run_cargo: Box::new(run_cargo),
            build: None,
        }
    }

    pub fn solution(&mut self) -> Result<Unit> {
        if self.loader.awaits_build_script(SOLUTION) {
            self.run_build_scripts()?;
        }
        self.loader.solution()
    }

    /// The crates that a stand-in serves for, in the order of their names. One that shaking
    /// leaves out counts too, since only the real crate may have a method that is called.
    pub fn stand_ins(&mut self) -> Result<Vec<CrateId>> {
        let mut units = self.loader.units(&[])?;
        units.retain(|unit| unit.supplier == Supplier::StandIn);
        units.sort_by_key(|unit| &self.crates[unit.id].name);
        Ok(units.iter().map(|unit| unit.id).collect())
    }

    pub fn draft(&mut self, recipe: &Recipe) -> Result<Result<Draft, Refusal>> {
        let units = self.loader.units(&recipe.real)?;
        let program = Program::new(self.crates, &units);
        let links = program.links();
        let draft = shake(&program, recipe.level, &self.hidden_needs(&links)?)?;

        let mut missing = draft.unread.clone();
        missing.retain(|&id| self.crates[id].supplier != Supplier::Judge);
        if missing
            .iter()
            .any(|&id| self.loader.awaits_build_script(id))
        {
            self.run_build_scripts()?;
            return self.draft(recipe);
        }
        let unloadable = missing.first().map(|&krate| Obstacle {
            krate,
            reason: self.loader.why_not_loaded(krate),
        });
        let obstacle = self
            .link_obstacle(&program, &links, &draft)?
            .or(unloadable)
            .or(draft.obstacle.clone());
        Ok(match obstacle {
            None => Ok(draft),
            Some(obstacle) => Err(Refusal {
                draft: Rc::new(draft),
                obstacle,
            }),
        })
    }

    /// The twin of a `draft` in which the stand-ins have decoys. `None` if no code may reach one.
    pub fn with_decoys(&mut self, recipe: &Recipe, draft: &Draft) -> Result<Option<Draft>> {
        let is_written = |name: &str| {
            let mut real = draft
                .units
                .iter()
                .filter(|unit| unit.supplier != Supplier::StandIn);
            real.any(|unit| has_word(unit.code.code(), name))
        };
        let Some(units) = self.loader.units_with_decoys(&recipe.real, &is_written)? else {
            return Ok(None);
        };
        let program = Program::new(self.crates, &units);
        let twin = shake(
            &program,
            recipe.level,
            &self.hidden_needs(&program.links())?,
        )?;
        let has_decoy = twin
            .units
            .iter()
            .any(|unit| unit.code.code().contains(DECOY_NOTE));
        Ok(has_decoy.then_some(twin))
    }

    fn hidden_needs(&mut self, links: &[Link]) -> Result<HiddenNeeds> {
        let mut needs = HiddenNeeds::default();
        for &link in links {
            if self.crates[link.krate].supplier == Supplier::Judge {
                needs
                    .methods
                    .extend(self.loader.methods_called(link.krate)?);
            } else if self.loader.link_effect(link.krate)? != LinkEffect::None {
                needs.links.push(link);
            }
        }
        Ok(needs)
    }

    /// The first crate with an allocator or start-up code that would not be linked just when
    /// Cargo links it: an inlined one is always there, and a judge's only if the draft names it.
    fn link_obstacle(
        &mut self,
        program: &Program,
        links: &[Link],
        draft: &Draft,
    ) -> Result<Option<Obstacle>> {
        for link in links {
            let name = &self.crates[link.krate].name;
            let trouble = match self.crates[link.krate].supplier {
                Supplier::Judge if draft.unread.contains(&link.krate) => continue,
                Supplier::Judge => format!("only by unused code; write `use {name} as _;` in the solution"),
                _ if link.is_conditional => "only under a `cfg`, which cannot be bundled; write the `cfg` on that code instead".to_string(),
                _ => continue,
            };
            if self.loader.link_effect(link.krate)? == LinkEffect::RunsUnasked {
                let message =
                    format!("`{name}` has an allocator or start-up code, and is named {trouble}");
                let Location { krate, offset } = link.named_at;
                let line = program
                    .unit(krate)
                    .and_then(|unit| unit.code.text.origin(offset));
                let reason = error_at(line, message).to_string();
                return Ok(Some(Obstacle { krate, reason }));
            }
        }
        Ok(None)
    }

    /// Cargo's build of the real crates.
    pub fn build(&mut self) -> Result<Rc<Build>> {
        let build = match &self.build {
            Some(build) => build.clone(),
            None => Rc::new((self.run_cargo)()?),
        };
        self.build = Some(build.clone());
        Ok(build)
    }

    fn run_build_scripts(&mut self) -> Result<()> {
        let build = self.build()?;
        self.loader.use_build_script_output(build);
        Ok(())
    }
}
