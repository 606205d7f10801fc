//! A labelled block becomes a loop that runs once, and a let chain becomes nested `if`s. Each
//! temporary and each name then lives just as long as before.
//!
//! | Written | Becomes |
//! |---|---|
//! | `'a: { B }` | `'a: loop { break { B } }` |
//! | `if X && Y { B }` | `if X { if Y { B } }` |
//! | `while X && Y { B }` | `while X { if Y { B } else { break } }` |
//! | `if X && Y { B } else { C }` | `loop { if X { if Y { break { B } } } break { C } }` |

use crate::syntax::text::{Edit, Text, insert, range, replace};
use std::ops::Range;
use syn::{BinOp, Expr};

#[derive(Clone)]
pub struct Loop {
    pub label: Option<Range<usize>>,
    pub keyword: Range<usize>,
    pub end: usize,
}

/// A `break` or a `continue` without a label.
pub struct Jump {
    pub keyword: Range<usize>,
    pub target: Loop,
}

pub fn is_chain(condition: &Expr) -> bool {
    !splits(condition).is_empty()
}

/// Each `&&` of a condition that has a `let`. One between two plain tests goes too, since an old
/// compiler would keep the first one's temporaries during the second.
fn splits(mut condition: &Expr) -> Vec<Range<usize>> {
    let (mut ands, mut has_let) = (Vec::new(), false);
    while let Expr::Binary(syn::ExprBinary {
        left,
        op: op @ BinOp::And(_),
        right,
        ..
    }) = condition
    {
        has_let |= matches!(**left, Expr::Let(_)) || matches!(**right, Expr::Let(_));
        ands.push(range(op));
        condition = left;
    }
    if has_let { ands } else { Vec::new() }
}

/// Opens an `if` at each split, and puts as many `closing`s after the body. `None` without a split.
fn nest(condition: &Expr, body: &syn::Block, closing: &str) -> Option<Vec<Edit>> {
    let mut edits = Vec::from_iter(
        splits(condition)
            .into_iter()
            .map(|and| replace(and, "{ if")),
    );
    edits.first()?;
    edits.push(insert(range(body).end, &closing.repeat(edits.len())));
    Some(edits)
}

pub fn of_block(found: &syn::ExprBlock) -> Vec<Edit> {
    let braces = range(&found.block);
    vec![
        insert(braces.start, "loop { break "),
        insert(braces.end, " }"),
    ]
}

pub fn of_while(found: &syn::ExprWhile) -> Option<Vec<Edit>> {
    nest(&found.cond, &found.body, " else { break } }")
}

/// The `jumps` get a label, so that they pass the new loop by.
pub fn of_if(
    text: &Text,
    found: &syn::ExprIf,
    follows_else: bool,
    jumps: &[Jump],
) -> Option<Vec<Edit>> {
    let mut edits = nest(&found.cond, &found.then_branch, " }")?;
    let Some((else_token, _)) = &found.else_branch else {
        return Some(edits);
    };
    let (whole, body) = (range(found), range(&found.then_branch));
    let (opening, closing) = if follows_else {
        ("{ loop { ", " } }")
    } else {
        ("loop { ", " }")
    };
    edits.extend([
        insert(whole.start, opening),
        insert(body.start, "{ break "),
        insert(body.end, " }"),
        replace(range(else_token), "break"),
        insert(whole.end, closing),
    ]);
    let code = text.code();
    for Jump { keyword, target } in jumps {
        // A label does not reach into a macro, or out of one.
        if !whole.contains(&keyword.start)
            || !(target.keyword.start..target.end).contains(&whole.start)
        {
            return None;
        }
        let label = match &target.label {
            Some(label) if code.get(label.end..target.keyword.start)?.trim() != ":" => return None,
            Some(label) => code[label.clone()].to_string(),
            None => {
                // By its line, since an old compiler warns of two labels of one name.
                let line = code[..target.keyword.start].lines().count();
                let label = format!("'{}", text.unused_name(&format!("line{line}")));
                edits.push(replace(
                    target.keyword.clone(),
                    &format!("{label}: {}", &code[target.keyword.clone()]),
                ));
                label
            }
        };
        edits.push(replace(
            keyword.clone(),
            &format!("{} {label}", &code[keyword.clone()]),
        ));
    }
    Some(edits)
}
