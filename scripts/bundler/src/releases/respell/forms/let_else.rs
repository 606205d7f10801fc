//! `let PATTERN = VALUE else { … };` becomes two statements, so that the temporaries of the value
//! are gone before `else`:
//!
//! ```text
//! let found = if let PATTERN = VALUE { Some((a, b)) } else { None };
//! let (a, b) = if let Some(all) = found { all } else { … };
//! ```
//!
//! A place has no temporaries, and one statement does: `let (a, b) = if let … { (a, b) } else { … };`.

use crate::releases::respell::change::Subject;
use crate::rustc::diagnostics::Diagnostics;
use crate::syntax::text::{Edit, Text, insert, range, replace, shifted};
use crate::syntax::tokens::{is_group, list};
use anyhow::Result;
use proc_macro2::Delimiter;
use std::collections::HashSet;
use syn::visit::{self, Visit};
use syn::{Pat, PatIdent, Stmt};

/// rustc's code for a variable that has the name of a constant or a variant.
const SHADOWS_CONSTANT: &str = "E0530";

/// The words of a pattern that may be variables.
#[derive(Default)]
struct Words<'a> {
    all: Vec<&'a PatIdent>,
    has_macro: bool,
}

impl<'a> Words<'a> {
    fn of(pattern: &'a Pat) -> Self {
        let mut words = Words::default();
        words.visit_pat(pattern);
        words
    }
}

impl<'a> Visit<'a> for Words<'a> {
    fn visit_pat_ident(&mut self, word: &'a PatIdent) {
        self.all.push(word);
        visit::visit_pat_ident(self, word);
    }

    fn visit_macro(&mut self, _: &syn::Macro) {
        self.has_macro = true;
    }
}

pub fn binds_by_ref(pattern: &Pat) -> bool {
    let words = Words::of(pattern).all;
    words.iter().any(|word| word.by_ref.is_some())
}

/// The offsets of the words in these statements' patterns that bind nothing, such as `None`. In a
/// copy each word gets a `mut`, and rustc says which cannot have one. `None` if it does not say.
pub fn constants<'a>(
    subject: Subject,
    statements: impl Iterator<Item = &'a Stmt>,
) -> Result<Option<HashSet<usize>>> {
    let mut words = Vec::new();
    for statement in statements {
        if let Stmt::Local(local) = statement {
            let bare = Words::of(&local.pat)
                .all
                .into_iter()
                .filter(|word| word.by_ref.is_none() && word.mutability.is_none());
            words.extend(bare.map(|word| range(&word.ident).start));
        }
    }
    if words.is_empty() {
        return Ok(Some(HashSet::new()));
    }
    let edits = Vec::from_iter(words.iter().map(|&at| insert(at, "mut ")));
    let mut probe = subject.bundle.text.splice(edits.clone());
    let known = probe.code().len();
    probe.push_str("fn __known() { const KNOWN: u8 = 0; let mut KNOWN; }");
    let sees_known = |said: &Diagnostics| {
        said.ranges(SHADOWS_CONSTANT)
            .iter()
            .any(|word| word.start > known)
    };
    let said = subject
        .compilation
        .on(&probe)
        .type_check_until(&[], sees_known)?;
    let refused = said.ranges(SHADOWS_CONSTANT);
    words.retain(|&at| {
        refused
            .iter()
            .any(|word| word.contains(&shifted(at, &edits)))
    });
    Ok(sees_known(&said).then(|| HashSet::from_iter(words)))
}

pub fn edits(
    text: &Text,
    local: &syn::Local,
    is_of_place: bool,
    constants: &HashSet<usize>,
) -> Option<Vec<Edit>> {
    let init = local.init.as_ref().filter(|init| init.diverge.is_some())?;
    let words = Words::of(&local.pat);
    if words.has_macro {
        return None;
    }
    let (mut names, mut declared) = (Vec::new(), Vec::new());
    for word in words.all {
        let name = text.code()[range(&word.ident)].to_string();
        // Each alternative of a pattern has the same names.
        if !constants.contains(&range(&word.ident).start) && !names.contains(&name) {
            let is_mutable = word.mutability.is_some() && word.by_ref.is_none();
            declared.push(if is_mutable {
                format!("mut {name}")
            } else {
                name.clone()
            });
            names.push(name);
        }
    }
    let (keyword, value) = (range(&local.let_token), range(&init.expr));
    let mut edits = Vec::new();
    if declared != names {
        edits.push(insert(keyword.start, "#[allow(unused_mut)] "));
    }
    if let Pat::Type(typed) = &local.pat {
        // A call gives the value its type. It would move a place.
        if is_of_place {
            return None;
        }
        edits.push(replace(
            range(&typed.colon_token),
            " = ::std::convert::identity::<",
        ));
        edits.extend([replace(range(&init.eq_token), ">("), insert(value.end, ")")]);
    } else if has_braces(&text.code()[value.clone()]) {
        // They would be taken for the body of the `if`.
        edits.extend([insert(value.start, "("), insert(value.end, ")")]);
    }
    let [names, declared] = [names, declared].map(|list| match &list[..] {
        [only] => only.clone(),
        _ => format!("({})", list.join(", ")),
    });
    let [found, all] = ["found", "all"].map(|name| text.unused_name(name));
    let (first, rest) = match is_of_place {
        true => (&declared, format!(" {{ {names} }}")),
        false => (
            &found,
            format!(
                " {{ Some({names}) }} else {{ None }}; let {declared} = if let Some({all}) = {found} {{ {all} }}"
            ),
        ),
    };
    edits.extend([
        insert(keyword.end, &format!(" {first} = if let")),
        insert(value.end, &rest),
    ]);
    Some(edits)
}

fn has_braces(expression: &str) -> bool {
    let tokens = expression.parse().map(list).unwrap_or_default();
    tokens.iter().any(|token| is_group(token, Delimiter::Brace))
}
