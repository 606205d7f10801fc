//! What a name may resolve to. There need not be one answer, since the judge's compiler
//! decides some `cfg`s, and some crates and macros are never read.

use super::ids::{DefId, ScopeId};
use crate::workspace::graph::CrateId;

/// A resolution, as in rustc.
#[derive(Clone, Debug, PartialEq)]
pub enum Res {
    /// A type, a trait, a type alias or a macro.
    Def(DefId),
    Module(ScopeId),
    TypeParameter,
    Std(StdPath),
    /// The root of a crate that was not read.
    UnreadCrate(CrateId),
    /// Something in a crate that was not read, or made by a macro that was not expanded.
    Unknown,
}

/// Something in `std`, `core` or `alloc`, by the segments that follow the crate's name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StdPath(Vec<String>);

impl StdPath {
    pub fn join(&self, name: &str) -> StdPath {
        StdPath([&self.0[..], &[name.to_string()]].concat())
    }

    pub fn segments(&self) -> &[String] {
        &self.0
    }

    /// What std calls it.
    pub fn name(&self) -> &str {
        self.0.last().map_or("std", String::as_str)
    }

    pub fn is_inside(&self, module: &str) -> bool {
        matches!(&self.0[..], [first, _, ..] if first == module)
    }
}

/// Where a macro's name is found. A bare name is looked for in this order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MacroScope {
    /// Its `macro_rules!` is above the call.
    Textual,
    /// It is named by a `use`, or by a path.
    PathBased,
    /// `#[macro_use] extern crate` brings it in.
    MacroUsePrelude,
    StdPrelude,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MacroCandidate {
    pub res: Res,
    pub scope: MacroScope,
}

#[derive(Clone, Debug)]
pub struct Candidates<T = Res> {
    /// The nearest comes first, and none comes twice.
    pub found: Vec<T>,
    /// Whether it may be none of them, under some `cfg` at least.
    pub may_be_unbound: bool,
}

impl<T: PartialEq> Candidates<T> {
    pub fn unbound() -> Self {
        Candidates {
            found: Vec::new(),
            may_be_unbound: true,
        }
    }

    pub fn surely(candidate: T) -> Self {
        Candidates {
            found: vec![candidate],
            may_be_unbound: false,
        }
    }

    pub fn perhaps(candidate: T) -> Self {
        Candidates {
            found: vec![candidate],
            may_be_unbound: true,
        }
    }

    /// The one thing that the name means in every build, if there is such a thing.
    pub fn certain(&self) -> Option<&T> {
        match &self.found[..] {
            [only] if !self.may_be_unbound => Some(only),
            _ => None,
        }
    }

    /// Where the name may be unbound here, it means what the `next` place to look has.
    pub fn or_else(mut self, next: impl FnOnce() -> Self) -> Self {
        if self.may_be_unbound {
            self.may_be_unbound = false;
            self.add(next());
        }
        self
    }

    /// Takes one more step from each candidate, as from a module to one of its items.
    pub fn and_then<U: PartialEq>(self, mut step: impl FnMut(T) -> Candidates<U>) -> Candidates<U> {
        let mut all = Candidates {
            found: Vec::new(),
            may_be_unbound: self.may_be_unbound,
        };
        for candidate in self.found {
            all.add(step(candidate));
        }
        all
    }

    fn add(&mut self, others: Self) {
        self.may_be_unbound |= others.may_be_unbound;
        for candidate in others.found {
            if !self.found.contains(&candidate) {
                self.found.push(candidate);
            }
        }
    }
}

impl Candidates {
    pub fn found_in(self, scope: MacroScope) -> Candidates<MacroCandidate> {
        self.and_then(|res| Candidates::surely(MacroCandidate { res, scope }))
    }
}
