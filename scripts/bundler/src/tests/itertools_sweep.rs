//! Each of itertools' methods, functions and macros, in a bundle of its own.

use super::case::Case;
use super::fixture::{BUNDLE, itertools::programs};
use std::thread;

/// Alone, an expression cannot lean on what another has kept.
#[test]
#[ignore = "slow; .ci/run runs it"]
fn one_expression_at_a_time() {
    let check = |programs: &[(String, String)]| {
        let mut case = Case::new("");
        case.recipe.real = case.crates.ids().collect();
        let mains = Vec::from_iter(programs.iter().map(|(main, _)| &main[..]));
        for (bundle, (main, expected)) in case.bundle_each(&mains).iter().zip(programs) {
            assert!(
                bundle.len() < 128 << 10,
                "{} bytes for {main}",
                bundle.len()
            );
            case.write(BUNDLE, bundle);
            assert_eq!(case.bundle_output("rustc", "2021"), *expected, "{main}");
        }
    };
    let programs = programs(1);
    thread::scope(|scope| {
        for half in programs.chunks(programs.len().div_ceil(2)) {
            scope.spawn(|| check(half));
        }
    });
}
