//! The stand-ins against the real crates, and what happens beyond them.

use crate::fixture::{BUNDLE, Fixture, is_refused};

fn subset() -> Fixture {
    let fixture = Fixture::new("");
    fixture.write("demo/src/main.rs", include_str!("../../examples/subset.rs"));
    fixture.write("input", include_str!("../../examples/subset.in"));
    fixture
}

fn check_subset(rustc: &str, editions: &[&str]) {
    let fixture = subset();
    fixture.bundles_faithfully();
    let expected = fixture.cargo_output();
    for edition in editions {
        assert_eq!(fixture.bundle_output(rustc, edition), expected, "{edition}");
    }
}

#[test]
fn the_whole_subset_matches_the_real_crates() {
    check_subset("rustc", &["2015", "2018", "2024"]);
}

#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn the_whole_subset_matches_on_old_rustc() {
    check_subset(&std::env::var("OLD_RUSTC").unwrap(), &["2015", "2018"]);
}

#[test]
fn standard_input_is_shared_by_macros_and_threads() {
    let fixture = Fixture::new(
        r#"
        --- input
        3 4
        --- demo/src/main.rs
        use proconio::{marker::*, *};
        macro_rules! read { ($kind:ty) => {{ input! { x: $kind } x }} }
        fn main() {
            let first = read!(u8);
            let second = std::thread::spawn(|| read!(Usize1)).join().unwrap();
            println!("{} {}", first, second);
        }"#,
    );
    fixture.bundles_faithfully();
}

#[test]
fn a_bad_token_stops_a_bundle_as_it_stops_the_real_crate() {
    let fixture = Fixture::new(
        "--- demo/src/main.rs
        fn main() { proconio::input!(n: proconio::marker::Usize1); println!(\"{}\", n); }
        --- demo/samples/bad.out",
    );
    for input in ["", "x", "0"] {
        fixture.write("demo/samples/bad.in", input);
        for flags in ["", "--keep-crates"] {
            fixture.bundler(flags).ends(1, &["101", "actual: nothing"]);
        }
    }
}

#[test]
fn use_beyond_the_subset_is_refused_and_works_with_keep_crates() {
    for code in [
        "use proconio::marker::Isize1; input!(n: Isize1); let two = n + 1;",
        "use proconio::marker::*; input!(n: Isize1); let two = n + 1;",
        "input!(v: [u8]); let two = v.len();",
        "let two = itertools::max(vec![1, 2]).unwrap();",
        "let two = itertools::izip!(0..2, 0..3).count();",
        "let two = (0..2).permutations(2).count();",
    ] {
        let files = format!(
            "--- demo/src/main.rs
            use {{itertools::Itertools, proconio::input}};
            fn main() {{
                {code} // here
                println!(\"{{}}\", two);
            }}
            --- demo/samples/one.in
            2 5 6
            --- demo/samples/one.out
            2"
        );
        is_refused(&files, "--keep-crates");
        let fixture = Fixture::new(&files);
        fixture
            .bundler("--keep-crates")
            .ends(0, &["1 sample passed"]);
    }
}

#[test]
fn use_beyond_the_subset_in_common_is_refused_there() {
    is_refused(
        "--- demo/src/main.rs
        fn main() { common::f(); }
        --- common/src/lib.rs
        use itertools::Itertools;
        pub fn f() -> usize { (0..3).unique().count() } // here",
        "--keep-crates",
    );
}

#[test]
fn keep_crates_inlines_only_common() {
    let fixture = Fixture::new(
        "--- common/src/lib.rs
        pub fn read() -> u8 { proconio::input!(n: u8); n }
        --- demo/src/main.rs
        use itertools::Itertools;
        fn main() { println!(\"{}\", (0..common::read()).join(\" \")); }
        --- demo/samples/one.in
        3
        --- demo/samples/one.out
        0 1 2",
    );
    fixture
        .bundler("--keep-crates")
        .ends(0, &["1 sample passed"]);
    let bundle = fixture.read(BUNDLE);
    assert_eq!(bundle.matches("mod ").count(), 1, "{bundle}");
    assert!(bundle.contains("mod common {"));
    fixture.write("demo/samples/one.out", "0 1");
    fixture.bundler("--keep-crates").ends(1, &["wrong answer"]);
}
