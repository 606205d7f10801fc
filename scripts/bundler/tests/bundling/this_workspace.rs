//! The bundles of this repository's three problems.

use crate::fixture::Fixture;
use crate::stages::case::REAL_CRATES;
use std::process::Command;
use testkit::outcome::{Outcome, run};
use testkit::solver::{Solver, bundle_with, run_alone};

// Each problem's tests of awkward input, which run on its bundle here.
#[path = "../../../../chess-steps/tests/sloppy_input.rs"]
mod chess_steps;
#[path = "../../../../knight-gather/tests/sloppy_input.rs"]
mod knight_gather;
#[path = "../../../../pawn-paths/tests/sloppy_input.rs"]
mod pawn_paths;

#[path = "../../../../knight-gather/tests/oracle/mod.rs"]
mod knight_oracle;

const PROBLEMS: [&str; 3] = ["chess-steps", "knight-gather", "pawn-paths"];

#[test]
fn the_bundles_are_small_clean_and_the_same_everywhere() {
    let (first, second) = (Fixture::of_repository(), Fixture::of_repository());
    let tests = "#[cfg(test)]\nmod tests {\n#[test]\nfn doomed() {}\n}";
    second.add(&format!("+++ common/src/point.rs\n{tests}"));
    for problem in PROBLEMS {
        first.bundler(problem).ends(0, &["samples passed"]);
        let bundle = first.read(&format!("target/submit/{problem}/main.rs"));
        assert!(bundle.len() < 30 << 10, "{problem}: {}", bundle.len());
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
        assert!(used("proconio") && !used("knight") && !bundle.contains("from_rows"));
        assert!(!bundle.contains('\t') && bundle.contains("\n} // mod point\n"));
        assert!(bundle.ends_with("\n} // mod proconio\n"));
        assert!(!bundle.contains("number_tokens") && !bundle.contains("SubAssign"));
        assert!(
            first
                .read(&format!("{problem}/src/main.rs"))
                .contains("input! {")
        );
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_huawei_judge_gets_the_dialect_that_differs_in_one_constant() {
    let fixture = Fixture::of_repository();
    let default = fixture.bundler("knight-gather --no-verify -o -").stdout;
    let huawei = fixture.bundler("knight-gather --judge huawei-od -o -");
    let huawei = huawei.ends(0, &["samples passed", "dialect huawei-od"]);
    let expected = default
        .replace("dialect default", "dialect huawei-od, for huawei-od")
        .replace("NO_MEETING: i32 = 0;", "NO_MEETING: i32 = -1;");
    assert_eq!(huawei.stdout, expected);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_huawei_dialect_on_seeded_boards() {
    let bundler = Command::new(env!("CARGO_BIN_EXE_bundler"));
    let huawei = bundle_with(
        bundler,
        "knight-gather",
        "huawei-od",
        env!("CARGO_TARGET_TMPDIR"),
    );
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let board = knight_oracle::Board::random(&mut random, 25);
        let answer = format!("{}\n", board.expected().unwrap_or(-1));
        let outcome = run_alone(&huawei, board.input().as_bytes());
        assert_eq!(outcome, Outcome::new(0, &answer, ""), "{board:?}");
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
        (&chess_steps::SOLVER, chess_steps::EXAMPLES),
        (&knight_gather::SOLVER, knight_gather::EXAMPLES),
        (&pawn_paths::SOLVER, pawn_paths::EXAMPLES),
    ]) {
        rustc(&format!(
            "{problem}/src/main.rs --extern=common=libcommon.rlib -o apart"
        ));
        let both = Solver::of([bundle.builds(), &[fixture.path("apart")]].concat());
        testkit::input_tests::mutations_never_panic(&both, examples);
    }
}
