//! Splits the input into tokens for `input!`. It counts lines, so that an error can name one.

pub use super::error::{quote, Error};
pub use super::parse::{parse_as, Checked, Token};

use super::lines::Lines;
use proconio::source::Source;
use std::{fmt::Display, io, ops::RangeInclusive, str::FromStr};

pub struct Tokens {
    lines: Lines,
    /// The batch of lines that is being read.
    batch: String,
    /// How far `batch` has been read. It always rests at a token or at the end of a line.
    position: usize,
    lines_begun: usize,
    /// An error that `input!` has no way to return. It waits here for `check`, and no
    /// further line is read meanwhile.
    pending_error: Option<Error>,
}

impl Default for Tokens {
    fn default() -> Tokens {
        Tokens {
            lines: Lines::from_stdin(),
            batch: String::new(),
            position: 0,
            lines_begun: 0,
            pending_error: None,
        }
    }
}

/// ASCII white space, or the Ctrl-Z that closes a DOS file.
fn is_blank(c: char) -> bool {
    const CTRL_Z: char = '\x1a';
    c <= ' ' && (c.is_whitespace() || c == CTRL_Z)
}

impl Tokens {
    /// Fails if a line could not be read, or if a bounded number was bad.
    pub fn check(&mut self) -> Result<(), Error> {
        match self.pending_error.take() {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    /// Reads a number in `range`; `what` names it in the error, as in "a side".
    pub fn within<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display,
    {
        let number = parse_as(what, self.bounded(what, range).next_token_unwrap());
        self.check()?;
        number
    }

    /// A source for `input!` whose numbers must be in `range`; `what` names them.
    /// Call `check` before using any of them.
    pub fn bounded<'a, T>(&'a mut self, what: &'a str, range: RangeInclusive<T>) -> Bounded<'a, T> {
        Bounded {
            tokens: self,
            what,
            range,
            last_token: String::new(),
        }
    }

    pub fn at_line_end(&self) -> bool {
        self.position == self.batch.len() || self.batch.as_bytes()[self.position] == b'\n'
    }

    /// Whether the batch has no token left, so that reading on may have to wait.
    pub fn is_drained(&self) -> bool {
        self.position + self.count_while(is_blank) == self.batch.len()
    }

    /// Shows the next token and the rest of its line, if there is one.
    pub fn peek_line(&mut self) -> &str {
        self.skip_to_token();
        let length = self.count_while(|c| c != '\n');
        self.batch[self.position..self.position + length].trim_end_matches(is_blank)
    }

    /// Reads the next token and the rest of its line.
    pub fn take_line(&mut self) -> &str {
        let length = self.peek_line().len();
        self.take(length)
    }

    /// The line that is being read. Even an empty input has a line 1.
    pub(super) fn line_number(&self) -> usize {
        self.lines_begun.max(1)
    }

    /// The line of the first unread token, if one has already arrived. It never waits.
    pub(super) fn leftover_line_number(&self) -> Option<usize> {
        let unread = self.batch[self.position..].to_string() + &self.lines.unfinished_line();
        for (lines_below, line) in unread.lines().enumerate() {
            if !line.chars().all(is_blank) {
                return Some(self.line_number() + lines_below);
            }
        }
        None
    }

    /// Moves past line breaks and blank lines, to the next token if there is one.
    fn skip_to_token(&mut self) {
        while self.at_line_end() && self.pending_error.is_none() {
            let next_line_start = self.position + 1;
            if next_line_start < self.batch.len() {
                self.position = next_line_start;
            } else {
                self.batch.clear();
                self.position = 0;
                match self.lines.next_batch() {
                    Ok(Some(batch)) => self.batch = batch,
                    Ok(None) => return,
                    Err(error) => self.pending_error = Some(error),
                }
            }
            self.lines_begun += 1;
            self.skip_blanks_in_line();
        }
    }

    fn skip_blanks_in_line(&mut self) {
        self.position += self.count_while(|c| c != '\n' && is_blank(c));
    }

    /// Reads `length` bytes.
    fn take(&mut self, length: usize) -> &str {
        let start = self.position;
        self.position += length;
        self.skip_blanks_in_line();
        &self.batch[start..start + length]
    }

    /// How many unread bytes in a row pass the test. Every blank is a single byte, so
    /// nothing needs decoding.
    fn count_while(&self, test: impl Fn(char) -> bool) -> usize {
        let unread = self.batch.as_bytes()[self.position..].iter();
        unread.take_while(|&&byte| test(char::from(byte))).count()
    }
}

/// `Source` wants the type of a reader but never uses it, so `io::Empty` will do.
impl Source<io::Empty> for Tokens {
    fn next_token(&mut self) -> Option<&str> {
        self.skip_to_token();
        if self.at_line_end() {
            return None;
        }
        let length = self.count_while(|c| !is_blank(c));
        Some(self.take(length))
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
    /// Holds the text that `next_token` lends out.
    last_token: String,
}

impl<T: FromStr + PartialOrd + Display> Source<io::Empty> for Bounded<'_, T> {
    fn next_token(&mut self) -> Option<&str> {
        self.last_token = self.tokens.next_token().unwrap_or("").to_string();
        let is_in_range = match self.last_token.parse() {
            Ok(number) => self.range.contains(&number),
            Err(_) => false,
        };
        if !is_in_range {
            let (least, most) = (self.range.start(), self.range.end());
            if self.tokens.pending_error.is_none() {
                let what = format!("{} from {} to {}", self.what, least, most);
                self.tokens.pending_error = Some(Error::expected(&what, &self.last_token));
            }
            // `input!` would panic on a bad token, so it gets a harmless one.
            self.last_token = least.to_string();
        }
        Some(&self.last_token)
    }

    fn is_empty(&mut self) -> bool {
        self.tokens.is_empty()
    }
}
