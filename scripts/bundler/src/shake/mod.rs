//! Leaves out of each library what the solution cannot reach.
//!
//! Live code mentions names, `rules` tells which parts those bring to life, and so on until
//! nothing changes. Macros, modules, imports and the headers of impls are resolved. Functions,
//! constants and methods go by name, so that every one of a mentioned name stays.

pub mod callers;
mod draft;
mod logic;
mod mentions;
mod obstacles;
mod parts;
mod rules;
pub mod std_traits;
#[cfg(test)]
pub mod tests;

pub use draft::{Draft, HiddenNeeds, Keep, Level, Obstacle, UseChain};

use crate::resolve::{Excerpt, Expansion, Location, Program, Res, Root};
use crate::syntax::minify;
use crate::syntax::scan::{
    Container, Path, PathKind, ScanMode, is_operator_trait, operator_traits,
};
use crate::workspace::graph::{CrateId, SOLUTION, Supplier};
use anyhow::Result;
use draft::FirstUse;
use logic::{Fact, Logic};
use mentions::{Index, Mentions};
use parts::{PartId, unit};

/// A third party's code also loses its comments.
pub fn shake(program: &Program, level: Level, also: &HiddenNeeds) -> Result<Draft> {
    let mut draft = live_parts(program, level, also);
    for unit in draft
        .units
        .iter_mut()
        .filter(|unit| unit.supplier == Supplier::ThirdParty)
    {
        unit.code = minify::strip(&unit.code, minify::Spacing::Indented)?;
    }
    Ok(draft)
}

/// For the crates of an `earlier` draft, once something has been taken out of them.
pub fn shake_again(program: &Program, earlier: &Draft) -> Draft {
    live_parts(program, earlier.level, &earlier.hidden_needs)
}

fn live_parts(program: &Program, level: Level, also: &HiddenNeeds) -> Draft {
    let Shaker {
        logic, mut draft, ..
    } = Shaker::run(program, level, also, &|_| true);
    let mut reached = program.crates.below(SOLUTION);
    reached.retain(|&id| logic.knows(Fact::Reached(id)));
    for krate in reached {
        let Some(unit) = program.unit(krate) else {
            draft.unread.push(krate);
            continue;
        };
        let is_live = |index| logic.knows(Fact::Live(PartId { krate, index }));
        let text = unit.code.outline().with_only(&unit.code.text, is_live);
        draft.units.push(unit.with(text));
    }
    Draft {
        level,
        hidden_needs: also.clone(),
        ..draft
    }
}

struct Shaker<'a> {
    program: &'a Program<'a>,
    logic: Logic<'a>,
    draft: Draft,
}

impl<'a> Shaker<'a> {
    /// Finds every part that is live. Only the paths that `count` mention anything.
    fn run(
        program: &'a Program,
        level: Level,
        also: &'a HiddenNeeds,
        counts: &dyn Fn(&Path) -> bool,
    ) -> Shaker<'a> {
        let mut logic = Logic::default();
        let traits = rules::add_all(&mut logic, program, level);
        let index = Index::new(program, traits);
        let mut shaker = Shaker {
            program,
            logic,
            draft: Draft::default(),
        };
        shaker.logic.learn(Fact::Reached(SOLUTION));
        for link in &also.links {
            shaker.reach(link.krate, link.named_at);
        }
        let by_solution = Mentions::new(program, &index, PartId::root(SOLUTION));
        for method in &also.methods {
            by_solution.method(&mut shaker.logic, method);
        }
        while let Some(fact) = shaker.logic.step() {
            if let Fact::Live(part) = fact {
                let mentions = Mentions::new(program, &index, part);
                let outline = unit(program, part.krate).code.outline();
                for range in outline.own_ranges(part.index) {
                    for excerpt in program.excerpts(part.krate, &range) {
                        shaker.read(&excerpt, &mentions, counts);
                    }
                }
            }
        }
        shaker
    }

    /// Learns all that some live code mentions.
    fn read(
        &mut self,
        excerpt: &Excerpt<'a>,
        mentions: &Mentions<'a, '_>,
        counts: &dyn Fn(&Path) -> bool,
    ) {
        let expansion = excerpt.expansion;
        if let (Some(rule), Some(offset)) = (expansion.rule, expansion.call_site) {
            let krate = expansion.owner;
            self.keep_macro(rule, Location { krate, offset });
        }
        for operator in excerpt.operators {
            self.logic.learn(Fact::Operator(operator.trait_name));
        }
        for path in excerpt.paths.iter().filter(|path| counts(path)) {
            self.read_path(expansion, path, mentions);
        }
        for definition in excerpt.definitions {
            if definition.place.container == Container::TraitImpl {
                self.logic.learn(Fact::Implemented(&definition.name));
            }
        }
        if self.draft.obstacle.is_none() {
            self.draft.obstacle = obstacles::first_in(self.program, excerpt);
        }
    }

    fn read_path(&mut self, expansion: &'a Expansion, path: &'a Path, mentions: &Mentions<'a, '_>) {
        let program = self.program;
        for name in path.segments.iter().filter(|name| is_operator_trait(name)) {
            self.logic.learn(Fact::Operator(name));
        }
        if path.call.is_some() || path.place.mode == ScanMode::Unexpanded {
            let std_macros = program.std_macros(expansion, path);
            if (std_macros.iter()).any(|name| name == "write" || name == "writeln") {
                mentions.method(&mut self.logic, "write_fmt");
            }
        }
        match program.root(expansion, path) {
            Some(Root::Std) if path.call.is_none() => return,
            Some(Root::Crate(id)) => self.reach(id, expansion.location(path.head)),
            _ => {}
        }
        mentions.path(
            &mut self.logic,
            path,
            program.module_prefix_length(expansion, path),
        );
        if path.kind == PathKind::Use && !path.is_glob() {
            for candidate in program.resolve_macro(expansion, path) {
                if let Res::Def(id) = candidate.res {
                    self.keep_macro(
                        program.definition_location(id),
                        expansion.location(path.head),
                    );
                }
            }
        }
    }

    /// Keeps a macro, or one of its rules, for the sake of the code at `user`.
    fn keep_macro(&mut self, definition: Location, user: Location) {
        self.reach(definition.krate, user);
        (self.logic).learn(Fact::Live(PartId::at(self.program, definition)));
    }

    fn reach(&mut self, id: CrateId, user: Location) {
        if self.logic.knows(Fact::Reached(id)) {
            return;
        }
        self.logic.learn(Fact::Reached(id));
        let text = &unit(self.program, user.krate).code.text;
        let first_use = FirstUse {
            user: user.krate,
            origin: text.origin(user.offset).cloned(),
        };
        self.draft.first_uses.insert(id, first_use);
        // Generic code that cannot be seen may have any operator.
        if self.program.unit(id).is_none() {
            for name in operator_traits() {
                self.logic.learn(Fact::Operator(name));
            }
        }
    }
}
