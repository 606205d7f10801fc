//! Turns a path in live code into facts: which names it mentions, in which roles and scopes.

use super::logic::{Fact, Logic, PartId, Role, Scope};
use super::{part_at, unit};
use crate::syntax::outline::ROOT;
use crate::syntax::program::{Meaning, Program};
use crate::syntax::scan::{Form, Path, Reading};
use std::collections::HashMap;

/// By the name of a member, each trait that has it, and whether it may follow a dot there.
pub type Traits<'a> = HashMap<&'a str, Vec<(&'a str, bool)>>;

/// By module, those that its globs import from. `None` may be any.
pub type Globs = HashMap<PartId, Vec<Option<PartId>>>;

pub fn globs(program: &Program) -> Globs {
    let mut globs = Globs::new();
    for (piece, path) in program.paths().filter(|(_, path)| path.is_glob()) {
        let source = match program.meaning(piece, path) {
            Some(Meaning::Module(scope)) => Some(part_at(program, program.module_spot(scope))),
            None | Some(Meaning::Absent) => None,
            Some(_) => continue,
        };
        let (id, index) = part_at(program, piece.spot(path.end));
        let module = unit(program, id).code.outline().parts[index].module;
        globs.entry((id, module)).or_default().push(source);
    }
    globs
}

/// Where one part's mentions are made.
pub struct Mentions<'a, 'b> {
    traits: &'b Traits<'a>,
    globs: &'b Globs,
    module: PartId,
    /// What it can see: the crates that its own leads to, and the modules around it.
    scopes: Vec<Scope>,
}

impl<'a, 'b> Mentions<'a, 'b> {
    pub fn new(
        program: &Program,
        traits: &'b Traits<'a>,
        globs: &'b Globs,
        (id, index): PartId,
    ) -> Self {
        let parts = &unit(program, id).code.outline().parts;
        let mut crates = program.crates.below(id);
        crates.retain(|&id| program.unit(id).is_some());
        let mut scopes = Vec::from_iter(crates.into_iter().map(Scope::Crate));
        let mut inner = index;
        while inner != ROOT {
            inner = parts[inner].module;
            scopes.push(Scope::Module((id, inner)));
        }
        let module = (id, parts[index].module);
        Mentions {
            traits,
            globs,
            module,
            scopes,
        }
    }

    pub fn path(&self, logic: &mut Logic<'a>, path: &'a Path) {
        if path.call.is_some() && matches!(path.last(), "write" | "writeln") {
            self.member(logic, "write_fmt", true);
        }
        let segments = path.target();
        let is_method = path.form == Form::Method;
        // A macro that cannot be followed may make anything of a word.
        let is_guess = path.place.reading == Reading::Guess;
        for (index, name) in segments.iter().enumerate() {
            let (is_first, is_last) = (index == 0, index + 1 == segments.len());
            let is_call = is_last && path.call.is_some();
            let in_type = !is_first && !path.is_import() && is_capitalised(&segments[index - 1]);
            // `<T>::name` reads as a path from the root.
            let follows = !path.is_import() && (!is_first || path.is_global());
            let roles = [
                (Role::Item, is_last && !is_method && !is_call && !in_type),
                (
                    Role::Prefix,
                    (!is_last || path.is_import()) && !is_method && !in_type,
                ),
                (Role::Macro, is_call || is_last && path.is_import()),
            ];
            for (role, _) in roles.into_iter().filter(|(_, fits)| *fits || is_guess) {
                self.name(logic, role, name);
            }
            if is_guess || !is_call && (is_method || follows) {
                self.member(logic, name, is_method);
            }
        }
    }

    fn name(&self, logic: &mut Logic<'a>, role: Role, name: &'a str) {
        for &scope in &self.scopes {
            logic.learn(Fact::Mentioned(scope, role, name));
        }
    }

    fn member(&self, logic: &mut Logic<'a>, name: &'a str, after_dot: bool) {
        self.name(logic, Role::Member, name);
        logic.learn(Fact::TraitMember(name));
        let traits = self.traits.get(name).into_iter().flatten();
        for (of_trait, _) in traits.filter(|(_, takes_self)| *takes_self || !after_dot) {
            logic.learn(Fact::Operator(of_trait));
            self.use_trait(logic, Some(self.module), of_trait);
        }
    }

    /// A trait is in scope if the module has it, or any that its globs lead to.
    fn use_trait(&self, logic: &mut Logic<'a>, module: Option<PartId>, name: &'a str) {
        let Some(module) = module else {
            return logic.learn(Fact::TraitUsedAnywhere(name));
        };
        if !logic.knows(Fact::TraitUsed(module, name)) {
            logic.learn(Fact::TraitUsed(module, name));
            for &source in self.globs.get(&module).into_iter().flatten() {
                self.use_trait(logic, source, name);
            }
        }
    }
}

pub fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}
