//! The bundler on a copy of this repository.

use crate::fixture::Fixture;

/// Each problem, and the most bytes that its bundle may have.
const PROBLEMS: [(&str, usize); 3] = [
    ("chess-steps", 18_415),
    ("knight-gather", 20_010),
    ("pawn-paths", 15_719),
];

#[test]
fn the_bundles_are_small_clean_and_the_same_everywhere() {
    let (first, second) = (Fixture::of_repository(), Fixture::of_repository());
    let tests = "#[cfg(test)]\nmod tests {\n#[test]\nfn doomed() {}\n}";
    second.add(&format!("+++ common/src/point.rs\n{tests}"));
    for (problem, most) in PROBLEMS {
        first.bundler(problem).ends(0, &["samples passed"]);
        let bundle = first.read(&format!("target/submit/{problem}/main.rs"));
        assert!(bundle.len() <= most, "{problem}: {}", bundle.len());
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
        assert!(used("proconio") && !used("moves") && !bundle.contains("from_rows"));
    }
}

#[test]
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
