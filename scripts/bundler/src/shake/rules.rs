//! Says when each part of a crate is live. When in doubt, a rule keeps the part.

use super::logic::Fact::{
    self, GlobImported, Live, Mentioned, Open, Reached, TraitUsed, TraitUsedAnywhere,
};
use super::logic::{Logic, PartId, Role, Scope};
use super::mentions::{Traits, is_capitalised};
use super::{Keep, Level, part_at, std_traits};
use crate::syntax::Unit;
use crate::syntax::outline::{Kind, Outline, Part, ROOT};
use crate::syntax::program::{Excerpt, Meaning, Piece, Program, Root};
use crate::syntax::scan::{
    Definition, Detail, Header, Holder, Keyword, Path, Place, Reading, Visibility,
    is_operator_trait,
};
use crate::workspace::graph::{CrateId, SOLUTION, Supplier};

/// Attributes through which an item acts without being named.
const ACTIVE: [&str; 6] = [
    "export_name",
    "global_allocator",
    "link",
    "link_section",
    "no_mangle",
    "used",
];

pub fn all<'a>(program: &'a Program, Level(own, others): Level) -> (Logic<'a>, Traits<'a>) {
    let (mut logic, mut traits) = (Logic::default(), Traits::new());
    for name in std_traits::with_many_methods() {
        logic.learn(TraitUsedAnywhere(name));
    }
    for (name, method) in std_traits::with_one_method() {
        traits.entry(method).or_default().push((name, true));
    }
    for unit in program.units {
        let mut rules = Rules {
            logic: &mut logic,
            traits: &mut traits,
            program,
            id: unit.id,
            outline: unit.code.outline(),
        };
        match unit.supplier {
            _ if unit.id == SOLUTION => rules.add_crate(unit, Keep::Everything),
            Supplier::User => rules.add_crate(unit, own),
            _ => rules.add_crate(unit, others),
        }
    }
    (logic, traits)
}

struct Rules<'a, 'b> {
    logic: &'b mut Logic<'a>,
    traits: &'b mut Traits<'a>,
    program: &'a Program<'a>,
    id: CrateId,
    outline: &'a Outline,
}

