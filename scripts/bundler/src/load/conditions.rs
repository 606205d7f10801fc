//! Settles the `cfg` conditions that Cargo decides: features, what a build script prints, and
//! tests and docs being off. Every other condition is left for the judge's compiler.

use crate::syntax::comments;
use crate::syntax::conditions::{self, Terms};
use crate::syntax::text::{Edit, Text, insert, range};
use crate::syntax::tokens::string_literal;
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{Attribute, Meta};

/// Edits that take out the code that is off, and the `#[cfg]` of the code that is on.
pub fn settle(text: &Text, file: &syn::File, cfgs: &[String]) -> Vec<Edit> {
    let mut finder = Finder {
        cfgs,
        found: Vec::new(),
        commas: Vec::new(),
        is_off: false,
    };
    finder.visit_file(file);
    let remove = |node| text.removal(comments::up_to_comma(text.code(), node));
    let removals = finder.found.into_iter().map(remove);
    let commas = finder.commas.into_iter().map(|offset| insert(offset, ","));
    removals.chain(commas).collect()
}

/// Whether these attributes switch their owner off.
pub fn are_off(attributes: &[Attribute], cfgs: &[String]) -> bool {
    attributes
        .iter()
        .any(|a| effect(a, cfgs) == Effect::SwitchesOwnerOff)
}

/// The text of `#[name = "text"]`, also inside a `cfg_attr` that is known to hold.
pub fn text_of(name: &str, attribute: &Attribute, cfgs: &[String]) -> Option<String> {
    if !attribute.path().is_ident("cfg_attr") {
        return value(name, &attribute.meta);
    }
    let terms = attribute.parse_args_with(Terms::parse_terminated).ok()?;
    match holds(attribute, cfgs)? {
        true => terms.iter().find_map(|term| value(name, term)),
        false => None,
    }
}

fn value(name: &str, term: &Meta) -> Option<String> {
    let text = string_literal(&term.require_name_value().ok()?.value)?;
    term.path().is_ident(name).then(|| text.value())
}

struct Finder<'a> {
    cfgs: &'a [String],
    /// What is to be removed.
    found: Vec<Range<usize>>,
    /// Where a comma has to be added.
    commas: Vec<usize>,
    /// Whether an attribute of the innermost node being visited has switched it off.
    is_off: bool,
}

impl Finder<'_> {
    fn visit_node(&mut self, node: &impl syn::spanned::Spanned, inside: impl FnOnce(&mut Self)) {
        let outer = std::mem::take(&mut self.is_off);
        inside(self);
        if std::mem::replace(&mut self.is_off, outer) {
            self.found.push(range(node));
        }
    }
}

macro_rules! find_in {
    ($($method:ident: $node:ident,)*) => {$(
        fn $method(&mut self, node: &syn::$node) {
            self.visit_node(node, |finder| visit::$method(finder, node));
        }
    )*};
}

impl Visit<'_> for Finder<'_> {
    find_in! {
        visit_arm: Arm,
        visit_bare_fn_arg: BareFnArg,
        visit_expr: Expr,
        visit_field: Field,
        visit_field_pat: FieldPat,
        visit_field_value: FieldValue,
        visit_fn_arg: FnArg,
        visit_foreign_item: ForeignItem,
        visit_generic_param: GenericParam,
        visit_impl_item: ImplItem,
        visit_item: Item,
        visit_pat: Pat,
        visit_trait_item: TraitItem,
        visit_variant: Variant,
    }

    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        self.visit_node(statement, |finder| match statement {
            // The semicolon goes with the expression.
            syn::Stmt::Expr(expression, _) => visit::visit_expr(finder, expression),
            _ => visit::visit_stmt(finder, statement),
        });
    }

    /// `(a, b)` without its `a` has to be `(b,)`, since `(b)` is no tuple.
    fn visit_expr_tuple(&mut self, tuple: &syn::ExprTuple) {
        let earlier = self.found.len();
        visit::visit_expr_tuple(self, tuple);
        let removed = &self.found[earlier..];
        if removed.is_empty() || tuple.elems.trailing_punct() {
            return;
        }
        let elements = Vec::from_iter(tuple.elems.iter().map(range));
        let mut left = elements.iter().filter(|element| !removed.contains(element));
        if let (Some(only), None) = (left.next(), left.next())
            && Some(only) == elements.last()
        {
            self.commas.push(only.end);
        }
    }

    fn visit_attribute(&mut self, attribute: &Attribute) {
        match effect(attribute, self.cfgs) {
            Effect::SwitchesOwnerOff => self.is_off = true,
            Effect::Nothing => self.found.push(range(attribute)),
            Effect::Other => {}
        }
    }
}

#[derive(PartialEq)]
enum Effect {
    SwitchesOwnerOff,
    /// It can go: a `cfg` that holds, or a `cfg_attr` that does not.
    Nothing,
    /// It is no condition, or one for the judge's compiler.
    Other,
}

fn effect(attribute: &Attribute, cfgs: &[String]) -> Effect {
    let name = attribute.path().get_ident().map(ToString::to_string);
    match name.as_deref() {
        Some("test") => Effect::SwitchesOwnerOff,
        Some("cfg") => match holds(attribute, cfgs) {
            Some(true) => Effect::Nothing,
            Some(false) => Effect::SwitchesOwnerOff,
            None => Effect::Other,
        },
        Some("cfg_attr") if holds(attribute, cfgs) == Some(false) => Effect::Nothing,
        _ => Effect::Other,
    }
}

/// The value of an attribute's condition, given what Cargo would pass as `--cfg`. `None` if that
/// depends on the judge.
fn holds(attribute: &Attribute, cfgs: &[String]) -> Option<bool> {
    conditions::holds_in(attribute, &|option| {
        let is_on = cfgs.iter().any(|cfg| cfg == option);
        let is_cargos =
            option.starts_with("feature=") || ["test", "doc", "doctest"].contains(&option);
        (is_on || is_cargos).then_some(is_on)
    })
}
