//! Tokens as values, with an error for a bad one.

use super::error::Error;
use proconio::source::{Readable, Source};
use std::{marker::PhantomData, str::FromStr};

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
    fn read<R: std::io::BufRead, S: Source<R>>(source: &mut S) -> Self::Output {
        T::parse(source.next_token().unwrap_or(""))
    }
}
