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
    assert!(bundle.starts_with("// demo, dialect loud\nconst NONE: i32 = -1; // kept\n"));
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
    assert_eq!(
        printed.stdout,
        "// demo, dialect default\n".to_string() + &fixture.read("demo/src/main.rs")
    );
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
fn workspace_names_another_workspace() {
    let (here, there) = (Fixture::new(""), with_dialect());
    let mut command = here.command(env!("CARGO_BIN_EXE_bundler"), "--workspace");
    run(command.arg(there.path("common"))).ends(0, &["1 sample passed"]);
    assert!(there.path(BUNDLE).exists() && !here.path(BUNDLE).exists());
}

#[test]
fn a_problem_may_be_named_by_its_path() {
    let fixture = with_dialect();
    for (folder, path) in [
        ("", "./demo"),
        ("", "demo/src/main.rs"),
        ("demo", "."),
        ("demo/src", "."),
        ("common", "../demo/"),
    ] {
        let mut command = fixture.command(env!("CARGO_BIN_EXE_bundler"), "--no-verify");
        run(command.arg(path).current_dir(fixture.path(folder))).ends(0, &["demo: NOT verified"]);
    }
    for path in [".", "common", "demo/src/absent.rs"] {
        fixture.bundler(path).ends(1, &["no such problem"]);
    }
}

#[test]
#[cfg(unix)]
fn rustc_names_the_compiler_that_checks() {
    let fixture = with_dialect();
    fixture.write_program("judge", "#!/bin/sh\nexec rustc -D missing-docs \"$@\"\n");
    let run = fixture.bundler("--rustc ./judge");
    run.ends(1, &["demo/src/main.rs:1: missing documentation"]);
}

#[test]
fn help_covers_every_option_and_limit() {
    let help = Fixture::empty().bundler("--help").ends(0, &[]).stdout;
    let options = "--output --judge --workspace --dialect --keep-crates --rustc --edition --no-verify target/submit";
    for phrase in options
        .split(' ')
        .chain(["10 seconds", "1024 MiB", "64 MiB", "luogu"])
    {
        assert!(help.contains(phrase), "{phrase}");
    }
}
