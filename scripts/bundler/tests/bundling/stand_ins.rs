//! The stand-ins against the real crates, and what happens beyond them.

use crate::fixture::{Fixture, old_rustc, problem};
use testkit::solver::run_alone;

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
    check_subset(&old_rustc(), &["2015", "2018"]);
}

#[test]
fn a_bad_token_stops_a_bundle_as_it_stops_the_real_crate_and_is_shown() {
    let main = "fn main() { proconio::input!(i: proconio::marker::Usize1, n: u8); println!(\"{i} {n}\"); }";
    let case = Fixture::new(&format!(
        "--- extra/src/lib.rs\n--- demo/src/main.rs\n{main}"
    ));
    case.write("input", "1 1");
    case.bundles_faithfully();
    case.unbundled_output();
    for (input, phrase) in [
        ("", "input ended early"),
        ("x", "`x` as usize"),
        ("0", "`0` as Usize1"),
        ("1 300", "`300` as u8"),
    ] {
        let [real, bundle] =
            ["apart/demo", "main"].map(|name| run_alone(&case.path(name), input.as_bytes()));
        assert_eq!(
            real.ends(101, &[]).stdout,
            bundle.ends(101, &[phrase]).stdout
        );
    }
}

#[test]
fn a_long_input_is_split_where_the_real_crate_splits_it() {
    let main = "fn main() { while !proconio::is_stdin_empty() { proconio::input!(word: proconio::marker::Chars); println!(\"{:?}\", word); } }";
    let fixture = Fixture::new(&format!("--- demo/src/main.rs\n{main}"));
    let pieces = "a|12345|~!|马|é|\u{1f40e}|\0|\x1f|\x7f|\u{feff}|\u{200b}| |\n|\r\n|\t|\x0b|\x0c|\u{85}|\u{a0}|\u{2028}|\u{3000}";
    let (pieces, mut random) = (
        Vec::from_iter(pieces.split('|')),
        fastrand::Rng::with_seed(37),
    );
    let mut text = String::from_iter((0..150_000).map(|_| *random.choice(&pieces).unwrap()));
    text += &"x马".repeat(50_000);
    fixture.write("input", text);
    assert!(fixture.bundles_faithfully().contains("mod buffered_output"));
}

#[test]
fn reading_to_the_end_and_lists_with_a_length_bundle_for_an_old_judge() {
    let main = "fn main() { while !proconio::is_stdin_empty() { proconio::input!(a: [u8]); println!(\"{:?}\", a); } }";
    let fixture = problem(main, "[5, 6]\n[]");
    fixture.write("demo/samples/one.in", "2 5 6\n0\n");
    fixture
        .bundler("--judge nowcoder")
        .ends(0, &["1 sample passed"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn use_beyond_the_subset_brings_in_that_crate_alone() {
    for (code, real) in [
        (
            "let two = (0..proconio::STDIN_SOURCE.get().map_or(2, |_| 3)).join(\"\");",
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
#[ignore = "slow; .ci/run runs it"]
fn what_only_a_stand_in_compiles_is_refused_even_unverified() {
    // Cargo gives this call to itertools, whose `contains` advances the range.
    let main = "use itertools::Itertools;
        fn main() { let mut range = 1..9; let range = &mut range;
            let has = |x| range.contains(&x); println!(\"{}\", has(3)); }";
    let run = problem(main, "true").bundler("--no-verify");
    run.ends(1, &["demo/src/main.rs:3: ", "as mutable"]);
}

#[test]
fn a_crate_that_only_another_crates_macro_names_is_refused() {
    let fixture = crate::fixture::with_extra();
    fixture.add(
        "+++ common/Cargo.toml\n[dependencies.hidden]\npath = '../hidden'
        --- hidden/Cargo.toml\npackage = { name = 'hidden', version.workspace = true }
        --- hidden/src/lib.rs\npub fn one() -> u8 { 1 }
        --- extra/src/lib.rs\n#[macro_export] macro_rules! one { () => { hidden::one() } }
        --- common/src/lib.rs\npub fn f() -> u8 { extra::one!() }
        --- demo/src/main.rs\nfn main() { println!(\"{}\", common::f()); }",
    );
    let refusal = "`hidden` is named only by another crate's macro";
    fixture.bundler("").ends(1, &[refusal]);
}
