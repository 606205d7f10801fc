//! The bundles of this repository's three problems.

use crate::fixture::{BUNDLE, Fixture};
use std::fmt::Display;
use testkit::outcome::{Outcome, run};
use testkit::solver::run_alone;

#[path = "../../../../chess-steps/tests/oracle/mod.rs"]
mod chess_oracle;
#[path = "../../../../knight-gather/tests/oracle/mod.rs"]
mod knight_oracle;
#[path = "../../../../pawn-paths/tests/oracle/mod.rs"]
mod pawn_oracle;

/// A copy of the repository, with a problem's bundle built as `main`.
fn with_built_bundle(problem: &str, dialect: &str) -> Fixture {
    let fixture = Fixture::of_repository();
    // The tests do the verifying, and a wrong sample should fail only its own.
    let arguments = format!("{problem} --dialect {dialect} --no-verify -o main.rs");
    fixture.bundler(&arguments).ends(0, &[]);
    run(&mut fixture.command("rustc", "-O main.rs")).ends(0, &[]);
    fixture
}

#[track_caller]
fn assert_answers(built: &Fixture, input: &str, answer: impl Display) {
    let outcome = run_alone(&built.path("main"), input.as_bytes());
    assert_eq!(
        outcome,
        Outcome::new(0, &format!("{answer}\n"), ""),
        "{input}"
    );
}

const PROBLEMS: [&str; 3] = ["chess-steps", "knight-gather", "pawn-paths"];

#[test]
fn the_bundles_are_clean_and_the_same_everywhere() {
    let (first, second) = (Fixture::of_repository(), Fixture::of_repository());
    let tests = "#[cfg(test)]\nmod tests {\n#[test]\nfn doomed() {}\n}";
    second.add(&format!("+++ common/src/point.rs\n{tests}"));
    for problem in PROBLEMS {
        second.add(&format!("+++ {problem}/src/main.rs\n{tests}"));
    }
    let all = PROBLEMS.join(" ");
    let report = first.bundler(&all).ends(0, &[]).stderr;
    assert_eq!(report.matches("samples passed").count(), 3, "{report}");
    second.bundler(&format!("{all} --no-verify")).ends(0, &[]);
    for problem in PROBLEMS {
        let file = format!("target/submit/{problem}/main.rs");
        let bundle = first.read(&file);
        let (title, rest) = bundle.split_once('\n').unwrap();
        assert!(title.starts_with(&format!("// {problem}")));
        assert!(rest.starts_with(&first.read(&format!("{problem}/src/main.rs"))));
        // Neither the folder nor test code leaves a trace.
        assert_eq!(second.read(&file), bundle);
        let used = |module| bundle.contains(&format!("mod {module} {{"));
        assert_eq!(used("itertools"), problem == "chess-steps");
        assert_eq!(used("search"), problem == "knight-gather");
        assert!(used("proconio") && !bundle.contains("from_rows"));
        assert!(!bundle.contains('\t') && bundle.contains("\n} // mod point\n"));
        assert!(bundle.ends_with("\n} // mod proconio\n"));
        for unused in [
            "SubAssign",
            "fn neighbours",
            "least_cost",
            "to_text",
            "fn numbers",
            "fn next_line",
        ] {
            assert!(!bundle.contains(unused), "{problem}: {unused}");
        }
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_files_that_the_readme_says_to_paste_have_its_sizes_and_no_addition() {
    let fixture = Fixture::of_repository();
    let readme = fixture.read("README.md");
    let rows = readme
        .lines()
        .filter_map(|row| row.split_once("| `scripts/bundle ")?.1.split_once("` | "));
    let rows = Vec::from_iter(rows);
    assert_eq!(rows.len(), 4);
    for (arguments, size) in rows {
        let bundle = fixture
            .bundler(&format!("{arguments} --no-verify -o -"))
            .ends(0, &[])
            .stdout;
        let kib = (bundle.len() as f64 / 1024.0).round();
        assert_eq!(format!("{kib} KiB |"), size, "{arguments}");
        assert!(
            !bundle.contains("last_line") && !bundle.contains("unsafe"),
            "{arguments}"
        );
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn only_the_dialect_decides_what_knights_that_cannot_meet_print() {
    let fixture = Fixture::of_repository();
    fixture.write("input", "1 2\n1 1\n");
    for (flags, answer) in [("", "0\n"), ("--dialect minus-one", "-1\n")] {
        let arguments = format!("knight-gather --judge huawei-od -o {BUNDLE} {flags}");
        fixture.bundler(&arguments).ends(0, &["samples passed"]);
        assert_eq!(fixture.bundle_output("rustc", "2015"), answer);
    }
    let old_name = fixture.bundler("knight-gather --dialect huawei-od");
    old_name.ends(1, &["the dialects are default, minus-one"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_changelogs_move_carries_a_users_samples_to_the_renamed_dialect() {
    let fixture = Fixture::of_repository();
    fixture.add(
        "--- knight-gather/samples/huawei-od/mine.in\n2 1\n1\n1
        --- knight-gather/samples/huawei-od/mine.out\n-1",
    );
    let changelog = fixture.read("scripts/CHANGELOG.md");
    let is_the_move = |line: &&str| line.contains("rm -r knight-gather/samples/huawei-od");
    let step = changelog.lines().find(is_the_move).unwrap();
    run(fixture.command("sh", "-ec").arg(step)).ends(0, &[]);
    for (dialect, count) in [("default", "12 samples"), ("minus-one", "13 samples")] {
        let arguments = format!("knight-gather --dialect {dialect}");
        fixture.bundler(&arguments).ends(0, &[count]);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_changelogs_step_for_clippy_suits_the_first_problems() {
    let fixture = Fixture::of_repository();
    let changelog = fixture.read("scripts/CHANGELOG.md");
    let mut blocks = changelog
        .split("```")
        .filter_map(|block| block.strip_prefix("toml\n"));
    let step = blocks
        .find(|block| block.contains("[lints.clippy]"))
        .unwrap();
    fixture.replace("pawn-paths/Cargo.toml", "[lints]\nworkspace = true\n", step);
    fixture.bundler("pawn-paths --no-verify").ends(0, &[]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_knight_bundles_match_the_oracle() {
    let [zero, minus_one] =
        ["default", "minus-one"].map(|dialect| with_built_bundle("knight-gather", dialect));
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let board = knight_oracle::Board::random(&mut random, 25);
        let (input, total) = (board.input(), board.expected());
        assert_answers(&zero, &input, total.unwrap_or(0));
        assert_answers(&minus_one, &input, total.unwrap_or(-1));
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_chess_bundle_matches_the_oracle() {
    chess_oracle::check_every_pair(&with_built_bundle("chess-steps", "default").path("main"));
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_pawn_bundle_matches_the_oracle() {
    let built = with_built_bundle("pawn-paths", "default");
    let (oracle, mut random) = (pawn_oracle::Oracle::new(), fastrand::Rng::with_seed(1002));
    for most in [20, 20, 1000].into_iter().cycle().take(300) {
        let input @ [n, m, x, y] = [(); 4].map(|()| random.i32(0..=most));
        assert_answers(&built, &format!("{n} {m} {x} {y}\n"), oracle.safe(input));
    }
}
