//! How the bundler runs a sample. The samples crate tests how one is found and judged.

use crate::fixture::{Fixture, problem};

fn running(body: &str, settings: &str) -> Fixture {
    let fixture = problem(&format!("fn main() {{ {body}; println!(\"ok\"); }}"), "ok");
    fixture.add(&format!(
        "+++ demo/Cargo.toml\n[package.metadata.samples]\n{settings}"
    ));
    fixture
}

#[test]
fn a_bad_setting_gets_one_line() {
    let run = running("", "compare = 'word'").bundler("");
    assert_eq!(run.ends(1, &["`compare`"]).stderr.lines().count(), 1);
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

#[test]
fn a_slow_sample_is_named_in_the_reports_one_line() {
    let fixture = running(
        "std::thread::sleep(std::time::Duration::from_millis(600))",
        "",
    );
    let report = fixture
        .bundler("")
        .ends(0, &["1 sample passed, the slowest in "])
        .stderr;
    assert_eq!(report.lines().count(), 1);
}

#[test]
fn a_failing_pair_counts_wherever_it_lies() {
    let fixture = running("", "");
    fixture.add("--- demo/test/TWO.IN\n--- demo/test/TWO.OUT\nother");
    fixture.bundler("").ends(1, &["TWO", "wrong answer"]);
}

#[test]
fn a_panic_in_a_library_is_traced_to_the_solutions_line() {
    let fixture = problem("fn main() {\ncommon::at(0);\ncommon::at(2);\n}", "");
    fixture.write(
        "common/src/lib.rs",
        "pub fn at(index: usize) -> u8 { vec![1][index] }",
    );
    let mut command = fixture.command(env!("CARGO_BIN_EXE_bundler"), "");
    let outcome = testkit::outcome::run(command.env_remove("RUST_BACKTRACE"));
    let report = outcome
        .ends(1, &["demo/src/main.rs:3", "common/src/lib.rs:1"])
        .stderr;
    assert!(!report.contains("RUST_BACKTRACE"), "{report}");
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
        "memory-limit = 64",
    );
    greedy.bundler("").ends(1, &["memory limit of 64 MiB"]);
    let thread =
        "std::thread::Builder::new().stack_size(2 << 30).spawn(|| ()).unwrap().join().unwrap()";
    running(thread, "")
        .bundler("")
        .ends(0, &["1 sample passed"]);
}

#[cfg(target_os = "linux")]
mod stopping {
    use super::*;
    use crate::signals;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};
    use std::time::Duration;
    use std::{fs, thread};
    use testkit::child::{Child, TIME_LIMIT};

    /// A solution that starts a child, writes both their ids to a file, and waits.
    fn parent_and_child(settings: &str) -> (Fixture, Command) {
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
        let (fixture, mut command) = parent_and_child("time-limit = 1.5");
        testkit::outcome::run(&mut command).ends(1, &["time limit of 1.5 seconds"]);
        assert_nothing_is_left(&fixture);
    }

    #[test]
    fn so_does_a_signal() {
        for signal in [libc::SIGINT, libc::SIGTERM] {
            let (fixture, mut command) = parent_and_child("time-limit = 100");
            signals::set(&mut command, signal, libc::SIG_DFL);
            let bundler = Child::start(command.stderr(Stdio::null()), TIME_LIMIT);
            eventually("it starts", || fixture.read("ids").ends_with('\n'));
            signals::send(bundler.id as i32, signal);
            assert_eq!(bundler.finish().status.signal(), Some(signal));
            assert_nothing_is_left(&fixture);
        }
    }

    #[test]
    fn but_not_one_that_is_ignored_as_under_nohup() {
        let (fixture, mut command) = parent_and_child("time-limit = 100");
        signals::set(&mut command, libc::SIGHUP, libc::SIG_IGN);
        let bundler = Child::start(command.stderr(Stdio::null()), TIME_LIMIT);
        eventually("it starts", || fixture.read("ids").ends_with('\n'));
        signals::send(bundler.id as i32, libc::SIGHUP);
        // The solution ends with its child.
        let ids = fixture.read("ids");
        signals::send(
            ids.split_whitespace().last().unwrap().parse().unwrap(),
            libc::SIGKILL,
        );
        assert_eq!(bundler.finish().status.code(), Some(0));
    }
}
