//! `scripts/new`, and the manual's walk-through.

use crate::fixture::{Fixture, cache, old_rustc};
use crate::samples::DEEP;
use std::fs;
use std::path::Path;
use std::process::Command;
use testkit::outcome::{Outcome, run};

/// A copy that builds in this repository's own target folder, where the dependencies are
/// ready. Its crates have another version, so that Cargo keeps their builds apart.
pub fn copy() -> Fixture {
    let fixture = Fixture::of_repository();
    for folder in ["common", "scripts/testkit"] {
        fixture.replace(
            &format!("{folder}/Cargo.toml"),
            "version = \"0.1.0\"",
            "version = \"0.0.0\"",
        );
    }
    fixture
}

/// It has just what a new problem inherits, so Cargo reads it much sooner than this repository.
pub fn small_workspace() -> Fixture {
    Fixture::new(
        "+++ Cargo.toml
        [workspace.dependencies]
        common.path = 'common'
        itertools = '=0.14.0'
        proconio = '=0.5.0'
        testkit.path = 'testkit'
        --- testkit/Cargo.toml\npackage = { name = 'testkit', version.workspace = true }
        --- testkit/src/lib.rs",
    )
}

pub fn in_copy(fixture: &Fixture, program: &str, arguments: &str) -> Command {
    let mut command = fixture.command(program, arguments);
    command.env("CARGO_TARGET_DIR", cache(".."));
    command
}

fn new(fixture: &Fixture, name: &str) -> Outcome {
    run(fixture
        .command(env!("CARGO_BIN_EXE_new-problem"), "--")
        .arg(name))
}

/// Runs the manual's own shell blocks, so that they cannot go stale.
fn follow_the_walk_through(fixture: &Fixture) {
    let manual = fixture.read("scripts/README.md");
    let blocks = manual.split("```sh\n").skip(1);
    let steps = String::from_iter(blocks.map(|block| block.split_once("```").unwrap().0));
    // A reader may have followed them already, and taken the names.
    let steps = (steps.replace("maze", "maze_from_manual")).replace("sums", "sums_from_manual");
    let outcome = run(in_copy(fixture, "sh", "-ec").arg(steps)).ends(0, &[]);
    let (stdout, stderr) = (outcome.stdout, outcome.stderr);
    assert!(
        stderr.matches("1 sample passed").count() == 2 && !stderr.contains("warning"),
        "{stderr}"
    );
    assert!(
        stderr.contains("output buffered") && !stderr.contains("not buffered"),
        "{stderr}"
    );
    assert!(stdout.contains("test detour ... ok") && stdout.contains("brute_force ... ok"));
    let bundle = fixture.read("target/submit/maze_from_manual/main.rs");
    assert!(
        bundle.starts_with("// maze_from_manual, for nowcoder\n") && !bundle.contains("EIGHT_WAYS")
    );

    let mut on_old_rustc = in_copy(
        fixture,
        "scripts/bundle",
        "maze_from_manual sums_from_manual --rustc",
    );
    run(on_old_rustc.arg(old_rustc())).ends(0, &["checked with rustc 1.41"]);
}

/// The manual's maze must be there.
fn plant_bugs_in_the_maze(fixture: &Fixture) {
    let solution = "maze_from_manual/src/main.rs";
    let test = |name: &str| {
        let mut cargo = in_copy(
            fixture,
            env!("CARGO"),
            "test --package maze_from_manual --test",
        );
        run(cargo.arg(name).env_remove("RUST_BACKTRACE"))
            .ends(101, &[])
            .stdout
    };
    fixture.replace(solution, "unwrap_or(-1)", "unwrap_or(0)");
    let report = test("stress");
    assert!(
        report.contains("seed ") && report.contains("expected:\n    -1\n  actual:\n    0\n"),
        "{report}"
    );
    let saved = report
        .split_whitespace()
        .find(|word| word.ends_with(".in"))
        .unwrap();
    for extension in ["in", "out"] {
        let file = Path::new(saved).with_extension(extension);
        fs::copy(
            file,
            fixture.path(&format!("maze_from_manual/samples/found.{extension}")),
        )
        .unwrap();
    }
    assert!(test("samples").contains("---- found ----"));

    fixture.replace(solution, "steps[goal]", "steps[goal + grid.size()]");
    let (report, line) = (test("samples"), format!("{solution}:11"));
    assert!(
        report.contains(&line) && !report.contains("RUST_BACKTRACE"),
        "{report}"
    );
    fixture.bundler("maze_from_manual").ends(1, &[&line]);
}

