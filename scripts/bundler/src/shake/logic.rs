//! Facts about a program, and rules that lead from some to others.

use crate::workspace::graph::CrateId;
use std::collections::{HashMap, HashSet, VecDeque};

/// A crate, and a part's index in its outline.
pub type PartId = (CrateId, usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fact<'a> {
    /// Live code names this crate.
    Reached(CrateId),
    /// The part goes into the bundle.
    Live(PartId),
    /// A glob may import from this module. It can still go, if nothing in it is live.
    GlobImported(PartId),
    /// Live code may name this module's items, because it is live or glob-imported.
    Open(PartId),
    /// Live code has this name, in a place that can see into the scope.
    Mentioned(Scope, Role, &'a str),
    /// Live code may use a member of this name, of any trait.
    TraitMember(&'a str),
    /// Live code may call on this trait of std, such as `Neg`: by its operator, or by name.
    Operator(&'a str),
    /// A live `impl` of some trait has a function of this name.
    Implemented(&'a str),
    /// Live code may use a member of a trait of this name, if this module has it in scope.
    TraitUsed(PartId, &'a str),
    /// The same, in every module: the trait's members are not known.
    TraitUsedAnywhere(&'a str),
}

/// The items that a mention may be of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    /// The public items of a crate.
    Crate(CrateId),
    /// The private items of a module.
    Module(PartId),
}

/// What a name may stand for where it is mentioned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Item,
    /// Something with names inside it: a module, a type or a trait.
    Prefix,
    Macro,
    /// A function or a constant of a type.
    Member,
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
