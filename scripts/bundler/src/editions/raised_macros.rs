//! rustc's fix for a macro's body need not suit every call, and it has none for a call from another
//! crate. This finds what such a body would do otherwise in a newer edition.

use super::moved::{Change, ITERATES, Moves};
use crate::rustc::instances::Instances;
use crate::syntax::text::range;
use crate::workspace::graph::Supplier;
use std::collections::BTreeSet;
use syn::Expr;
use syn::visit::Visit;

/// From each edition on, `.into_iter()` takes this type by value.
const BY_VALUE: [(u16, &str); 2] = [(2021, "[*; *]"), (2024, "Box<[*]>")];

/// For an expression that the macro call at the offset `call` leads to.
pub fn change<'a>(
    moves: &Moves<'a>,
    instances: &Instances,
    call: usize,
    expression: &Expr,
) -> Option<Change<'a>> {
    let raised = |edition: u16, offset: usize, what, advice| {
        let section = moves.across(edition, offset)?;
        let is_fixed = section.supplier == Supplier::ThirdParty && section.range.contains(&call);
        (section.edition < edition && !is_fixed).then_some(Change {
            offset,
            section,
            what,
            advice,
        })
    };
    match expression {
        Expr::MethodCall(iterated) if iterated.method == "into_iter" => {
            let name = range(&iterated.method).start;
            let (since, _) = BY_VALUE.into_iter().find(|&(since, receiver)| {
                let callee = format!("<{receiver} as IntoIterator>::into_iter");
                let places = [call, range(iterated).start, name];
                moves.across(since, name).is_some()
                    && places
                        .iter()
                        .any(|&place| instances.calls_at(place, &callee))
            })?;
            let advice =
                "write `.iter()` for references, or `IntoIterator::into_iter(…)` for values";
            raised(since, name, ITERATES, advice)
        }
        Expr::Closure(closure) if captures_a_field(closure) => raised(
            2021,
            range(&closure.or1_token).start,
            "this closure may drop what it captures at another time",
            "start its body with `let _ = &variable;`, for the variable whose field it uses",
        )
        .filter(|_| {
            instances
                .functions
                .iter()
                .any(|function| moves.is_users_drop(function))
        }),
        _ => None,
    }
}

/// Whether it uses some variable from outside only through its fields.
fn captures_a_field(closure: &syn::ExprClosure) -> bool {
    #[derive(Default)]
    struct Variables {
        by_field: BTreeSet<String>,
        whole_or_own: BTreeSet<String>,
    }
    impl Visit<'_> for Variables {
        fn visit_expr_field(&mut self, field: &syn::ExprField) {
            match &*field.base {
                Expr::Path(variable) => self
                    .by_field
                    .extend(variable.path.get_ident().map(ToString::to_string)),
                other => self.visit_expr(other),
            }
        }

        fn visit_ident(&mut self, name: &syn::Ident) {
            self.whole_or_own.insert(name.to_string());
        }
    }
    let mut variables = Variables::default();
    variables.visit_expr_closure(closure);
    !variables.by_field.is_subset(&variables.whole_or_own)
}
