//! Bounds how deeply a file nests, so that the recursive passes cannot run out of stack.

use super::text::Text;
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

const MAX_BRACKETS: usize = 500;
/// Each `else if`, operator or call of a chain is one more level of the syntax tree.
const MAX_CHAIN: usize = 20_000;

pub fn check(text: &Text, tokens: TokenStream) -> Result<()> {
    walk(text, tokens, 0, 0)
}

/// `brackets` are open around the tokens, and `outer` is the length of the chains there.
fn walk(text: &Text, tokens: TokenStream, brackets: usize, outer: usize) -> Result<()> {
    // A comma ends a chain, except for what `<` and a closure's `|` may have left open.
    let (mut chain, mut open, mut after_block) = (0, 0usize, false);
    for token in tokens {
        let refuse = |limit, unit| {
            let message = format!("this is nested too deeply: the limit is {limit} {unit}");
            Err(text.error(token.span().byte_range().start, message))
        };
        match &token {
            TokenTree::Punct(punct) => match punct.as_char() {
                ';' => (chain, open) = (0, 0),
                '#' if after_block => (chain, open) = (0, 0),
                ',' => chain = open,
                '<' | '|' => open += 1,
                _ => {}
            },
            TokenTree::Ident(word) if word == "else" || word == "as" => {}
            _ if after_block => (chain, open) = (0, 0),
            _ => {}
        }
        chain += 1;
        if outer + chain > MAX_CHAIN {
            return refuse(MAX_CHAIN, "tokens in one chain");
        }
        after_block = false;
        if let TokenTree::Group(group) = &token {
            if brackets == MAX_BRACKETS {
                return refuse(MAX_BRACKETS, "levels of brackets");
            }
            walk(text, group.stream(), brackets + 1, outer + chain)?;
            after_block = group.delimiter() == Delimiter::Brace;
        }
    }
    Ok(())
}
