//! Makes anyone's text safe to show, and to put in a comment.

/// Any text as comment lines.
pub fn comment(text: &str) -> String {
    let line = |line| format!("// {}", printable(line)).trim_end().to_string() + "\n";
    text.lines().map(line).collect()
}

/// Any text as one line. Nothing in it can end a comment, steer a terminal, or change the direction
/// of the text after it.
pub fn printable(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_unsafe, " ")
}
