//! A message points at the right line, and says what rustc said.

use crate::bundler::is_refused;
use crate::fixture::{Fixture, in_common, in_solution, main_with};

#[test]
fn a_panic_is_placed_whatever_tabs_or_wide_characters_its_line_holds() {
    for line in [
        "\t\t\t\t\t\t\t\tpanic!();",
        "/* 过河卒过河卒过河卒过河卒过河卒 */ panic!();",
    ] {
        let fixture = Fixture::new("--- demo/samples/one.in\n--- demo/samples/one.out");
        fixture.write(
            "demo/src/main.rs",
            format!("fn main() {{\n{line}\n}}\n{}", "//\n".repeat(20)),
        );
        fixture
            .bundler("")
            .ends(1, &["panicked at demo/src/main.rs:2\n"]);
    }
}

#[test]
fn help_and_notes_are_kept() {
    let run = is_refused(
        "--- demo/src/main.rs
        fn take(_: String) {}
        fn main() {
            let name = String::new();
            take(name);
            take(name); // here
        }",
        "use of moved value",
    );
    run.ends(
        1,
        &[
            "  note: demo/src/main.rs:4: value moved here",
            "  help: demo/src/main.rs:4: ",
            "`.clone()`",
        ],
    );
}

#[test]
fn a_misspelt_method_is_matched_with_one_that_shaking_took_out() {
    let run = is_refused(
        "--- common/src/lib.rs
        pub struct Board;
        impl Board { pub fn size(&self) {} }
        --- demo/src/main.rs
        fn main() { common::Board.sise() } // here",
        "no method named `sise`",
    );
    run.ends(1, &["a method `size` with a similar name"]);
}

#[test]
fn the_users_mistake_is_not_hidden_behind_a_stand_in() {
    let run = is_refused(
        "--- demo/src/main.rs
        use itertools::izip;
        fn main() {
            let _: u8 = izip!(0..1, 0..1); // here
            let _: u8 = \"\";
        }",
        "mismatched types",
    );
    assert!(!run.stderr.contains("unresolved"), "{}", run.stderr);
}

fn with_value(value: &str) -> Fixture {
    Fixture::new(&main_with(value))
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn long_chains_and_deep_brackets_bundle_up_to_the_limit() {
    let arms: String = (0..800)
        .map(|n| format!("if x == {n} {{ {n} }} else "))
        .collect();
    with_value(&(arms + "{ 0 }"))
        .bundler("")
        .ends(0, &["compiled only"]);
    let nested = format!("{}x{}", "(".repeat(499), ")".repeat(499));
    with_value(&nested).bundler("").ends(0, &["compiled only"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_deepest_source_that_is_not_refused_does_not_overflow_the_stack() {
    let fixture = with_value("x");
    for (opening, closing, count) in [
        ("!", "", 19_900),
        ("return ", "", 19_900),
        ("|| ", "", 9_900),
    ] {
        let unused = format!(
            "pub fn x() -> u32 {{ 7 }}\nfn unused() {{ {}x{}; }}",
            opening.repeat(count),
            closing.repeat(count)
        );
        fixture.write("common/src/lib.rs", unused);
        fixture.bundler("--no-verify").ends(0, &[]);
    }
    let unused = format!(
        "pub fn x() -> u32 {{ 7 }}\ntype T = {}u8;",
        "&".repeat(19_900)
    );
    fixture.write("common/src/lib.rs", unused);
    fixture.bundler("--no-verify").ends(0, &[]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn errors_and_refusals_are_at_the_users_line_in_any_crate() {
    for (code, phrase) in [
        ("pub fn g() -> u8 { \"马\" }", "mismatched types"),
        (
            "use crate::missing::Thing; pub fn g() { Thing; }",
            "unresolved import",
        ),
        ("pub fn g() { println!(\"{}\", nothing); }", "`nothing`"),
        ("pub fn g() { proconio::input!(v: [u8; n]); }", "`n`"),
        ("pub fn g() { proconio::input!(v: Vec<u8>); }", "Vec<u8>"),
        ("pub fn g() { env!(\"PATH\"); }", "`env!` cannot be bundled"),
        ("mod absent;", "absent.rs"),
    ] {
        for files in [in_common(code), in_solution(code)] {
            let run = is_refused(&files, phrase);
            assert!(!run.stderr.contains("--keep-crates"), "{}", run.stderr);
        }
    }
}

#[test]
#[cfg(unix)]
fn few_drafts_are_tried() {
    let fixture = Fixture::new("--- common/src/lib.rs\npub fn f() {}\npub fn g() {}");
    let log = "#!/bin/sh\necho \"$*\" >>\"${0%/*}/runs\"\nexec rustc \"$@\"\n";
    fixture.write_program("logged", log);
    for (statement, code) in [
        // The smallest draft, and then the fullest.
        ("let _: u8 = common::f();", 1),
        // The smallest, and then the same with the real itertools.
        ("use itertools::Itertools; (0..n).unique();", 0),
    ] {
        fixture.write(
            "demo/src/main.rs",
            format!("fn main() {{ proconio::input!(n: u8); {statement} }}"),
        );
        fixture.write("runs", "");
        fixture.bundler("--rustc ./logged").ends(code, &[]);
        let drafts = fixture.read("runs").matches("--crate-name=demo").count();
        assert_eq!(drafts, 2, "{statement}");
    }
}

#[test]
fn a_missing_symbol_is_named_without_the_linkers_command_line() {
    let main =
        "extern \"C\" { fn no_such_function(); }\nfn main() { unsafe { no_such_function() } }";
    let run = Fixture::new(&format!("--- demo/src/main.rs\n{main}")).bundler("");
    let report = run.ends(1, &["linking", "no_such_function"]).stderr;
    assert!(report.len() < 1000, "{report}");
}
