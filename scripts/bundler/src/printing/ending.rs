//! Has a program flush its output however it ends: `main` holds a guard, and the code of each
//! `process::exit` passes through a function. A stand-in supplies both.

use crate::resolve::Program;
use crate::syntax::scan::{Container, DefKind};
use crate::syntax::text::{Edit, insert, range};
use crate::syntax::tokens::{after_inner_attributes, each_position, ends_item, is_group, is_punct};
use proc_macro2::{Delimiter, TokenTree};
use std::collections::BTreeSet;

/// What the edits use of the stand-in.
pub const USES: &str = "FlushAtEnd::start(); flushed(0);";

pub struct Ending {
    pub edits: Vec<Edit>,
    pub has_exit: bool,
}

impl Ending {
    /// `whole` is the bundle as one crate, and `module` the stand-in's name.
    pub fn find(whole: &Program, module: &str) -> Ending {
        let mut mains = BTreeSet::new();
        for expansion in &whole.expansions {
            for main in expansion
                .scan
                .definitions
                .iter()
                .filter(|d| d.name == "main")
            {
                if (main.kind, main.place.container) == (DefKind::Fn, Container::ModuleOrBlock)
                    && whole.is_at_root(expansion, &main.place)
                {
                    mains.insert(main.offset);
                }
            }
        }
        let mut exits =
            BTreeSet::from_iter(whole.uses_of_std("process::exit").map(|path| path.offset));
        let has_exit = !exits.is_empty();

        let mut edits = Vec::new();
        each_position(whole.units[0].code.tokens.clone(), &mut |_, tokens| {
            let TokenTree::Ident(word) = &tokens[0] else {
                return;
            };
            let at = range(word).start;
            // A macro's variable may stand for the body.
            let mut header = tokens.iter().take_while(|token| !is_punct(token, '$'));
            if mains.contains(&at)
                && let Some(TokenTree::Group(body)) = header.find(|token| ends_item(token))
            {
                let guard = format!(" let _flush = crate::{module}::FlushAtEnd::start();");
                edits.push(insert(after_inner_attributes(body), &guard));
                mains.remove(&at);
            } else if let [_, code, ..] = tokens
                && is_group(code, Delimiter::Parenthesis)
                && exits.remove(&at)
            {
                edits.push(insert(
                    range(code).start + 1,
                    &format!("crate::{module}::flushed("),
                ));
                edits.push(insert(range(code).end - 1, ")"));
            }
        });
        Ending { edits, has_exit }
    }
}
