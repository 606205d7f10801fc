//! The solution against the oracle.

#![allow(clippy::incompatible_msrv, reason = "tests are never submitted")]

mod oracle;

#[test]
fn all_4096_pairs_match_a_search() {
    oracle::check_every_pair(testkit::executable!());
}
