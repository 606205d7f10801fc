//! rustc's fix for a macro's body need not suit every call, and it has none for a call from another
//! crate. This finds what such a body would do otherwise in a newer edition.

use super::moved::Moves;
use super::{Change, ITERATES};
use crate::link::Section;
use crate::resolve::{EntersMacros, Program, Trees};
use crate::rustc::instances::Instances;
use crate::syntax::text::range;
use crate::workspace::graph::Supplier;
use std::collections::BTreeSet;
use syn::Expr;
use syn::visit::{self, Visit};

/// From each edition on, `.into_iter()` takes this type by value.
const BY_VALUE: [(u16, &str); 2] = [(2021, "[*; *]"), (2024, "Box<[*]>")];

pub(super) fn changes<'a>(
    moves: &Moves<'a>,
    whole: &Program,
    instances: &Instances,
) -> Vec<Change<'a>> {
    let mut walker = Walker {
        moves,
        instances,
        trees: Trees::new(whole),
        changes: Vec::new(),
    };
    walker.visit_file(&whole.units[0].code.file);
    walker.changes
}

struct Walker<'a, 'b> {
    moves: &'b Moves<'a>,
    instances: &'b Instances,
    trees: Trees<'b>,
    changes: Vec<Change<'a>>,
}

impl<'a> Walker<'a, '_> {
    /// The section of a token in a macro call, if that has been raised across this edition.
    fn raised(&self, edition: u16, offset: usize) -> Option<&'a Section> {
        let call = self.trees.outermost_call()?;
        let section = self.moves.across(edition, offset)?;
        let is_fixed = section.supplier == Supplier::ThirdParty && section.range.contains(&call);
        (section.edition < edition && !is_fixed).then_some(section)
    }

    fn calls(&self, callee: &str, call: &syn::ExprMethodCall) -> bool {
        let written = [range(call).start, range(&call.method).start];
        let mut places = self.trees.outermost_call().into_iter().chain(written);
        places.any(|place| self.instances.calls_at(place, callee))
    }
}

impl<'b> EntersMacros<'b> for Walker<'_, 'b> {
    fn trees(&mut self) -> &mut Trees<'b> {
        &mut self.trees
    }
}

impl Visit<'_> for Walker<'_, '_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_expansions(call);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        let offset = range(&call.method).start;
        for (since, receiver) in BY_VALUE {
            if let Some(section) = self
                .raised(since, offset)
                .filter(|_| call.method == "into_iter")
                && self.calls(&format!("<{receiver} as IntoIterator>::into_iter"), call)
            {
                self.changes.push(Change {
                    offset,
                    section,
                    what: ITERATES,
                    advice: "write `.iter()` for references, or `IntoIterator::into_iter(…)` for values",
                });
            }
        }
        visit::visit_expr_method_call(self, call);
    }

    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        let offset = range(&closure.or1_token).start;
        if let Some(section) = self.raised(2021, offset)
            && captures_a_field(closure)
            && (self.instances.functions.iter()).any(|function| self.moves.is_users_drop(function))
        {
            self.changes.push(Change {
                offset,
                section,
                what: "this closure may drop what it captures at another time",
                advice: "start its body with `let _ = &variable;`, for the variable whose field it uses",
            });
        }
        visit::visit_expr_closure(self, closure);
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
