//! Options, reports and where the file goes.

use crate::fixture::{BUNDLE, Fixture, squeezed};
use process_runner::process::{Limits, OUTPUT_LIMIT_MIB};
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
    let report = "demo: 1 sample passed, 0.1 KiB, dialect default (NONE = 0, WORD = \"no\")";
    let other = r#"for NONE = -1, WORD = "say \"no\"", bundle with --dialect loud"#;
    assert_eq!(run.stderr, format!("{report} -> {BUNDLE}\n  {other}\n"));
    assert_eq!(run.stdout, "");
}

#[test]
fn a_dialect_changes_its_constants_and_is_checked_on_its_own_samples() {
    let fixture = with_dialect();
    let report = "1 sample passed, 0.2 KiB, dialect loud (NONE = -1, WORD = ";
    fixture.bundler("--dialect loud").ends(0, &[report]);
    let bundle = fixture.read(BUNDLE);
    assert!(bundle.contains("\")\nconst NONE: i32 = -1; // kept\n"));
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
        "// demo, dialect default (NONE = 0, WORD = \"no\")\n".to_string()
            + &fixture.read("demo/src/main.rs")
    );
    assert_eq!(printed.stdout, fixture.read("new/folder/x.rs"));
}

#[test]
fn a_workspace_without_problems_says_so() {
    let fixture = Fixture::new("");
    fixture.replace("Cargo.toml", "'demo', ", "");
    fixture.bundler("").ends(1, &["has no problems"]);
}

#[test]
#[cfg(unix)]
fn a_pipe_is_written_to_and_not_replaced() {
    let fixture = Fixture::new("");
    run(&mut fixture.command("mkfifo", "pipe")).ends(0, &[]);
    let pipe = fixture.path("pipe");
    let reader = std::thread::spawn(|| std::fs::read_to_string(pipe).unwrap());
    fixture.bundler("--no-verify -o pipe").ends(0, &[]);
    assert!(!fixture.path("pipe").is_file());
    assert_eq!(reader.join().unwrap(), "// demo\nfn main() {}\n");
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
#[cfg(unix)]
fn a_program_that_is_no_compiler_passes_nothing() {
    let fixture = Fixture::new("");
    let run = fixture.bundler("--rustc true");
    run.ends(1, &["true built nothing"]);
    assert!(!fixture.path(BUNDLE).exists());
}

#[test]
fn help_covers_every_option_and_limit() {
    let help = Fixture::empty().bundler("--help").ends(0, &[]).stdout;
    let options = "--output --judge --workspace --dialect --keep-crates --rustc --edition --no-verify target/submit";
    for phrase in options.split(' ').chain(["luogu"]) {
        assert!(help.contains(phrase), "{phrase}");
    }
    let manual = include_str!("../../../README.md");
    for limit in [
        format!("{} seconds", Limits::DEFAULT.time.as_secs()),
        format!("{} MiB of memory", Limits::DEFAULT.memory_mib),
        format!("{OUTPUT_LIMIT_MIB} MiB of output"),
    ] {
        assert!(
            squeezed(&help).contains(&limit) && squeezed(manual).contains(&limit),
            "{limit}"
        );
    }
}

#[test]
fn another_program_of_a_problem_is_not_taken_for_its_solution() {
    let fixture = Fixture::new("--- demo/src/bin/brute.rs\nfn main() {}");
    fixture
        .bundler("demo/src/bin/brute.rs")
        .ends(1, &["this is not the solution", "demo/src/main.rs"]);
    assert!(!fixture.path(BUNDLE).exists());
}

#[test]
#[cfg(unix)]
fn a_link_from_the_bundles_folder_to_the_sources_touches_none() {
    let fixture = Fixture::new("--- target/submit/other");
    std::os::unix::fs::symlink(fixture.path("demo/src"), fixture.path("target/submit/demo"))
        .unwrap();
    fixture
        .bundler("")
        .ends(1, &["leads to one of the sources"]);
    assert_eq!(fixture.read("demo/src/main.rs"), "fn main() {}\n");
}

#[test]
#[cfg(unix)]
fn a_slow_run_does_not_overwrite_the_bundle_of_a_later_edit() {
    // While the first run waits for its checker, that edits the source and makes the second.
    let fixture = crate::fixture::problem("fn main() {} // older", "");
    let script = format!(
        "grep -q older src/main.rs || exit 0\necho 'fn main() {{}} // newer' >src/main.rs\n'{}'",
        env!("CARGO_BIN_EXE_bundler")
    );
    fixture.write("demo/check.sh", script);
    fixture.add("+++ demo/Cargo.toml\n[package.metadata.samples]\nchecker = ['sh', 'check.sh']");
    fixture.bundler("").ends(1, &["changed during this run"]);
    assert!(fixture.read(BUNDLE).contains("newer"));
}

#[test]
#[cfg(unix)]
fn a_missing_temporary_folder_is_named() {
    let fixture = Fixture::new("");
    let mut command = fixture.command(env!("CARGO_BIN_EXE_bundler"), "");
    let outcome = run(command.env("TMPDIR", fixture.path("absent"))).ends(1, &["TMPDIR", "absent"]);
    assert_eq!(outcome.stderr.lines().count(), 1);
}
