//! When output is buffered, and what the report says of it.

use crate::fixture::{BUNDLE, Fixture, old_rustc, problem};

const LOOP: &str = "for n in 0..3 { println!(\"{}\", n); }";
const BUFFERED: &str = "output buffered";

/// The report on a solution.
fn report(fixture: &Fixture, main: &str) -> String {
    fixture.write("demo/src/main.rs", main);
    let report = fixture.bundler("--no-verify").ends(0, &[]).stderr;
    assert_eq!(
        fixture.read(BUNDLE).contains("mod buffered_output"),
        report.contains(BUFFERED)
    );
    report
}

#[test]
fn only_a_solution_that_may_print_often_gets_a_buffer() {
    let fixture = Fixture::new("");
    let show = "#[allow(unused)] fn show(n: u8) { println!(\"{}\", n); }";
    for (body, is_buffered) in [
        (LOOP, true),
        ("while true { show(1); }", true),
        ("(0..9).for_each(show);", true),
        (
            "fn down(n: u8) { if n > 0 { show(n); down(n - 1) } } down(9);",
            true,
        ),
        ("loop { show(1); if true { continue; } break; }", true),
        (
            "println!(); show(1); show(2); for _ in 0..9 { eprintln!(); }",
            false,
        ),
        ("for n in 0..9 { if n > 3 { println!(); return; } }", false),
        ("for n in 0..9 { if n > 3 { show(n); break; } }", false),
        (
            "(0..9).for_each(|n| if n > 3 { show(n); std::process::exit(0) });",
            false,
        ),
        ("std::thread::spawn(|| show(1)).join().unwrap();", false),
    ] {
        let report = report(&fixture, &format!("{show} fn main() {{ {body} }}"));
        assert_eq!(report.contains(BUFFERED), is_buffered, "{body}");
        assert_eq!(report.lines().count(), 1, "{body}");
    }
}

