//! Reads the input a line at a time, for `input!`. Bad input stops the program where it is
//! found, with one line on stderr and exit code 1. The exception is a token that `input!` cannot
//! parse `from &mut tokens`: that panics, so read numbers `from tokens.bounded(…)`.

use proconio::source::Source;
use std::io::{self, BufRead, BufReader, Stdin, Write};
use std::{fmt::Display, mem, ops::RangeInclusive, process, str::FromStr, thread};

const BUFFER_BYTES: usize = 128 * 1024;

/// A longer line is refused, so that bad input cannot use up the memory.
const MAX_LINE_BYTES: usize = 64 * 1024 * 1024;

/// An editor may put this at the start of a file.
const BYTE_ORDER_MARK: char = '\u{feff}';
/// It closes a DOS file.
const CTRL_Z: char = '\x1a';

pub struct Tokens {
    stdin: BufReader<Stdin>,
    line: String,
    line_number: usize,
    /// How many bytes of `line` have been read.
    position: usize,
    /// A terminal reports its end only once. Asking again would wait for more typing.
    has_ended: bool,
}

impl Tokens {
    pub fn from_stdin() -> Tokens {
        Tokens {
            stdin: BufReader::with_capacity(BUFFER_BYTES, io::stdin()),
            line: String::new(),
            line_number: 0,
            position: 0,
            has_ended: false,
        }
    }

    /// A source for `input!` whose numbers must be in `range`; `what` names them.
    pub fn bounded<'a, T>(&'a mut self, what: &'a str, range: RangeInclusive<T>) -> Bounded<'a, T> {
        Bounded {
            tokens: self,
            what,
            range,
        }
    }

    /// The numbers of the next line that is not blank, or `None` at the end of input. If a line
    /// has been read in part, its rest is that line. Blanks, commas, semicolons, parentheses and
    /// square brackets separate the numbers, in their full-width forms too. Any other text is bad
    /// input.
    ///
    /// ```
    /// testkit::doctest::with_stdin("[[1,2],[3,4]]\n\n5, -6\n[]");
    /// let mut tokens = common::reader::Tokens::from_stdin();
    /// assert_eq!(tokens.numbers(), Some(vec![1, 2, 3, 4]));
    /// assert_eq!(tokens.numbers(), Some(vec![5, -6]));
    /// assert_eq!(tokens.numbers::<i32>(), Some(vec![]));
    /// assert_eq!(tokens.numbers::<i32>(), None);
    /// ```
    pub fn numbers<T: FromStr>(&mut self) -> Option<Vec<T>> {
        if self.is_empty() {
            return None;
        }
        let is_gap = |c: char| match c {
            ' ' | '\n' | ',' | ';' | '(' | ')' | '[' | ']' => true,
            '，' | '；' | '（' | '）' | '［' | '］' | '【' | '】' => true,
            _ => is_blank(c),
        };
        let mut numbers = Vec::with_capacity(4);
        let mut rest = self.unread().trim_start_matches(is_gap);
        while !rest.is_empty() {
            // Digits need no decoding.
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let end = rest[digits..].find(is_gap).map(|more| digits + more);
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            match word.parse() {
                // A float would take `inf` and `NaN`.
                Ok(number) if word.bytes().any(|byte| byte.is_ascii_digit()) => {
                    numbers.push(number)
                }
                _ => self.refuse(&format!("a number ({})", std::any::type_name::<T>()), word),
            }
            rest = after.trim_start_matches(is_gap);
        }
        self.position = self.line.len();
        Some(numbers)
    }

