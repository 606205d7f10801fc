//! `Error` is an ordinary Rust error.

use common::reader::{parse_as, Error};
use std::io;

fn doubled(text: &str) -> Result<u8, Box<dyn std::error::Error>> {
    Ok(2 * parse_as::<u8>("a digit", text)?)
}

#[test]
fn it_can_be_unwrapped_and_boxed() {
    assert_eq!(parse_as::<u8>("a digit", "7").unwrap(), 7);
    assert_eq!(doubled("7").unwrap(), 14);
    let message = |text| doubled(text).unwrap_err().to_string();
    assert_eq!(message("x"), "expected a digit, found \"x\"");
    assert_eq!(message(""), "expected a digit, found the end of input");
}

#[test]
fn a_failed_write_names_its_cause() {
    let error = Error::from(io::Error::new(io::ErrorKind::WriteZero, "full"));
    assert_eq!(error.to_string(), "cannot write the answer: full");
}
