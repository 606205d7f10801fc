//! `edge.0.1` becomes `edge.0 .1`, and `self.0.$method()` becomes `self.0 .$method()`. An old
//! compiler takes the digit and its dot for a float.

use super::change::{Change, Spelling};
use crate::syntax::text::{insert, range};
use crate::syntax::tokens::{each_position, is_joint, is_punct};
use proc_macro2::{TokenStream, TokenTree};

pub fn changes(bundle: &TokenStream) -> Vec<Change> {
    let mut changes = Vec::new();
    each_position(bundle.clone(), &mut |before, tokens| {
        // The end of a range follows two dots.
        if let ([.., owner, dot], TokenTree::Literal(index)) = (before, &tokens[0])
            && is_punct(dot, '.')
            && !is_joint(owner, '.')
            && let Some((digits, _)) = index.to_string().split_once('.')
            && digits.parse::<u32>().is_ok()
        {
            let at = range(index).start;
            let mut edits = vec![insert(at + digits.len(), " ")];
            if tokens.get(1).is_some_and(|next| is_punct(next, '.')) {
                edits.push(insert(range(index).end, " "));
            }
            changes.push(Change::new(Spelling::Field, at, edits));
        }
    });
    changes
}
