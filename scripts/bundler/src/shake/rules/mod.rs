//! Says when each part of a crate is live. When in doubt, a rule keeps the part.

mod impls;
mod imports;

use super::draft::{Keep, Level};
use super::logic::Fact::{
    self, GlobImported, Live, Mentioned, Open, Reached, TraitUsed, TraitUsedAnywhere,
};
use super::logic::{Logic, Role, Scope};
use super::mentions::{TraitMember, TraitMembers};
use super::parts::PartId;
use super::std_traits;
use crate::resolve::{Excerpt, Expansion, Program};
use crate::syntax::Unit;
use crate::syntax::outline::Kind;
use crate::syntax::scan::{Container, DefKind, Definition, Detail, Path, Place, ScanMode};
use crate::workspace::graph::{SOLUTION, Supplier};

/// Attributes through which an item acts without being named.
const LINKER_ATTRIBUTES: [&str; 6] = [
    "export_name",
    "global_allocator",
    "link",
    "link_section",
    "no_mangle",
    "used",
];

/// Adds the rules for every part, and returns the members of the traits that it met.
pub fn add_all<'a>(logic: &mut Logic<'a>, program: &'a Program, level: Level) -> TraitMembers<'a> {
    let mut rules = Rules {
        logic,
        program,
        traits: TraitMembers::new(),
    };
    for name in std_traits::WITH_MANY_METHODS {
        rules.logic.learn(TraitUsedAnywhere(name));
    }
    for (name, method) in std_traits::WITH_ONE_METHOD {
        rules.add_trait_member(name, method, true);
    }
    for unit in program.units {
        let keep = match unit.supplier {
            _ if unit.id == SOLUTION => Keep::Everything,
            Supplier::User => level.own,
            _ => level.others,
        };
        rules.add_crate(unit, keep);
    }
    rules.traits
}

struct Rules<'a, 'b> {
    logic: &'b mut Logic<'a>,
    program: &'a Program<'a>,
    traits: TraitMembers<'a>,
}

