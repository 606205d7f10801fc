//! How samples are found, run and judged.

use crate::fixture::Fixture;

/// A problem that prints its input, so that one build serves for any answer.
fn echo(settings: &str, printed: &str, expected: &str) -> Fixture {
    let fixture = Fixture::new(&format!(
        "--- demo/src/main.rs
        fn main() {{ std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }}
        +++ demo/Cargo.toml
        [package.metadata.samples]
        {settings}"
    ));
    fixture.write("demo/samples/1.in", printed);
    fixture.write("demo/samples/1.out", expected);
    fixture
}

fn running(body: &str, settings: &str) -> Fixture {
    let fixture = echo(settings, "", "ok");
    fixture.write(
        "demo/src/main.rs",
        format!("fn main() {{ {body}; println!(\"ok\"); }}"),
    );
    fixture
}

#[test]
fn words_and_tolerances_accept_what_they_say() {
    let words = echo("compare = 'words'", "0 3 2\n1", "0    3\u{a0}2 1\r\n");
    words.bundler("").ends(0, &["1 sample passed"]);
    let close = echo(
        "tolerance = 1e-6",
        "0.0625000000 1000000.9 0.100001 -0 Yes",
        "0.06250\n1e6 0.1 0 Yes",
    );
    close.bundler("").ends(0, &["1 sample passed"]);
    for (printed, expected) in [
        ("0.100002", "0.1"),
        ("NaN", "1"),
        ("inf", "1e999"),
        ("1", "1\n2"),
        ("yes", "Yes"),
    ] {
        echo("tolerance = 1e-6", printed, expected)
            .bundler("")
            .ends(1, &["wrong answer"]);
    }
}

#[test]
fn a_near_miss_names_the_setting_that_would_accept_it() {
    for (settings, printed, expected, advice) in [
        ("", "0 3 2", "0    3    2", Some("`compare = \"words\"`")),
        ("", "0.0625000000", "0.06250", Some("`tolerance = 1e-9`")),
        (
            "tolerance = 1e-9",
            "0.333333",
            "0.3333",
            Some("`tolerance = 1e-4`"),
        ),
        ("", "1000000007", "1000000008", None),
        ("compare = 'words'", "0.5", "0.7", None),
    ] {
        let run = echo(settings, printed, expected)
            .bundler("")
            .ends(1, &["wrong answer at line 1"]);
        assert!(
            advice.map_or(!run.stderr.contains("metadata"), |a| run.stderr.contains(a)),
            "{}",
            run.stderr
        );
    }
}

#[test]
#[cfg(unix)]
fn a_checker_gets_input_actual_and_expected_in_the_problems_folder() {
    let fixture = echo(
        "checker = ['sh', 'my check.sh', '$HOME; x']",
        "in",
        "expected",
    );
    fixture.write("demo/src/main.rs", "fn main() { print!(\"actual\") }");
    fixture.write(
        "demo/my check.sh",
        "[ \"$1 $(cat \"$2\" \"$3\" \"$4\")\" = '$HOME; x inactualexpected' ]",
    );
    fixture.bundler("").ends(0, &["1 sample passed"]);
    fixture.write("demo/my check.sh", "echo two queens clash >&2; exit 1");
    fixture
        .bundler("")
        .ends(1, &["sample 1: wrong answer", "two queens clash"]);
    fixture.replace("demo/Cargo.toml", "'sh'", "'./absent'");
    fixture
        .bundler("")
        .ends(1, &["the checker: cannot start", "absent"]);
}

#[test]
fn a_bad_setting_is_named() {
    for (setting, phrase) in [
        ("time_limit = 2", "unknown key `time_limit`"),
        (
            "compare = 'word'",
            "`compare` must be \"lines\" or \"words\", not \"word\"",
        ),
        ("tolerance = '1e-6'", "`tolerance` must be"),
        ("tolerance = -1", "`tolerance` must be"),
        ("checker = 'python3 check.py'", "`checker` must be a list"),
        ("checker = []", "`checker` must be a list"),
        ("time-limit = 0", "`time-limit` must be"),
        ("time-limit = 1e99", "`time-limit` must be"),
        ("compare = 'lines'\ntolerance = 1", "`compare` cannot be"),
    ] {
        let run = echo(setting, "1", "1").bundler("").ends(1, &[phrase]);
        assert_eq!(run.stderr.lines().count(), 1);
    }
}

#[test]
fn ans_files_and_ojs_folder_serve() {
    let fixture = echo("", "", "");
    std::fs::remove_dir_all(fixture.path("demo/samples")).unwrap();
    fixture
        .add("--- demo/test/sample-1.in\n1\n--- demo/test/sample-1.ans\n1\n--- demo/samples/.keep");
    fixture.bundler("").ends(0, &["1 sample passed"]);
    fixture.add("--- demo/samples/1.in\n1\n--- demo/samples/1.ans\n2");
    fixture.bundler("").ends(1, &["sample 1: wrong answer"]);
}

