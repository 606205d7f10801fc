//! Turns a path in live code into facts: which names it mentions, in which roles and scopes.

use super::logic::{Fact, Logic, Role, Scope};
use super::parts::PartId;
use crate::resolve::{Program, Res};
use crate::syntax::scan::{Path, PathKind, ScanMode};
use crate::workspace::graph::CrateId;
use std::collections::HashMap;

/// By the name of a function or a constant, the traits that declare one.
pub type TraitMembers<'a> = HashMap<&'a str, Vec<TraitMember<'a>>>;

pub struct TraitMember<'a> {
    pub trait_name: &'a str,
    /// Whether it can be called after a dot.
    pub takes_self: bool,
}

enum GlobSource {
    Module(PartId),
    /// It is ambiguous, or a module inside a function or a macro, and may lead anywhere.
    Untracked,
}

/// What is worked out once for the whole program.
pub struct Index<'a> {
    traits: TraitMembers<'a>,
    /// By module, what its globs import from.
    globs: HashMap<PartId, Vec<GlobSource>>,
    /// By crate, itself and the crates that were read among those that it leads to.
    visible_crates: HashMap<CrateId, Vec<CrateId>>,
}

impl<'a> Index<'a> {
    pub fn new(program: &Program, traits: TraitMembers<'a>) -> Self {
        let mut globs: HashMap<_, Vec<_>> = HashMap::new();
        for (expansion, glob) in program.paths().filter(|(_, path)| path.is_glob()) {
            let source = match program.resolve_type(expansion, glob).certain() {
                Some(&Res::Module(scope)) => PartId::of_module(program, scope)
                    .map_or(GlobSource::Untracked, GlobSource::Module),
                Some(_) => continue,
                None => GlobSource::Untracked,
            };
            let module = PartId::at(program, expansion.location(glob.end)).module(program);
            globs.entry(module).or_default().push(source);
        }
        let mut visible_crates = HashMap::new();
        for unit in program.units {
            let mut below = program.crates.below(unit.id);
            below.retain(|&id| program.unit(id).is_some());
            visible_crates.insert(unit.id, below);
        }
        Index {
            traits,
            globs,
            visible_crates,
        }
    }
}

/// Where one part's mentions are made.
pub struct Mentions<'a, 'b> {
    index: &'b Index<'a>,
    module: PartId,
    /// What it can see: the crates that its own leads to, and the modules around it.
    scopes: Vec<Scope>,
}

impl<'a, 'b> Mentions<'a, 'b> {
    pub fn new(program: &Program, index: &'b Index<'a>, part: PartId) -> Self {
        let crates = index.visible_crates[&part.krate].iter();
        let mut scopes = Vec::from_iter(crates.map(|&id| Scope::Crate(id)));
        let mut inner = part;
        while inner != PartId::root(part.krate) {
            inner = inner.module(program);
            scopes.push(Scope::Module(inner));
        }
        Mentions {
            index,
            module: part.module(program),
            scopes,
        }
    }

    pub fn path(&self, logic: &mut Logic<'a>, path: &'a Path, module_prefix_length: usize) {
        for (index, name) in path.target().iter().enumerate() {
            for role in roles(path, index, module_prefix_length) {
                self.mention(logic, role, name);
                if role == Role::Member {
                    self.use_traits_with(logic, name, path.kind);
                }
            }
        }
    }

    /// A call of a method that stands in no path.
    pub fn method(&self, logic: &mut Logic<'a>, name: &'a str) {
        self.mention(logic, Role::Member, name);
        self.use_traits_with(logic, name, PathKind::Method);
    }

    fn mention(&self, logic: &mut Logic<'a>, role: Role, name: &'a str) {
        for &scope in &self.scopes {
            logic.learn(Fact::Mentioned(scope, role, name));
        }
    }

    /// A path of this kind may name the member of any trait that has one of this name.
    fn use_traits_with(&self, logic: &mut Logic<'a>, name: &'a str, kind: PathKind) {
        logic.learn(Fact::TraitMember(name));
        for member in self.index.traits.get(name).into_iter().flatten() {
            if member.takes_self || kind != PathKind::Method {
                logic.learn(Fact::Operator(member.trait_name));
                self.use_trait(logic, self.module, member.trait_name);
            }
        }
    }

    /// A trait is in scope if the module has it, or any that its globs lead to.
    fn use_trait(&self, logic: &mut Logic<'a>, module: PartId, name: &'a str) {
        if logic.knows(Fact::TraitUsed(module, name)) {
            return;
        }
        logic.learn(Fact::TraitUsed(module, name));
        for source in self.index.globs.get(&module).into_iter().flatten() {
            match *source {
                GlobSource::Module(source) => self.use_trait(logic, source, name),
                GlobSource::Untracked => logic.learn(Fact::TraitUsedAnywhere(name)),
            }
        }
    }
}

/// What the segment of this index may stand for. So many segments before it may be modules.
fn roles(path: &Path, index: usize, module_prefix_length: usize) -> Vec<Role> {
    let is_last = index + 1 == path.target().len();
    // A macro that cannot be expanded may make anything of a word.
    if path.place.mode == ScanMode::Unexpanded {
        return vec![Role::Item, Role::Prefix, Role::Macro, Role::Member];
    }
    if is_last && path.call.is_some() {
        return vec![Role::Macro];
    }
    if path.is_import() {
        return match is_last {
            true => vec![Role::Item, Role::Prefix, Role::Macro],
            false => vec![Role::Prefix],
        };
    }
    let follows_type = index > module_prefix_length;
    if path.kind == PathKind::Method || follows_type {
        return vec![Role::Member];
    }
    let in_module = if is_last { Role::Item } else { Role::Prefix };
    // `<T>::name` is scanned as `::name`.
    match index > 0 || path.is_global() {
        true => vec![in_module, Role::Member],
        false => vec![in_module],
    }
}
