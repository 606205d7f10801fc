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
use crate::syntax::tokens::{each_position, is_punct, is_word, list};
use anyhow::Result;
use find::Form;
use proc_macro2::{Group, TokenStream, TokenTree};
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashSet};
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Stmt};

const DROPS_OTHERWISE: &str =
    "its old form would drop a temporary at another time; give that a `let` of its own first";
const NO_OLD_FORM: &str =
    "the bundler has no exact old form for this; write `match`, nested `if`s or plain assignments";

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
    let (mut written, mut after_else) = (BTreeMap::new(), HashSet::new());
    let all = subject.whole.units[0].code.tokens.clone();
    each_position(all, &mut |before, tokens| {
        let at = tokens[0].span().byte_range().start;
        if forms.get(&at).is_some_and(|form| form.can_be_followed) {
            written.extend(statement_at(tokens).map(|statement| (at, statement)));
            if before.last().is_some_and(|word| is_word(word, "else")) {
                after_else.insert(at);
            }
        }
    });
    let constants = let_else::constants(subject, written.values())?;
    let text = &subject.bundle.text;
    let edits_at = |at: usize, form: &Form| match written.get(&at)? {
        Stmt::Local(local) => let_else::edits(text, local, form.is_of_place, constants.as_ref()?),
        Stmt::Expr(Expr::Assign(found), _) => assignments::edits(text, found),
        Stmt::Expr(Expr::Block(found), _) => Some(nesting::of_block(found)),
        Stmt::Expr(Expr::If(found), _) => {
            nesting::of_if(text, found, after_else.contains(&at), &form.jumps)
        }
        Stmt::Expr(Expr::While(found), _) => nesting::of_while(found),
        _ => None,
    };
    let (mut changes, noticeable) = (Vec::new(), OnceCell::new());
    for (&at, form) in &forms {
        let change = Change::new(form.spelling, at, edits_at(at, form).unwrap_or_default());
        if change.edits.is_empty() {
            respelt.note_hindrance(subject.bundle, &change, NO_OLD_FORM);
        } else if !form.dropped_otherwise.is_empty() && may_be_noticed(subject, form, &noticeable)?
        {
            respelt.note_hindrance(subject.bundle, &change, DROPS_OTHERWISE);
        } else {
            changes.push(change);
        }
    }
    Ok(changes)
}

/// Whether the program could tell that a temporary of this form goes at another time. The
/// `noticeable` ones are worked out for the first form that needs them.
fn may_be_noticed(
    subject: Subject,
    form: &Form,
    noticeable: &OnceCell<Vec<usize>>,
) -> Result<bool> {
    let Some(instances) = subject.instances()? else {
        return Ok(true);
    };
    let temporaries =
        noticeable.get_or_init(|| editions::noticeable_temporaries(subject.bundle, instances));
    let mut moved = form.dropped_otherwise.iter();
    Ok(moved.any(|code| temporaries.iter().any(|at| code.contains(at))))
}

/// The `let`, the assignment or the expression with a block that the tokens start with.
fn statement_at(tokens: &[TokenTree]) -> Option<Stmt> {
    let first = |input: ParseStream| {
        let statement = match &tokens[0].to_string()[..] {
            "let" => input.parse()?,
            "if" => Stmt::Expr(Expr::If(input.parse()?), None),
            "while" => Stmt::Expr(Expr::While(input.parse()?), None),
            "'" => Stmt::Expr(Expr::Block(input.parse()?), None),
            _ => Stmt::Expr(input.parse()?, None),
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
