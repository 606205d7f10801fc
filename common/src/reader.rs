//! A proconio source that counts lines and returns errors instead of panicking.

pub use super::parse::*;
use proconio::source::Source;
use std::io::{self, BufRead, BufReader, Read, Stdin, Take, Write};

/// More than a pipe holds, and not round: only a file comes in whole buffers.
const BUFFER: usize = 131_101;

pub struct Tokens {
    input: BufReader<Take<Stdin>>,
    /// Whole lines, whose blanks are all ASCII. At `at` is a word or a line end.
    text: String,
    at: usize,
    pub(super) line: usize,
    /// What stopped the input, if not its end.
    pub(super) fault: Option<Error>,
}

impl Default for Tokens {
    fn default() -> Tokens {
        Tokens {
            input: BufReader::with_capacity(BUFFER, io::stdin().take(!0)),
            text: String::new(),
            at: 0,
            line: 0,
            fault: None,
        }
    }
}

/// ASCII white space, or the Ctrl-Z that closes a DOS file.
fn is_blank(c: char) -> bool {
    c <= ' ' && (c.is_whitespace() || c == '\x1a')
}

impl Tokens {
    /// Fails if something other than its end has stopped the input.
    pub fn check(&mut self) -> Result<(), Error> {
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Reads on only in a file, so it never waits.
    pub(super) fn warn_of_leftovers(mut self) {
        let read = !self.input.get_ref().limit() as usize;
        if read == 0 || read % BUFFER > 0 {
            self.input.get_mut().set_limit(0);
        }
        if !self.is_empty() || self.fault.is_some() {
            let warning = "warning: ignored text after the complete input";
            let _ = writeln!(io::stderr(), "line {}: {}", self.line, warning);
        }
    }

    pub fn at_line_end(&self) -> bool {
        self.at == self.text.len() || self.text.as_bytes()[self.at] == b'\n'
    }

    /// Whether reading on may have to wait.
    pub fn is_drained(&self) -> bool {
        self.at + self.count_while(is_blank) == self.text.len()
    }

    /// Shows the next token and the rest of its line; empty if input has stopped.
    pub fn peek_line(&mut self) -> &str {
        self.is_empty(); // Moves on to the next token.
        let line = self.text[self.at..].lines().next();
        line.unwrap_or("").trim_end_matches(is_blank)
    }

    /// As `peek_line`, but counts the text as read.
    pub fn take_line(&mut self) -> &str {
        let length = self.peek_line().len();
        self.take(length)
    }

    fn count_while(&self, test: impl Fn(char) -> bool) -> usize {
        let rest = self.text[self.at..].bytes();
        rest.take_while(|&b| test(b.into())).count()
    }

    /// Reads `length` bytes, and skips the blanks after them on their line.
    fn take(&mut self, length: usize) -> &str {
        let start = self.at;
        self.at += length;
        self.at += self.count_while(|c| c != '\n' && is_blank(c));
        &self.text[start..start + length]
    }

    /// Waits for one line, and takes with it every other that has arrived.
    fn load(&mut self) -> Result<bool, String> {
        self.at = 0;
        self.text.clear();
        let (mut bytes, input) = (Vec::new(), &mut self.input);
        let first = input.take((16 << 20) + 1).read_until(b'\n', &mut bytes);
        if first.map_err(|e| e.to_string())? > 16 << 20 && !bytes.ends_with(b"\n") {
            return Err("a line over 16 MiB".into());
        }
        if !bytes.ends_with(b"\n") {
            input.get_mut().set_limit(0); // A terminal ends only once.
        }
        if let Some(last) = input.buffer().iter().rposition(|&b| b == b'\n') {
            bytes.extend(&input.buffer()[..=last]);
            input.consume(last + 1);
        }
        // A bad byte becomes U+FFFD, and is an error only if its token is read.
        self.text = String::from_utf8_lossy(&bytes).into();
        if !self.text.is_ascii() {
            let wide = |c: char| c == '\u{feff}' || c > ' ' && c.is_whitespace();
            self.text = self.text.replace(wide, " ");
        }
        Ok(!bytes.is_empty())
    }
}

impl Source<io::Empty> for Tokens {
    fn next_token(&mut self) -> Option<&str> {
        if self.is_empty() {
            return None;
        }
        Some(self.take(self.count_while(|c| !is_blank(c))))
    }

    fn is_empty(&mut self) -> bool {
        while self.at_line_end() && self.fault.is_none() {
            self.at += 1;
            if self.at >= self.text.len() {
                match self.load() {
                    Ok(true) => {}
                    Ok(false) => break,
                    Err(found) => self.fault = Some(Error::Input("UTF-8 text".into(), found)),
                }
            }
            self.line += 1;
            self.take(0);
        }
        self.at_line_end()
    }
}
