//! The crates that AtCoder solutions name: inlined, left out, left to the judge, or refused.

use crate::bundler::is_refused;
use crate::fixture::{BUNDLE, Fixture, problem, squeezed};

fn with(dependencies: &str, main: &str, answer: &str) -> Fixture {
    let fixture = problem(main, answer);
    fixture.add(&format!("+++ demo/Cargo.toml\n{dependencies}"));
    fixture
}

#[track_caller]
fn answers_as_cargo_does(dependencies: &str, value: &str, most_kib: usize) {
    let main = format!("fn main() {{ println!(\"{{:?}}\", {value}); }}");
    let fixture = with(dependencies, &main, "");
    let size = fixture.bundles_faithfully().len();
    assert!(size <= most_kib << 10, "{size} bytes for {value}");
    let expected = fixture.output_of("main");
    fixture.bundler("--no-verify --edition 2024").ends(0, &[]);
    assert_eq!(fixture.bundle_output("rustc", "2024"), expected);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn gcd_and_ordered_float() {
    answers_as_cargo_does("num-integer = '0.1'", "num_integer::gcd(12, 18)", 56);
    let sorted =
        "{ let mut v = [2.5, f64::NAN, 1.0].map(ordered_float::OrderedFloat); v.sort(); v }";
    answers_as_cargo_does("ordered-float = '5'", sorted, 64);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn big_numbers() {
    let factorial = "{ let n: num_bigint::BigUint = (1..30u32).product(); (n.pow(2) / 7u32, n.to_string().parse() == Ok(n)) }";
    answers_as_cargo_does("num-bigint = '0.4'", factorial, 256);
    let family = "(num::BigRational::new(6.into(), (-4).into()) + num::BigInt::from(1), num::Complex::new(3.0, 4.0f64).norm(), num::integer::lcm(4, 6))";
    answers_as_cargo_does("num = '0.4'", family, 500);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn rand_needs_its_default_features_off_or_the_judges_version() {
    let main = "use rand::{Rng, SeedableRng, rngs::SmallRng}; // here
        fn main() { println!(\"{}\", SmallRng::seed_from_u64(1).random_range(0..1000)); }";
    let files = format!("+++ demo/Cargo.toml\nrand = '0.9'\n--- demo/src/main.rs\n{main}");
    is_refused(&files, "the crate `rand` cannot be bundled")
        .ends(1, &["default-features = false", "--keep-crates"]);
    let bare = "rand = { version = '0.9', default-features = false, features = ['small_rng'] }";
    with(bare, main, "").bundles_faithfully();
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_advice_for_rands_own_generator_works_when_followed() {
    let main = "fn main() { use rand::Rng; println!(\"{}\", rand::rng().random_range(0..1)); }";
    let advised = |judge: &str| {
        let fixture = with("rand = '0.9'", main, "0");
        let report = fixture
            .bundler(&format!("--judge {judge}"))
            .ends(1, &[])
            .stderr;
        let (_, help) = report.split_once("help: ").unwrap();
        let code = help.split('`').skip(1).step_by(2).map(String::from);
        (fixture, Vec::from_iter(code))
    };
    let (fixture, code) = advised("kattis");
    fixture.replace("demo/Cargo.toml", "rand = '0.9'", &code[0]);
    fixture.replace("demo/src/main.rs", &code[1], &code[2]);
    fixture
        .bundler("--judge kattis")
        .ends(0, &["1 sample passed"]);

    for judge in ["nowcoder", "pta"] {
        let (fixture, code) = advised(judge);
        let main = format!(
            "fn main() {{ {} println!(\"{{}}\", {} % 1); }}",
            code[0], code[1]
        );
        fixture.write("demo/src/main.rs", main);
        fixture
            .bundler(&format!("--judge {judge}"))
            .ends(0, &["1 sample passed"]);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_templates_unused_imports_and_snippets_are_left_out() {
    let main = "#![allow(unused_imports)]
        use cargo_snippet::snippet;
        use {memoise::memoise, std::cmp::max};
        use num_integer::gcd;
        use rand::prelude::*;
        #[snippet] #[snippet(\"name\")] #[cargo_snippet::snippet(include = \"other\")]
        fn main() { let mut v = [0]; v.fill(max(1, 2)); println!(\"{}\", v[0]); }";
    let dependencies = "cargo-snippet = '0.6'\nmemoise = '0.3'\nnum-integer = '0.1'\nrand = '0.9'";
    let fixture = with(dependencies, main, "2");
    let report = [
        "1 sample passed",
        "left out the unused imports of memoise 0.3.2, num-integer 0.1.",
        ", rand 0.9.2\n",
    ];
    fixture.bundler("").ends(0, &report);
    let bundle = squeezed(&fixture.read(BUNDLE));
    let start = "// demo #![allow(unused_imports)] use std::cmp::max; fn main";
    assert!(bundle.starts_with(start), "{bundle}");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn atcoder_supplies_the_crates_that_it_has() {
    let main = "#[memoise::memoise(n <= 9)] fn f(n: usize) -> usize { n }
        fn main() {
            let roll = rand::random_range(0..1);
            println!(\"{} {} {} {roll}\", f(1), num::integer::gcd(4, 6), ac_library::Dsu::new(3).size(0));
        }";
    let fixture = with(
        "ac-library-rs = '0.2'\nmemoise = '0.3'\nnum = '0.4'\nrand = '0.9'",
        main,
        "1 2 1 0",
    );
    fixture
        .bundler("--judge atcoder")
        .ends(0, &["1 sample passed"]);
    let title =
        "// demo, for atcoder, keeps ac-library-rs 0.2.0, memoise 0.3.2, num 0.4.3, rand 0.9.2\n";
    assert_eq!(
        fixture.read(BUNDLE),
        title.to_string() + &fixture.read("demo/src/main.rs")
    );
    fixture
        .bundler("--keep-crates")
        .ends(0, &["1 sample passed", "kept ac-library-rs"]);
}

#[test]
fn unused_imports_are_left_out_and_the_report_names_a_crate_that_goes_whole() {
    let main = "#![allow(unused)]
        #[macro_use] extern crate itertools;
        use itertools::Itertools;
        use common::{f, g};
        fn main() { println!(\"{}\", [f()].join(\"\")); }";
    let fixture = problem(main, "x");
    fixture.add("--- common/src/lib.rs\npub fn f() -> &'static str { \"x\" }\npub fn g() {}");
    fixture
        .bundler("")
        .ends(0, &["left out the unused imports of itertools 0.14.0\n"]);
    let bundle = fixture.read(BUNDLE);
    assert!(
        !bundle.contains("itertools") && bundle.contains("use common::f;"),
        "{bundle}"
    );

    // rustc does not see what only the judge will compile.
    fixture.add("+++ demo/src/main.rs\n#[cfg(ONLINE_JUDGE)] fn h() { (0..1).collect_vec(); }");
    assert_eq!(fixture.bundler("").ends(0, &[]).stderr.lines().count(), 1);
}

#[test]
fn a_solution_without_unused_imports_needs_no_build_by_cargo() {
    let fixture = problem(
        "use itertools::Itertools;\nfn main() { println!(\"{}\", (0..2).join(\"\")); }",
        "01",
    );
    let mut command = fixture.command(env!("CARGO_BIN_EXE_bundler"), "");
    testkit::outcome::run(command.env("CARGO_TARGET_DIR", fixture.path("built")))
        .ends(0, &["1 sample passed"]);
    assert!(!fixture.path("built/kept-crates").exists());
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn where_atcoders_version_differs_the_message_gives_the_line_for_the_manifest() {
    let fixture = with("rand = '=0.8.5'", "fn main() { rand::random::<u8>(); }", "");
    let advice = "atcoder has another version, so put this in Cargo.toml: rand = \"=0.9.2\"";
    fixture
        .bundler("--judge atcoder")
        .ends(1, &["demo/src/main.rs:1: ", advice]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_crate_that_cannot_be_inlined_comes_with_what_the_judge_lacks() {
    let main = "#[memoise::memoise(n <= 9)] fn f(n: usize) -> usize { n }\nfn main() { f(1); }";
    let fixture = with("memoise = '0.3'", main, "");
    let run = fixture.bundler("--judge codeforces");
    run.ends(
        1,
        &["if the judge has that crate, bundle with --keep-crates"],
    );
    let run = fixture.bundler("--judge codeforces --keep-crates");
    run.ends(
        0,
        &["kept memoise 0.3.2, which codeforces is not known to have"],
    );

    let with_feature = "rand = { version = '0.9', features = ['unbiased'] }";
    let fixture = with(with_feature, "fn main() { rand::random::<u8>(); }", "");
    let run = fixture.bundler("--judge atcoder");
    run.ends(1, &["atcoder has that crate, but not with `unbiased` on"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_library_that_cargo_cannot_build_leaves_the_first_refusal_standing() {
    let fixture = crate::fixture::with_extra();
    fixture.add(
        "--- extra/src/lib.rs\npub fn f() { env!(\"NO_SUCH_VARIABLE\"); }
        --- demo/src/main.rs\nuse extra::f;\nfn main() {}",
    );
    let refusal = "extra/src/lib.rs:1: `env!` cannot be bundled";
    fixture.bundler("").ends(1, &[refusal]);
}

#[test]
#[cfg(unix)]
#[ignore = "slow; .ci/run runs it"]
fn cargo_builds_the_crates_to_judge_an_import_only_if_no_draft_can_be_had() {
    let fixture = crate::fixture::with_extra();
    let log = format!(
        "#!/bin/sh\necho \"$*\" >>\"${{0%/*}}/runs\"\nexec {} \"$@\"\n",
        env!("CARGO")
    );
    fixture.write_program("logged", &log);
    for (library, main, code, asks_cargo) in [
        ("pub fn f() {}", "fn main() {}", 0, false),
        ("pub fn f() {}", "fn main() { let _: u8 = (); }", 1, false),
        (
            "pub fn f() { env!(\"PATH\"); }",
            "fn main() { f() }",
            1,
            false,
        ),
        ("pub fn f() { env!(\"PATH\"); }", "fn main() {}", 0, true),
    ] {
        fixture.write("extra/src/lib.rs", library);
        fixture.write("demo/src/main.rs", format!("use extra::f; {main}"));
        fixture.write("runs", "");
        let mut bundler = fixture.command(env!("CARGO_BIN_EXE_bundler"), "");
        bundler.env("CARGO", fixture.path("logged"));
        testkit::outcome::run(&mut bundler).ends(code, &[]);
        assert_eq!(
            fixture.read("runs").contains("check"),
            asks_cargo,
            "{library} {main}"
        );
    }
}

#[test]
fn an_extern_crate_is_unused_only_if_its_name_is() {
    let main = "#![allow(unused)]
        #[macro_use] extern crate common as helpers;
        extern crate itertools;
        fn main() { println!(\"{}\", helpers::f()); }";
    let fixture = problem(main, "1");
    fixture.add("--- common/src/lib.rs\npub fn f() -> u8 { 1 }");
    fixture
        .bundler("")
        .ends(0, &["left out the unused imports of itertools 0.14.0\n"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_third_partys_lints_are_capped() {
    answers_as_cargo_does("ascii = '=1.1.0'", "u8::from(ascii::AsciiChar::A)", 128);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn unused_imports_are_left_out_when_one_has_the_name_of_its_crate() {
    let main = "#[allow(unused_imports)] use indexmap::{indexmap, indexset};\nfn main() {}";
    let run = with("indexmap = '2'", main, "").bundler("--judge nowcoder");
    run.ends(0, &["left out the unused imports of indexmap"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_users_mistake_is_shown_and_not_a_crate_that_is_imported_for_nothing() {
    let main = "use memoise::memoise;\nfn main() { let _: u8 = \"\"; }";
    let run = with("memoise = '0.3'", main, "").bundler("");
    run.ends(1, &["demo/src/main.rs:2: mismatched types"]);
}

fn with_proconio(entry: &str) -> Fixture {
    let fixture = problem(
        "use proconio::input;\nfn main() { input!(a: u8); println!(\"{}\", a); }",
        "7",
    );
    fixture.write("demo/samples/one.in", "7");
    fixture.replace("common/Cargo.toml", "proconio = '=0.5.0'", "");
    fixture.replace("demo/Cargo.toml", "'=0.5.0'", entry);
    fixture
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_glob_of_procedural_macros_that_nothing_uses_is_no_obstacle() {
    let fixture = with_proconio("{ version = '=0.3.6', features = ['derive'] }");
    fixture
        .bundler("")
        .ends(0, &["1 sample passed", "proconio 0.3.6"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_release_of_proconio_that_is_too_new_is_refused_with_the_line_that_pins_the_stand_ins() {
    let fixture = with_proconio("'=0.6.0'");
    // It states 1.89, and the part that is used is older.
    fixture
        .bundler("--judge luogu")
        .ends(0, &["inlined proconio 0.6.0\n"]);
    let phrases = ["of proconio 0.6.0 needs Rust 1.", "proconio = \"=0.5.0\""];
    fixture.bundler("--judge nowcoder").ends(1, &phrases);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_method_beyond_the_stand_in_is_named_with_what_the_stand_in_has() {
    let main = "use itertools::Itertools;\nfn main() { (0..2).array_combinations::<1>(); }";
    let run = problem(main, "").bundler("--judge nowcoder");
    run.ends(
        1,
        &[
            "demo/src/main.rs:2: `array_combinations` of itertools 0.14.0 needs Rust 1.",
            "`collect_vec`",
        ],
    );
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_crate_that_needs_a_newer_edition_says_which() {
    let main =
        "fn main() { println!(\"{}\", regex::Regex::new(\"a+\").unwrap().is_match(\"baa\")); }";
    let fixture = with("regex = '=1.11.2'", main, "true");
    fixture.set_editions("2018", "2018");
    fixture
        .bundler("")
        .ends(1, &["put `edition = \"2021\"` in the problem's Cargo.toml"]);
    fixture.replace("demo/Cargo.toml", "2018", "2021");
    fixture.bundler("").ends(0, &["1 sample passed"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_method_that_only_the_macro_of_a_judges_crate_calls_is_kept() {
    // The macro calls `(a - b).abs()`.
    let main = "fn main() { assert_approx_eq::assert_approx_eq!(common::Angle(360.0), common::Angle(0.0)); }";
    let fixture = with("assert_approx_eq = '=1.1.0'", main, "");
    fixture.add(
        "--- common/src/lib.rs
        #[derive(Clone, Copy, Debug)] pub struct Angle(pub f64);
        impl std::ops::Sub for Angle { type Output = Angle; fn sub(self, other: Angle) -> Angle { Angle(self.0 - other.0) } }
        impl std::ops::Deref for Angle { type Target = f64; fn deref(&self) -> &f64 { &self.0 } }
        impl Angle { pub fn abs(self) -> f64 { self.0.rem_euclid(360.0) } }",
    );
    fixture
        .bundler("--keep-crates")
        .ends(0, &["1 sample passed"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_judges_crate_with_an_allocator_that_only_dead_code_names_is_refused() {
    let fixture = problem("fn main() { common::used() }", "");
    fixture.add(
        "+++ common/Cargo.toml\nallocation-counter = '=0.8.1'
        --- common/src/lib.rs\npub fn used() {}\npub fn unused() { allocation_counter::measure(|| {}); }",
    );
    fixture
        .bundler("--keep-crates")
        .ends(1, &["common/src/lib.rs:2: ", "only by unused code"]);
}
