//! When an `impl` is live, and each of its members.

use super::{Rules, is_unexpanded, members};
use crate::resolve::{Excerpt, Expansion, Res};
use crate::shake::logic::Fact::{self, Live, Mentioned, Reached};
use crate::shake::logic::{Role, Scope};
use crate::shake::parts::PartId;
use crate::syntax::outline::Kind;
use crate::syntax::scan::{Container, Detail, Header, operator_traits};

impl<'a> Rules<'a, '_> {
    /// An `impl` can act only once every library type and trait in its header is live, and
    /// that of an operator only if some code has the operator. An ambiguous name sets no condition.
    fn impl_conditions(&self, expansion: &'a Expansion, header: &Header) -> Vec<Fact<'a>> {
        let mut types = self.program.types_in(expansion, header);
        // A call of `Graph::with_edges` may be all that leads to the `Edge` of `Graph<Edge>`.
        if header.container == Container::InherentImpl {
            types.truncate(1);
        }
        let types = (types.into_iter()).map(|location| Live(PartId::at(self.program, location)));
        let operator = self.operator_trait(expansion, header).map(Fact::Operator);
        types
            .chain(operator)
            .chain([Reached(expansion.owner)])
            .collect()
    }

    /// What std calls the trait that an `impl` is of, if that is surely one for arithmetic.
    fn operator_trait(&self, expansion: &Expansion, header: &Header) -> Option<&'static str> {
        let path = expansion.scan.trait_in(header)?;
        let candidates = self.program.resolve_type(expansion, path);
        operator_traits().find(|&name| {
            let is_it = |res: &Res| matches!(res, Res::Std(path) if path.name() == name);
            // A name that nothing in the program binds comes through a glob, unchanged.
            candidates.found.iter().all(is_it)
                && (!candidates.found.is_empty() || path.last() == name)
        })
    }

    /// An `impl` that is written out in a module, whose members can go one by one.
    pub(super) fn add_impl(&mut self, me: PartId) {
        let text = &self.excerpts(me)[0];
        let Some(header) = text.impls.first() else {
            return self.always(me);
        };
        let conditions = self.impl_conditions(text.expansion, header);
        let of_trait = self.library_trait(text.expansion, header);
        for &index in &me.get(self.program).children {
            let member = me.with_index(index);
            match (&member.get(self.program).kind, header.container) {
                (Kind::Member(name), Container::InherentImpl) => {
                    self.when_mentioned(member, &conditions, Role::Member, name);
                }
                // A trait and its impls must agree.
                (Kind::Member(name), _) => {
                    let declared = of_trait.and_then(|of_trait| self.member_of(of_trait, name));
                    let needs = Vec::from_iter([me].into_iter().chain(declared).map(Live));
                    self.logic.rule(&needs, Live(member));
                }
                _ => self.logic.rule(&conditions, Live(me)),
            }
        }
        if header.container == Container::TraitImpl {
            self.logic.rule(&conditions, Live(me));
            self.keep_if_inferred(me, text.expansion, header);
        }
    }

    /// With `impl Pick<Only> for Heap`, `heap.pick()` needs no word of `Only`. Without that `impl`,
    /// the call might not fail but go to a namesake, such as one behind `Deref`. So an `impl` of
    /// the user's is also live once its own type and its trait are, and one of its methods is called.
    fn keep_if_inferred(&mut self, me: PartId, expansion: &'a Expansion, header: &Header) {
        let program = self.program;
        if !program.crates[me.krate].is_own() {
            return;
        }
        let own_type = program
            .types_in(expansion, &header.without_trait())
            .into_iter()
            .next();
        let of_trait = self.library_trait(expansion, header);
        let parts = own_type
            .map(|location| PartId::at(program, location))
            .into_iter()
            .chain(of_trait);
        let operator = self.operator_trait(expansion, header).map(Fact::Operator);
        let conditions = Vec::from_iter(parts.map(Live).chain(operator).chain([Reached(me.krate)]));
        let methods = match of_trait {
            Some(of_trait) => Vec::from_iter(members(&self.excerpts(of_trait), Container::Trait)),
            None => Vec::from_iter(members(&self.excerpts(me), Container::TraitImpl)),
        };
        for method in methods
            .into_iter()
            .filter(|method| matches!(method.detail, Detail::TakesSelf))
        {
            let called = Fact::TraitMember(&method.name);
            self.logic
                .rule(&[&conditions[..], &[called]].concat(), Live(me));
        }
    }

    fn library_trait(&self, expansion: &Expansion, header: &Header) -> Option<PartId> {
        let (program, path) = (self.program, expansion.scan.trait_in(header)?);
        match program.resolve_type(expansion, path).certain()? {
            &Res::Def(id) => Some(PartId::at(program, program.definition_location(id))),
            _ => None,
        }
    }

    /// The one member of this name. Under `cfg`, there may be two.
    fn member_of(&self, of_trait: PartId, wanted: &str) -> Option<PartId> {
        let children = of_trait.get(self.program).children.iter();
        let is_wanted = |member: &PartId| match &member.get(self.program).kind {
            Kind::Member(name) => name == wanted,
            _ => false,
        };
        let members = children.map(|&index| of_trait.with_index(index));
        match Vec::from_iter(members.filter(is_wanted))[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// An `impl` inside a function or an expansion acts outside it too. If it is for a type
    /// that the same part defines, its condition is that part, and so it keeps nothing alive.
    pub(super) fn add_inner_impls(&mut self, me: PartId, excerpts: &[Excerpt<'a>]) {
        for excerpt in excerpts {
            for header in excerpt.impls {
                let conditions = self.impl_conditions(excerpt.expansion, header);
                if header.container == Container::TraitImpl || is_unexpanded(excerpt) {
                    self.logic.rule(&conditions, Live(me));
                    continue;
                }
                for member in members(excerpts, Container::InherentImpl) {
                    let mention = Mentioned(Scope::Crate(me.krate), Role::Member, &member.name);
                    let conditions = [&conditions[..], &[mention]].concat();
                    self.logic.rule(&conditions, Live(me));
                }
            }
        }
    }
}
