//! What a judge sets, and what it refuses.

use crate::fixture::{BUNDLE, Fixture, problem};
use crate::samples::DEEP;

#[test]
fn an_unknown_judge_lists_the_known_ones() {
    let judges: toml::Table = include_str!("../../judges.toml").parse().unwrap();
    let known = Vec::from_iter(judges.keys().map(String::as_str));
    let run = Fixture::new("").bundler("--judge poj").ends(1, &known);
    assert_eq!(run.stderr.lines().count(), 1);
}

#[test]
fn code_for_the_judge_alone_is_checked() {
    let fixture = problem(
        "fn main() {}\n#[cfg(ONLINE_JUDGE)]\nconst N: u8 = \"\";",
        "",
    );
    fixture.bundler("").ends(0, &[]);
    let run = fixture.bundler("--judge codeforces");
    run.ends(1, &["demo/src/main.rs:3: mismatched types"]);
}

#[test]
fn the_judges_environment_reaches_the_compiler_and_the_samples() {
    let main = r#"fn main() { println!("{:?} {:?}", option_env!("ONLINE_JUDGE"), std::env::var("ONLINE_JUDGE").ok()); }"#;
    let fixture = problem(main, r#"Some("luogu") Some("luogu")"#);
    fixture
        .bundler("--judge luogu")
        .ends(0, &["1 sample passed"]);
    assert!(fixture.read(BUNDLE).starts_with("// demo, for luogu\n"));
    fixture.bundler("--judge kattis").ends(1, &["None None"]);
}

#[test]
fn the_judge_sets_the_edition_unless_a_flag_does() {
    let fixture = problem("fn main() { let gen = 1; println!(\"{}\", gen); }", "1");
    for (flags, is_2024) in [
        ("--judge luogu", true),
        ("--judge luogu --edition 2021", false),
    ] {
        fixture.bundler(flags).ends(0, &["1 sample passed"]);
        assert_eq!(fixture.read(BUNDLE).contains("r#gen"), is_2024);
    }
    fixture
        .bundler("--judge cses --edition 2024")
        .ends(1, &["cses has Rust 1.75, which has no edition 2024"]);
}

#[test]
fn where_a_judge_offers_several_editions_the_report_names_the_one_to_choose() {
    for (own, chosen) in [("2018", "2021"), ("2024", "2024")] {
        let fixture = problem("fn main() {}", "");
        fixture.set_editions("2021", own);
        let run = fixture.bundler("--judge codeforces --no-verify");
        run.ends(0, &[&format!("submit as edition {chosen}")]);
        let report = fixture.bundler("--judge luogu --no-verify").stderr;
        assert!(!report.contains("edition"), "{report}");
    }
}

#[test]
fn a_problem_may_name_its_judge_and_the_flag_wins() {
    let fixture = problem("const N: i8 = 0;\nfn main() { println!(\"{}\", N); }", "0");
    fixture.add(
        "+++ demo/Cargo.toml
        [package.metadata.dialects.huawei-od]\nN = -1
        [package.metadata.bundle]\njudge = 'huawei-od'",
    );
    for (flags, title) in [
        (
            "--no-verify",
            "// demo, dialect huawei-od (N = -1), for huawei-od\n",
        ),
        (
            "--no-verify --judge kattis",
            "// demo, dialect default (N = 0), for kattis\n",
        ),
    ] {
        fixture.bundler(flags).ends(0, &[]);
        assert!(fixture.read(BUNDLE).starts_with(title), "{flags}");
    }
    for (old, new, phrase) in [
        ("'huawei-od'", "'poj'", "no judge `poj`"),
        ("judge =", "jugde =", "unknown field `jugde`"),
        (".bundle]", ".bundler]", "write [package.metadata.bundle]"),
        (
            "metadata.bundler]\njugde",
            "metadata]\njudge",
            "belongs under [package.metadata.bundle]",
        ),
    ] {
        fixture.replace("demo/Cargo.toml", old, new);
        let run = fixture.bundler("").ends(1, &["Cargo.toml", phrase]);
        assert_eq!(run.stderr.lines().count(), 1);
    }
}

#[test]
fn each_known_source_limit_holds_unless_the_problem_states_its_own() {
    let of_size = |kib: usize| {
        problem(
            &format!("fn main() {{ let _ = \"{}\"; }}", "x".repeat(kib << 10)),
            "",
        )
    };
    for (judge, kib) in [("dmoj", 70), ("cses", 140), ("pta", 20)] {
        of_size(kib)
            .bundler(&format!("--judge {judge}"))
            .ends(1, &[&format!("over {judge}'s limit")]);
    }
    let fixture = of_size(20);
    fixture.add(
        "+++ demo/Cargo.toml\n[package.metadata.bundle]\njudge = 'pta'\nsource-limit = 32_768",
    );
    fixture.bundler("").ends(0, &["1 sample passed"]);
}

#[test]
fn a_file_over_the_limit_first_loses_its_libraries_comments_and_indentation() {
    let main = "fn main() {\n    // Stays.\n    print!(\"{}\", common::text());\n}\n";
    let fixture = problem("", "a\n// b");
    fixture.write("demo/src/main.rs", main);
    fixture.write("demo/samples/one.out", "a\n    // b");
    let comment = "x".repeat(20 << 10);
    fixture.write(
        "common/src/lib.rs",
        format!("/// {comment}\npub fn text() -> &'static str {{\n    \"a\n    // b\"\n}}"),
    );
    fixture
        .bundler("--judge pta")
        .ends(0, &["1 sample passed", "to fit pta's limit"]);
    let bundle = fixture.read(BUNDLE);
    assert!(
        bundle.contains(main) && bundle.contains("{\n\"a\n") && !bundle.contains("xxx"),
        "{bundle}"
    );
}

#[test]
fn a_file_that_is_still_over_loses_its_libraries_spare_spaces() {
    let fixture = problem(
        "fn main() { println!(\"{}\", common::LIST.len()); }",
        "6000",
    );
    let items = "1, ".repeat(6000);
    fixture.write(
        "common/src/lib.rs",
        format!("pub const LIST: &[u8] = &[{items}];"),
    );
    let run = fixture.bundler("--judge pta");
    run.ends(
        0,
        &["1 sample passed", "spare white space, to fit pta's limit"],
    );
}

#[test]
fn as_a_last_resort_the_solution_loses_its_comments() {
    let comments = "/// A word.\n".repeat(2000);
    let main =
        format!("//! A.\n#![forbid(missing_docs)]\n{comments}fn main() {{ println!(\"// 1\"); }}");
    let fixture = problem(&main, "// 1");
    let said = [
        "1 sample passed",
        "left out all comments, the solution's too",
    ];
    fixture.bundler("--judge pta").ends(0, &said);
    assert!(fixture.read(BUNDLE).len() < 100);
}

#[test]
fn code_that_a_macro_quotes_keeps_its_spaces_when_packed() {
    let fixture = problem("fn main() { println!(\"{}\", common::quote()); }", "1 + 2");
    let items = "1, ".repeat(6000);
    let quote = "pub fn quote() -> &'static str { let _ = [ITEMS]; stringify!(1 + 2) }";
    fixture.write("common/src/lib.rs", quote.replace("ITEMS", &items));
    let run = fixture.bundler("--judge pta");
    run.ends(0, &["1 sample passed", "spare white space"]);
}

#[test]
fn a_doc_comment_inside_a_call_comments_out_nothing_when_packed() {
    let fixture = problem("fn main() { println!(\"{}\", common::call()); }", "100");
    fixture.add(
        "+++ demo/Cargo.toml\n[package.metadata.bundle]\njudge = 'pta'\nsource-limit = 430
        --- common/src/lib.rs
        use std::cell::Cell;
        thread_local! {
            /// How often it was called.
            static CALLS: Cell<u32> = Cell::new(0);
        }
        pub fn call() -> u32 {
            CALLS.with(|calls| {
                let before = calls.get();
                let after = before + 1;
                calls.set(after);
                let is_first = before == 0;
                if is_first { 100 } else { after }
            })
        }",
    );
    fixture
        .bundler("")
        .ends(0, &["1 sample passed", "spare white space"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_large_crate_with_docs_in_its_macro_calls_is_just_over_the_limit() {
    let fixture = problem(
        "fn main() { println!(\"{}\", num_bigint::BigUint::from(2u8).pow(7)); }",
        "128",
    );
    fixture.add("+++ demo/Cargo.toml\nnum-bigint = '0.4'");
    fixture
        .bundler("--judge codeforces")
        .ends(1, &["over codeforces's limit"]);
}

#[test]
#[cfg_attr(
    not(target_os = "linux"),
    ignore = "only Linux allows the larger stack"
)]
fn samples_run_on_the_judges_stack() {
    let fixture = problem(&format!("fn main() {{ {DEEP} }}"), "");
    fixture.bundler("--judge pta").ends(1, &["stack", "8 MiB"]);
}

#[test]
fn a_file_over_the_limit_is_refused_with_its_largest_parts() {
    let fixture = problem(
        "fn main() { println!(\"{}\", common::TEXT.len()); }",
        "69632",
    );
    fixture.write(
        "common/src/lib.rs",
        format!("pub const TEXT: &str = \"{}\";", "x".repeat(68 << 10)),
    );
    let phrases = [
        "is 68.1 KiB",
        "codeforces's limit of 64 KiB",
        "parts: common 68.1 KiB, the solution 0.1 KiB",
    ];
    fixture.bundler("--judge codeforces").ends(1, &phrases);
    assert!(!fixture.path(BUNDLE).exists());
    fixture
        .bundler("--judge codeforces --no-verify")
        .ends(0, &phrases);
    fixture
        .bundler("--judge kattis")
        .ends(0, &["1 sample passed"]);
}

#[test]
fn a_judge_picks_the_dialect_of_its_name_unless_a_flag_does() {
    let fixture = problem("const N: i8 = 0;\nfn main() { println!(\"{}\", N); }", "0");
    fixture.add("+++ demo/Cargo.toml\n[package.metadata.dialects.kattis]\nN = -1");
    for (flags, start) in [
        (
            "--judge kattis",
            "// demo, dialect kattis (N = -1), for kattis\nconst N: i8 = -1;",
        ),
        (
            "--judge kattis --dialect default",
            "// demo, dialect default (N = 0), for kattis\nconst N: i8 = 0;",
        ),
        (
            "--judge codeforces",
            "// demo, dialect default (N = 0), for codeforces\nconst N: i8 = 0;",
        ),
        ("", "// demo, dialect default (N = 0)\nconst N: i8 = 0;"),
    ] {
        fixture.bundler(flags).ends(0, &[]);
        assert!(fixture.read(BUNDLE).starts_with(start), "{flags}");
    }
}

#[test]
fn the_report_shows_the_constants_in_force_and_how_to_get_the_others() {
    let main =
        "const N: i8 = 1 -\n1;\nconst WORD: &str = \"no\";\nconst OTHER: u8 = 0;\nfn main() {}";
    let fixture = problem(main, "");
    fixture.add("+++ demo/Cargo.toml\n[package.metadata.dialects]\nlow.N = -1\nloud.WORD = 'NO'");
    let loud = "\n  for WORD = \"NO\", bundle with --dialect loud\n";
    let as_written = [
        "dialect default (N = 1 - 1, WORD = \"no\")",
        "\n  for N = -1, bundle with --dialect low\n",
        loud,
    ];
    fixture.bundler("--no-verify").ends(0, &as_written);
    let low = [
        "dialect low (N = -1, WORD = \"no\")",
        "--dialect default",
        loud,
    ];
    fixture.bundler("--no-verify --dialect low").ends(0, &low);
}

#[test]
fn a_dialect_sets_numbers_strings_and_booleans_and_is_not_named_default() {
    let main = "const X: f64 = 0.5;\nconst B: bool = false;\nfn main() {}";
    for (dialect, code, phrase) in [
        ("d = { X = 2.0, B = true }", 0, "(X = 2.0, B = true)"),
        ("d.X = [1]", 1, "sets `X` to something other than a number"),
        ("default.X = 1.0", 1, "`default` is taken"),
    ] {
        let fixture = problem(main, "");
        fixture.add(&format!(
            "+++ demo/Cargo.toml\n[package.metadata.dialects]\n{dialect}"
        ));
        fixture
            .bundler("--dialect d --no-verify")
            .ends(code, &[phrase]);
    }
}

#[test]
fn a_dialects_name_stays_a_comment() {
    let fixture = problem("fn main() {}", "");
    fixture.add("+++ demo/Cargo.toml\n[package.metadata.dialects.\"a\\nfn\\rb\\u202e\"]");
    let mut command = fixture.command(env!("CARGO_BIN_EXE_bundler"), "--dialect");
    testkit::outcome::run(command.arg("a\nfn\rb\u{202e}")).ends(0, &[]);
    assert_eq!(
        fixture.read(BUNDLE),
        "// demo, dialect a fn b\nfn main() {}\n"
    );
}

#[test]
fn code_for_unix_alone_is_refused_for_a_judge_on_windows() {
    let fixture = problem("", "");
    let refusal = "demo/src/main.rs:2: codeforces runs Windows, which has no `std::os::";
    let function = "fn f(_: std::os::unix::io::RawFd) {}";
    for (code, is_refused) in [
        (
            "use std::os::unix::io::AsRawFd; fn f() { std::io::stdin().as_raw_fd(); }".into(),
            true,
        ),
        (
            "use std::os as system; fn f(_: system::fd::RawFd) {}".into(),
            true,
        ),
        (format!("#[cfg(ONLINE_JUDGE)] {function}"), true),
        (format!("#[cfg(any(unix, windows))] {function}"), true),
        (format!("#[cfg(unix)] {function}"), false),
        (format!("#[cfg(not(ONLINE_JUDGE))] {function}"), false),
        (
            format!("#[cfg(target_os = \"linux\")] mod m {{ {function} }}"),
            false,
        ),
        (
            "use std::os::unix::io::AsRawFd; fn f(_: std::os::raw::c_int) {}".into(),
            false,
        ),
    ] {
        fixture.write("demo/src/main.rs", format!("fn main() {{}}\n{code}"));
        let run = fixture.bundler("--judge codeforces --no-verify");
        assert_eq!(
            run.stderr.contains(refusal),
            is_refused,
            "{code}: {}",
            run.stderr
        );
        assert_eq!(fixture.path(BUNDLE).exists(), !is_refused, "{code}");
    }
    fixture.write("demo/src/main.rs", format!("fn main() {{}}\n{function}"));
    fixture.bundler("--judge kattis --no-verify").ends(0, &[]);
}

#[test]
fn so_is_a_call_of_a_c_function_that_windows_is_not_known_to_have() {
    let fixture = problem("", "");
    for (declaration, call, is_refused) in [
        ("extern \"C\" { fn mmap(); }", "mmap();", true),
        ("extern \"C\" { fn printf(); }", "printf();", true),
        ("extern \"C\" { fn sscanf(); }", "sscanf();", true),
        ("extern \"C\" { fn time(); }", "time();", true),
        ("extern \"C\" { fn mmap(); }", "", false),
        ("extern \"C\" { fn mmap(); }", "#[cfg(unix)] mmap();", false),
        ("extern \"C\" { fn getchar() -> i32; }", "getchar();", false),
        (
            "extern \"C\" { fn own(); } mod m { #[no_mangle] extern \"C\" fn own() {} }",
            "own();",
            false,
        ),
        (
            "#[cfg(windows)] extern \"system\" { fn GetTickCount(); }",
            "#[cfg(windows)] GetTickCount();",
            false,
        ),
    ] {
        fixture.write(
            "demo/src/main.rs",
            format!("{declaration}\nfn main() {{ unsafe {{ {call} }} }}"),
        );
        let name = format!("`{}`", call.trim_end_matches("();"));
        let refusal = ["demo/src/main.rs:2: codeforces runs Windows", &name];
        let run = fixture.bundler("--judge codeforces --no-verify");
        run.ends(is_refused.into(), if is_refused { &refusal } else { &[] });
    }
}

#[test]
#[cfg(unix)]
#[ignore = "slow; .ci/run runs it"]
fn what_is_defined_for_unix_alone_cannot_be_used_for_a_judge_on_windows() {
    let fixture = problem("#[cfg(unix)] fn f() {}\nfn main() { f() }", "");
    let run = fixture.bundler("--judge codeforces");
    run.ends(
        1,
        &[
            "demo/src/main.rs:2: cannot find function `f`",
            "runs Windows",
        ],
    );
    fixture.add("+++ demo/src/main.rs\n#[cfg(target_os = \"windows\")] fn f() {}");
    fixture.bundler("--judge codeforces").ends(0, &[]);
    fixture.replace(
        "demo/src/main.rs",
        "\")] fn f() {}",
        "\")] fn f() { use std::os::windows::io::RawHandle; }",
    );
    fixture.bundler("--judge codeforces").ends(0, &[]);
}

#[test]
#[cfg(unix)]
fn code_that_is_too_new_is_refused_at_its_line_without_the_judges_compiler() {
    let fixture = problem(
        "fn main() {\nlet mut a = common::f();\nfor (_, step) in (0..).zip(common::STEPS) { a += step; }\nif let Some(0 | 1) = Some(a) { println!(\"{a}\"); }\n}",
        "0",
    );
    fixture.add("--- common/src/lib.rs\npub fn f() -> u8 {\n1u8.ilog(2) as u8\n}\npub const STEPS: [u8; 1] = [0];\npub fn unused() { 4u8.ilog(2); }");
    let run = fixture.with_rustup("").bundler("--judge nowcoder");
    let expected = "error: demo: common/src/lib.rs:2: `ilog` needs Rust 1.67, but nowcoder has 1.44
demo/src/main.rs:3: iterating over an array by value needs Rust 1.53, but nowcoder has 1.44
  help: for `array`, write `array.to_vec()`
  help: for `[a, b]`, write `vec![a, b]`
demo/src/main.rs:4: `|` inside a pattern needs Rust 1.53, but nowcoder has 1.44
  help: for `Some(1 | 2)`, write `Some(1) | Some(2)`\n";
    assert_eq!(run.ends(1, &[]).stderr, expected);
    fixture
        .bundler("--judge cses")
        .ends(0, &["1 sample passed"]);
    fixture
        .bundler("--judge nowcoder --rustc rustc")
        .ends(0, &["1 sample passed"]);

    fixture.write_program(
        "mock/clippy-driver",
        "#!/bin/sh\necho not installed >&2; exit 1\n",
    );
    fixture
        .bundler("--judge cses")
        .ends(0, &["not checked: whether cses has", "clippy"]);
}
