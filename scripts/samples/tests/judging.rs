//! How samples are found and judged. The solution is `cat`, so the input is also the answer.

use samples::compare::{Comparison, lenient_setting};
use samples::{Position, SampleRunner, Solution};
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

struct Script<'a>(&'a str);

impl Solution for Script<'_> {
    fn command(&self) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", self.0]);
        shell
    }

    fn with_debug_info(&self) -> Option<Command> {
        Some(self.command())
    }

    fn own_line(&self, position: &Position) -> Option<String> {
        (position.file == "own.rs").then(|| format!("own.rs:{}", position.line))
    }
}

/// The first failure, or else how many samples passed.
fn verdict_of(solution: &str, problem: &TempDir) -> String {
    let check = || -> anyhow::Result<usize> {
        let runner = SampleRunner::of(problem.path())?;
        let samples = samples::find(problem.path(), None)?;
        for sample in &samples {
            runner.check(sample, &Script(solution))?;
        }
        Ok(samples.len())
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
        let runner = SampleRunner::of(problem(settings, &[]).path()).unwrap();
        assert_eq!(runner.limits.time, Duration::from_secs(seconds));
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
        ("memory-limit = 0", "`memory-limit` must be"),
        ("memory-limit = '256 MB'", "in `memory-limit`"),
        ("time-limit = 1e99", "`time-limit` must be"),
        ("compare = 'lines'\ntolerance = 1", "`compare` cannot be"),
    ] {
        let verdict = verdict(setting, &[]);
        assert_eq!(verdict.lines().count(), 1, "{verdict}");
        assert_says(verdict, &["[package.metadata.samples]", phrase]);
    }
}

