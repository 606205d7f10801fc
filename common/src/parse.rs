//! Words as values, with an error for a bad one.

use super::reader::Tokens;
use proconio::source::{Readable, Source};
use std::{fmt::Display, io, marker::PhantomData, ops::RangeInclusive, str::FromStr};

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
    fn read<R: io::BufRead, S: Source<R>>(source: &mut S) -> Self::Output {
        T::parse(source.next_token().unwrap_or(""))
    }
}

/// A source of numbers in one range, from `Tokens::bounded`.
pub struct Bounded<'a, T>(&'a mut Tokens, &'a str, RangeInclusive<T>, String);

impl Tokens {
    /// Reads a number in `range`; `what` names it in the error, as in "a side".
    pub fn within<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display,
    {
        let mut source = self.bounded(what, range);
        let number = parse_as(what, source.next_token_unwrap());
        self.check().and(number)
    }

    /// A source for `input!` whose numbers must be in `range`; `what` names them.
    /// A bad one reads as the least, so call `check` before using any.
    pub fn bounded<'a, T>(&'a mut self, what: &'a str, range: RangeInclusive<T>) -> Bounded<'a, T> {
        Bounded(self, what, range, String::new())
    }
}

impl<T: FromStr + PartialOrd + Display> Source<io::Empty> for Bounded<'_, T> {
    fn next_token(&mut self) -> Option<&str> {
        let Bounded(tokens, what, range, word) = self;
        *word = tokens.next_token().unwrap_or("").into();
        if !word.parse().map_or(false, |n| range.contains(&n)) {
            let expected = format!("{} from {} to {}", what, range.start(), range.end());
            tokens.fault.get_or_insert(Error::expected(&expected, word));
            *word = range.start().to_string();
        }
        Some(word)
    }

    fn is_empty(&mut self) -> bool {
        self.0.is_empty()
    }
}