#[test]
fn a_problem_for_a_judge_starts_in_2024_and_clippy_knows_its_release() {
    let fixture = small_workspace();
    let new_for = |judge: &str| {
        run(&mut fixture.command(
            env!("CARGO_BIN_EXE_new-problem"),
            &format!("for-{judge} --judge {judge}"),
        ))
    };
    for (judge, release) in [("nowcoder", "1.44"), ("luogu", "1.88"), ("pta", "1.79")] {
        new_for(judge).ends(0, &[]);
        let manifest = fixture.read(&format!("for-{judge}/Cargo.toml"));
        assert!(
            manifest.contains("edition = \"2024\"")
                && manifest.ends_with(&format!("judge = \"{judge}\"\n"))
        );
        assert!(
            fixture
                .read(&format!("for-{judge}/.clippy.toml"))
                .contains(release)
        );
    }
    new_for("poj").ends(1, &["no judge `poj`"]);
    assert!(!fixture.path("for-poj").exists());
}

#[test]
fn a_new_problem_bundles_at_once() {
    let fixture = Fixture::of_repository();
    let before = fixture.read("Cargo.toml");
    let steps = new(&fixture, "fresh").ends(0, &[]).stdout;
    assert_eq!(
        fixture.read("Cargo.toml").replace("    \"fresh\",\n", ""),
        before
    );
    assert_ne!(fixture.read("Cargo.toml"), before);
    assert!(
        steps.contains("cargo test -p fresh") && steps.contains("oj download -d fresh/samples")
    );
    assert!(
        fixture
            .read("fresh/Cargo.toml")
            .contains("edition = \"2024\"")
    );
    fixture.bundler("fresh").ends(0, &["compiled only"]);
    assert!(fixture.read("target/submit/fresh/main.rs").len() < 7 << 10);
    fixture.add("--- fresh/samples/new.in\n2 2\n--- fresh/samples/new.out\n4");
    fixture.bundler("fresh").ends(0, &["1 sample passed"]);
}

#[test]
#[ignore = "builds the tools and the test kit, and needs rustc 1.41 in OLD_RUSTC; .ci/run runs it"]
fn the_walk_through_and_then_the_sample_test() {
    let fixture = copy();
    follow_the_walk_through(&fixture);
    plant_bugs_in_the_maze(&fixture);

    new(&fixture, "fresh").ends(0, &[]);
    let arguments = "test --package fresh --test samples --";
    let test_with = |flags: &[&str]| run(in_copy(&fixture, env!("CARGO"), arguments).args(flags));
    let test = || test_with(&[]);
    assert!(test().ends(101, &[]).stdout.contains("has no NAME.in"));
    fixture.add("--- fresh/samples/new.in\n2 2\n--- fresh/samples/new.ans\n4.0");
    let report = "---- new ----\nwrong answer at line 1\n  expected:\n    4.0\n  actual:\n    4\n";
    let failed = test().ends(101, &[]).stdout;
    assert!(failed.contains(report) && failed.contains("fresh/samples/new.in\n    2 2\n"));

    // It runs and judges as the bundler does, but for a time limit meant for optimised code.
    fixture.add(
        "+++ fresh/Cargo.toml\n[package.metadata.samples]\ntolerance = 1e-9\ntime-limit = 1e-9",
    );
    let empty = "assert_eq!(std::fs::read_dir(\".\").unwrap().count(), 0)";
    fixture.replace(
        "fresh/src/main.rs",
        "fn main() {",
        &format!("fn main() {{ {DEEP}; {empty}; eprint!(\"a trace\"); assert!(!cfg!(any(ONLINE_JUDGE, atcoder)));"),
    );
    let passed = test().ends(0, &[]);
    assert!(passed.stdout.contains("test new ... ok") && !passed.stderr.contains("warning"));
    assert!(!passed.stderr.contains("a trace"));
    test_with(&["--nocapture"]).ends(0, &["a trace"]);
    fs::remove_file(fixture.path("fresh/samples/new.ans")).unwrap();
    assert!(test().ends(101, &[]).stdout.contains("there is no new.out"));
}