#[test]
fn a_table_that_nearly_is_ours_is_an_error_and_another_tools_is_not() {
    for (table, right) in [
        ("package.metadata.sample", "samples"),
        ("package.metadata.Smaples", "samples"),
        ("package.metadata.bundler", "bundle"),
        ("package.metadata.dialect.loud", "dialects"),
        ("package.metdata.bundle", "bundle"),
        ("package.bundle", "bundle"),
        ("metadata.samples", "samples"),
        ("samples", "samples"),
    ] {
        let verdict = verdict(&format!("[{table}]"), &GOOD_PAIR);
        assert_eq!(verdict.lines().count(), 1, "{verdict}");
        assert_says(verdict, &[&format!("write [package.metadata.{right}]")]);
    }
    assert_says(
        verdict("[package.metadata]\ntime_limit = 2", &GOOD_PAIR),
        &["`time-limit` belongs under [package.metadata.samples]"],
    );
    for table in [
        "package.metadata.cargo-compete.samples",
        "package.metadata.docs.rs",
        "package.metadata.examples",
        "package.metadata.build",
        "dependencies.sample",
    ] {
        let settings = format!("[{table}]\njudge = 1");
        assert_eq!(verdict(&settings, &GOOD_PAIR), "1 passed", "{table}");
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
    for failure in ["exit 3", "no-such-program", "kill -SEGV $$"] {
        let verdict = checked(failure, &[]);
        assert!(verdict.starts_with("the checker failed"), "{verdict}");
    }
    let absent = verdict("checker = ['./absent']", &[("samples/1.in", b"")]);
    assert_says(absent, &["the checker: cannot start", "absent"]);
}

const GOOD_PAIR: [(&str, &[u8]); 2] = [("samples/one.in", b"1"), ("samples/one.out", b"1")];

fn beside_a_good_pair(files: &[(&str, &[u8])]) -> String {
    let dialect = "[package.metadata.dialects.loud]";
    verdict(dialect, &[&GOOD_PAIR, files].concat())
}

#[test]
fn every_pair_runs_however_it_was_saved() {
    for (input, answer) in [
        ("samples/two.in", "samples/two.ans"),
        ("samples/TWO.IN", "samples/TWO.OUT"),
        ("samples/Two.in", "samples/two.Out"),
        ("samples/ONE.in", "samples/ONE.out"),
        ("samples/two.in.txt", "samples/two.out.TXT"),
        ("samples/two.in.txt", "samples/two.out"),
        ("samples/big/v1.2/two.in", "samples/big/v1.2/two.out"),
        ("samples/more/loud/two.in", "samples/more/loud/two.out"),
        ("samples/#1.in", "samples/#1.out"),
        ("tests/sample-1.in", "tests/sample-1.out"),
        ("test/one.in", "test/one.out"),
        ("Test/more/two.in", "Test/more/two.ans"),
    ] {
        let with = |text| beside_a_good_pair(&[(input, b"2"), (answer, text)]);
        assert_eq!(with(b"2"), "2 passed", "{input}");
        assert_says(with(b"3"), &["wrong answer", input]);
    }
}

#[test]
fn notes_backups_and_a_dialects_samples_are_passed_over() {
    for file in [
        "samples/README.md",
        "samples/notes.txt",
        "samples/output-format.txt",
        "samples/how to read the input.md",
        "samples/generate_input.py",
        "samples/.keep",
        "samples/one.in~",
        "samples/one.in.bak",
        "samples/loud/two.in",
        "samples/#two.in#",
        "test/loud/two.in",
    ] {
        assert_eq!(beside_a_good_pair(&[(file, b"")]), "1 passed", "{file}");
    }
    for files in [
        "samples/notes.txt samples/README samples/题意.md samples/gen.py samples/board.PNG",
        "samples/notes.txt samples/README.txt samples/one.in.bak samples/one.out.bak",
        "tests/half.in tests/other.out tests/data/1.txt tests/data/2.txt tests/stress.rs",
        "tests/loud/two.in tests/loud/two.out",
    ] {
        let empty = Vec::from_iter(files.split(' ').map(|file| (file, &b""[..])));
        assert_eq!(beside_a_good_pair(&empty), "1 passed", "{files}");
    }
}

#[test]
fn a_difference_far_down_is_shown_with_the_lines_around_it() {
    let [actual, expected] = ["wrong", "right"].map(|last| "same\n".repeat(99) + last);
    let files = [
        ("samples/a.in", actual.as_bytes()),
        ("samples/a.out", expected.as_bytes()),
    ];
    let phrases = ["at line 100", "actual, from line 95:", "same\n    wrong"];
    assert_says(verdict("", &files), &phrases);
}

#[test]
fn files_that_make_no_pair_are_an_error() {
    for (files, phrase) in [
        ("samples/a.in", "there is no a.out or a.ans beside"),
        ("test/deep/A.IN.txt", "there is no A.out or A.ans beside"),
        ("samples/a.out", "there is no a.in beside"),
        ("samples/02 samples/02.a", "samples/02.a may be samples"),
        ("samples/输入2.txt samples/输出2.txt", "samples/输出2.txt"),
        ("samples/two.input test/Output2.txt", "test/Output2.txt"),
        ("samples/in/big.txt samples/out/big.txt", "cannot be paired"),
        ("samples/one.ans", "differ; keep the one"),
    ] {
        let files = Vec::from_iter(files.split(' ').map(|file| (file, &b""[..])));
        assert_says(beside_a_good_pair(&files), &[files[0].0, phrase]);
    }
    let many = Vec::from_iter((1..=8).map(|number| format!("samples/{number}.txt")));
    let many = Vec::from_iter(many.iter().map(|file| (&file[..], &b""[..])));
    assert_says(verdict("", &many), &["samples/6.txt and 2 more may be"]);
    assert_says(
        verdict("", &[("samples/1.txt", b"")]),
        &["there is samples/1.txt but no sample; a sample is NAME.in with NAME.out"],
    );
}

#[test]
#[cfg(unix)]
fn a_folder_that_a_link_leads_to_again_counts_once() {
    let problem = problem("", &GOOD_PAIR);
    for link in ["test", "samples/again"] {
        let folder = problem.path();
        std::os::unix::fs::symlink(folder.join("samples"), folder.join(link)).unwrap();
    }
    assert_eq!(verdict_of("cat", &problem), "1 passed");
}

#[test]
fn a_panic_in_a_library_leads_to_the_solutions_line() {
    let panic_in = |file: &str| {
        let script = format!(
            "exec >&2; echo 'panicked at {file}:5:1:'; echo 'note: run with `RUST_BACKTRACE=1`'
            [ $RUST_BACKTRACE = 0 ] || printf '  at %s\\n' grid.rs:5:1 own.rs:7:2 own.rs:9:1; exit 101"
        );
        verdict_of(&script, &problem("", &GOOD_PAIR))
    };
    assert_says(panic_in("grid.rs"), &["in the call at own.rs:7\n"]);
    let direct = panic_in("own.rs");
    assert!(
        !direct.contains("in the call") && !direct.contains("BACKTRACE"),
        "{direct}"
    );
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

#[test]
fn a_sample_that_hits_a_limit_shows_what_it_had_printed() {
    let problem = problem("time-limit = 1", &GOOD_PAIR);
    assert_says(
        verdict_of("echo so far; echo in the loop >&2; sleep 100", &problem),
        &[
            "time limit of 1 second",
            "actual:\n    so far\n",
            "stderr:\n    in the loop\n",
        ],
    );
}

#[test]
fn a_difference_in_invisible_characters_can_be_seen() {
    for (expected, shown) in [
        ("\u{a0}", r"\u{a0}"),
        ("1\t2", r"1\t2"),
        ("马\u{3000}\"1\"\u{200b}", r#"马\u{3000}"1"\u{200b}"#),
        ("1\r2\x1b", r"1\r2\u{1b}"),
    ] {
        let files = [
            ("samples/a.in", &b""[..]),
            ("samples/a.out", expected.as_bytes()),
        ];
        assert_says(verdict("", &files), &[&format!("expected:\n    {shown}\n")]);
    }
    let binary = verdict_of(r"printf '1\377'", &problem("", &GOOD_PAIR));
    assert_says(binary, &[r"1\xff"]);
}

#[test]
fn named_files_take_the_place_of_the_standard_streams() {
    let (input, output) = ("input-file = 'a.in'\n", "output-file = 'a.out'\n");
    for (settings, solution, expected) in [
        (
            format!("{input}{output}"),
            "cp a.in a.out; echo other",
            "1 passed",
        ),
        (input.to_string(), "cat a.in", "1 passed"),
        (output.to_string(), "cat >a.out", "1 passed"),
        (input.to_string(), "cat", "actual: nothing"),
        (output.to_string(), "cat", "actual, in a.out: nothing"),
        (output.to_string(), "yes >a.out", "output limit"),
        (
            "input-file = '../a'".to_string(),
            "cat",
            "not a plain file name",
        ),
    ] {
        assert_says(
            verdict_of(solution, &problem(&settings, &GOOD_PAIR)),
            &[expected],
        );
    }
}
