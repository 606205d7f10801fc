//! A version of Rust or of Cargo, without its patch number.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Release {
    pub major: u64,
    pub minor: u64,
}

impl Release {
    pub const fn new(major: u64, minor: u64) -> Release {
        Release { major, minor }
    }

    /// The first that has this edition.
    pub fn of_edition(edition: u16) -> Release {
        match edition {
            2024.. => Release::new(1, 85),
            2021.. => Release::new(1, 56),
            2018.. => Release::new(1, 31),
            _ => Release::new(1, 0),
        }
    }

    /// Reads the start of `1.89`, `1.89.0` or `1.89-x86_64-…`.
    pub fn parse(text: &str) -> Option<Release> {
        let mut numbers = text.split(['.', '-', ' ']).map(str::parse);
        Some(Release::new(numbers.next()?.ok()?, numbers.next()?.ok()?))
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
        write!(f, "{}.{}", self.major, self.minor)
    }
}
