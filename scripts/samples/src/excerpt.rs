//! The parts of a failed sample's report that quote a text. Each starts on a new line.

use crate::compare;
use std::path::Path;

const MAX_LINES: usize = 10;
/// Of one line of output, or of a whole input.
const MAX_BYTES: usize = 1000;
const MAX_INPUT_LINES: usize = 30;

/// The path of an input, and the whole of it if it is short.
pub fn input(file: &Path, text: &[u8]) -> String {
    let mut shown = format!("\n  input: {}", file.display());
    if text.len() > MAX_BYTES || compare::lines(text).count() > MAX_INPUT_LINES {
        return shown + " (too long to show)";
    }
    for (_, line) in compare::lines(text) {
        shown += &format!("\n    {}", visible(line));
    }
    shown
}

/// A title over the last lines of `text`, if it has any.
pub fn ending(title: &str, text: &[u8]) -> String {
    let text = text.trim_ascii();
    // It may be a flood, so only its end is looked at.
    let mut pieces = text.rsplitn(MAX_LINES + 1, |&byte| byte == b'\n');
    match pieces.nth(MAX_LINES) {
        _ if text.is_empty() => String::new(),
        None => around(title, text, 0),
        Some(above) => around(&format!("{title}, at its end"), &text[above.len() + 1..], 0),
    }
}

/// A title over the lines around line index `focus`.
pub fn around(title: &str, text: &[u8], focus: usize) -> String {
    let first = focus.saturating_sub(MAX_LINES / 2);
    let mut shown = match first {
        _ if text.trim_ascii().is_empty() => format!("\n  {title}: nothing"),
        0 => format!("\n  {title}:"),
        _ => format!("\n  {title}, from line {}:", first + 1),
    };
    let mut lines = compare::lines(text).skip(first);
    for (_, line) in lines.by_ref().take(MAX_LINES) {
        let start = visible(&line[..line.len().min(MAX_BYTES)]);
        let more = if line.len() > MAX_BYTES { "..." } else { "" };
        shown += &format!("\n    {start}{more}");
    }
    if lines.next().is_some() {
        shown += "\n    ...";
    }
    shown
}

/// A line with an escape for each character that has no shape of its own, such as `\u{a0}` for a
/// no-break space, and for each byte that is not UTF-8.
fn visible(line: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in line.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c.is_ascii_graphic() {
                true => shown.push(c),
                false => shown.extend(c.escape_debug()),
            }
        }
        shown += &chunk.invalid().escape_ascii().to_string();
    }
    shown
}
