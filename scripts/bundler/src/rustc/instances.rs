//! What rustc instantiates for a bundle, read from its unoptimised LLVM IR. That has the types
//! that only inference knows: which `impl` a call reaches, and what a temporary's drop does.

use std::collections::{BTreeSet, HashSet};

/// An index into `Instances::functions`.
pub type FunctionId = usize;

pub struct Instances {
    pub functions: Vec<Function>,
}

/// A function, or a constant such as a vtable, which has no name.
#[derive(Default)]
pub struct Function {
    /// Without the modules of std, as in `<Vec<u8> as Drop>::drop`.
    pub name: String,
    /// Where it starts, if that is in the bundle.
    pub offset: Option<usize>,
    pub uses: Vec<Use>,
    /// What it drops when nothing panics.
    pub drops: Vec<Dropped>,
    /// Whether it has arithmetic on floats, or compares them.
    pub computes_floats: bool,
}

/// A call, or another mention of a function.
pub struct Use {
    pub target: FunctionId,
    /// Where it stands, if that is in the bundle: at the expression or, by release, at a method's name.
    pub offset: Option<usize>,
}

pub struct Dropped {
    /// The function that drops it.
    pub glue: FunctionId,
    /// For a temporary, the offsets at which it is made and used. A variable has `None`.
    pub temporary_at: Option<Vec<usize>>,
}

impl Function {
    pub fn is_drop_glue(&self) -> bool {
        is_drop_glue(&self.name)
    }
}

pub(super) fn is_drop_glue(name: &str) -> bool {
    name.starts_with("drop_in_place::") || name.starts_with("drop_glue::")
}

impl Instances {
    pub fn uses(&self) -> impl Iterator<Item = &Use> {
        self.functions.iter().flat_map(|function| &function.uses)
    }

    /// Whether the code at this offset calls a function whose name `fits` the pattern `callee`.
    pub fn calls_at(&self, offset: usize, callee: &str) -> bool {
        let mut here = self.uses().filter(|found| found.offset == Some(offset));
        here.any(|found| fits(callee, &self.functions[found.target].name))
    }

    /// By function, each one that mentions it, with the mention.
    pub fn users(&self) -> Vec<Vec<(FunctionId, &Use)>> {
        let mut users = vec![Vec::new(); self.functions.len()];
        for (user, function) in self.functions.iter().enumerate() {
            for mention in &function.uses {
                users[mention.target].push((user, mention));
            }
        }
        users
    }

    /// Each function that `main` leads to, by name, with all that it mentions in order.
    pub fn calls_from_main(&self) -> BTreeSet<Vec<String>> {
        let all = 0..self.functions.len();
        let mut pending = Vec::from_iter(all.filter(|&id| self.functions[id].name == "main::main"));
        let (mut seen, mut calls) = (HashSet::new(), BTreeSet::new());
        while let Some(id) = pending.pop() {
            if seen.insert(id) {
                let targets = self.functions[id].uses.iter().map(|mention| mention.target);
                pending.extend(targets.clone());
                let names = [id]
                    .into_iter()
                    .chain(targets)
                    .map(|id| self.functions[id].name.clone());
                calls.insert(names.collect());
            }
        }
        calls
    }

    /// The functions that are `wanted`, and all that lead to them.
    pub fn leading_to(&self, wanted: impl Fn(&Function) -> bool) -> HashSet<FunctionId> {
        let users = self.users();
        let all = 0..self.functions.len();
        let mut pending = Vec::from_iter(all.filter(|&id| wanted(&self.functions[id])));
        let mut found = HashSet::new();
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(users[id].iter().map(|(user, _)| user));
            }
        }
        found
    }
}

/// Whether a type or a name fits a pattern. There `*` stands for any text whose brackets are
/// balanced and that has no `;` outside them, and `#` for a length over 32.
pub fn fits(pattern: &str, text: &str) -> bool {
    let Some(wildcard) = pattern.find(['*', '#']) else {
        return pattern == text;
    };
    let Some(text) = text.strip_prefix(&pattern[..wildcard]) else {
        return false;
    };
    let rest = &pattern[wildcard + 1..];
    if pattern[wildcard..].starts_with('#') {
        let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let length = text[..text.len() - after.len()].parse::<u64>();
        return length.is_ok_and(|length| length > 32) && fits(rest, after);
    }
    let mut ends = balanced_ends(text).take_while(|&end| !text[..end].ends_with(';'));
    ends.any(|end| fits(rest, &text[end..]))
}

/// Each length at which the start of `text` has closed all the brackets that it has opened.
pub fn balanced_ends(text: &str) -> impl Iterator<Item = usize> {
    let depths = text.char_indices().scan(0, |depth, (at, c)| {
        match c {
            '(' | '[' | '<' | '{' => *depth += 1,
            '>' if text[..at].ends_with('-') => {}
            ')' | ']' | '>' | '}' => *depth -= 1,
            _ => {}
        }
        (*depth >= 0).then_some((at + c.len_utf8(), *depth))
    });
    let closed = depths.filter(|&(_, depth)| depth == 0);
    [0].into_iter().chain(closed.map(|(end, _)| end))
}
