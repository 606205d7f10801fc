//! A failure is explained, and leaves nothing behind that could be pasted by mistake.

use crate::fixture::{BUNDLE, Fixture};

/// A problem whose `main` is `body`, with one sample and a bundle from an earlier run.
fn problem(body: &str) -> Fixture {
    Fixture::new(&format!(
        "--- demo/src/main.rs
        #[cfg(test)]
        mod tests {{}}
        fn main() {{ {body} }}
        --- demo/samples/tiny.in
        --- demo/samples/tiny.out
        42
        --- {BUNDLE}
        // stale"
    ))
}

const RIGHT: &str = "println!(\"42\")";
const WRONG: &str = "println!(\"41\")";

#[track_caller]
fn fails(fixture: &Fixture, arguments: &str, phrases: &[&str]) {
    let run = fixture.bundler(arguments).ends(1, phrases);
    assert_eq!(run.stdout, "");
    assert!(!fixture.path(BUNDLE).exists());
}

#[test]
fn a_wrong_answer_shows_both_outputs_and_the_input() {
    let report = "sample tiny: wrong answer at line 1\n  expected:\n    42\n  actual:\n    41\n";
    let fixture = problem(WRONG);
    fixture.write("demo/samples/tiny.in", "6 7\n");
    fails(&fixture, "", &[report, "demo/samples/tiny.in\n    6 7\n"]);
}

#[test]
fn a_right_answer_with_a_failing_exit_code_fails() {
    let fixture = problem(&format!("{RIGHT}; std::process::exit(3)"));
    fails(&fixture, "", &["sample tiny: ended with", "3"]);
}

#[test]
fn a_panic_is_shown_at_the_users_line() {
    let place = "panicked at demo/src/main.rs:3";
    fails(&problem("panic!(\"oops\")"), "", &[place, "oops"]);
}

#[test]
fn a_hang_is_stopped() {
    let fixture = problem("loop { std::thread::park() }");
    fixture.add("+++ demo/Cargo.toml\n[package.metadata.samples]\ntime-limit = 0.1");
    fails(&fixture, "", &["sample tiny", "time limit of 0.1 seconds"]);
}

#[test]
fn a_run_removes_only_the_bundle_that_it_was_going_to_replace() {
    let fixture = problem(WRONG);
    fixture.add("--- target/submit/other/main.rs\n// stale");
    let leaves_both = |arguments: &str, code, phrase| {
        let run = fixture.bundler(arguments).ends(code, &[phrase]);
        assert_eq!(run.stdout, "");
        for file in [BUNDLE, "target/submit/other/main.rs"] {
            assert_eq!(fixture.read(file), "// stale\n", "{arguments}");
        }
    };
    leaves_both("-o -", 1, "wrong answer");
    leaves_both("-o mine.rs", 1, "wrong answer");
    leaves_both("typo", 1, "no such problem");
    leaves_both("--dialect typo -o -", 1, "no dialect");
    leaves_both("demo --dialect typo", 1, "no dialect");
    leaves_both("--judge typo", 1, "no judge");
    leaves_both("--workspace nope", 1, "nope");
    leaves_both("--rustc ./absent", 1, "cannot run");
    leaves_both("--typo", 2, "--typo");
    let manifest = fixture.read("demo/Cargo.toml");
    fixture.write("demo/Cargo.toml", "[package");
    leaves_both("", 1, "Cargo.toml");
    fixture.write("demo/Cargo.toml", manifest);
    fails(&fixture, "", &["wrong answer"]);
    assert!(fixture.path("target/submit/other/main.rs").exists());
}

#[test]
fn one_failing_problem_does_not_stop_the_others() {
    let fixture = problem(WRONG);
    let members = fixture.read("Cargo.toml").replace("['", "['later', '");
    fixture.write("Cargo.toml", members);
    fixture.add(
        "--- later/Cargo.toml
        package.name = 'later'
        --- later/src/main.rs
        fn main() {}",
    );
    let reports = ["error: demo: ", "later: compiled only (no samples)"];
    fails(&fixture, "", &reports);
    let later = fixture.read("target/submit/later/main.rs");
    assert_eq!(later, "// later\nfn main() {}\n");
    let advice = "-o takes one problem; name one of demo, later";
    fixture.bundler("-o -").ends(1, &[advice]);
}

#[test]
fn a_named_file_is_replaced_only_on_success() {
    for file in ["mine.rs", BUNDLE] {
        for (body, code) in [(WRONG, 1), (RIGHT, 0)] {
            let fixture = problem(body);
            fixture.write(file, "precious");
            fixture.bundler(&format!("-o {file}")).ends(code, &[]);
            assert_eq!(fixture.read(file) == "precious", code == 1);
        }
    }
}

#[test]
fn a_source_is_never_overwritten() {
    let fixture = problem(RIGHT);
    fixture.add("--- common/src/unused/part.rs\n// kept");
    let sources = [
        "demo/src/main.rs",
        "common/../demo/src/./main.rs",
        "common/src/lib.rs",
        "common/src/unused/part.rs",
        "demo/samples/tiny.out",
        "demo/Cargo.toml",
        "Cargo.toml",
        #[cfg(unix)]
        "link.rs",
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink("demo/src/main.rs", fixture.path("link.rs")).unwrap();
    for source in sources {
        let before = fixture.read(source);
        let run = fixture.bundler(&format!("-o {source}"));
        run.ends(1, &["is one of the sources"]);
        assert_eq!(fixture.read(source), before);
    }
    // A folder that does not exist yet must not hide where the path leads.
    let before = fixture.read("demo/src/main.rs");
    let run = fixture.bundler("-o new/../demo/src/main.rs");
    run.ends(1, &["is one of the sources"]);
    assert_eq!(fixture.read("demo/src/main.rs"), before);
}

#[test]
fn no_verify_skips_the_checks_and_says_so() {
    let fixture = problem("not_a_function()");
    fixture.bundler("--no-verify").ends(0, &["NOT verified"]);
    assert!(fixture.read(BUNDLE).contains("not_a_function"));
}
