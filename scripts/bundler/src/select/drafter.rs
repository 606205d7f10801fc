//! Makes a draft to a recipe: loads the crates, and shakes them.

use crate::load::{LinkEffect, Loader};
use crate::resolve::{Link, Program};
use crate::shake::{Draft, Level, Obstacle, shake};
use crate::syntax::Unit;
use crate::workspace::build::Build;
use crate::workspace::dialects::Dialect;
use crate::workspace::graph::{CrateId, Graph, SOLUTION, Supplier};
use anyhow::Result;
use std::path::Path;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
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

#[derive(Debug)]
pub enum Drafted {
    Ready(Draft),
    Refused(Refusal),
}

/// A draft that has something that cannot be bundled.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub draft: Rc<Draft>,
    pub obstacle: Obstacle,
}

/// The crates that act by being linked. They stay, whether or not live code names them.
#[derive(Debug, Default)]
struct ActingCrates {
    links: Vec<Link>,
    /// The first one that cannot be bundled.
    obstacle: Option<Obstacle>,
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

    pub fn draft(&mut self, recipe: &Recipe) -> Result<Drafted> {
        let units = self.loader.units(&recipe.real)?;
        let program = Program::new(self.crates, &units);
        let acting = self.acting_crates(&program)?;
        let draft = shake(&program, recipe.level, &acting.links)?;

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
        let obstacle = acting.obstacle.or(unloadable).or(draft.obstacle.clone());
        Ok(match obstacle {
            None => Drafted::Ready(draft),
            Some(obstacle) => {
                let draft = Rc::new(draft);
                Drafted::Refused(Refusal { draft, obstacle })
            }
        })
    }

    fn acting_crates(&mut self, program: &Program) -> Result<ActingCrates> {
        let mut acting = ActingCrates::default();
        for link in program.links() {
            if self.crates[link.krate].supplier == Supplier::Judge {
                continue;
            }
            match self.loader.link_effect(link.krate)? {
                LinkEffect::None => {}
                LinkEffect::RunsUnasked if link.is_conditional => {
                    (acting.obstacle).get_or_insert_with(|| acts_under_cfg(program, link));
                }
                LinkEffect::DefinesSymbols | LinkEffect::RunsUnasked => acting.links.push(link),
            }
        }
        Ok(acting)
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

/// An inlined crate is always there, so its allocator could not depend on the `cfg`.
fn acts_under_cfg(program: &Program, link: Link) -> Obstacle {
    let name = &program.crates[link.krate].name;
    let message = format!(
        "`{name}` has an allocator or start-up code, and is named only under a `cfg`, which \
         cannot be bundled; write the `cfg` on that code instead"
    );
    Obstacle {
        krate: link.named_at.krate,
        reason: program.error_at(link.named_at, message).to_string(),
    }
}
