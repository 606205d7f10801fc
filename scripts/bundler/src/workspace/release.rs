//! A version of Rust or of Cargo, without its patch number.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Release(pub u64, pub u64);

impl Release {
    /// Reads the start of `1.89`, `1.89.0` or `1.89-x86_64-…`.
    pub fn parse(text: &str) -> Option<Release> {
        let mut numbers = text.split(['.', '-', ' ']).map(str::parse);
        Some(Release(numbers.next()?.ok()?, numbers.next()?.ok()?))
    }
}

impl TryFrom<String> for Release {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Release, Self::Error> {
        Release::parse(&text).ok_or("not a version of Rust")
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}
