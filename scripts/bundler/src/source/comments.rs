//! Finds the comments that belong to an item, and strips a whole text of comments.

use super::scan::is_punct;
use super::text::{Edit, Text, range, replace};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::ops::Range;

/// The plain comments from `start`, which is between tokens, up to the next token.
fn run_from(code: &str, mut start: usize) -> Vec<Range<usize>> {
    let mut comments = Vec::new();
    loop {
        let rest = code[start..].trim_start();
        start = code.len() - rest.len();
        let opens = |marks: &[&str]| marks.iter().any(|mark| rest.starts_with(mark));
        let is_doc = opens(&["///", "//!", "/**", "/*!"]) && !opens(&["////", "/***", "/**/"]);
        let length = match rest.as_bytes() {
            _ if is_doc => return comments,
            [b'/', b'/', ..] => rest.lines().next().map_or(0, str::len),
            [b'/', b'*', ..] => block_length(rest.as_bytes()),
            _ => return comments,
        };
        comments.push(start..start + length);
        start += length;
    }
}

fn block_length(bytes: &[u8]) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        match bytes[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            [] => break,
            _ => at += 1,
        }
    }
    at
}

/// An item's range, widened over the comments above it and those that end its last line.
/// `previous` is where the token before it ends. Above the `first` item of a module, a
/// comment that a blank line sets apart belongs to the module.
pub fn extent(code: &str, previous: usize, item: Range<usize>, first: bool) -> Range<usize> {
    let breaks = |from: usize, to: usize| code[from..to].matches('\n').count();
    let mut start = item.start;
    for comment in run_from(code, previous).into_iter().rev() {
        let trails_previous = previous > 0 && breaks(previous, comment.start) == 0;
        if trails_previous || first && breaks(comment.end, start) > 1 {
            break;
        }
        start = comment.start;
    }
    let trailing = run_from(code, item.end).into_iter();
    let trailing = trailing.take_while(|comment| breaks(item.end, comment.start) == 0);
    start..trailing.last().map_or(item.end, |comment| comment.end)
}

/// The text without comments, docs and blank lines, and indented by tabs.
pub fn strip(text: &Text) -> Result<Text> {
    let mut tokens = Vec::new();
    find_tokens(text.tokens()?, &mut tokens);
    let code = text.code();
    let mut edits: Vec<Edit> = Vec::new();
    let mut done = 0;
    for token in tokens {
        let gap = &code[done..token.start];
        let blank = match gap.rsplit_once('\n') {
            _ if done == 0 || gap.is_empty() => String::new(),
            Some((_, indent)) => {
                let columns = indent.replace('\t', "    ");
                let depth = (columns.len() - columns.trim_start().len()) / 4;
                "\n".to_string() + &"\t".repeat(depth)
            }
            None => " ".to_string(),
        };
        if gap != blank {
            edits.push(replace(done..token.start, &blank));
        }
        done = token.end;
    }
    edits.push(replace(done..code.len(), "\n"));
    Ok(text.splice(edits))
}

/// The ranges of the tokens and brackets that are not documentation.
fn find_tokens(stream: TokenStream, found: &mut Vec<Range<usize>>) {
    let is_doc = |token: &TokenTree| {
        matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket
            && group.stream().into_iter().next().is_some_and(|name| name.to_string() == "doc")
            && !group.stream().into_iter().any(|token| is_punct(&token, '$')))
    };
    let tokens: Vec<_> = stream.into_iter().collect();
    let mut rest = &tokens[..];
    while let [token, tail @ ..] = rest {
        rest = tail;
        match (token, tail) {
            (_, [body, after @ ..]) if is_punct(token, '#') && is_doc(body) => rest = after,
            (_, [bang, body, after @ ..])
                if is_punct(token, '#') && is_punct(bang, '!') && is_doc(body) =>
            {
                rest = after
            }
            (TokenTree::Group(group), _) => {
                found.push(group.span_open().byte_range());
                find_tokens(group.stream(), found);
                found.push(group.span_close().byte_range());
            }
            _ => found.push(range(token)),
        }
    }
}
