//! Turns a problem's crates into the text of its bundle: load, shake, link.

mod derive;
mod dialect;
pub mod link;
mod load;
mod refuse;
mod shake;
mod stand_ins;

pub use shake::Keep;

use crate::source::scan::Scan;
use crate::source::text::{Origin, Text};
use crate::source::{Draft, Unit, comments};
use crate::workspace::crates::{Crate, SOLUTION};
use crate::workspace::dialects::Constants;
use anyhow::{Result, anyhow};
use shake::outline::Outline;
use shake::{Input, Inputs, Reached};
use stand_ins::Needs;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

/// The choices that one draft is made with.
pub struct Recipe {
    /// The crates that go in as they are, although they have a stand-in.
    pub real: Vec<usize>,
    pub keep_own: Keep,
    pub keep_others: Keep,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    Real,
    StandIn(Needs),
}

/// Makes drafts of one problem, and loads no crate twice.
pub struct Assembler<'a> {
    workspace: &'a Path,
    crates: &'a [Crate],
    /// By index, whether a crate is left for the judge to supply.
    kept: &'a [bool],
    dialect: (&'a str, &'a Constants),
    /// A crate that cannot be loaded is an error only once live code names it.
    loaded: HashMap<(usize, Form), Result<Rc<Outline>, String>>,
    /// What the last draft asked of the stand-in for `input!`.
    needs: Needs,
}

impl<'a> Assembler<'a> {
    pub fn new(
        workspace: &'a Path,
        crates: &'a [Crate],
        kept: &'a [bool],
        dialect: (&'a str, &'a Constants),
    ) -> Self {
        Assembler {
            workspace,
            crates,
            kept,
            dialect,
            loaded: HashMap::new(),
            needs: Needs::default(),
        }
    }

    /// The crates that a stand-in can serve for.
    pub fn replaceable(&self) -> Vec<usize> {
        let ids = (0..self.crates.len()).rev();
        ids.filter(|&id| !self.kept[id] && stand_ins::find(&self.crates[id]).is_some())
            .collect()
    }

    pub fn draft(&mut self, recipe: &Recipe) -> Result<Draft> {
        // Drafts of one problem mostly need the same, which spares shaking each twice.
        let offered = self.needs;
        let (draft, needs) = self.draft_with(recipe, offered)?;
        self.needs = needs;
        if needs == offered || !draft.units.iter().any(|unit| unit.stand_in) {
            return Ok(draft);
        }
        Ok(self.draft_with(recipe, needs)?.0)
    }

    /// Also tells what the draft needs, which may be more or less than is `offered`.
    fn draft_with(&mut self, recipe: &Recipe, offered: Needs) -> Result<(Draft, Needs)> {
        let replaceable = self.replaceable();
        let form = |id| match replaceable.contains(&id) && !recipe.real.contains(&id) {
            true => Form::StandIn(offered),
            false => Form::Real,
        };
        let inputs = self.inputs(recipe, form);
        if let Err(reason) = &self.loaded[&(SOLUTION, Form::Real)] {
            return Err(anyhow!("{reason}"));
        }
        let reached = shake::shake(&inputs);
        let mut draft = Draft::default();
        let mut needs = Needs::default();
        for Reached { id, text, named_by } in &reached {
            let (id, source) = (*id, &self.crates[*id]);
            if self.kept[id] {
                draft.kept.push(id);
                continue;
            }
            let blame = |reason: String| self.blame(&reached, id, reason);
            if let Some(obstacle) = self.obstacle(source) {
                return Err(blame(obstacle));
            }
            let or_blame = |reason: String| {
                if source.own {
                    anyhow!(reason)
                } else {
                    blame(reason)
                }
            };
            if let Err(reason) = &self.loaded[&(id, form(id))] {
                return Err(or_blame(reason.clone()));
            }
            let mut text = text.clone().unwrap_or_default();
            let stand_in = form(id) != Form::Real;
            if !stand_in {
                if !source.own {
                    text = comments::strip(&text)?;
                }
                let scan = Scan::new(&text)?;
                let crates = source.dependencies.iter().map(|(name, _)| &name[..]);
                refuse::check(&text, &scan, crates).map_err(|error| or_blame(error.to_string()))?;
                needs.add(&scan);
            }
            let named_by = named_by.clone();
            draft.units.push(Unit {
                id,
                text,
                stand_in,
                named_by,
            });
        }
        let order = self.users_first();
        (draft.units).sort_by_key(|unit| order.iter().position(|&id| id == unit.id));
        Ok((draft, needs))
    }

