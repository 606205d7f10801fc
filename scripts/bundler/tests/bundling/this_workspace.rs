//! The bundler on a copy of this repository.

use crate::fixture::{Fixture, cache, repository};
use std::fs;
use std::path::Path;
use testkit::outcome::run;

const PROBLEMS: [&str; 3] = ["chess-steps", "knight-gather", "pawn-paths"];

fn copy_of_repository() -> Fixture {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap() {
            let name = entry.unwrap().file_name();
            let (from, to) = (from.join(&name), to.join(&name));
            if from.is_file() {
                fs::copy(from, to).unwrap();
            } else if name != "target" && name != ".git" {
                copy(&from, &to);
            }
        }
    }
    let fixture = Fixture::empty();
    copy(repository(), &fixture.path(""));
    fixture
}

#[test]
fn the_bundles_are_small_clean_and_the_same_everywhere() {
    let (first, second) = (copy_of_repository(), copy_of_repository());
    for problem in PROBLEMS {
        first.bundler(problem).ends(0, &["samples passed"]);
        let bundle = first.read(&format!("target/submit/{problem}/main.rs"));
        assert!(bundle.len() <= 20 << 10, "{problem}: {}", bundle.len());
        assert!(bundle.starts_with(&first.read(&format!("{problem}/src/main.rs"))));
        for unwanted in ["#[test]", "cfg(test)", first.path("").to_str().unwrap()] {
            assert!(!bundle.contains(unwanted), "{unwanted} in {problem}");
        }
        let again = second.bundler(&format!("{problem} --no-verify -o -"));
        assert_eq!(again.stdout, bundle);
        let used = |module| bundle.contains(&format!("mod {module} {{"));
        assert_eq!(used("itertools"), problem == "chess-steps");
        assert_eq!(used("search"), problem == "knight-gather");
    }
}

#[test]
fn the_huawei_dialect_differs_in_one_line() {
    let fixture = copy_of_repository();
    let default = fixture.bundler("knight-gather --no-verify -o -").stdout;
    let huawei = fixture.bundler("knight-gather --dialect huawei-od -o -");
    let huawei = huawei.ends(0, &["samples passed", "dialect huawei-od"]);
    let expected = default.replace("NO_MEETING: i32 = 0;", "NO_MEETING: i32 = -1;");
    assert_eq!(huawei.stdout, expected);
}

/// Takes the files from the manual itself, so that its steps cannot go stale.
#[test]
fn a_problem_is_added_as_the_manual_says() {
    let fixture = copy_of_repository();
    let manual = fixture.read("scripts/README.md");
    let (_, section) = manual.split_once("## Add a problem").unwrap();
    let mut blocks = section.split("```").skip(1).step_by(2);
    let (_, steps) = blocks.next().unwrap().split_once('\n').unwrap();
    // A reader may have followed them already, and taken the name.
    let steps = steps.replace("a-plus-b", "from-manual");
    let command = |program, arguments| {
        let mut command = fixture.command(program, arguments);
        command.env("CARGO_TARGET_DIR", cache("repository"));
        command
    };
    run(command("sh", "-ec").arg(steps)).ends(0, &[]);

    let test = || run(&mut command(env!("CARGO"), "test --package from-manual"));
    assert!(test().ends(0, &[]).stdout.contains("test small ... ok"));
    fixture.bundler("from-manual").ends(0, &["1 sample passed"]);

    // The sample runner: a new pair, half a pair, and no pairs.
    fixture.add("--- from-manual/samples/new.in\n2 2\n--- from-manual/samples/new.out\n5");
    let report = "---- new ----\nwrong answer at line 1\n  expected:\n    5\n  actual:\n    4\n";
    assert!(test().ends(101, &[]).stdout.contains(report));
    fs::remove_file(fixture.path("from-manual/samples/new.out")).unwrap();
    assert!(test().ends(101, &[]).stdout.contains("cannot read new.out"));
    fs::remove_dir_all(fixture.path("from-manual/samples")).unwrap();
    fs::create_dir(fixture.path("from-manual/samples")).unwrap();
    assert!(test().ends(101, &[]).stdout.contains("has no NAME.in"));
}
