//! Leaves out of each library what the solution cannot reach.
//!
//! Reach goes by name, without resolving paths. Live code says names, `rules` tells which
//! parts those bring to life, and so on to a fixed point.

mod expansion;
mod logic;
mod names;
pub mod outline;
mod rules;

use crate::source::path::{Form, Path};
use crate::source::text::{Origin, Text};
use crate::workspace::crates::SOLUTION;
use expansion::Expansion;
use logic::{Audience, Fact, Logic, PartId, Role};
use names::{Names, is_capitalised};
use outline::{Outline, ROOT};
use rules::{Rules, trait_member};
use std::rc::Rc;

/// How much of a crate stays.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Items,
    /// Each module that is reached, and each `impl` and macro call, whole.
    Modules,
    Everything,
}

pub struct Input<'a> {
    pub outline: Rc<Outline>,
    pub dependencies: &'a [(String, usize)],
    pub keep: Keep,
}

impl Input<'_> {
    /// The crate that a path leads into.
    pub fn entered(&self, path: &Path) -> Option<usize> {
        let enters = |(name, _): &&(String, usize)| self.outline.scan.enters(path, name);
        self.dependencies.iter().find(enters).map(|(_, id)| *id)
    }
}

/// The crates by index; `None` for one whose source is not at hand.
pub struct Inputs<'a>(pub Vec<Option<Input<'a>>>);

impl<'a> Inputs<'a> {
    fn get(&self, id: usize) -> &Input<'a> {
        self.0[id]
            .as_ref()
            .expect("only a crate that was read has parts")
    }

    /// A crate, and each crate that was read and that it can lead to.
    fn below(&self, id: usize) -> Vec<usize> {
        let mut found = vec![id];
        let mut next = 0;
        while let Some(&user) = found.get(next) {
            for &(_, used) in self.get(user).dependencies {
                if self.0[used].is_some() && !found.contains(&used) {
                    found.push(used);
                }
            }
            next += 1;
        }
        found
    }

    fn enters_unread(&self, input: &Input, path: &Path) -> bool {
        input.entered(path).is_some_and(|id| self.0[id].is_none())
    }
}

/// A crate that live code names.
pub struct Reached {
    pub id: usize,
    /// What is left of it, if it was read.
    pub text: Option<Text>,
    pub named_by: Option<(usize, Option<Origin>)>,
}

/// The solution, and then each crate in the order in which it was reached.
pub fn shake(inputs: &Inputs) -> Vec<Reached> {
    let mut shaker = Shaker {
        inputs,
        logic: rules(inputs),
        below: (inputs.0.iter().enumerate())
            .map(|(id, input)| input.as_ref().map_or(Vec::new(), |_| inputs.below(id)))
            .collect(),
        reached: Vec::new(),
    };
    shaker.reach(SOLUTION, None);
    while let Some(fact) = shaker.logic.step() {
        if let Fact::Live(part) = fact {
            shaker.listen_to(part);
        }
    }
    for reached in &mut shaker.reached {
        let live = |part| shaker.logic.knows(Fact::Live((reached.id, part)));
        let input = inputs.0[reached.id].as_ref();
        reached.text = input.map(|input| input.outline.with_only(live));
    }
    shaker.reached
}

fn rules<'a>(inputs: &'a Inputs) -> Logic<'a> {
    let mut logic = Logic::default();
    for name in names::std_traits() {
        logic.learn(Fact::Called(name));
    }
    for (name, method) in names::one_method_traits() {
        logic.rule(&[trait_member(method, true)], Fact::Called(name));
    }
    // `write!` calls this on whatever it is given.
    logic.learn(Fact::Said(Audience::All, Role::Member, "write_fmt"));
    logic.learn(trait_member("write_fmt", true));
    let expand = |input: &'a Option<Input>| input.as_ref().map(|i| Expansion::all(&i.outline));
    let expansions: Vec<_> = inputs
        .0
        .iter()
        .map(|i| expand(i).unwrap_or_default())
        .collect();
    let generated: Vec<Vec<_>> = (expansions.iter())
        .map(|calls| calls.values().flat_map(Expansion::types).collect())
        .collect();
    for id in (0..inputs.0.len()).filter(|&id| inputs.0[id].is_some()) {
        let mut rules = Rules {
            logic: &mut logic,
            inputs,
            id,
            outline: &inputs.get(id).outline,
            names: Names::new(inputs, id, &generated),
            expansions: &expansions[id],
        };
        rules.add_all();
    }
    logic
}

struct Shaker<'a> {
    inputs: &'a Inputs<'a>,
    logic: Logic<'a>,
    below: Vec<Vec<usize>>,
    reached: Vec<Reached>,
}

impl<'a> Shaker<'a> {
    fn reach(&mut self, id: usize, named_by: Option<(usize, Option<Origin>)>) {
        if !self.logic.knows(Fact::Reached(id)) {
            self.logic.learn(Fact::Reached(id));
            let text = None;
            self.reached.push(Reached { id, text, named_by });
        }
    }

    /// Learns every name that a live part says.
    fn listen_to(&mut self, (id, index): PartId) {
        let input = self.inputs.get(id);
        let outline = &*input.outline;
        let mut near: Vec<_> = self.below[id]
            .iter()
            .map(|&id| Audience::Crate(id))
            .collect();
        let mut module = index;
        while module != ROOT {
            module = outline.parts[module].module;
            near.push(Audience::Module((id, module)));
        }
        for range in outline.own_ranges(index) {
            for path in outline.scan.paths_in(&range) {
                if let Some(other) = input.entered(path) {
                    self.reach(other, Some((id, outline.text.origin(path.start).cloned())));
                }
                if !outline.scan.enters_std(path) {
                    let travels = path.place.in_macro_rules && id != SOLUTION;
                    self.say(path, if travels { &[Audience::All] } else { &near });
                }
            }
            for definition in outline.scan.definitions_in(&range) {
                let place = &definition.place;
                if definition.keyword == "fn"
                    && (place.in_impl || place.in_trait || place.in_macro())
                {
                    (self.logic).learn(Fact::Said(Audience::All, Role::Defined, &definition.name));
                }
            }
        }
    }

    fn say(&mut self, path: &'a Path, audiences: &[Audience]) {
        let segments = path.target();
        for (index, name) in segments.iter().enumerate() {
            let (is_first, is_last) = (index == 0, index + 1 == segments.len());
            let is_module = !is_last || path.is_import();
            if is_module && name.starts_with('$') && name != "$crate" {
                self.logic.learn(Fact::VariablePath);
            }
            let is_argument = path.place.in_arguments;
            let is_method = path.form == Form::Method;
            let is_call = is_last && path.call.is_some();
            let in_type = !is_first && !path.is_import() && is_capitalised(&segments[index - 1]);
            // `<T>::name` reads as a path from the root.
            let follows = !path.is_import() && (!is_first || path.is_global());
            let roles = [
                (Role::Item, is_last && !is_method && !is_call && !in_type),
                (Role::Prefix, is_module && !is_method && !in_type),
                (
                    Role::Macro,
                    is_call || is_last && (path.is_import() || is_argument),
                ),
                (
                    Role::Member,
                    !is_call && (is_method || follows || is_argument),
                ),
                (Role::Argument, is_argument),
            ];
            for (role, _) in roles.into_iter().filter(|(_, applies)| *applies) {
                for &audience in audiences {
                    self.logic.learn(Fact::Said(audience, role, name));
                }
                if role == Role::Member {
                    self.logic.learn(trait_member(name, true));
                    self.logic.learn(trait_member(name, is_method));
                }
            }
        }
    }
}
