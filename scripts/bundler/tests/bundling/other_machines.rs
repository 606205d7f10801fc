//! A check that reads what rustc writes must see on every machine, or say that it cannot.
//! Here `rustc` and clippy are the local ones, with what they write changed afterwards.

use crate::fixture::{BUNDLE, Fixture, problem};

const MEMOISED: &str = "use std::{cell::RefCell, collections::HashMap};
    fn f(n: u8, memo: &RefCell<HashMap<u8, u8>>) -> u8 {
        if let Some(&v) = memo.borrow().get(&n) { v } else { memo.borrow_mut().insert(n, n); n }
    }
    fn main() { f(1, &RefCell::default()); }";

/// `edit` is a script for sed, which changes the IR, and what is said on stderr.
fn with_altered(fixture: &Fixture, program: &str, edit: &str) {
    let script = format!(
        "#!/bin/sh
        exec 3>&1
        PATH=${{PATH#*:}}
        said=$({program} \"$@\" 2>&1 >&3); code=$?
        printf '%s\\n' \"$said\" | sed '{edit}' >&2
        [ ! -f main.ll ] || {{ sed '{edit}' main.ll >edited; mv edited main.ll; }}
        exit $code\n"
    );
    fixture.write_program(&format!("mock/{program}"), &script);
}

fn memoised() -> Fixture {
    let fixture = Fixture::new(&format!("--- demo/src/main.rs\n{MEMOISED}"));
    fixture.set_editions("2021", "2024");
    fixture
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn lines_alone_tell_which_temporary_is_dropped_at_another_time() {
    let fixture = memoised();
    with_altered(&fixture, "rustc", "s/, column: [0-9]*//");
    let run = fixture.bundler("--judge dmoj");
    run.ends(1, &["demo/src/main.rs:3: this `if let` drops a temporary"]);
    let on_one_line = "let found = memo.borrow().get(&n).copied(); if let Some(v) = found";
    fixture.replace(
        "demo/src/main.rs",
        "if let Some(&v) = memo.borrow().get(&n)",
        on_one_line,
    );
    fixture.bundler("--judge dmoj --no-verify").ends(0, &[]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn ir_that_cannot_be_read_refuses_the_bundle_with_the_reason() {
    let fixture = memoised();
    for (edit, reason) in [
        ("/^; /d", "does not name functions"),
        ("s/ as core/ for core/", "does not name methods"),
        ("s/line: [0-9]*/line: 1/", "does not give lines"),
        ("s/%_\\([0-9]\\)/%t\\1/g", "does not show drops"),
    ] {
        with_altered(&fixture, "rustc", edit);
        let run = fixture.bundler("--judge dmoj --no-verify");
        run.ends(1, &["means the same in edition 2021", reason]);
        assert!(!fixture.path(BUNDLE).exists());
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn only_the_judges_own_compiler_makes_up_for_a_check_of_age_that_cannot_see() {
    for (program, edit, reason) in [
        ("rustc", "/^; /d", "does not name functions"),
        ("clippy-driver", "s/since `/from /", "clippy does not date"),
        (
            "clippy-driver",
            "s/incompatible_msrv/renamed/g",
            "clippy does not date",
        ),
        ("rustc", "s/TypeAt</Other</g", "does not show types"),
    ] {
        let fixture = problem("fn main() { for _ in vec![1] {} }", "");
        with_altered(&fixture, program, edit);
        let run = fixture.bundler("--judge nowcoder");
        run.ends(1, &["whether nowcoder's compiler takes this file", reason]);
        let run = fixture.with_rustup("1.44.1").bundler("--judge nowcoder");
        run.ends(0, &["1 sample passed"]);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_clippy_that_dates_only_calls_is_helped_out_and_named() {
    let fixture = problem("const N: u8 = 2u8.pow(2); fn main() { let _ = N; }", "");
    with_altered(&fixture, "clippy-driver", "/1.53.0/d");
    let run = fixture.bundler("--judge nowcoder");
    run.ends(
        1,
        &["demo/src/main.rs:1: `pow` in a constant needs Rust 1.50"],
    );
    let run = fixture.bundler("--judge cses");
    run.ends(0, &["not checked: whether cses has the rarer constants"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_lint_in_other_words_still_refuses_a_closure_that_drops_at_another_time() {
    let main = "struct Loud; impl Drop for Loud { fn drop(&mut self) { println!(\"drop\"); } }
        fn main() { let pair = (Loud, Loud); let take = || drop(pair.0); take(); println!(); }";
    let fixture = problem(main, "");
    with_altered(&fixture, "rustc", "s/drop order/when values go/g");
    let run = fixture.bundler("--judge pta --no-verify");
    run.ends(1, &["demo/src/main.rs:2: this closure drops"]);
}
