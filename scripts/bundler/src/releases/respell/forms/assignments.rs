//! `(a, b) = VALUE` becomes `{ let (new1, new2) = VALUE; a = new1; b = new2; }`, which is how rustc
//! itself reads it.

use crate::syntax::text::{Edit, Text, insert, range, replace};
use syn::Expr;

pub fn edits(text: &Text, assignment: &syn::ExprAssign) -> Option<Vec<Edit>> {
    let mut edits = vec![insert(range(&assignment.left).start, "{ let ")];
    let mut assignments = String::new();
    for (number, (place, is_shorthand)) in (1..).zip(places(&assignment.left, false)) {
        let (written, name) = (
            &text.code()[range(place)],
            text.unused_name(&format!("new{number}")),
        );
        // It moves, and the lines must keep their numbers.
        if written.contains('\n') {
            return None;
        }
        let field = if is_shorthand {
            format!("{written}: ")
        } else {
            String::new()
        };
        edits.push(replace(range(place), &(field + &name)));
        assignments += &format!(" {written} = {name};");
    }
    edits.push(insert(
        range(&assignment.right).end,
        &format!(";{assignments} }}"),
    ));
    Some(edits)
}

/// What is assigned to, in order, each with whether it also names a field, as in `Point { row, .. }`.
fn places(left: &Expr, is_shorthand: bool) -> Vec<(&Expr, bool)> {
    match left {
        Expr::Infer(_) | Expr::Range(_) => Vec::new(),
        Expr::Paren(inner) => places(&inner.expr, false),
        Expr::Array(syn::ExprArray { elems: parts, .. })
        | Expr::Call(syn::ExprCall { args: parts, .. })
        | Expr::Tuple(syn::ExprTuple { elems: parts, .. }) => {
            parts.iter().flat_map(|part| places(part, false)).collect()
        }
        Expr::Struct(whole) => {
            let fields = whole.fields.iter();
            fields
                .flat_map(|field| places(&field.expr, field.colon_token.is_none()))
                .collect()
        }
        place => vec![(place, is_shorthand)],
    }
}
