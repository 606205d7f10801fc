//! Respells the newer forms of control flow and of assignment.
//!
//! Each form is read twice. As the macros expand it, it shows whether the old form would be exact.
//! As it is written, with `$x` taken for a name, it shows where the edits go.

mod assignments;
mod find;
mod let_else;
mod nesting;

use super::change::{Change, Respelt, Spelling, Subject};
use crate::editions;
use crate::rustc::instances::Instances;
use crate::syntax::tokens::{each_position, is_punct, is_word, list};
use anyhow::Result;
use proc_macro2::{Group, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Stmt};

const DROPS_SOONER: &str =
    "its old form would drop a temporary at another time; give that a `let` of its own first";
const PIECED_TOGETHER: &str =
    "the bundler cannot follow a macro or an attribute here; write it with `match` or nested `if`s";

/// `lacks` tells which forms the judge needs respelt.
pub fn changes(
    subject: Subject,
    lacks: &dyn Fn(Spelling) -> bool,
    respelt: &mut Respelt,
) -> Result<Vec<Change>> {
    let mut forms = find::forms(subject);
    forms.retain(|_, form| lacks(form.spelling));
    if forms.is_empty() {
        return Ok(Vec::new());
    }
    // By the offset of its first token: the form as it is written, and whether `else` is before it.
    let mut written = Vec::new();
    each_position(
        subject.whole.units[0].code.tokens.clone(),
        &mut |before, tokens| {
            let at = tokens[0].span().byte_range().start;
            if forms.contains_key(&at) {
                let follows_else = before.last().is_some_and(|word| is_word(word, "else"));
                written.extend(statement_at(tokens).map(|statement| (at, statement, follows_else)));
            }
        },
    );
    let constants =
        let_else::constants(subject, written.iter().map(|(_, statement, _)| statement))?;

    let mut changes = Vec::new();
    for (&at, form) in &forms {
        let edits = written.iter().find(|(start, ..)| *start == at).and_then(
            |(_, statement, follows_else)| {
                let text = &subject.bundle.text;
                match statement {
                    _ if !form.can_be_followed => None,
                    Stmt::Local(local) => {
                        let_else::edits(text, local, form.is_of_place, constants.as_ref()?)
                    }
                    Stmt::Expr(Expr::Assign(assignment), _) => assignments::edits(text, assignment),
                    Stmt::Expr(Expr::Block(block), _) => nesting::of_block(block),
                    Stmt::Expr(Expr::If(choice), _) => {
                        nesting::of_if(text, choice, *follows_else, &form.jumps)
                    }
                    Stmt::Expr(Expr::While(repeat), _) => nesting::of_while(repeat),
                    _ => None,
                }
            },
        );
        let is_noticed = |instances: &Instances| {
            let temporaries = editions::noticeable_temporaries(subject.bundle, instances);
            (temporaries.iter())
                .any(|at| form.dropped_otherwise.iter().any(|code| code.contains(at)))
        };
        let change = Change::new(form.spelling, at, edits.clone().unwrap_or_default());
        if edits.is_none() {
            respelt.note_hindrance(subject.bundle, &change, PIECED_TOGETHER);
        } else if !form.dropped_otherwise.is_empty() && subject.instances()?.is_none_or(is_noticed)
        {
            respelt.note_hindrance(subject.bundle, &change, DROPS_SOONER);
        } else {
            changes.push(change);
        }
    }
    Ok(changes)
}

/// The `let`, the assignment or the expression with a block that the tokens start with.
fn statement_at(tokens: &[TokenTree]) -> Option<Stmt> {
    let is_let = is_word(&tokens[0], "let");
    let first = |input: ParseStream| {
        let statement = match is_let {
            true => input.parse()?,
            false => Stmt::Expr(Expr::parse_with_earlier_boundary_rule(input)?, None),
        };
        input.parse::<TokenStream>()?;
        Ok(statement)
    };
    first.parse2(with_variables_as_names(tokens)).ok()
}

/// Each `$x` becomes the name `x`, with the span of both tokens.
fn with_variables_as_names(mut tokens: &[TokenTree]) -> TokenStream {
    let mut plain = Vec::new();
    while let [first, rest @ ..] = tokens {
        tokens = rest;
        plain.push(match (first, rest) {
            (dollar, [TokenTree::Ident(name), rest @ ..]) if is_punct(dollar, '$') => {
                tokens = rest;
                let mut name = name.clone();
                name.set_span(dollar.span().join(name.span()).unwrap_or(name.span()));
                name.into()
            }
            (TokenTree::Group(old), _) => {
                let mut group = Group::new(
                    old.delimiter(),
                    with_variables_as_names(&list(old.stream())),
                );
                group.set_span(old.span());
                group.into()
            }
            _ => first.clone(),
        });
    }
    TokenStream::from_iter(plain)
}