    /// The next line as it is, empty or not, without its line break; `None` at the end of input.
    /// If a line has been read in part and has more text, its rest is that line. `is_empty` and
    /// `peek_line` pass over blank lines, so do not ask them first.
    ///
    /// ```
    /// testkit::doctest::with_stdin("2\n\n  a b \r\n");
    /// let mut tokens = common::reader::Tokens::from_stdin();
    /// assert_eq!(tokens.take_token(), "2");
    /// assert_eq!(tokens.next_line().as_deref(), Some(""));
    /// assert_eq!(tokens.next_line().as_deref(), Some("  a b "));
    /// assert_eq!(tokens.next_line(), None);
    /// ```
    pub fn next_line(&mut self) -> Option<String> {
        if self.at_line_end() {
            if self.has_ended {
                return None;
            }
            self.read_line();
        }
        let is_whole = self.line[..self.position].chars().all(is_blank);
        let text = if is_whole {
            self.line.trim_start_matches(BYTE_ORDER_MARK)
        } else {
            self.unread().trim_start_matches(is_blank)
        };
        let is_past_the_end = text.is_empty() || text.starts_with(CTRL_Z);
        let line = text.trim_end_matches(&['\n', '\r', CTRL_Z][..]).to_string();
        self.position = self.line.len();
        if is_past_the_end {
            None
        } else {
            Some(line)
        }
    }

    /// Reads the next token, if there is one.
    pub fn next_token(&mut self) -> Option<&str> {
        match self.take_token() {
            "" => None,
            token => Some(token),
        }
    }

    /// Reads the next token, which is empty at the end of input.
    pub fn take_token(&mut self) -> &str {
        let start = self.pass_token();
        &self.line[start..self.position]
    }

    /// Shows the next token and the rest of its line. That is empty at the end of input.
    pub fn peek_line(&mut self) -> &str {
        self.skip_to_token();
        self.unread().trim_end_matches(is_blank)
    }

    /// Reads what `peek_line` shows.
    pub fn take_line(&mut self) -> String {
        let line = self.peek_line().to_string();
        self.position += line.len();
        line
    }

    pub fn at_line_end(&self) -> bool {
        self.unread().chars().all(is_blank)
    }

    /// Whether reading on may have to wait, or may stop the program. It cannot while a whole
    /// line of plain text is at hand.
    pub fn is_drained(&self) -> bool {
        let arrived = self.stdin.buffer().iter();
        let next_line = arrived.skip_while(|&&byte| byte <= b' ');
        let mut plain_text = next_line.take_while(|byte| byte.is_ascii());
        self.at_line_end() && !plain_text.any(is_line_break)
    }

    /// Stops the program, because the input has the text `found` where `what` should be.
    pub fn refuse(&self, what: &str, found: &str) -> ! {
        let start: String = found.chars().take(20).collect();
        if found.is_empty() {
            self.stop(what, "the end of input")
        } else if start == found {
            self.stop(what, &format!("{:?}", found))
        } else {
            self.stop(what, &format!("{:?}...", start))
        }
    }

    fn stop(&self, what: &str, found: &str) -> ! {
        let message = format!("expected {}, found {}", what, found);
        // Even an empty input has a line 1.
        report(self.line_number.max(1), &message);
        process::exit(1)
    }

    fn unread(&self) -> &str {
        &self.line[self.position..]
    }

    /// Moves to the end of the next token, and tells where in the line that starts.
    fn pass_token(&mut self) -> usize {
        self.skip_to_token();
        let start = self.position;
        self.pass_while(|c| !is_blank(c));
        start
    }

    /// Moves past blanks and line breaks, to the next token or to the end of input.
    fn skip_to_token(&mut self) {
        loop {
            self.pass_while(is_blank);
            if self.position < self.line.len() || self.has_ended {
                return;
            }
            self.read_line();
        }
    }

    /// Moves along the line, up to the first character that is not wanted.
    fn pass_while(&mut self, is_wanted: impl Fn(char) -> bool) {
        // ASCII needs no decoding, so it goes byte by byte.
        while let Some(&byte) = self.line.as_bytes().get(self.position) {
            if !byte.is_ascii() {
                let rest = self.unread().trim_start_matches(is_wanted);
                self.position = self.line.len() - rest.len();
                return;
            }
            if !is_wanted(char::from(byte)) {
                return;
            }
            self.position += 1;
        }
    }