#[test]
fn eight_runs_at_once_give_eight_members_and_a_name_goes_to_one_run() {
    let fixture = &small_workspace();
    let names = ["a", "b", "c", "d", "e", "f", "g", "h", "a"];
    let outcomes = std::thread::scope(|scope| {
        let runs = names.map(|name| scope.spawn(move || new(fixture, name)));
        runs.map(|run| run.join().unwrap())
    });
    let refused = Vec::from_iter(outcomes.iter().filter(|outcome| outcome.code != Some(0)));
    assert!(
        matches!(&refused[..], [one] if one.stderr.contains("already exists")),
        "{refused:?}"
    );
    for name in names {
        assert_eq!(
            fixture
                .read("Cargo.toml")
                .matches(&format!("\"{name}\","))
                .count(),
            1
        );
        assert!(
            fixture
                .read("Cargo.lock")
                .contains(&format!("name = \"{name}\""))
        );
    }
}

#[test]
fn a_glob_among_the_members_spares_the_list() {
    let fixture = Fixture::of_repository();
    fixture.replace("Cargo.toml", "\"chess-steps\"", "\"chess-*\"");
    let before = fixture.read("Cargo.toml");
    new(&fixture, "chess-clock").ends(0, &[]);
    assert_eq!(fixture.read("Cargo.toml"), before);
}

#[test]
fn a_refused_name_changes_nothing() {
    let fixture = Fixture::new("--- notes/todo.txt\n--- target/CACHEDIR.TAG");
    fixture.bundler("--no-verify -o -").ends(0, &[]);
    let state = || {
        let names = fs::read_dir(fixture.path(""))
            .unwrap()
            .map(|entry| entry.unwrap().file_name());
        (
            names.collect::<std::collections::BTreeSet<_>>(),
            fixture.read("Cargo.toml"),
            fixture.read("Cargo.lock"),
        )
    };
    let before = state();
    let bad = [
        "",
        "1001",
        "a b",
        "../up",
        "a\"b",
        "-x",
        "迷宫",
        "fn",
        "test",
        "deps",
        "std",
        "core",
        "alloc",
        "proc-macro",
        "NUL",
        "com1",
    ];
    let taken = ["demo", "Demo", "common", "notes", "itertools", "target"];
    for (names, reason) in [
        (&bad[..], "is not a crate name"),
        (&taken, "already exists"),
    ] {
        for name in names {
            assert_eq!(
                new(&fixture, name)
                    .ends(1, &[reason])
                    .stderr
                    .lines()
                    .count(),
                1
            );
        }
    }
    // This workspace lacks the dependencies that the new manifest inherits.
    new(&fixture, "fine").ends(1, &["workspace"]);
    assert!(state() == before);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_leaves_no_half_made_problem() {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use testkit::child::{Child, TIME_LIMIT};
    // Once a file has the name, this Cargo sends the signal, to the whole group as a terminal does or
    // to the command alone.
    for (step, target, is_made) in [
        ("fresh/Cargo.toml", "0", false),
        ("Cargo.toml", "0", false),
        ("fresh/Cargo.toml", "$PPID", true),
    ] {
        let fixture = Fixture::of_repository();
        let before = [fixture.read("Cargo.toml"), fixture.read("Cargo.lock")];
        let cargo = format!(
            "#!/bin/sh\n{} \"$@\" || exit\n! grep -qs fresh {step} || kill -INT {target}\n",
            env!("CARGO")
        );
        fixture.write_program("interrupting", &cargo);
        let mut command = fixture.command(env!("CARGO_BIN_EXE_new-problem"), "fresh");
        command
            .env("CARGO", fixture.path("interrupting"))
            .process_group(0);
        crate::signals::set(&mut command, libc::SIGINT, libc::SIG_DFL);
        assert_eq!(
            Child::start(&mut command, TIME_LIMIT)
                .finish()
                .status
                .signal(),
            Some(libc::SIGINT)
        );
        let after = [fixture.read("Cargo.toml"), fixture.read("Cargo.lock")];
        assert_eq!(fixture.path("fresh").exists(), is_made, "{step} {target}");
        assert_eq!(after != before, is_made, "{step} {target}");
        assert_eq!(fixture.path("fresh/tests/samples.rs").exists(), is_made);
    }
}
