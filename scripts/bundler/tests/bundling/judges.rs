//! `--judge`, and the choice of a compiler.

use crate::fixture::{BUNDLE, Fixture, problem};

#[test]
fn an_unknown_judge_lists_the_known_ones() {
    let known = "atcoder, codeforces, cses, dmoj, huawei-od, hydro, kattis, library-checker, luogu, nowcoder, pta";
    let run = Fixture::new("").bundler("--judge poj").ends(1, &[known]);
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
    fixture
        .bundler("--judge luogu")
        .ends(1, &["demo/src/main.rs:1: "]);
    for flags in ["--judge luogu --edition 2021", "--judge codeforces"] {
        let run = fixture.bundler(flags).ends(0, &["1 sample passed"]);
        assert!(!run.stderr.contains("edition"), "{}", run.stderr);
    }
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
        "is 68.2 KiB",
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
            "// demo, dialect kattis, for kattis\nconst N: i8 = -1;",
        ),
        (
            "--judge kattis --dialect default",
            "// demo, dialect default, for kattis\nconst N: i8 = 0;",
        ),
        (
            "--judge codeforces",
            "// demo, dialect default, for codeforces\nconst N: i8 = 0;",
        ),
        ("", "// demo, dialect default\nconst N: i8 = 0;"),
    ] {
        fixture.bundler(flags).ends(0, &[]);
        assert!(fixture.read(BUNDLE).starts_with(start), "{flags}");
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

/// Prints 1 only if it was built by the mock toolchain.
const MARKED: &str = "fn main() { println!(\"{}\", cfg!(mock) as u8); }";

#[test]
#[cfg(unix)]
fn the_judges_compiler_is_used_if_rustup_has_it() {
    let fixture = problem(MARKED, "1");
    let run = fixture.with_rustup("1.85.1").bundler("--judge kattis");
    assert_eq!(run.ends(0, &["1 sample passed"]).stderr.lines().count(), 1);
    let explicit = fixture.bundler("--judge kattis --rustc rustc");
    explicit.ends(1, &["wrong answer"]);
}

#[test]
#[cfg(unix)]
fn a_missing_compiler_is_named_and_never_installed() {
    let fixture = problem(MARKED, "0");
    let near = fixture
        .with_rustup("1.8.5")
        .bundler("--judge library-checker");
    let near = near.ends(0, &["checked with rustc 1.", "(library-checker has 1.94)"]);
    assert_eq!(near.stderr.lines().count(), 1);
    let advice = [
        "(nowcoder has 1.44)",
        "\n  warning: nowcoder's",
        "rustup toolchain install 1.44",
    ];
    fixture.bundler("--judge nowcoder").ends(0, &advice);
    assert_eq!(
        fixture.read("mock/calls"),
        "toolchain list\noverride list\n".repeat(2)
    );
}

#[test]
#[cfg(unix)]
fn a_pinned_toolchain_is_used() {
    let fixture = problem(MARKED, "1");
    fixture
        .with_rustup("1.70.0")
        .bundler("")
        .ends(1, &["wrong answer"]);
    fixture.write("rust-toolchain.toml", "[toolchain]\nchannel = '1.70'");
    fixture.bundler("").ends(0, &["1 sample passed"]);
}

#[test]
#[cfg(unix)]
fn so_is_an_override() {
    let fixture = problem(MARKED, "1");
    let folder = fixture.path("").canonicalize().unwrap();
    fixture.write(
        "mock/overrides",
        format!("{}    \t1.70.0-mock\n", folder.display()),
    );
    fixture
        .with_rustup("1.70.0")
        .bundler("")
        .ends(0, &["1 sample passed"]);
}

#[test]
#[cfg(unix)]
fn an_old_cargo_or_an_old_pin_says_what_it_needs() {
    let fixture = problem("fn main() { proconio::input!(); }", "");
    for (version, flags, need) in [
        ("1.45.0", "", "Cargo 1.63"),
        ("1.70.0", "--judge atcoder", "Cargo 1.74"),
    ] {
        let real = env!("CARGO");
        let cargo = format!(
            "#!/bin/sh\n[ \"$2\" != -vV ] || {{ {real} -vV | sed '1s/ .*/ {version}/'; exit; }}\nexec {real} \"$@\"\n"
        );
        fixture.write_program("old-cargo", &cargo);
        let mut command = fixture.command(env!("CARGO_BIN_EXE_bundler"), flags);
        testkit::outcome::run(command.env("CARGO", fixture.path("old-cargo"))).ends(1, &[need]);
    }
    fixture.write("rust-toolchain.toml", "[toolchain]\nchannel = '1.70'");
    fixture
        .with_rustup("1.70.0")
        .bundler("--judge atcoder")
        .ends(1, &["needs rustc 1.80"]);
}

#[test]
#[cfg(unix)]
fn a_pinned_compiler_that_is_not_installed_is_not_downloaded() {
    let fixture = Fixture::new("--- rust-toolchain.toml\n[toolchain]\nchannel = '1.70'");
    let proxy = "#!/bin/sh
        [ \"$RUSTUP_AUTO_INSTALL\" = 0 ] || exec echo downloading >&2
        echo \"error: toolchain '1.70' is not installed\" >&2; exit 1\n";
    fixture.write_program("mock/rustup", proxy);
    fixture.write_program("proxy", proxy);
    for cargo in [fixture.path("proxy"), env!("CARGO").into()] {
        let mut command = fixture.command(env!("CARGO_BIN_EXE_bundler"), "");
        let run = testkit::outcome::run(command.env("CARGO", cargo));
        run.ends(1, &["toolchain '1.70' is not installed"]);
    }
}

#[test]
fn code_for_unix_alone_draws_a_warning_for_a_judge_on_windows() {
    let import = "#[allow(unused)] use std::os::unix::io::FromRawFd;";
    let fixture = problem(&format!("fn main() {{}}\n#[cfg(unix)] {import}"), "");
    assert_eq!(
        fixture
            .bundler("--judge codeforces --no-verify")
            .stderr
            .lines()
            .count(),
        1
    );
    fixture.replace("demo/src/main.rs", "#[cfg(unix)]", "");
    let warning =
        "warning: demo/src/main.rs:2: codeforces runs Windows, which has no `std::os::unix`";
    fixture
        .bundler("--judge codeforces --no-verify")
        .ends(0, &[warning]);
    assert_eq!(
        fixture
            .bundler("--judge kattis --no-verify")
            .stderr
            .lines()
            .count(),
        1
    );
}

#[test]
#[cfg(unix)]
fn code_that_is_too_new_is_refused_at_its_line_without_the_judges_compiler() {
    let fixture = problem(
        "fn main() {\nlet a = common::f();\nprintln!(\"{a}\");\n}",
        "0",
    );
    fixture.add("--- common/src/lib.rs\npub fn f() -> u8 {\n1u8.abs_diff(1)\n}\npub fn unused() { 4u8.isqrt(); }");
    let run = fixture.with_rustup("").bundler("--judge nowcoder");
    let expected =
        "error: demo: common/src/lib.rs:2: `abs_diff(1)` needs Rust 1.60, but nowcoder has 1.44
demo/src/main.rs:3: the inline format argument `{a}` needs Rust 1.58, but nowcoder has 1.44\n";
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
        .ends(0, &["not checked: whether 1.75 has", "clippy"]);
}

#[test]
#[ignore = "needs rustup, and the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn a_pinned_toolchain_refuses_what_it_lacks() {
    let fixture = problem("fn main() { println!(\"{}\", 4u8.isqrt()); }", "2");
    fixture
        .bundler("--edition 2018")
        .ends(0, &["1 sample passed"]);
    let rustc = std::path::PathBuf::from(std::env::var("OLD_RUSTC").unwrap());
    let toolchain = rustc.ancestors().nth(2).unwrap();
    fixture.write(
        "demo/rust-toolchain.toml",
        format!("toolchain.path = {toolchain:?}"),
    );
    fixture
        .bundler("--edition 2018")
        .ends(1, &["demo/src/main.rs:1: ", "isqrt"]);
}
