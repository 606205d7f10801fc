//! Standard input as text, in batches of whole lines. That is faster than a line at a time.

use super::error::Error;
use std::io::{self, BufRead, BufReader, Read, Stdin};

const BUFFER_BYTES: usize = 128 * 1024;

/// A longer line is refused, so that bad input cannot use up the memory.
const MAX_LINE_MIB: usize = 16;
const MAX_LINE_BYTES: usize = MAX_LINE_MIB * 1024 * 1024;

pub struct Lines {
    stdin: BufReader<Stdin>,
    /// A terminal reports its end only once. Asking again would wait for more typing.
    has_ended: bool,
}

impl Lines {
    pub fn from_stdin() -> Lines {
        Lines {
            stdin: BufReader::with_capacity(BUFFER_BYTES, io::stdin()),
            has_ended: false,
        }
    }

    /// Waits for one line, and returns it with every other whole line that has arrived.
    /// Returns `None` at the end of input.
    pub fn next_batch(&mut self) -> Result<Option<String>, Error> {
        if self.has_ended {
            return Ok(None);
        }
        let mut batch = self.wait_for_line()?;
        if batch.is_empty() {
            return Ok(None);
        }
        let arrived = self.stdin.buffer();
        if let Some(last_break) = arrived.iter().rposition(|&byte| byte == b'\n') {
            batch.extend_from_slice(&arrived[..=last_break]);
            self.stdin.consume(last_break + 1);
        }
        Ok(Some(decode(&batch)))
    }

    /// As much of the line after the last batch as has arrived. It never waits.
    pub fn unfinished_line(&self) -> String {
        decode(self.stdin.buffer())
    }

    fn wait_for_line(&mut self) -> Result<Vec<u8>, Error> {
        let mut line = Vec::new();
        // The one byte more is for the line break.
        let mut limited = self.stdin.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        if let Err(cause) = limited.read_until(b'\n', &mut line) {
            return Err(unreadable(cause.to_string()));
        }
        if !line.ends_with(b"\n") {
            self.has_ended = true;
            if line.len() > MAX_LINE_BYTES {
                return Err(unreadable(format!("a line over {} MiB", MAX_LINE_MIB)));
            }
        }
        Ok(line)
    }
}

fn unreadable(found: String) -> Error {
    Error::Input("UTF-8 text".to_string(), found)
}

/// Turns bytes into text whose blanks are all ASCII. A byte that is not UTF-8 becomes
/// the replacement character, and is an error only if its token is read.
fn decode(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    if text.is_ascii() {
        text.into_owned()
    } else {
        text.replace(is_unicode_blank, " ")
    }
}

/// Editors and web pages leave these in a text: no-break spaces, wide spaces and the like.
fn is_unicode_blank(c: char) -> bool {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    c == BYTE_ORDER_MARK || (c.is_whitespace() && !c.is_ascii())
}
