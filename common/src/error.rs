//! What can go wrong while reading the input or writing the answer.

use std::{fmt, io};

#[derive(Debug)]
pub enum Error {
    /// What was expected, and what was found instead.
    Input(String, String),
    Output(io::Error),
}

impl Error {
    /// The error for input that has the text `found` where `what` should be.
    pub fn expected(what: &str, found: &str) -> Error {
        Error::Input(what.to_string(), quote(found))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            // No token is empty, so finding nothing means that the input has ended.
            Error::Input(what, found) if found.is_empty() => {
                write!(f, "expected {}, found the end of input", what)
            }
            Error::Input(what, found) => write!(f, "expected {}, found {}", what, found),
            Error::Output(cause) => write!(f, "cannot write the answer: {}", cause),
        }
    }
}

impl std::error::Error for Error {}

/// Lets `?` pass on a failed write.
impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Error {
        Error::Output(cause)
    }
}

/// Input text as a message shows it: in quotation marks, and cut short if it is long.
pub fn quote(text: &str) -> String {
    const MAX_CHARACTERS: usize = 20;
    if text.is_empty() {
        return String::new();
    }
    if text.contains(std::char::REPLACEMENT_CHARACTER) {
        return "UTF-16 or other bytes that are not UTF-8".to_string();
    }
    let shown: String = text.chars().take(MAX_CHARACTERS).collect();
    if shown == text {
        format!("{:?}", shown)
    } else {
        format!("{:?}...", shown)
    }
}
