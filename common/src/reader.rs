//! A proconio source that counts lines and returns errors instead of panicking.

use proconio::input;
use proconio::source::{Readable, Source};
use std::io::{self, BufRead, Read};
use std::{fmt::Display, marker::PhantomData, mem, ops::RangeInclusive, str::FromStr};

pub enum Error {
    /// What was expected and what was found, which is empty if input stopped.
    Input(String, String),
    Output(io::Error),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::Output(error)
    }
}

impl Error {
    pub fn expected(what: &str, found: &str) -> Error {
        Error::Input(what.to_string(), quote(found))
    }
}

/// Input text as a message shows it.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(20) {
        None if text.is_empty() => String::new(),
        _ if text.contains('\u{fffd}') => "UTF-16 or other bytes that are not UTF-8".to_string(),
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{:?}", text),
    }
}

/// Parses `text`; `what` says in the error what was expected.
pub fn parse_as<T: FromStr>(what: &str, text: &str) -> Result<T, Error> {
    text.parse().map_err(|_| Error::expected(what, text))
}

/// A value written as one word.
pub trait Token: Sized {
    fn parse(text: &str) -> Result<Self, Error>;
}

macro_rules! number_tokens {
    ($($kind:ident)*) => {$(
        impl Token for $kind {
            fn parse(text: &str) -> Result<$kind, Error> {
                parse_as(concat!("a number of type ", stringify!($kind)), text)
            }
        }
    )*};
}

number_tokens!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);

/// Reads a `Result<T, Error>`. Check it before reading on, so that the line is right.
pub struct Checked<T>(PhantomData<T>);

impl<T: Token> Readable for Checked<T> {
    type Output = Result<T, Error>;
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output {
        T::parse(source.next_token().unwrap_or(""))
    }
}

#[derive(Default)]
pub struct Tokens {
    /// Whole lines, less the last line end. Every blank in them is ASCII.
    text: String,
    /// The start of a token in `text`, or the end of a line.
    at: usize,
    /// The start of the line after `text`.
    partial: Vec<u8>,
    chunk: Vec<u8>,
    /// Whether the last read filled `chunk`.
    filled: bool,
    /// Once set, only input that has already arrived is read.
    done: bool,
    line: usize,
    /// What stopped the input, if not its end.
    fault: Option<Error>,
}

/// White space, or the Ctrl-Z that closes a DOS file.
fn is_blank(c: char) -> bool {
    c <= ' ' && (c.is_whitespace() || c == '\x1a')
}

impl Tokens {
    /// Reads a number in `range`; `what` names it in the error, as in "a side".
    pub fn within<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display,
    {
        let word = self.word();
        let number = word.parse().ok().filter(|number| range.contains(number));
        let expected = || format!("{} from {} to {}", what, range.start(), range.end());
        number.ok_or_else(|| Error::expected(&expected(), &word))
    }

    /// Reads a word; empty if input has stopped.
    fn word(&mut self) -> String {
        if self.is_empty() {
            return String::new();
        }
        input! { from self, word: String }
        word
    }

    pub(super) fn line(&self) -> usize {
        self.line.max(1)
    }

    pub(super) fn take_fault(&mut self) -> Option<Error> {
        self.fault.take()
    }

    /// Whether more text has arrived. It never waits.
    pub(super) fn has_leftovers(&mut self) -> bool {
        self.done = true;
        !self.is_empty() || self.fault.is_some()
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
        let rest = self.text.as_bytes()[self.at..].iter();
        rest.take_while(|&&byte| test(byte.into())).count()
    }

    /// Reads `length` bytes, and skips the blanks after them on their line.
    fn take(&mut self, length: usize) -> &str {
        let start = self.at;
        self.at += length;
        self.at += self.count_while(|c| c != '\n' && is_blank(c));
        &self.text[start..start + length]
    }

    /// Waits for one line, and takes with it every other line that has arrived.
    fn load(&mut self) -> Result<bool, String> {
        let mut bytes = mem::take(&mut self.partial);
        if self.chunk.is_empty() {
            // This outsizes a pipe, so only a file fills it, and a file never waits.
            self.chunk = vec![0; 128 << 10];
        }
        let chunk = &mut self.chunk;
        while !self.done || self.filled {
            let count = io::stdin().read(chunk).map_err(|e| e.to_string())?;
            self.done |= count == 0;
            self.filled = count == chunk.len();
            let new = &chunk[..count];
            if bytes.len() + new.iter().take_while(|&&b| b != b'\n').count() > 16 << 20 {
                return Err("a line over 16 MiB".to_string());
            }
            bytes.extend(new);
            if let Some(tail) = new.iter().rev().position(|&b| b == b'\n') {
                self.partial = bytes.split_off(bytes.len() - tail);
                break;
            }
        }
        match bytes.pop() {
            None => return Ok(false),
            Some(b'\n') => {}
            Some(last) => bytes.push(last),
        }
        // A bad byte becomes U+FFFD, and is an error only if its token is read.
        self.text = String::from_utf8_lossy(&bytes).into_owned();
        if !self.text.is_ascii() {
            let wide = |c: char| c == '\u{feff}' || !c.is_ascii() && c.is_whitespace();
            self.text = self.text.replace(wide, " ");
        }
        self.at = 0;
        Ok(true)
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
        while self.at_line_end() {
            if self.at < self.text.len() {
                self.at += 1;
            } else if self.fault.is_some() {
                return true;
            } else {
                match self.load() {
                    Ok(true) => {}
                    Ok(false) => return true,
                    Err(found) => self.fault = Some(Error::Input("UTF-8 text".into(), found)),
                }
            }
            self.line += 1;
            self.take(0);
        }
        false
    }
}
