//! Before 1.63, a function with an `impl Trait` parameter could not be given types with `::<>`.

use super::rows::has_impl_trait;
use std::collections::HashMap;
use syn::visit::Visit;
use syn::{Expr, FnArg, PathArguments};

/// All that a call shows of the function that it means.
#[derive(PartialEq, Eq, Hash)]
struct Shape {
    name: String,
    is_method: bool,
    generic_arguments: usize,
}

/// By shape, whether all the functions that have it take an `impl Trait`.
#[derive(Default)]
pub struct Functions(HashMap<Shape, bool>);

impl Functions {
    pub fn of(file: &syn::File) -> Functions {
        let mut functions = Functions::default();
        functions.visit_file(file);
        functions
    }

    pub fn is_given_types_beside_impl_trait(&self, callee: &Expr) -> bool {
        let (name, is_method, arguments) = match callee {
            Expr::MethodCall(call) => (&call.method, true, call.turbofish.as_ref()),
            Expr::Path(path) => match path.path.segments.last() {
                Some(syn::PathSegment {
                    ident,
                    arguments: PathArguments::AngleBracketed(arguments),
                }) => (ident, false, Some(arguments)),
                _ => return false,
            },
            _ => return false,
        };
        arguments.is_some_and(|arguments| {
            let shape = Shape {
                name: name.to_string(),
                is_method,
                generic_arguments: arguments.args.len(),
            };
            self.0.get(&shape) == Some(&true)
        })
    }
}

impl Visit<'_> for Functions {
    fn visit_signature(&mut self, signature: &syn::Signature) {
        let generics = &signature.generics;
        let shape = Shape {
            name: signature.ident.to_string(),
            is_method: signature.receiver().is_some(),
            generic_arguments: generics.type_params().count() + generics.const_params().count(),
        };
        let is_impl_trait =
            |input: &FnArg| matches!(input, FnArg::Typed(typed) if has_impl_trait(&typed.ty));
        *self.0.entry(shape).or_insert(true) &= signature.inputs.iter().any(is_impl_trait);
    }
}
