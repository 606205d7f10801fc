//! Has a program flush its output however it ends: `main` holds a guard, and the code of each
//! `process::exit` passes through a function. A stand-in supplies both.

use crate::additions::Addition;
use crate::resolve::Program;
use crate::syntax::scan::{Container, DefKind};
use crate::syntax::text::{insert, range};
use crate::syntax::tokens::{after_inner_attributes, each_position, ends_item, is_group, is_punct};
use proc_macro2::{Delimiter, TokenTree};
use std::collections::BTreeSet;

/// `whole` is the bundle as one crate. Returns the offset of an ending that has no flush, if any.
pub fn add_flushes(whole: &Program, module: &mut Addition) -> Option<usize> {
    let mut mains = BTreeSet::new();
    for (expansion, main) in whole.definitions().filter(|(_, item)| item.name == "main") {
        if (main.kind, main.place.container) == (DefKind::Fn, Container::ModuleOrBlock)
            && whole.is_at_root(expansion, &main.place)
        {
            mains.insert(main.offset);
        }
    }
    let is_main_imported = mains.is_empty();
    let mut exits = BTreeSet::from_iter(whole.uses_of_std("process::exit").map(|path| path.offset));

    each_position(whole.units[0].code.tokens.clone(), &mut |_, tokens| {
        let at = tokens[0].span().byte_range().start;
        // A macro's variable may stand for the body.
        let mut header = tokens.iter().take_while(|token| !is_punct(token, '$'));
        if mains.contains(&at)
            && let Some(TokenTree::Group(body)) = header.find(|token| ends_item(token))
        {
            let name = whole.units[0].code.text.unused_name("_flush");
            let guard = format!(" let {name} = {};", module.keep("FlushAtEnd::start()"));
            (module.edits).push(insert(after_inner_attributes(body), &guard));
            mains.remove(&at);
        } else if let [_, code, ..] = tokens
            && is_group(code, Delimiter::Parenthesis)
            && exits.remove(&at)
        {
            let opening = module.keep("flushed") + "(";
            module.edits.push(insert(range(code).start + 1, &opening));
            module.edits.push(insert(range(code).end - 1, ")"));
        }
    });
    mains
        .into_iter()
        .chain(exits)
        .chain(is_main_imported.then_some(0))
        .next()
}