#[test]
fn what_cannot_be_seen_leaves_the_file_as_it_is_and_is_named() {
    let fixture = Fixture::new("--- common/src/lib.rs\npub struct Writer(pub std::fs::File);");
    for (items, cause) in [
        (
            "use std::io::*; fn f() { stdout(); }",
            "`f` uses `std::io::stdout` (demo/src/main.rs:1)",
        ),
        ("use std::io::stdin as keys; fn f() { keys(); }", BUFFERED),
        (
            "fn f(_: common::Writer) {}",
            "`Writer` uses `std::fs::File` (common/src/lib.rs:1)",
        ),
        (
            "fn f() { std::fs::write(\"/dev/stdout\", \"\"); }",
            "`std::fs::write`",
        ),
        (
            "use std::*; fn f() { process::abort() }",
            "`std::process::abort`",
        ),
        (
            "extern \"C\" { fn getchar(); } fn f() { unsafe { getchar() } }",
            "`getchar` is a foreign function",
        ),
        ("fn f() { std::println!(); }", "`std::println!`"),
        (
            "fn f() { let _leave = std::process::exit; }",
            "may end in a way",
        ),
        (
            "macro_rules! m { ($e:expr) => { eprint!(stringify!($e)); $e } } fn f() { m!(std::io::stdin()); }",
            "may read in a way",
        ),
        (
            "fn f() -> bool { std::io::IsTerminal::is_terminal(&std::io::stdin()) }",
            "would not compile",
        ),
        (
            "use std::io::*; struct Stdin; fn stdin() -> Stdin { Stdin } fn f() { let Stdin = stdin(); }",
            BUFFERED,
        ),
        ("fn f() { main() }", "may end in a way"),
        (
            "fn f() { std::panic::set_hook(Box::new(|_| ())); }",
            "`std::panic::set_hook`",
        ),
        (
            "macro_rules! m { ($e:expr) => { eprint!(stringify!($e)); $e } } fn f() { m!(std::process::exit(1)); }",
            "may end in a way",
        ),
        (
            "macro_rules! m { ($s:stmt) => { $s } } fn f() { m!(let _ = 1); }",
            "cannot be followed",
        ),
        (
            "mod m { pub(crate) use std::format as text; } fn f() { use m::text as print; }",
            BUFFERED,
        ),
        (
            "enum Command { Exit } use std::io::stdin; fn f(exit: Command) -> Command { exit }",
            BUFFERED,
        ),
    ] {
        let report = report(&fixture, &format!("{items}\nfn main() {{ {LOOP} }}"));
        let is_advised = cause == BUFFERED || report.contains("BufWriter");
        assert!(report.contains(cause) && is_advised, "{items}: {report}");
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn so_do_fastout_and_a_judges_proconio() {
    let fixture = Fixture::new("");
    fixture.replace(
        "demo/Cargo.toml",
        "'=0.5.0'",
        "{ version = '=0.5.0', features = ['derive'] }",
    );
    for (items, flags, cause) in [
        (
            "#[proconio::fastout] fn f() { println!(); }",
            "",
            "`#[fastout]`",
        ),
        (
            "fn f() { proconio::input!(_n: u8); }",
            "--judge atcoder",
            "the judge's proconio",
        ),
    ] {
        fixture.write(
            "demo/src/main.rs",
            format!("{items}\nfn main() {{ {LOOP} }}"),
        );
        fixture
            .bundler(flags)
            .ends(0, &["output is not buffered", cause]);
    }
}

#[test]
fn the_solution_keeps_its_lines_and_its_spelling() {
    let main = format!(
        "mod inner {{\npub fn print() {{ print!(\"a\") }}\n}}\nfn main() {{\n{LOOP}\ninner::print();\n}}"
    );
    let fixture = problem(&main, "0\n1\n2\na");
    fixture.bundler("").ends(0, &["1 sample passed", BUFFERED]);
    let bundle = fixture.read(BUNDLE);
    assert!(
        bundle
            .lines()
            .skip(1)
            .zip(main.lines())
            .all(|(new, old)| new.contains(old)),
        "{bundle}"
    );
    assert_eq!(fixture.bundle_output("rustc", "2015"), "0\n1\n2\na");
}

#[test]
fn a_solution_that_prints_little_keeps_stds_own_stdin() {
    let main = "fn main() { for line in std::io::stdin().lines() { line.unwrap(); } println!(); }";
    let fixture = Fixture::new("");
    report(&fixture, main);
    assert_eq!(fixture.read(BUNDLE), format!("// demo\n{main}\n"));
}

#[test]
fn a_file_with_no_room_for_the_buffer_goes_without() {
    let fixture = problem(&format!("fn main() {{ {LOOP} }}"), "0\n1\n2");
    fixture.add("+++ demo/Cargo.toml\n[package.metadata.bundle]\nsource-limit = 500");
    fixture
        .bundler("")
        .ends(0, &["1 sample passed", "not buffered", "no room"]);
    assert_eq!(
        fixture.read(BUNDLE),
        format!("// demo\n{}", fixture.read("demo/src/main.rs"))
    );
}

#[test]
fn a_sample_that_is_stopped_says_why_its_output_is_missing() {
    let fixture = problem(
        &format!("fn main() {{ {LOOP} loop {{ std::thread::park(); }} }}"),
        "0",
    );
    fixture.add("+++ demo/Cargo.toml\n[package.metadata.samples]\ntime-limit = 0.2");
    fixture
        .bundler("")
        .ends(1, &["time limit", "its output is buffered"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux has the limit")]
fn the_buffer_stays_small_however_much_is_printed() {
    let main = "fn main() { let line = \" \".repeat(999); for _ in 0..40_000 { println!(\"{}\", line); } }";
    let fixture = problem(main, "");
    fixture.add("+++ demo/Cargo.toml\n[package.metadata.samples]\nmemory-limit = 16");
    fixture.bundler("").ends(0, &["1 sample passed", BUFFERED]);
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_ends_the_program_as_under_cargo() {
    for (printed, code) in [("println!(\"{}\", n)", 101), ("print!(\"{}\", n)", 0)] {
        let fixture = Fixture::new("");
        let main = format!("fn main() {{ for n in 0..3 {{ {printed}; }} }}");
        assert!(report(&fixture, &main).contains(BUFFERED));
        for source in [BUNDLE, "demo/src/main.rs"] {
            let script = format!("rustc {source} && ./main >/dev/full");
            testkit::outcome::run(fixture.command("sh", "-c").arg(script)).ends(code, &[]);
        }
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_buffer_costs_a_recursion_no_stack() {
    let back = "fn back(u: usize, before: &[usize]) { if u > 0 { back(before[u], before); } print!(\"{} \", u); }
        fn main() {
            proconio::input! { n: usize }
            let before: Vec<usize> = (0..n).map(|i| i.saturating_sub(1)).collect();
            back(n - 1, &before);
        }";
    let fixture = problem(
        back,
        &Vec::from_iter((0..100_000).map(|n| n.to_string())).join(" "),
    );
    fixture.write("demo/samples/one.in", "100000");
    fixture
        .bundler("--judge pta")
        .ends(0, &["1 sample passed", BUFFERED]);

    let again = "#[inline(never)] fn answer() { proconio::input!(n: u8); println!(\"{}\", n); }
        #[inline(never)] fn is_done() -> bool { proconio::is_stdin_empty() }
        fn main() { if !is_done() { answer(); main() } }";
    fixture.write("demo/src/main.rs", again);
    for file in ["demo/samples/one.in", "demo/samples/one.out"] {
        fixture.write(file, "1\n".repeat(1_000_000));
    }
    fixture
        .bundler("--judge pta")
        .ends(0, &["1 sample passed", "not buffered"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_thread_can_print_however_it_is_started() {
    for start in [
        "use std::thread::spawn as go; go(work).join().unwrap();",
        "use std::*; thread::scope(|threads| { threads.spawn(work); });",
        "use std::thread::*; <Builder>::new().spawn(work).unwrap().join().unwrap();",
        "macro_rules! m { ($m:ident $f:ident) => { std::$m::$f(work) } } m!(thread spawn).join().unwrap();",
    ] {
        let fixture = problem(
            &format!("fn work() {{ {LOOP} }} fn main() {{ {start} }}"),
            "0\n1\n2",
        );
        fixture.bundler("").ends(0, &["1 sample passed", BUFFERED]);
    }
}

#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn reading_to_the_end_starts_with_what_has_arrived() {
    let main = r#"use std::io::{Read, stdin};
        fn main() {
            let mut text = String::new();
            stdin().read_line(&mut text).unwrap();
            if text == "anew\n" { text.clear(); }
            let count = stdin().read_to_string(&mut text).map_err(|error| error.to_string());
            for _ in 0..2 { println!("{:?} {} {:?}", count, text, stdin().bytes().next()); }
        }"#;
    let fixture = Fixture::new("");
    assert!(report(&fixture, main).contains(BUFFERED));
    // One of these characters lies across the end of the first 8 KiB.
    let long = "马".repeat(5000);
    let inputs: [[&[u8]; 2]; 4] = [
        [b"anew\n", b""],
        [b"anew\n\n", long.as_bytes()],
        [b"added\n", long.as_bytes()],
        [b"added\n", b"not \xff text"],
    ];
    for input in inputs {
        fixture.write("input", input.concat());
        let expected = fixture.cargo_output();
        for rustc in [&old_rustc(), "rustc"] {
            assert_eq!(fixture.bundle_output(rustc, "2018"), expected);
        }
    }
}

#[test]
fn a_strict_lint_does_not_stop_what_is_added() {
    let main = format!("#![deny(unused_qualifications)]\nfn main() {{ {LOOP} }}");
    let run = problem(&main, "0\n1\n2").bundler("--judge luogu");
    run.ends(0, &["1 sample passed", BUFFERED]);
}

#[test]
fn the_report_names_a_dbg_that_the_judge_would_run() {
    let main = "fn main() {\ndbg!(1);\n#[cfg(debug_assertions)] dbg!(2);\n}";
    let report = report(&Fixture::new(""), main);
    assert!(
        report.contains("`dbg!`") && report.ends_with("at demo/src/main.rs:2\n"),
        "{report}"
    );
}
