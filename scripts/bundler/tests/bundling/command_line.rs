//! Options, reports and where the file goes.

use crate::fixture::{BUNDLE, Fixture};
use testkit::outcome::run;

fn with_dialect() -> Fixture {
    Fixture::new(
        r#"
        +++ demo/Cargo.toml
        [package.metadata.dialects.loud]
        NONE = -1
        WORD = 'say "no"'
        --- demo/src/main.rs
        const NONE: i32 = 0; // kept
        const WORD: &str = "no";
        fn main() { println!("{} {}", NONE, WORD); }
        --- demo/samples/one.in
        --- demo/samples/one.out
        0 no
        --- demo/samples/loud/one.in
        --- demo/samples/loud/one.out
        -1 say "no""#,
    )
}

#[test]
fn the_report_gives_samples_size_dialects_and_path() {
    let run = with_dialect().bundler("").ends(0, &[]);
    let report = "demo: 1 sample passed, 0.1 KiB, dialect default (also on offer: loud)";
    assert_eq!(run.stderr, format!("{report} -> {BUNDLE}\n"));
    assert_eq!(run.stdout, "");
}

#[test]
fn a_dialect_changes_its_constants_and_is_checked_on_its_own_samples() {
    let fixture = with_dialect();
    let report = "1 sample passed, 0.1 KiB, dialect loud (also on offer: default)";
    fixture.bundler("--dialect loud").ends(0, &[report]);
    let bundle = fixture.read(BUNDLE);
    assert!(bundle.starts_with("const NONE: i32 = -1; // kept\n"));
    fixture.write("demo/samples/loud/one.out", "0 no");
    fixture.bundler("--dialect loud").ends(1, &["wrong answer"]);
}

#[test]
fn a_dialect_must_name_a_constant() {
    let fixture = with_dialect();
    fixture.add("+++ demo/Cargo.toml\nTYPO = 1");
    let message = "dialect `loud` sets `TYPO`, which is not a top-level `const`";
    fixture.bundler("--dialect loud").ends(1, &[message]);
}

#[test]
fn unknown_names_list_the_valid_ones() {
    let fixture = with_dialect();
    fixture.bundler("nope").ends(1, &["the problems are demo"]);
    for arguments in ["--dialect nope", "demo --dialect nope"] {
        let run = fixture.bundler(arguments);
        run.ends(1, &["the dialects are default, loud"]);
    }
    let run = fixture.bundler("--edition 2019");
    run.ends(2, &["2015, 2018, 2021, 2024"]);
}

#[test]
fn the_same_bytes_go_to_stdout_or_a_named_file() {
    let fixture = with_dialect();
    let printed = fixture.bundler("demo -o -").ends(0, &["1 sample passed"]);
    fixture.bundler("demo/ -o new/folder/x.rs").ends(0, &[]);
    assert!(!fixture.path(BUNDLE).exists());
    assert_eq!(printed.stdout, fixture.read("demo/src/main.rs"));
    assert_eq!(printed.stdout, fixture.read("new/folder/x.rs"));
}

#[test]
fn the_workspace_is_found_from_any_folder_in_it() {
    let fixture = with_dialect();
    let mut command = fixture.command(env!("CARGO_BIN_EXE_bundler"), "");
    run(command.current_dir(fixture.path("common/src"))).ends(0, &[]);
    assert!(fixture.path(BUNDLE).exists());
    let outside = Fixture::empty().bundler("").ends(1, &["Cargo.toml"]);
    assert_eq!(outside.stderr.lines().count(), 1);
}

#[test]
#[cfg(unix)]
fn rustc_names_the_compiler_that_checks() {
    let fixture = with_dialect();
    fixture.write("judge.sh", "#!/bin/sh\nexec rustc -D missing-docs \"$@\"\n");
    // A copy by another process, as a file that this one wrote may still be busy.
    run(&mut fixture.command("install", "judge.sh judge")).ends(0, &[]);
    let run = fixture.bundler("--rustc ./judge");
    run.ends(1, &["demo/src/main.rs:1: missing documentation"]);
}

#[test]
fn help_covers_every_option_and_limit() {
    let help = Fixture::empty().bundler("--help").ends(0, &[]).stdout;
    let options = "--output --dialect --keep-crates --rustc --edition --no-verify target/submit";
    for phrase in options.split(' ').chain(["10 seconds", "64 MiB"]) {
        assert!(help.contains(phrase), "{phrase}");
    }
}
