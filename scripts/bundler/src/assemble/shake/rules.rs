//! Says when each part of one crate is live. When in doubt, a rule keeps the part.

use super::expansion::Expansion;
use super::logic::Fact::{self, Called, HasModule, HasType, Live, Open, Reached, Said};
use super::logic::{Audience, Logic, PartId, Role};
use super::names::{Names, is_capitalised, is_type};
use super::outline::{Kind, Outline, Part, ROOT};
use super::{Inputs, Keep};
use crate::source::path::{Form, Path};
use crate::source::scan::ImplHeader;
use std::collections::HashMap;
use std::ops::Range;

/// Attributes through which an item acts without being named.
const ACTIVE: [&str; 6] = [
    "export_name",
    "global_allocator",
    "link",
    "link_section",
    "no_mangle",
    "used",
];

pub struct Rules<'a, 'b> {
    pub logic: &'b mut Logic<'a>,
    pub inputs: &'a Inputs<'a>,
    pub id: usize,
    pub outline: &'a Outline,
    pub names: Names<'a>,
    pub expansions: &'b HashMap<usize, Expansion<'a>>,
}

impl<'a> Rules<'a, '_> {
    pub fn add_all(&mut self) {
        self.logic.rule(&[Reached(self.id)], Live((self.id, ROOT)));
        let any_active = self.is_active(std::slice::from_ref(&self.outline.parts[ROOT].range));
        for (index, part) in self.outline.parts.iter().enumerate() {
            let me = (self.id, index);
            self.logic.rule(&[Live(me)], Live((self.id, part.parent)));
            self.add_for_kind(me, part);
            match (self.inputs.get(self.id).keep, &part.kind) {
                (Keep::Everything, _) => self.always(me),
                (Keep::Modules, Kind::Impl { .. } | Kind::Call(_)) => self.always(me),
                (Keep::Items, _) | (_, Kind::Module(_)) => {}
                (Keep::Modules, _) => self.logic.rule(&[Live((self.id, part.module))], Live(me)),
            }
            if any_active
                && !matches!(part.kind, Kind::Macro(_))
                && self.is_active(&self.outline.own_ranges(index))
            {
                self.always(me);
            }
        }
    }

    fn add_for_kind(&mut self, me: PartId, part: &'a Part) {
        let open = Open((self.id, part.module));
        match &part.kind {
            Kind::Module(name) => {
                self.logic.rule(&[Live(me)], Open(me));
                self.logic.rule(&[Live(me)], HasModule(self.id, name));
                self.when_said(part, &[Reached(self.id)], Role::Prefix, name, Live(me));
                self.logic.rule(&[Fact::Glimpsed(self.id, name)], Open(me));
                let argument = [Reached(self.id), Fact::VariablePath];
                self.when_said(part, &argument, Role::Argument, name, Open(me));
            }
            Kind::Values(names) => {
                for name in names {
                    self.when_said(part, &[open], Role::Item, name, Live(me));
                }
                self.add_nested_impls(me, part);
            }
            Kind::Alias(name) => self.when_named(me, open, name),
            Kind::Type(name) => {
                self.when_named(me, open, name);
                self.logic.rule(&[Live(me)], HasType(name));
            }
            Kind::Trait { name, by_macro } => {
                self.when_named(me, open, name);
                self.logic.rule(&[Live(me)], HasType(name));
                self.logic.rule(&[open, Called(name)], Live(me));
                for member in self.outline.scan.definitions_in(&part.range) {
                    if ["fn", "const"].contains(&member.keyword) {
                        self.logic.rule(
                            &[trait_member(&member.name, member.takes_self)],
                            Called(name),
                        );
                    }
                }
                if *by_macro {
                    self.logic.learn(Called(name));
                }
            }
            Kind::Impl { of_trait, by_macro } => {
                if of_trait.is_some() || *by_macro {
                    let conditions = self.header_conditions(part);
                    self.logic.rule(&conditions, Live(me));
                }
            }
            Kind::Member(name) => {
                self.add_member(me, part, name);
                self.add_nested_impls(me, part);
            }
            Kind::Use(_) => {}
            Kind::Leaf => self.add_leaf(me, part, &self.outline.scan.paths_in(&part.range)[0]),
            Kind::Macro(name) => {
                self.when_said(part, &[Reached(self.id)], Role::Macro, name, Live(me))
            }
            Kind::Call(_) | Kind::Unnamed => self.add_call(me, part, &self.expansions[&me.1]),
            Kind::Fixed => self.logic.rule(&[Live((self.id, part.parent))], Live(me)),
        }
    }

    fn always(&mut self, me: PartId) {
        self.logic.rule(&[Reached(self.id)], Live(me));
    }

    /// Concludes once the conditions hold and `name` is said where `part` can hear it.
    fn when_said(
        &mut self,
        part: &Part,
        conditions: &[Fact<'a>],
        role: Role,
        name: &'a str,
        then: Fact<'a>,
    ) {
        let near = match part.public {
            true => Audience::Crate(self.id),
            false => Audience::Module((self.id, part.module)),
        };
        for audience in [near, Audience::All] {
            let conditions = [conditions, &[Said(audience, role, name)]].concat();
            self.logic.rule(&conditions, then);
        }
    }

    /// The part lives once `gate` holds and `name` stands anywhere in a path.
    fn when_named(&mut self, me: PartId, gate: Fact<'a>, name: &'a str) {
        for role in [Role::Item, Role::Prefix] {
            self.when_said(&self.outline.parts[me.1], &[gate], role, name, Live(me));
        }
    }

    fn is_active(&self, ranges: &[Range<usize>]) -> bool {
        let mut paths = ranges
            .iter()
            .flat_map(|range| self.outline.scan.paths_in(range));
        paths.any(|path| path.place.in_attribute && ACTIVE.contains(&path.last()))
    }

    /// An `impl` can act only once every library type and trait in its header is live.
    fn having(&self, types: Vec<&'a str>) -> Vec<Fact<'a>> {
        let types = types.into_iter().map(HasType);
        types.chain([Reached(self.id)]).collect()
    }

    fn header_conditions(&self, block: &Part) -> Vec<Fact<'a>> {
        let header = self.outline.scan.impls_in(&block.range).first();
        let types = header.map(|header| self.names.in_header(block.module, header));
        self.having(types.unwrap_or_default())
    }

    fn add_member(&mut self, me: PartId, part: &Part, name: &'a str) {
        let block = &self.outline.parts[part.parent];
        let in_live_block = Live((self.id, part.parent));
        // A trait and its impls must agree, so each follows what the others define.
        let defined = Said(Audience::All, Role::Defined, name);
        match &block.kind {
            Kind::Impl { of_trait: None, .. } => {
                let conditions = self.header_conditions(block);
                self.when_said(part, &conditions, Role::Member, name, Live(me));
            }
            Kind::Impl {
                of_trait: Some(of_trait),
                ..
            } => {
                let mut conditions = vec![in_live_block];
                if self.names.is_method_of(of_trait, name)
                    && self.header_conditions(block).contains(&HasType(of_trait))
                {
                    conditions.push(defined);
                }
                self.logic.rule(&conditions, Live(me));
            }
            _ => {
                self.logic
                    .rule(&[in_live_block, trait_member(name, true)], Live(me));
                self.logic.rule(&[in_live_block, defined], Live(me));
            }
        }
    }

    /// An `impl` inside a function acts outside it too, unless it is for a type of its own.
    fn add_nested_impls(&mut self, me: PartId, part: &Part) {
        for header in self.outline.scan.impls_in(&part.range) {
            if !self.is_local(part, header) {
                let conditions = self.having(self.names.in_header(part.module, header));
                self.logic.rule(&conditions, Live(me));
            }
        }
    }

    fn is_local(&self, part: &Part, header: &ImplHeader) -> bool {
        let scan = &self.outline.scan;
        let types = scan.definitions_in(&part.range).iter();
        let mut types = types.filter(|local| is_type(local) && local.place.in_block);
        types.any(|local| {
            (scan.paths_in(&header.range).iter()).any(|p| p.segments == [&*local.name])
        })
    }

    fn add_leaf(&mut self, me: PartId, part: &Part, path: &'a Path) {
        let input = self.inputs.get(self.id);
        let scan = &self.outline.scan;
        // Only code inside a module sees its private imports.
        let gate = match part.public {
            true => Open((self.id, part.module)),
            false => Live((self.id, part.module)),
        };
        let other_crate = input.entered(path).is_some();
        if path.is_glob() {
            match &path.segments[..] {
                [.., module, _]
                    if self.names.modules.contains(&module[..])
                        && !other_crate
                        && !scan.enters_std(path) =>
                {
                    self.logic.rule(&[gate], Fact::Glimpsed(self.id, module));
                    self.logic
                        .rule(&[gate, HasModule(self.id, module)], Live(me));
                }
                _ => self.logic.rule(&[gate], Live(me)),
            }
            return;
        }
        let name = path.name();
        self.when_named(me, gate, path.bound());
        if self.names.may_be_macro(name) {
            self.when_said(part, &[gate], Role::Macro, path.bound(), Live(me));
        }
        // A trait is imported for its methods, and a crate for what it does when linked.
        self.logic.rule(&[gate, Called(name)], Live(me));
        self.logic.rule(&[Called(name)], Called(path.bound()));
        let is_unread = self.inputs.enters_unread(input, path)
            || scan.enters_std(path)
                && (name.ends_with("Ext") || path.segments.contains(&"os".into()));
        if is_unread && is_capitalised(name) {
            self.logic.learn(Called(name));
        }
        if other_crate && path.target().len() == 1 && path.bound() == "_" {
            self.always(me);
        }
    }

    fn add_call(&mut self, me: PartId, part: &Part, expansion: &Expansion<'a>) {
        let open = Open((self.id, part.module));
        if expansion.is_unknown || self.is_active(&expansion.ranges) {
            self.always(me);
        }
        let definitions = expansion.definitions();
        for &(definition, name) in &definitions {
            if definition.keyword == "macro_rules" {
                self.when_said(part, &[Reached(self.id)], Role::Macro, name, Live(me));
            } else if definition.place.in_trait {
                for (_, of_trait) in definitions.iter().filter(|(d, _)| d.keyword == "trait") {
                    self.logic.rule(
                        &[trait_member(name, definition.takes_self)],
                        Called(of_trait),
                    );
                }
            } else {
                self.when_named(me, open, name);
                self.logic.rule(&[open, Called(name)], Live(me));
            }
        }
        for name in expansion.types() {
            self.logic.rule(&[Live(me)], HasType(name));
        }
        let imports = expansion
            .paths()
            .any(|path| path.form == Form::Use && !path.place.in_impl);
        if matches!(part.kind, Kind::Call(_)) && imports {
            self.logic.rule(&[open], Live(me));
        }
        if definitions.is_empty() && expansion.impls().next().is_none() {
            self.logic.rule(&[Live((self.id, part.module))], Live(me));
        }
        let arguments = self
            .names
            .among(part.module, expansion.arguments().collect());
        for header in expansion
            .impls()
            .filter(|header| !self.is_local(part, header))
            .collect::<Vec<_>>()
        {
            let types = self.names.in_header(part.module, header);
            if types.is_empty() && !arguments.is_empty() {
                // An `impl` needs a type or a trait of its crate, so an argument brings one.
                for &name in &arguments {
                    self.logic.rule(&self.having(vec![name]), Live(me));
                }
            } else {
                self.logic.rule(&self.having(types), Live(me));
            }
        }
    }
}

/// The fact that a trait's member may be in use.
pub fn trait_member(name: &str, takes_self: bool) -> Fact<'_> {
    let role = if takes_self {
        Role::TraitMethod
    } else {
        Role::TraitMember
    };
    Said(Audience::All, role, name)
}
