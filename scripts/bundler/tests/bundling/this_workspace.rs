//! The bundles of this repository's three problems.

use crate::fixture::{BUNDLE, Fixture, REAL_CRATES};
use std::path::PathBuf;
use std::process::Command;
use testkit::outcome::run;
use testkit::solver::{Solver, bundle_with};

// Each problem's tests of awkward input, which run on its bundle here.
#[path = "../../../../chess-steps/tests/sloppy_input"]
mod chess_steps {
    pub mod cases;
    fn solver() -> super::Solver {
        super::Solver::of(vec![super::built_bundle("chess-steps", "default")])
    }
}
#[path = "../../../../knight-gather/tests/sloppy_input"]
mod knight_gather {
    pub mod cases;
    fn solver() -> super::Solver {
        super::Solver::of(vec![super::built_bundle("knight-gather", "default")])
    }
}
#[path = "../../../../pawn-paths/tests/sloppy_input"]
mod pawn_paths {
    pub mod cases;
    fn solver() -> super::Solver {
        super::Solver::of(vec![super::built_bundle("pawn-paths", "default")])
    }
}

#[path = "../../../../chess-steps/tests/oracle/mod.rs"]
mod chess_oracle;
#[path = "../../../../knight-gather/tests/oracle/mod.rs"]
mod knight_oracle;
#[path = "../../../../pawn-paths/tests/oracle/mod.rs"]
mod pawn_oracle;

fn built_bundle(problem: &str, dialect: &str) -> PathBuf {
    let bundler = Command::new(env!("CARGO_BIN_EXE_bundler"));
    bundle_with(bundler, problem, dialect, env!("CARGO_TARGET_TMPDIR"))
}

const PROBLEMS: [&str; 3] = ["chess-steps", "knight-gather", "pawn-paths"];

#[test]
fn the_bundles_are_small_clean_and_the_same_everywhere() {
    let (first, second) = (Fixture::of_repository(), Fixture::of_repository());
    let tests = "#[cfg(test)]\nmod tests {\n#[test]\nfn doomed() {}\n}";
    second.add(&format!("+++ common/src/point.rs\n{tests}"));
    for (problem, most_lines) in PROBLEMS.into_iter().zip([522, 683, 494]) {
        first.bundler(problem).ends(0, &["samples passed"]);
        let bundle = first.read(&format!("target/submit/{problem}/main.rs"));
        let lines = bundle.lines().count();
        assert!(lines <= most_lines, "{problem} has {lines} lines");
        let (title, rest) = bundle.split_once('\n').unwrap();
        assert!(title.starts_with(&format!("// {problem}")));
        assert!(rest.starts_with(&first.read(&format!("{problem}/src/main.rs"))));
        // Neither the folder nor test code leaves a trace.
        second.add(&format!("+++ {problem}/src/main.rs\n{tests}"));
        let again = second.bundler(&format!("{problem} --no-verify -o -"));
        assert_eq!(again.stdout, bundle);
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
fn the_knight_bundles_match_the_oracle() {
    let minus_one = Solver::of(vec![built_bundle("knight-gather", "minus-one")]);
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let board = knight_oracle::Board::random(&mut random, 25);
        let (input, total) = (board.input(), board.expected());
        knight_gather::cases::SOLVER.answers(&input, &format!("{}\n", total.unwrap_or(0)));
        minus_one.answers(&input, &format!("{}\n", total.unwrap_or(-1)));
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_chess_bundle_matches_the_oracle() {
    chess_oracle::check_every_pair(&chess_steps::cases::SOLVER.builds()[0]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_pawn_bundle_matches_the_oracle() {
    let (oracle, mut random) = (pawn_oracle::Oracle::new(), fastrand::Rng::with_seed(1002));
    for most in [20, 20, 1000].into_iter().cycle().take(300) {
        let input @ [n, m, x, y] = [(); 4].map(|()| random.i32(0..=most));
        let answer = format!("{}\n", oracle.safe(input));
        pawn_paths::cases::SOLVER.answers(&format!("{n} {m} {x} {y}\n"), &answer);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn each_bundle_agrees_with_its_crates_on_mutated_input() {
    let fixture = Fixture::of_repository();
    let rustc = |arguments: &str| {
        run(fixture
            .command("rustc", arguments)
            .args(["--edition=2018", "-L."])
            .args(&*REAL_CRATES))
        .ends(0, &[])
    };
    rustc("common/src/lib.rs --crate-name=common --crate-type=lib");
    for (problem, (bundle, examples)) in PROBLEMS.into_iter().zip([
        (&chess_steps::cases::SOLVER, chess_steps::cases::EXAMPLES),
        (
            &knight_gather::cases::SOLVER,
            knight_gather::cases::EXAMPLES,
        ),
        (&pawn_paths::cases::SOLVER, pawn_paths::cases::EXAMPLES),
    ]) {
        rustc(&format!(
            "{problem}/src/main.rs --extern=common=libcommon.rlib -o apart"
        ));
        let both = Solver::of([bundle.builds(), &[fixture.path("apart")]].concat());
        testkit::input_tests::mutations_never_panic(&both, examples);
    }
}
