//! Facts about a program, and rules that lead from some to others.

use std::collections::{HashMap, HashSet, VecDeque};

/// A crate's index, and a part's index in that crate.
pub type PartId = (usize, usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fact<'a> {
    /// Live code names this crate.
    Reached(usize),
    /// The part goes into the bundle.
    Live(PartId),
    /// Live code may see into this module.
    Open(PartId),
    /// A module of this name in this crate is live.
    HasModule(usize, &'a str),
    /// A glob may import from a module of this name, which can go if nothing in it is live.
    Glimpsed(usize, &'a str),
    /// A type or a trait of this name is live.
    HasType(&'a str),
    /// Live code may call a method of a trait of this name.
    Called(&'a str),
    /// Live code holds this name.
    Said(Audience, Role, &'a str),
    /// A live macro completes a path with one of its arguments.
    VariablePath,
}

/// Who can hear a name that is said.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Audience {
    /// Everything: a macro's body expands anywhere, and a trait is implemented anywhere.
    All,
    /// The public items of a crate.
    Crate(usize),
    /// The private items of a module.
    Module(PartId),
}

/// What a name may stand for where it is said.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Item,
    /// Something with names inside it: a module, a type or a trait.
    Prefix,
    Macro,
    Member,
    /// A member of any trait that takes `self`.
    TraitMethod,
    /// Any other member of any trait.
    TraitMember,
    /// A function that a live `impl` or trait defines.
    Defined,
    /// A bare word among a macro's arguments.
    Argument,
}

/// Draws every conclusion, in time that is linear in the rules.
#[derive(Default)]
pub struct Logic<'a> {
    known: HashSet<Fact<'a>>,
    fresh: VecDeque<Fact<'a>>,
    /// How many conditions each rule still lacks, and its conclusion.
    rules: Vec<(usize, Fact<'a>)>,
    waiting: HashMap<Fact<'a>, Vec<usize>>,
}

impl<'a> Logic<'a> {
    pub fn rule(&mut self, conditions: &[Fact<'a>], conclusion: Fact<'a>) {
        let mut lacking = 0;
        for condition in conditions.iter().filter(|fact| !self.known.contains(fact)) {
            let rules = self.waiting.entry(*condition).or_default();
            rules.push(self.rules.len());
            lacking += 1;
        }
        match lacking {
            0 => self.learn(conclusion),
            _ => self.rules.push((lacking, conclusion)),
        }
    }

    pub fn learn(&mut self, fact: Fact<'a>) {
        if self.known.insert(fact) {
            self.fresh.push_back(fact);
        }
    }

    pub fn knows(&self, fact: Fact<'a>) -> bool {
        self.known.contains(&fact)
    }

    /// Applies the rules to one new fact, and returns it.
    pub fn step(&mut self) -> Option<Fact<'a>> {
        let fact = self.fresh.pop_front()?;
        for index in self.waiting.remove(&fact).unwrap_or_default() {
            self.rules[index].0 -= 1;
            if let (0, conclusion) = self.rules[index] {
                self.learn(conclusion);
            }
        }
        Some(fact)
    }
}