    /// Loads the solution, and each crate that a loaded one mentions.
    fn inputs(&mut self, recipe: &Recipe, form: impl Fn(usize) -> Form) -> Inputs<'a> {
        let mut inputs = Inputs(self.crates.iter().map(|_| None).collect());
        let mut wanted = vec![SOLUTION];
        while let Some(id) = wanted.pop() {
            let source = &self.crates[id];
            if inputs.0[id].is_some() || self.kept[id] || source.is_proc_macro {
                continue;
            }
            let key = (id, form(id));
            if !self.loaded.contains_key(&key) {
                let outline = self.load(id, form(id)).and_then(Outline::new);
                self.loaded
                    .insert(key, outline.map(Rc::new).map_err(|e| format!("{e:#}")));
            }
            let Ok(outline) = &self.loaded[&key] else {
                continue;
            };
            let input = Input {
                outline: outline.clone(),
                dependencies: if form(id) == Form::Real {
                    &source.dependencies
                } else {
                    &[]
                },
                keep: match id {
                    SOLUTION => Keep::Everything,
                    _ if source.own => recipe.keep_own,
                    _ => recipe.keep_others,
                },
            };
            wanted.extend(
                outline
                    .scan
                    .paths
                    .iter()
                    .filter_map(|path| input.entered(path)),
            );
            inputs.0[id] = Some(input);
        }
        inputs
    }

    fn load(&self, id: usize, form: Form) -> Result<Text> {
        let source = &self.crates[id];
        let mut text = match (stand_ins::find(source), form) {
            (Some(code), Form::StandIn(needs)) => return needs.trim(&code),
            _ => load::load(self.workspace, source)?,
        };
        if id == SOLUTION {
            text = dialect::apply(self.dialect.0, self.dialect.1, text)?;
        }
        // The judge has the macros if it has them by name, or has whatever leads to them.
        let needs_derive = |(user, source): (usize, &Crate)| {
            let inlined = |id: usize| !self.kept[id] && derive::is_imitated(&self.crates[id]);
            !self.kept[user] && source.dependencies.iter().any(|&(_, id)| inlined(id))
        };
        match self.crates.iter().enumerate().any(needs_derive) {
            true => derive::expand(text),
            false => Ok(text),
        }
    }

    /// What only Cargo can do for a crate.
    fn obstacle(&self, source: &Crate) -> Option<String> {
        if source.is_proc_macro {
            return Some(format!("`{}` is a procedural macro", source.name));
        }
        let script = load::file_name(self.workspace, source, source.build_script()?);
        Some(format!("{script}:1: a build script cannot be bundled"))
    }

    /// An error about a library, at the user's line that leads to it.
    fn blame(&self, reached: &[Reached], mut id: usize, reason: String) -> anyhow::Error {
        let named_by = |id| reached.iter().find(|r| r.id == id)?.named_by.clone();
        let mut place: Option<Origin> = None;
        while let Some((user, origin)) = named_by(id) {
            place = origin;
            if self.crates[user].own {
                break;
            }
            id = user;
        }
        let Some(place) = place else {
            return anyhow!(reason);
        };
        let source = &self.crates[id];
        let advice = match source.is_published() {
            true => "if the judge has that crate, bundle with --keep-crates",
            false => "write out in plain Rust what it generates",
        };
        anyhow!(
            "{place}: the crate `{}` cannot be bundled: {reason}; {advice}",
            source.name
        )
    }

    /// Every crate, before those that it depends on.
    fn users_first(&self) -> Vec<usize> {
        fn visit(crates: &[Crate], id: usize, done: &mut Vec<usize>) {
            if !done.contains(&id) {
                for &(_, used) in crates[id].dependencies.iter().rev() {
                    visit(crates, used, done);
                }
                done.push(id);
            }
        }
        let mut order = Vec::new();
        visit(self.crates, SOLUTION, &mut order);
        order.reverse();
        order
    }
}