    /// Replaces `line` with the next one, line break included.
    fn read_line(&mut self) {
        // A CR has ended the last line without waiting to see whether an LF belongs to it.
        if self.line.ends_with('\r') && self.arrived().starts_with(b"\n") {
            self.stdin.consume(1);
        }
        // The new line reuses the memory of the old one.
        let mut bytes = mem::take(&mut self.line).into_bytes();
        bytes.clear();
        self.has_ended = self.arrived().is_empty();
        if !self.has_ended {
            self.line_number += 1;
            self.read_through_line_break(&mut bytes);
        }
        self.position = 0;
        self.line = match String::from_utf8(bytes) {
            Ok(line) => line,
            Err(_) => self.stop("text", "UTF-16 or other bytes that are not UTF-8"),
        };
    }

    /// A line may arrive in several pieces, and the last line may have no line break.
    fn read_through_line_break(&mut self, line: &mut Vec<u8>) {
        while !self.has_ended {
            let arrived = self.arrived();
            let line_break = arrived.iter().position(is_line_break);
            let text_length = line_break.unwrap_or(arrived.len());
            if line.len() + text_length > MAX_LINE_BYTES {
                self.stop("a line break", "a line over 64 MiB");
            }
            if let Some(at) = line_break {
                line.extend_from_slice(&arrived[..=at]);
                self.stdin.consume(at + 1);
                return;
            }
            line.extend_from_slice(arrived);
            self.has_ended = arrived.is_empty();
            self.stdin.consume(text_length);
        }
    }

    /// The bytes that have not been read yet. It waits only if there are none.
    fn arrived(&mut self) -> &[u8] {
        if let Err(cause) = self.stdin.fill_buf() {
            self.stop("text", &cause.to_string());
        }
        self.stdin.buffer()
    }
}

fn is_line_break(byte: &u8) -> bool {
    *byte == b'\n' || *byte == b'\r'
}

fn is_blank(c: char) -> bool {
    // The first test settles most characters at once.
    !c.is_ascii_graphic() && (c.is_whitespace() || c == BYTE_ORDER_MARK || c == CTRL_Z)
}

/// Unlike `eprintln!`, this does not panic if stderr is closed.
fn report(line_number: usize, message: &str) {
    let _ = writeln!(io::stderr(), "line {}: {}", line_number, message);
}

/// Warns of text that has arrived and was never read. It does not wait for any.
impl Drop for Tokens {
    fn drop(&mut self) {
        if thread::panicking() {
            return;
        }
        let below = String::from_utf8_lossy(self.stdin.buffer());
        let unread = format!("{}{}", self.unread(), below).replace("\r\n", "\n");
        let mut lines = unread.split(&['\n', '\r'][..]);
        let first_text = lines.position(|line| !line.chars().all(is_blank));
        if let Some(lines_below) = first_text {
            let warning = "warning: ignored text after the complete input";
            report(self.line_number + lines_below, warning);
        }
    }
}

/// `Source` wants the type of a reader but never uses it, so `io::Empty` will do.
impl Source<io::Empty> for Tokens {
    /// `input!` would panic on `None`, so here the end of input is bad input.
    fn next_token(&mut self) -> Option<&str> {
        let start = self.pass_token();
        if start == self.position {
            self.refuse("more input", "");
        }
        Some(&self.line[start..self.position])
    }

    fn is_empty(&mut self) -> bool {
        self.skip_to_token();
        self.at_line_end()
    }
}

/// A source of numbers in one range, from `Tokens::bounded`.
pub struct Bounded<'a, T> {
    tokens: &'a mut Tokens,
    what: &'a str,
    range: RangeInclusive<T>,
}

impl<T: FromStr + PartialOrd + Display> Source<io::Empty> for Bounded<'_, T> {
    fn next_token(&mut self) -> Option<&str> {
        let start = self.tokens.pass_token();
        let token = &self.tokens.line[start..self.tokens.position];
        match token.parse() {
            Ok(number) if self.range.contains(&number) => Some(token),
            _ => {
                let (least, most) = (self.range.start(), self.range.end());
                let what = format!("{} from {} to {}", self.what, least, most);
                self.tokens.refuse(&what, token)
            }
        }
    }

    fn is_empty(&mut self) -> bool {
        self.tokens.is_empty()
    }
}
