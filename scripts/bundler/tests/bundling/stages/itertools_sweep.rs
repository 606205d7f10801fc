//! Every public method, function and macro of itertools, in bundles and as Cargo builds it.
//! `itertools.txt` has an expression a line.

use super::case::Case;
use crate::fixture::{BUNDLE, Fixture};
use std::thread;

const EXPRESSIONS: &str = include_str!("itertools.txt");

fn program(expressions: &[&str]) -> String {
    let prints: String = (expressions.iter())
        .map(|expression| format!("println!(\"{{:?}}\", {expression});\n"))
        .collect();
    let mut code = format!(
        "#![allow(unused, deprecated)]
        use itertools::*;
        fn v() -> std::vec::IntoIter<i32> {{ vec![3, 1, 4, 1, 5, 9, 2, 6].into_iter() }}
        fn p() -> impl Iterator<Item = (i32, i32)> {{ v().map(|x| (x % 2, x)) }}
        fn r() -> impl Iterator<Item = Result<u8, char>> {{ vec![Ok(1), Ok(3), Err('e')].into_iter() }}
        fn list<I: Iterator>(items: I) -> Vec<I::Item> {{ items.collect() }}
        fn tree<K: Ord, V>(map: std::collections::HashMap<K, V>) -> std::collections::BTreeMap<K, V> {{
            map.into_iter().collect()
        }}
        fn main() {{\n{prints}}}\n"
    );
    if prints.contains("(b()") {
        code += "fn b() -> impl Iterator<Item = EitherOrBoth<u8, u8>> {
            vec![EitherOrBoth::Left(1), EitherOrBoth::Right(2), EitherOrBoth::Both(3, 4)].into_iter()
        }";
    }
    code
}

/// The expressions `at_a_time`, each lot with what it prints when built with the real crate.
fn programs(at_a_time: usize) -> Vec<(String, String)> {
    let expressions: Vec<_> = EXPRESSIONS.lines().collect();
    let whole = Case::new("");
    whole.write("demo/src/main.rs", program(&expressions));
    let expected = whole.unbundled_output();
    let expected: Vec<_> = expected.split_inclusive('\n').collect();
    assert_eq!(expected.len(), expressions.len());
    let lots = expressions
        .chunks(at_a_time)
        .zip(expected.chunks(at_a_time));
    lots.map(|(lot, lines)| (program(lot), lines.concat()))
        .collect()
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn all_at_once_through_the_whole_bundler() {
    let (fixture, (main, expected)) = (Fixture::new(""), &programs(usize::MAX)[0]);
    fixture.write("demo/src/main.rs", main);
    let report = fixture
        .bundler("--no-verify --edition 2024")
        .ends(0, &[])
        .stderr;
    assert!(!report.contains("kept more"), "{report}");
    assert_eq!(fixture.bundle_output("rustc", "2024"), *expected);
}

/// Alone, an expression cannot lean on what another has kept.
#[test]
#[ignore = "slow; .ci/run runs it"]
fn one_expression_at_a_time() {
    let check = |programs: &[(String, String)]| {
        let mut case = Case::new("");
        case.inlines_real = true;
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
