//! The stand-ins against the real crates, and what happens beyond them.

use crate::fixture::{Fixture, bundles_faithfully};

fn subset() -> Fixture {
    let fixture = Fixture::new("");
    fixture.write("demo/src/main.rs", include_str!("../../examples/subset.rs"));
    fixture.write("input", include_str!("../../examples/subset.in"));
    fixture
}

fn check_subset(rustc: &str, editions: &[&str]) {
    let fixture = subset();
    assert!(
        !fixture.bundles_faithfully().contains("cut down to"),
        "a real crate is inlined"
    );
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
fn use_beyond_the_subset_brings_in_that_crate_alone() {
    for (code, real) in [
        (
            "#[allow(unused)] use proconio::marker::Isize1; let two = 2;",
            "proconio",
        ),
        (
            "proconio::input!(v: [u8]); let two = (0..v.len()).join(\"\");",
            "proconio",
        ),
        ("let two = common::f();", "itertools"),
    ] {
        let fixture = Fixture::new(&format!(
            "--- input
            2 5 6
            --- common/src/lib.rs
            use itertools::Itertools;
            pub fn f() -> usize {{ proconio::input!(n: u8); (0..n).unique().count() }}
            --- demo/src/main.rs
            #[allow(unused)] use itertools::Itertools;
            fn main() {{ {code} println!(\"{{}}\", two); }}"
        ));
        let bundle = fixture.bundles_faithfully();
        assert_eq!(bundle.matches("cut down to").count(), 1, "{code}");
        assert!(bundle.contains(&format!("// {real} 0.")), "{code}");
    }
}

#[test]
fn the_users_constants_do_not_disturb_the_macros() {
    let bundle = bundles_faithfully(
        r#"
        --- input
        2
        --- demo/src/main.rs
        #![allow(non_upper_case_globals)]
        const x: u8 = 1;
        static source: u8 = 2;
        static stdin: u8 = 3;
        fn main() {
            proconio::input!(n: u8);
            println!("{:?}", itertools::iproduct!(x..n, source..stdin).last());
        }"#,
    );
    assert!(!bundle.contains("cut down to"));
}
