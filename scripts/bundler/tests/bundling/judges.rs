//! `--judge`, and the choice of a compiler.

use crate::fixture::{BUNDLE, Fixture};

fn problem(main: &str, answer: &str) -> Fixture {
    Fixture::new(&format!(
        "--- demo/src/main.rs\n{main}\n--- demo/samples/one.in\n--- demo/samples/one.out\n{answer}"
    ))
}

#[test]
fn an_unknown_judge_lists_the_known_ones() {
    let known = "atcoder, codeforces, huawei-od, hydro, kattis, library-checker, luogu, nowcoder";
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
    let advice = [
        "checked with rustc 1.",
        "kattis has 1.85",
        "rustup toolchain install 1.85",
    ];
    fixture
        .with_rustup("1.8.5")
        .bundler("--judge kattis")
        .ends(0, &advice);
    assert_eq!(fixture.read("mock/calls"), "toolchain list\n");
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