#[test]
fn files_that_make_no_pair_are_an_error() {
    let fixture = Fixture::new("--- demo/samples/in_1.txt\n--- demo/samples/out_1.txt\n1");
    let layout = "samples/ holds \"in_1.txt\" but no sample; a sample is NAME.in with NAME.out";
    fixture.bundler("").ends(1, &[layout]);
}

#[test]
fn a_sample_saved_as_utf16_is_named() {
    for file in ["1.in", "1.out"] {
        let fixture = echo("", "42", "42");
        let bytes = "\u{feff}42".encode_utf16().flat_map(u16::to_le_bytes);
        fixture.write(&format!("demo/samples/{file}"), Vec::from_iter(bytes));
        let run = fixture
            .bundler("")
            .ends(1, &[&format!("{file} is not UTF-8")]);
        assert_eq!(run.stderr.lines().count(), 1);
    }
    echo("", "\u{feff}42", "42")
        .bundler("")
        .ends(0, &["1 sample passed"]);
}

#[test]
fn a_sample_runs_in_an_empty_folder() {
    let fixture = running("std::fs::write(\"output.txt\", \"theirs\").unwrap()", "");
    fixture.add("--- output.txt\nmine\n--- input.txt\n--- demo/input.txt");
    fixture.bundler("").ends(0, &["1 sample passed"]);
    assert_eq!(fixture.read("output.txt"), "mine\n");
    fixture.replace(
        "demo/src/main.rs",
        "write(\"output.txt\", \"theirs\")",
        "read(\"input.txt\")",
    );
    fixture.bundler("").ends(1, &["NotFound"]);
}

pub const DEEP: &str =
    "fn depth(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }
    assert_eq!(depth(2_000_000), 2_000_000)";

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux allows this stack")]
fn recursion_may_go_two_million_calls_deep() {
    running(DEEP, "").bundler("").ends(0, &["1 sample passed"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /proc")]
fn memory_is_limited_but_an_untouched_stack_is_free() {
    let greedy = running(
        "while std::hint::black_box(true) { std::hint::black_box(vec![1u8; 1 << 20].leak()); }",
        "",
    );
    greedy.bundler("").ends(1, &["memory limit of 1024 MiB"]);
    let thread =
        "std::thread::Builder::new().stack_size(2 << 30).spawn(|| ()).unwrap().join().unwrap()";
    running(thread, "")
        .bundler("")
        .ends(0, &["1 sample passed"]);
}

#[cfg(target_os = "linux")]
mod stopping {
    use super::*;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};
    use std::time::Duration;
    use std::{fs, thread};

    /// A solution that starts a child, writes both their ids to a file, and waits.
    fn family(settings: &str) -> (Fixture, Command) {
        let fixture = running(
            "let mut child = std::process::Command::new(\"sleep\").arg(\"100\").spawn().unwrap();
            let ids = format!(\"{} {}\\n\", std::process::id(), child.id());
            std::fs::write(std::env::var(\"IDS\").unwrap(), ids).unwrap();
            child.wait().unwrap()",
            settings,
        );
        fixture.write("ids", "");
        fs::create_dir(fixture.path("temporary")).unwrap();
        let mut command = fixture.command(env!("CARGO_BIN_EXE_bundler"), "");
        command
            .env("TMPDIR", fixture.path("temporary"))
            .env("IDS", fixture.path("ids"));
        (fixture, command)
    }

    #[track_caller]
    fn eventually(what: &str, holds: impl Fn() -> bool) {
        let waited = (0..3000).find(|_| {
            holds() || {
                thread::sleep(Duration::from_millis(20));
                false
            }
        });
        assert!(waited.is_some(), "{what}");
    }

    fn assert_nothing_is_left(fixture: &Fixture) {
        let ids = fixture.read("ids");
        assert_eq!(ids.split_whitespace().count(), 2);
        for id in ids.split_whitespace() {
            let state = || fs::read_to_string(format!("/proc/{id}/stat"));
            eventually("it stops", || {
                state().map_or(true, |state| state.contains(") Z "))
            });
        }
        assert_eq!(fs::read_dir(fixture.path("temporary")).unwrap().count(), 0);
    }

    #[test]
    fn a_time_out_stops_the_children_too() {
        let (fixture, mut command) = family("time-limit = 1.5");
        testkit::outcome::run(&mut command).ends(1, &["time limit of 1.5 seconds"]);
        assert_nothing_is_left(&fixture);
    }

    #[test]
    fn so_does_a_signal() {
        for signal in [libc::SIGINT, libc::SIGTERM] {
            let (fixture, mut command) = family("time-limit = 100");
            let mut bundler = command.stderr(Stdio::null()).spawn().unwrap();
            eventually("it starts", || fixture.read("ids").ends_with('\n'));
            // SAFETY: the call takes no pointer, and the process is our own child.
            unsafe { libc::kill(bundler.id() as i32, signal) };
            assert_eq!(bundler.wait().unwrap().signal(), Some(signal));
            assert_nothing_is_left(&fixture);
        }
    }
}
