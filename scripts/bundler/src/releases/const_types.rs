//! The types that have a const parameter. Their `impl`s need one too, and are not refused apart.

use super::rows::type_with_const_parameter;
use std::collections::HashSet;
use syn::visit::{self, Visit};

/// Their names, and whether a visit has met one.
#[derive(Default)]
pub struct ConstTypes {
    names: HashSet<syn::Ident>,
    is_met: bool,
}

impl ConstTypes {
    pub fn of(file: &syn::File) -> ConstTypes {
        let mut types = ConstTypes::default();
        types.visit_file(file);
        types
    }

    pub fn are_in_header_of(&mut self, item: &syn::Item) -> bool {
        self.is_met = type_with_const_parameter(item).is_some();
        match item {
            syn::Item::Fn(function) => self.visit_signature(&function.sig),
            syn::Item::Impl(block) => {
                self.visit_type(&block.self_ty);
                block
                    .trait_
                    .iter()
                    .for_each(|(_, path, _)| self.visit_path(path));
            }
            _ => {}
        }
        self.is_met
    }
}

impl Visit<'_> for ConstTypes {
    fn visit_item(&mut self, item: &syn::Item) {
        self.names.extend(type_with_const_parameter(item).cloned());
        visit::visit_item(self, item);
    }

    fn visit_ident(&mut self, name: &syn::Ident) {
        self.is_met |= self.names.contains(name);
    }
}