impl<'a> Rules<'a, '_> {
    fn add_crate(&mut self, unit: &Unit, keep: Keep) {
        self.always((self.id, ROOT));
        for (index, part) in self.outline.parts.iter().enumerate() {
            let (me, parent) = ((self.id, index), Live((self.id, part.parent)));
            self.logic.rule(&[Live(me)], parent);
            self.add_part(me, part);
            match (keep, &part.kind) {
                (Keep::Everything, _) | (Keep::Modules, Kind::Impl | Kind::Call) => self.always(me),
                // A stand-in's macro has only the rules that some call takes.
                (Keep::Items, Kind::Rule) if unit.supplier == Supplier::StandIn => {}
                (_, Kind::Rule | Kind::Fixed) => self.logic.rule(&[parent], Live(me)),
                (Keep::Items, _) | (_, Kind::Module(_)) => {}
                (Keep::Modules, _) => self.logic.rule(&[Live((self.id, part.module))], Live(me)),
            }
        }
        for excerpt in self
            .program
            .excerpts(self.id, &self.outline.parts[ROOT].range)
        {
            let is_active = |path: &&Path| path.place.in_attribute && ACTIVE.contains(&path.last());
            for path in excerpt.paths.iter().filter(is_active) {
                self.always(part_at(self.program, excerpt.piece.spot(path.end)));
            }
        }
    }

    fn add_part(&mut self, me: PartId, part: &'a Part) {
        let excerpts = || self.program.excerpts(self.id, &part.range);
        match &part.kind {
            Kind::Module(name) => {
                self.when_mentioned(me, &[Reached(self.id)], Role::Prefix, name);
                self.logic.rule(&[Live(me)], Open(me));
                self.logic.rule(&[GlobImported(me)], Open(me));
            }
            Kind::Item | Kind::Call | Kind::Trait | Kind::Leaf => self.add_item(me, &excerpts()),
            Kind::Impl => self.add_impl(me, &excerpts()),
            Kind::Member(name) => {
                if matches!(self.outline.parts[part.parent].kind, Kind::Trait) {
                    for need in [Fact::TraitMember(name), Fact::Implemented(name)] {
                        self.logic
                            .rule(&[Live((self.id, part.parent)), need], Live(me));
                    }
                }
                self.add_inner_impls(me, &self.program.excerpts(self.id, &part.range));
            }
            // A macro is kept by the call or the import that resolves to it.
            Kind::Macro | Kind::Rule | Kind::Use(_) | Kind::Fixed => {}
        }
    }

    fn always(&mut self, me: PartId) {
        self.logic.rule(&[Reached(self.id)], Live(me));
    }

    /// The part lives once the conditions hold and code that can see it mentions `name`.
    fn when_mentioned(&mut self, me: PartId, conditions: &[Fact<'a>], role: Role, name: &'a str) {
        let part = &self.outline.parts[me.1];
        let scope = match part.public {
            true => Scope::Crate(self.id),
            false => Scope::Module((self.id, part.module)),
        };
        let conditions = [conditions, &[Mentioned(scope, role, name)]].concat();
        self.logic.rule(&conditions, Live(me));
    }

    /// The part puts a trait in scope in its module.
    fn when_trait_used(&mut self, me: PartId, gate: Fact<'a>, name: &'a str) {
        let module = (self.id, self.outline.parts[me.1].module);
        for used in [TraitUsed(module, name), TraitUsedAnywhere(name)] {
            self.logic.rule(&[gate, used], Live(me));
        }
    }

    /// An item lives for what it adds to its module, whether written out or made by a macro.
    fn add_item(&mut self, me: PartId, excerpts: &[Excerpt<'a>]) {
        let (program, part) = (self.program, &self.outline.parts[me.1]);
        let module = (self.id, part.module);
        let mut is_idle = true;
        for excerpt in excerpts {
            let in_module = |place: &Place| {
                place.holder == Holder::Scope
                    && part_at(program, program.scope_spot(excerpt.piece, place)) == module
            };
            for definition in excerpt.definitions.iter().filter(|d| in_module(&d.place)) {
                self.add_definition(me, definition, excerpts);
                is_idle = false;
            }
            for path in (excerpt.paths.iter()).filter(|p| p.is_import() && in_module(&p.place)) {
                self.add_import(me, excerpt.piece, path);
                is_idle = false;
            }
            is_idle &= excerpt.impls.is_empty();
        }
        self.add_inner_impls(me, excerpts);
        if matches!(part.kind, Kind::Call) && excerpts.iter().any(is_guess) {
            self.always(me);
        } else if is_idle {
            // Such as `compile_error!`, or an assertion about constants.
            self.logic.rule(&[Live(module)], Live(me));
        }
    }

    fn add_definition(&mut self, me: PartId, definition: &'a Definition, excerpts: &[Excerpt<'a>]) {
        let (name, open) = (
            &definition.name,
            Open((self.id, self.outline.parts[me.1].module)),
        );
        if definition.keyword == Keyword::MacroRules {
            return;
        }
        self.when_mentioned(me, &[open], Role::Item, name);
        if !definition.keyword.is_value() {
            self.when_mentioned(me, &[open], Role::Prefix, name);
        }
        if definition.keyword == Keyword::Trait {
            self.when_trait_used(me, open, name);
            for member in members(excerpts, Holder::Trait) {
                let takes_self = matches!(member.detail, Detail::TakesSelf);
                (self.traits.entry(&member.name).or_default()).push((name, takes_self));
            }
            if excerpts.iter().any(is_guess) {
                self.logic.learn(TraitUsedAnywhere(name));
            }
        }
    }

    /// An `impl` can act only once every library type and trait in its header is live, and
    /// that of an operator only if some code has the operator. An ambiguous name sets no condition.
    fn conditions(&self, piece: &'a Piece, header: &Header) -> Vec<Fact<'a>> {
        let mut types = self.program.types_in(piece, header);
        // A call of `Graph::with_edges` may be all that leads to the `Edge` of `Graph<Edge>`.
        if header.holder == Holder::InherentImpl {
            types.truncate(1);
        }
        let types = types
            .into_iter()
            .map(|spot| Live(part_at(self.program, spot)));
        let is_library = |meaning: &Meaning| matches!(meaning, Meaning::Item(_));
        let operator = piece.scan.trait_in(header).filter(|path| {
            is_operator_trait(path.last())
                && !self.program.meanings(piece, path).iter().any(is_library)
        });
        let operator = operator.map(|path| Fact::Operator(path.last()));
        types.chain(operator).chain([Reached(self.id)]).collect()
    }

    /// An `impl` that is written out in a module, whose members can go one by one.
    fn add_impl(&mut self, me: PartId, excerpts: &[Excerpt<'a>]) {
        let (piece, Some(header)) = (excerpts[0].piece, excerpts[0].impls.first()) else {
            return self.always(me);
        };
        let conditions = self.conditions(piece, header);
        let of_trait = self.library_trait(piece, header);
        for &child in &self.outline.parts[me.1].children {
            let member = (self.id, child);
            match (&self.outline.parts[child].kind, header.holder) {
                (Kind::Member(name), Holder::InherentImpl) => {
                    self.when_mentioned(member, &conditions, Role::Member, name);
                }
                // A trait and its impls must agree.
                (Kind::Member(name), _) => {
                    let declared = of_trait.and_then(|of_trait| self.member_of(of_trait, name));
                    self.logic
                        .rule(&[Live(me), Live(declared.unwrap_or(me))], Live(member));
                }
                _ => self.logic.rule(&conditions, Live(me)),
            }
        }
        if header.holder == Holder::TraitImpl {
            self.logic.rule(&conditions, Live(me));
        }
    }

    fn library_trait(&self, piece: &Piece, header: &Header) -> Option<PartId> {
        let Meaning::Item(id) = self.program.meaning(piece, piece.scan.trait_in(header)?)? else {
            return None;
        };
        let (home, definition) = self.program.definition(id);
        Some(part_at(self.program, home.spot(definition.span)))
    }

    fn member_of(&self, (id, block): PartId, wanted: &str) -> Option<PartId> {
        let parts = &super::unit(self.program, id).code.outline().parts;
        let is_it =
            |&&child: &&usize| matches!(&parts[child].kind, Kind::Member(name) if name == wanted);
        // Under `cfg`, there may be two.
        match Vec::from_iter(parts[block].children.iter().filter(is_it))[..] {
            [&only] => Some((id, only)),
            _ => None,
        }
    }

    /// An `impl` inside a function or an expansion acts outside it too. If it is for a type
    /// that the same part defines, its condition is that part, and so it keeps nothing alive.
    fn add_inner_impls(&mut self, me: PartId, excerpts: &[Excerpt<'a>]) {
        for excerpt in excerpts {
            for header in excerpt.impls {
                let conditions = self.conditions(excerpt.piece, header);
                if header.holder == Holder::TraitImpl || is_guess(excerpt) {
                    self.logic.rule(&conditions, Live(me));
                    continue;
                }
                for member in members(excerpts, Holder::InherentImpl) {
                    let mention = Mentioned(Scope::Crate(self.id), Role::Member, &member.name);
                    self.logic
                        .rule(&[&conditions[..], &[mention]].concat(), Live(me));
                }
            }
        }
    }

    fn add_import(&mut self, me: PartId, piece: &Piece, path: &'a Path) {
        let (program, module) = (self.program, (self.id, self.outline.parts[me.1].module));
        // Only code inside a module sees its private imports.
        let gate = match path.visibility {
            Visibility::Private => Live(module),
            _ => Open(module),
        };
        if path.is_glob() {
            return self.add_glob(me, gate, program.meaning(piece, path));
        }
        let (name, bound) = (path.name(), path.bound());
        self.when_mentioned(me, &[gate], Role::Item, bound);
        self.when_mentioned(me, &[gate], Role::Prefix, bound);
        if !program.macros(piece, path).is_empty() {
            self.when_mentioned(me, &[gate], Role::Macro, bound);
        }
        // A trait is imported for its methods, and a crate for what it does when linked.
        self.when_trait_used(me, gate, name);
        let meaning = program.meaning(piece, path);
        let is_renamed = name != bound && path.visibility != Visibility::Private;
        let has_unknown_members = match meaning {
            Some(Meaning::Item(id)) => {
                is_renamed && program.definition(id).1.keyword == Keyword::Trait
            }
            Some(Meaning::Std) if name.ends_with("Ext") || path.segments.contains(&"os".into()) => {
                true
            }
            Some(Meaning::Unknown) => true,
            _ => is_renamed,
        };
        if has_unknown_members && is_capitalised(name) {
            self.logic.learn(TraitUsedAnywhere(bound));
            self.logic.rule(&[gate], Live(me));
        }
        let is_crate = matches!(program.root(piece, path), Some(Root::Crate(_)));
        if is_crate && path.target().len() == 1 && bound == "_" {
            self.always(me);
        }
    }

    /// A glob of one of the crate's own modules stays only if that module does.
    fn add_glob(&mut self, me: PartId, gate: Fact<'a>, source: Option<Meaning>) {
        if let Some(Meaning::Module(scope)) = source
            && let module = part_at(self.program, self.program.module_spot(scope))
            && module.0 == self.id
            && matches!(self.outline.parts[module.1].kind, Kind::Module(_))
        {
            self.logic.rule(&[gate], GlobImported(module));
            self.logic.rule(&[gate, Live(module)], Live(me));
        } else {
            self.logic.rule(&[gate], Live(me));
        }
    }
}

fn is_guess(excerpt: &Excerpt) -> bool {
    excerpt.piece.reading == Reading::Guess
}

/// The functions and constants of each trait, or of each inherent `impl`.
fn members<'a>(excerpts: &[Excerpt<'a>], holder: Holder) -> impl Iterator<Item = &'a Definition> {
    let definitions = excerpts.iter().flat_map(|excerpt| excerpt.definitions);
    definitions.filter(move |member| member.place.holder == holder && member.keyword.is_value())
}
