//! Removes whatever is compiled only for tests.

use crate::source::text::{Text, range};
use anyhow::Result;
use quote::ToTokens;
use std::ops::Range;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Meta, Token};

pub fn strip(text: &Text) -> Result<Text> {
    let mut finder = Finder(Vec::new());
    finder.visit_file(&text.parse()?);
    Ok(text.splice(
        finder
            .0
            .into_iter()
            .map(|node| text.removal(node))
            .collect(),
    ))
}

struct Finder(Vec<Range<usize>>);

macro_rules! find_in {
    ($($method:ident: $node:ident,)*) => {$(
        fn $method(&mut self, node: &syn::$node) {
            if outer_attributes(node).iter().any(is_test_only) {
                self.0.push(range(node));
            } else {
                visit::$method(self, node);
            }
        }
    )*};
}

impl Visit<'_> for Finder {
    find_in! {
        visit_arm: Arm,
        visit_expr: Expr,
        visit_field: Field,
        visit_field_pat: FieldPat,
        visit_field_value: FieldValue,
        visit_fn_arg: FnArg,
        visit_foreign_item: ForeignItem,
        visit_generic_param: GenericParam,
        visit_impl_item: ImplItem,
        visit_item: Item,
        visit_stmt: Stmt,
        visit_trait_item: TraitItem,
        visit_variant: Variant,
    }

    /// A module may also say `#![cfg(test)]` from the inside.
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.attrs.iter().any(is_test_only) {
            self.0.push(range(module));
        } else {
            visit::visit_item_mod(self, module);
        }
    }
}

fn outer_attributes(node: &impl ToTokens) -> Vec<Attribute> {
    let leading = |input: ParseStream| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<proc_macro2::TokenStream>()?;
        Ok(attributes)
    };
    leading.parse2(node.to_token_stream()).unwrap_or_default()
}

fn is_test_only(attribute: &Attribute) -> bool {
    let path = attribute.path();
    path.is_ident("test")
        || path.is_ident("cfg")
            && attribute
                .parse_args()
                .is_ok_and(|c| holds(&c) == Some(false))
}

/// A `cfg` condition's value outside tests; `None` if that depends on the judge.
fn holds(condition: &Meta) -> Option<bool> {
    let Meta::List(list) = condition else {
        return condition.path().is_ident("test").then_some(false);
    };
    let terms = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    let values: Vec<_> = terms.ok()?.iter().map(holds).collect();
    let decisive = match list.path.get_ident()?.to_string().as_str() {
        "not" => return Some(!(*values.first()?)?),
        "all" => false,
        "any" => true,
        _ => return None,
    };
    if values.contains(&Some(decisive)) {
        Some(decisive)
    } else {
        (!values.contains(&None)).then_some(!decisive)
    }
}
