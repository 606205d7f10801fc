//! Reads `advice.toml`: what to write for a release that lacks something.

use crate::syntax::text::has_word;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Advice {
    pub new: String,
    pub old: String,
    #[cfg_attr(not(test), expect(dead_code, reason = "it is for the tests"))]
    pub test: String,
}

/// By the minor number of a release, and then by some words of a new feature.
pub static ALL: LazyLock<BTreeMap<u64, BTreeMap<String, Advice>>> =
    LazyLock::new(|| toml::from_str(include_str!("advice.toml")).expect("advice.toml is valid"));

pub fn on(what: &str, since: u64) -> Vec<&'static Advice> {
    let of_release = ALL.get(&since).into_iter().flatten();
    let fitting = of_release.filter(|(words, _)| has_word(what, words));
    fitting.map(|(_, advice)| advice).collect()
}

/// What to write for a name that num and its parts have, since they all bring its code for floats.
pub fn instead_of(package: &str, name: &str) -> Option<String> {
    let gcd = "fn gcd(a: u64, b: u64) -> u64 { if b == 0 { a } else { gcd(b, a % b) } }";
    match name {
        _ if !["num", "num-integer", "num-traits"].contains(&package) => None,
        "abs" => Some("write std's own `number.abs()`".to_string()),
        "gcd" => Some(format!("write your own: `{gcd}`")),
        "lcm" => Some(format!("write `a / gcd(a, b) * b`, with your own `{gcd}`")),
        "Pow" | "pow" => {
            Some("leave `Pow` out, and write std's own `base.pow(exponent as u32)`".to_string())
        }
        _ => None,
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "for `{}`, write `{}`", self.new, self.old)
    }
}
