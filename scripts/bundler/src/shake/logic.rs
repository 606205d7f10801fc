//! Facts about a program, and rules that lead from some to others.

use super::parts::PartId;
use crate::workspace::graph::CrateId;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// The public items of a crate.
    Crate(CrateId),
    /// The private items of a module.
    Module(PartId),
}

/// What a name may stand for where it is mentioned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// Each fact, with the one that was being worked on when it was learnt.
    known: HashMap<Fact<'a>, Option<Fact<'a>>>,
    fresh: VecDeque<Fact<'a>>,
    /// What `step` returned last.
    current: Option<Fact<'a>>,
    rules: Vec<Rule<'a>>,
    /// By condition, the indices of the rules that lack it.
    waiting: HashMap<Fact<'a>, Vec<usize>>,
}

struct Rule<'a> {
    /// How many of its conditions are not known yet.
    lacking: usize,
    conclusion: Fact<'a>,
}

impl<'a> Logic<'a> {
    pub fn rule(&mut self, conditions: &[Fact<'a>], conclusion: Fact<'a>) {
        let mut lacking = 0;
        for condition in conditions
            .iter()
            .filter(|fact| !self.known.contains_key(fact))
        {
            let rules = self.waiting.entry(*condition).or_default();
            rules.push(self.rules.len());
            lacking += 1;
        }
        match lacking {
            0 => self.learn(conclusion),
            _ => self.rules.push(Rule {
                lacking,
                conclusion,
            }),
        }
    }

    pub fn learn(&mut self, fact: Fact<'a>) {
        if let Entry::Vacant(entry) = self.known.entry(fact) {
            entry.insert(self.current);
            self.fresh.push_back(fact);
        }
    }

    pub fn knows(&self, fact: Fact<'a>) -> bool {
        self.known.contains_key(&fact)
    }

    /// Applies the rules to one new fact, and returns it.
    pub fn step(&mut self) -> Option<Fact<'a>> {
        let fact = self.fresh.pop_front()?;
        self.current = Some(fact);
        for index in self.waiting.remove(&fact).unwrap_or_default() {
            self.rules[index].lacking -= 1;
            if self.rules[index].lacking == 0 {
                self.learn(self.rules[index].conclusion);
            }
        }
        Some(fact)
    }

    /// A known fact, then the one that led to it, and so on back to one that was given.
    #[cfg(test)]
    pub fn chain(&self, fact: Fact<'a>) -> impl Iterator<Item = Fact<'a>> {
        std::iter::successors(Some(fact), |fact| self.known[fact])
    }
}
