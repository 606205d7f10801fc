//! The stand-in for the newer parts of std. Its small cases are in `old_judges.txt`.

use crate::fixture::{BUNDLE, Fixture, old_rustc, problem};
use testkit::outcome::run;

/// The names of all that it has, as the reference lists them.
fn methods() -> Vec<&'static str> {
    let headers = include_str!("../../stand-ins/newer_std.rs")
        .split("fn ")
        .skip(1);
    let names = headers.filter_map(|header| header.split(['(', '<']).next()?.strip_suffix('_'));
    let others = ["BITS", "from_fn", "read_to_string", "repeat_n"];
    names.filter(|&name| name != "lock").chain(others).collect()
}

#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn every_method_answers_and_panics_as_todays_does() {
    let fixture = Fixture::new("--- input\none\ntwo\nthree");
    fixture.write(
        "demo/src/main.rs",
        include_str!("../../examples/newer_methods.rs"),
    );
    let output_of = |rustc: &str, arguments: &str| {
        run(&mut fixture.command(rustc, &format!("-Cdebug-assertions=off {arguments}")))
            .ends(0, &[]);
        fixture.output_of("main")
    };
    let expected = output_of("rustc", "--edition 2021 demo/src/main.rs");
    let report = fixture.bundler("--judge nowcoder").ends(0, &[]).stderr;
    for name in methods() {
        assert!(report.contains(&format!("`{name}`")), "{name}: {report}");
    }
    for rustc in [&old_rustc(), "rustc"] {
        let actual = output_of(rustc, BUNDLE);
        assert_eq!(
            actual.lines().zip(expected.lines()).find(|(a, b)| a != b),
            None,
            "{rustc}"
        );
        assert!(actual == expected, "{rustc}");
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_key_that_cannot_be_found_again_stops_the_program_and_says_why() {
    let main = "use std::{cmp::Ordering, collections::BTreeSet};
        #[derive(Clone, PartialEq, Eq, PartialOrd)] struct Key;
        impl Ord for Key { fn cmp(&self, _: &Key) -> Ordering { Ordering::Less } }
        fn main() { let mut set = BTreeSet::new(); set.insert(Key); set.pop_first(); }";
    let run = problem(main, "").bundler("--judge nowcoder");
    run.ends(1, &["`cmp` does not give `Equal`"]);
}

#[test]
fn the_reference_lists_every_method() {
    for name in methods() {
        let listed = |spelling: &String| include_str!("../../../REFERENCE.md").contains(spelling);
        assert!(
            [format!("{name}`"), format!("{name}(")].iter().any(listed),
            "{name}"
        );
    }
}

#[test]
fn only_a_judge_that_lacks_a_method_gets_it() {
    let main = "fn main() { println!(\"{}\", 17u32.isqrt().abs_diff(1)); }";
    let fixture = problem(main, "3");
    fixture.bundler("--judge cses").ends(
        0,
        &[
            "1 sample passed",
            "supplied for Rust 1.75: `isqrt`, at demo/src/main.rs:1",
        ],
    );
    assert!(fixture.read(BUNDLE).contains("17u32.isqrt_().abs_diff(1)"));
    fixture.bundler("--judge kattis --no-verify").ends(0, &[]);
    assert_eq!(
        fixture.read(BUNDLE),
        format!("// demo, for kattis\n{main}\n")
    );
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn one_method_adds_little() {
    let fixture = Fixture::new("");
    for call in [
        "1u8.abs_diff(2)",
        "1u8.isqrt()",
        "1f64.clamp(0.0, 1.0)",
        "\"\".strip_suffix('a')",
        "[1].map(|x| x)",
        "std::collections::BTreeMap::<u8, u8>::new().pop_first()",
        "std::collections::HashMap::from([(1, 2)])",
        "std::io::stdin().lines()",
    ] {
        let main = format!("fn main() {{ let _ = {call}; }}");
        fixture.write("demo/src/main.rs", &main);
        fixture
            .bundler("--judge nowcoder --no-verify")
            .ends(0, &["supplied"]);
        let bundle = fixture.read(BUNDLE);
        assert!(
            bundle.len() < main.len() + 1500,
            "{}: {bundle}",
            bundle.len()
        );
    }
}
