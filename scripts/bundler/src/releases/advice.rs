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

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "for `{}`, write `{}`", self.new, self.old)
    }
}
