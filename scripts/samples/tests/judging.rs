//! How samples are found and judged. The solution is `cat`, so the input is also the answer.

use samples::Samples;
use samples::compare::{Comparison, lenient_setting};
use std::fs;
use std::process::Command;
use std::time::Duration;
use tempfile::TempDir;

fn problem(settings: &str, files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let manifest = format!("[package.metadata.samples]\n{settings}");
    for (name, bytes) in [("Cargo.toml", manifest.as_bytes())].iter().chain(files) {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
    folder
}

/// The first failure, or else how many samples passed.
fn verdict_of(solution: &str, problem: &TempDir) -> String {
    let check = || -> anyhow::Result<usize> {
        let samples = Samples::find(problem.path(), None)?;
        for name in &samples.names {
            samples.check(name, Command::new("sh").args(["-c", solution]))?;
        }
        Ok(samples.names.len())
    };
    check().map_or_else(
        |error| format!("{error:#}"),
        |count| format!("{count} passed"),
    )
}

fn verdict(settings: &str, files: &[(&str, &[u8])]) -> String {
    verdict_of("cat", &problem(settings, files))
}

#[track_caller]
fn assert_says(verdict: String, phrases: &[&str]) {
    assert!(
        phrases.iter().all(|phrase| verdict.contains(phrase)),
        "{verdict}"
    );
}

#[test]
fn each_comparison_accepts_what_it_says() {
    use Comparison::{Lines, Within, Words};
    for (comparison, actual, expected, passes) in [
        (Lines, "42\n", "42 \r\n\r\n", true),
        (Lines, "1 2", "1  2", false),
        (Lines, "1\n\n2", "1\n2", false),
        (Words, "0 3 2\n1", "0    3\u{a0}2 1\r\n", true),
        (
            Within(1e-6),
            "0.0625000000 1000000.9 0.100001 -0 Yes",
            "0.06250\n1e6 0.1 0 Yes",
            true,
        ),
        (Within(1e-6), "0.100002", "0.1", false),
        (Within(1e-6), "NaN", "1", false),
        (Within(1e-6), "inf", "1e999", false),
        (Within(1e-6), "1", "1\n2", false),
        (Within(1e-6), "yes", "Yes", false),
    ] {
        let difference = comparison.difference(expected.as_bytes(), actual.as_bytes());
        assert_eq!(difference.is_none(), passes, "{actual:?} for {expected:?}");
    }
}

#[test]
fn a_near_miss_names_the_setting_that_would_accept_it() {
    for (actual, expected, advice) in [
        ("0 3 2", "0    3    2", Some("compare = \"words\"")),
        ("0.0625000000", "0.06250", Some("tolerance = 1e-9")),
        ("0.333333", "0.3333", Some("tolerance = 1e-4")),
        ("1000000007", "1000000008", None),
        ("0.5", "0.7", None),
    ] {
        assert_eq!(
            lenient_setting(expected.as_bytes(), actual.as_bytes()).as_deref(),
            advice
        );
    }
}

#[test]
fn settings_choose_the_comparison() {
    let files: [(_, &[u8]); 2] = [("samples/1.in", b"1  0.5"), ("samples/1.out", b"1 0.50")];
    assert_says(
        verdict("", &files),
        &["wrong answer at line 1", "`tolerance = 1e-9`"],
    );
    assert_says(verdict("compare = 'words'", &files), &["wrong answer"]);
    assert_eq!(verdict("tolerance = 0", &files), "1 passed");
    assert_eq!(
        verdict(
            "compare = 'words'",
            &[files[0], ("samples/1.out", b"1 0.5")]
        ),
        "1 passed"
    );
}

#[test]
fn the_time_limit_is_ten_seconds_unless_it_is_set() {
    for (settings, seconds) in [("", 10), ("time-limit = 2", 2)] {
        let samples = Samples::find(problem(settings, &[]).path(), None).unwrap();
        assert_eq!(samples.settings.time_limit, Duration::from_secs(seconds));
    }
}

#[test]
fn a_bad_setting_is_named_in_one_line() {
    for (setting, phrase) in [
        ("time_limit = 2", "unknown field `time_limit`"),
        (
            "compare = 'word'",
            "`word`, expected `lines` or `words` in `compare`",
        ),
        ("tolerance = '1e-6'", "in `tolerance`"),
        ("tolerance = -1", "`tolerance` must be"),
        ("tolerance = 1e6", "below 1, such as 1e-6"),
        ("tolerance = 1", "below 1"),
        ("tolerance = nan", "`tolerance` must be"),
        (
            "checker = 'python3 check.py'",
            "expected a sequence in `checker`",
        ),
        ("checker = []", "`checker` must be a list"),
        ("time-limit = 0", "`time-limit` must be"),
        ("time-limit = 1e99", "`time-limit` must be"),
        ("compare = 'lines'\ntolerance = 1", "`compare` cannot be"),
    ] {
        let verdict = verdict(setting, &[]);
        assert_eq!(verdict.lines().count(), 1, "{verdict}");
        assert_says(verdict, &["[package.metadata.samples]", phrase]);
    }
}

#[test]
fn a_checker_gets_input_actual_and_expected_in_the_problems_folder() {
    let settings = "checker = ['sh', 'my check.sh', '$HOME; x']";
    let checked = |script: &str, expected: &[(&str, &[u8])]| {
        let files = [
            &[
                ("samples/1.in", &b"in"[..]),
                ("my check.sh", script.as_bytes()),
            ],
            expected,
        ];
        verdict_of("printf actual", &problem(settings, &files.concat()))
    };
    let wants = |text| format!("[ \"$1 $(cat \"$2\" \"$3\" \"$4\")\" = '$HOME; x {text}' ]");
    assert_eq!(
        checked(
            &wants("inactualexpected"),
            &[("samples/1.out", b"expected")]
        ),
        "1 passed"
    );
    assert_eq!(
        checked(&format!("[ -f \"$4\" ] && {}", wants("inactual")), &[]),
        "1 passed"
    );
    assert_says(
        checked("echo two queens clash >&2; exit 1", &[]),
        &["wrong answer", "two queens clash"],
    );
    let absent = verdict("checker = ['./absent']", &[("samples/1.in", b"")]);
    assert_says(absent, &["the checker: cannot start", "absent"]);
}

#[test]
fn ans_files_and_ojs_folder_serve() {
    let fetched: [(_, &[u8]); 3] = [
        ("test/sample-1.in", b"1"),
        ("test/sample-1.ans", b"1"),
        ("samples/.keep", b""),
    ];
    assert_eq!(verdict("", &fetched), "1 passed");
    let both = [
        &fetched[..],
        &[("samples/1.in", b"1"), ("samples/1.ans", b"2")],
    ]
    .concat();
    assert_says(verdict("", &both), &["wrong answer"]);
}

#[test]
fn files_that_make_no_pair_are_an_error() {
    for (file, phrase) in [
        (
            "samples/a.in",
            "the expected output is missing: there is no a.out",
        ),
        ("samples/a.out", "the input is missing: there is no a.in"),
        (
            "samples/in_1.txt",
            "samples/ holds \"in_1.txt\" but no sample; a sample is NAME.in with NAME.out",
        ),
    ] {
        assert_says(verdict("", &[(file, b"")]), &[phrase]);
    }
}

#[test]
fn a_byte_order_mark_is_dropped_and_utf16_is_named() {
    let utf16 = Vec::from_iter("\u{feff}42".encode_utf16().flat_map(u16::to_le_bytes));
    for (odd, plain) in [("1.in", "samples/1.out"), ("1.out", "samples/1.in")] {
        let with = |bytes| verdict("", &[(&format!("samples/{odd}"), bytes), (plain, b"42")]);
        assert_eq!(with("\u{feff}42 \r\n\r\n".as_bytes()), "1 passed");
        let message = format!("samples/{odd} is not UTF-8, and may be UTF-16; save it as UTF-8");
        assert!(with(&utf16).ends_with(&message), "{}", with(&utf16));
    }
}

#[test]
fn a_flood_on_either_stream_is_stopped() {
    let problem = problem("", &[("samples/1.in", b""), ("samples/1.out", b"")]);
    for flood in ["yes", "yes >&2"] {
        assert_says(verdict_of(flood, &problem), &["output limit of 64 MiB"]);
    }
}

#[test]
fn a_failure_gives_the_path_of_its_input_and_the_input_if_it_is_short() {
    let (many_lines, long_line) = ("1\n".repeat(31), "1 ".repeat(501));
    for (input, shown) in [
        ("1 2\r\n3\n", "\n    1 2\n    3"),
        ("", ""),
        (&many_lines, " (too long to show)"),
        (&long_line, " (too long to show)"),
    ] {
        let files = [("samples/a.in", input.as_bytes()), ("samples/a.out", b"0")];
        let problem = problem("", &files);
        let path = problem.path().join("samples/a.in");
        let ending = format!("\n  input: {}{shown}", path.display());
        for solution in ["echo 1", "exit 3"] {
            let verdict = verdict_of(solution, &problem);
            assert!(verdict.ends_with(&ending), "{verdict}");
        }
    }
}
