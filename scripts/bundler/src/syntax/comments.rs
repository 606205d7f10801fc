//! Finds the comments that belong to an item.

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

/// A node's range, widened over any comments between it and a comma that follows it.
pub fn up_to_comma(code: &str, node: Range<usize>) -> Range<usize> {
    match run_from(code, node.end).last() {
        Some(last) if code[last.end..].trim_start().starts_with(',') => node.start..last.end,
        _ => node,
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