impl<'a> Rules<'a, '_> {
    fn add_crate(&mut self, unit: &'a Unit, keep: Keep) {
        let (program, root) = (self.program, PartId::root(unit.id));
        self.always(root);
        for (index, part) in unit.code.outline().parts.iter().enumerate() {
            let me = root.with_index(index);
            let (parent, module) = (me.with_index(part.parent), me.with_index(part.module));
            self.logic.rule(&[Live(me)], Live(parent));
            self.add_part(me);
            match (keep, &part.kind) {
                (Keep::Everything, _) | (Keep::Modules, Kind::Impl | Kind::Call) => self.always(me),
                // A stand-in's macro has only the rules that some call takes.
                (Keep::Items, Kind::Rule) if unit.supplier == Supplier::StandIn => {}
                (_, Kind::Rule | Kind::Fixed) => self.logic.rule(&[Live(parent)], Live(me)),
                (Keep::Items, _) | (_, Kind::Module(_)) => {}
                (Keep::Modules, _) => self.logic.rule(&[Live(module)], Live(me)),
            }
        }
        for excerpt in self.excerpts(root) {
            for path in excerpt.paths {
                if self.is_linker_attribute(excerpt.expansion, path) {
                    self.always(PartId::at(program, excerpt.expansion.location(path.end)));
                }
            }
        }
    }

    /// `global_allocator` is a macro, so a `use` can rename it.
    fn is_linker_attribute(&self, expansion: &Expansion, path: &Path) -> bool {
        let is_listed = |name: &str| LINKER_ATTRIBUTES.contains(&name);
        let std_macros = || self.program.std_macros(expansion, path);
        path.place.in_attribute
            && (is_listed(path.last()) || std_macros().iter().any(|name| is_listed(name)))
    }

    fn add_part(&mut self, me: PartId) {
        let part = me.get(self.program);
        match &part.kind {
            Kind::Module(name) => {
                self.when_mentioned(me, &[Reached(me.krate)], Role::Prefix, name);
                self.logic.rule(&[Live(me)], Open(me));
                self.logic.rule(&[GlobImported(me)], Open(me));
            }
            Kind::Item | Kind::Call | Kind::Trait | Kind::Leaf => self.add_item(me),
            Kind::Impl => self.add_impl(me),
            Kind::Member(name) => {
                let parent = me.with_index(part.parent);
                if matches!(parent.get(self.program).kind, Kind::Trait) {
                    for need in [Fact::TraitMember(name), Fact::Implemented(name)] {
                        self.logic.rule(&[Live(parent), need], Live(me));
                    }
                }
                self.add_inner_impls(me, &self.excerpts(me));
            }
            // A macro is kept by the call or the import that resolves to it.
            Kind::Macro | Kind::Rule | Kind::Use(_) | Kind::Fixed => {}
        }
    }

    /// A part's text, and what the calls in it expand to.
    fn excerpts(&self, part: PartId) -> Vec<Excerpt<'a>> {
        (self.program).excerpts(part.krate, &part.get(self.program).range)
    }

    /// The part lives if its crate is reached at all.
    fn always(&mut self, me: PartId) {
        self.logic.rule(&[Reached(me.krate)], Live(me));
    }

    /// The part lives once the conditions hold and code that can see it mentions `name`.
    fn when_mentioned(&mut self, me: PartId, conditions: &[Fact<'a>], role: Role, name: &'a str) {
        let scope = match me.get(self.program).public {
            true => Scope::Crate(me.krate),
            false => Scope::Module(me.module(self.program)),
        };
        let conditions = [conditions, &[Mentioned(scope, role, name)]].concat();
        self.logic.rule(&conditions, Live(me));
    }

    /// The part puts a trait in scope, and lives once it is `in_view` and the trait is used.
    fn when_trait_used(&mut self, me: PartId, in_view: Fact<'a>, name: &'a str) {
        for used in [
            TraitUsed(me.module(self.program), name),
            TraitUsedAnywhere(name),
        ] {
            self.logic.rule(&[in_view, used], Live(me));
        }
    }

    /// An item lives for what it adds to its module, whether written out or made by a macro.
    fn add_item(&mut self, me: PartId) {
        let (program, excerpts) = (self.program, self.excerpts(me));
        let module = me.module(program);
        let mut declares_something = false;
        for excerpt in &excerpts {
            let expansion = excerpt.expansion;
            let in_module = |place: &Place| {
                place.container == Container::ModuleOrBlock
                    && PartId::at(program, program.end_of_scope_around(expansion, place)) == module
            };
            for definition in excerpt.definitions.iter().filter(|d| in_module(&d.place)) {
                self.add_definition(me, definition);
                declares_something = true;
            }
            for path in (excerpt.paths.iter()).filter(|p| p.is_import() && in_module(&p.place)) {
                self.add_import(me, expansion, path);
                declares_something = true;
            }
            declares_something |= !excerpt.impls.is_empty();
        }
        self.add_trait_members(&excerpts);
        self.add_inner_impls(me, &excerpts);
        if matches!(me.get(program).kind, Kind::Call) && excerpts.iter().any(is_unexpanded) {
            self.always(me);
        } else if !declares_something {
            // Such as `compile_error!`, or an assertion about constants.
            self.logic.rule(&[Live(module)], Live(me));
        }
    }

    fn add_definition(&mut self, me: PartId, definition: &'a Definition) {
        if definition.kind == DefKind::MacroRules {
            return;
        }
        let (name, in_view) = (&definition.name, Open(me.module(self.program)));
        self.when_mentioned(me, &[in_view], Role::Item, name);
        if !definition.kind.is_value() {
            self.when_mentioned(me, &[in_view], Role::Prefix, name);
        }
        if definition.kind == DefKind::Trait {
            self.when_trait_used(me, in_view, name);
        }
    }

    /// Every trait counts, also one in a module that a macro makes.
    fn add_trait_members(&mut self, excerpts: &[Excerpt<'a>]) {
        let definitions = excerpts.iter().flat_map(|excerpt| excerpt.definitions);
        for definition in definitions.filter(|definition| definition.kind == DefKind::Trait) {
            for member in members(excerpts, Container::Trait) {
                let takes_self = matches!(member.detail, Detail::TakesSelf);
                self.add_trait_member(&definition.name, &member.name, takes_self);
            }
            if excerpts.iter().any(is_unexpanded) {
                self.logic.learn(TraitUsedAnywhere(&definition.name));
            }
        }
    }

    fn add_trait_member(&mut self, trait_name: &'a str, name: &'a str, takes_self: bool) {
        let member = TraitMember {
            trait_name,
            takes_self,
        };
        self.traits.entry(name).or_default().push(member);
    }
}

fn is_unexpanded(excerpt: &Excerpt) -> bool {
    excerpt.expansion.mode == ScanMode::Unexpanded
}

/// The functions and constants of each trait, or of each inherent `impl`.
fn members<'a>(
    excerpts: &[Excerpt<'a>],
    container: Container,
) -> impl Iterator<Item = &'a Definition> {
    let definitions = excerpts.iter().flat_map(|excerpt| excerpt.definitions);
    definitions.filter(move |member| member.place.container == container && member.kind.is_value())
}
