//! Which compiler makes the check, and how a judge's is installed.

use crate::fixture::{Fixture, old_rustc, problem};
use std::path::PathBuf;
use testkit::outcome::run;

/// Prints 1 only if it was built by the mock toolchain.
const MARKED: &str = "fn main() { println!(\"{}\", cfg!(mock) as u8); }";

#[test]
fn the_judges_compiler_is_used_if_rustup_has_it() {
    let fixture = problem(MARKED, "1");
    let outcome = fixture.with_rustup("1.85.1").bundler("--judge kattis");
    assert_eq!(
        outcome.ends(0, &["1 sample passed"]).stderr.lines().count(),
        1
    );
    let explicit = fixture.bundler("--judge kattis --rustc rustc");
    explicit.ends(1, &["wrong answer"]);
}

#[test]
fn so_is_a_stable_toolchain_of_that_release_and_nothing_is_installed() {
    let fixture = problem(MARKED, "1");
    fixture.with_rustup("1.85.1");
    let answers = "toolchain) echo stable-mock ;; show) echo \"${0%/*}\"";
    let rustup = fixture
        .read("mock/rustup")
        .replace("toolchain) echo 1.85.1-mock", answers);
    fixture.write_program("mock/rustup", &rustup);
    for (judge, is_installed) in [("kattis", false), ("cses", true)] {
        let mut bundler =
            fixture.command(env!("CARGO_BIN_EXE_bundler"), &format!("--judge {judge}"));
        run(bundler.env("RUSTUP_AUTO_INSTALL", "1")).ends(is_installed.into(), &[]);
        assert_eq!(fixture.read("mock/calls").contains("install"), is_installed);
    }
}

#[test]
fn without_it_the_reports_one_line_says_which_made_the_check() {
    let fixture = problem(MARKED, "0");
    let outcome = fixture.with_rustup("1.8.5").bundler("--judge nowcoder");
    let outcome = outcome.ends(
        0,
        &["checked with rustc 1.", "not with nowcoder's own 1.44"],
    );
    // An older clippy adds a line on what it cannot date.
    let lines = outcome
        .stderr
        .lines()
        .filter(|line| !line.contains("a newer clippy"));
    assert_eq!(lines.count(), 1);
    assert!(!fixture.read("mock/calls").contains("install"));
}

#[test]
fn one_that_cannot_build_a_program_does_not_count() {
    let fixture = problem(MARKED, "0");
    fixture.with_rustup("1.85.1").write_program(
        "mock/judge-rustc",
        "#!/bin/sh\n[ \"$1\" = -V ] && echo rustc 1.85.1\n",
    );
    fixture
        .bundler("--judge kattis")
        .ends(0, &["not with kattis's own 1.85"]);
}

#[test]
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
        run(command.env("CARGO", fixture.path("old-cargo"))).ends(1, &[need]);
    }
    fixture.write("rust-toolchain.toml", "[toolchain]\nchannel = '1.70'");
    fixture
        .with_rustup("1.70.0")
        .bundler("--judge atcoder")
        .ends(1, &["needs rustc 1.80"]);
}

#[test]
fn a_pinned_compiler_that_is_not_installed_is_not_downloaded() {
    let fixture = Fixture::new("--- rust-toolchain.toml\n[toolchain]\nchannel = '1.70'");
    let proxy = "#!/bin/sh
        [ \"$RUSTUP_AUTO_INSTALL\" = 0 ] || exec echo downloading >&2
        echo \"error: toolchain '1.70' is not installed\" >&2; exit 1\n";
    fixture.write_program("mock/rustup", proxy);
    fixture.write_program("proxy", proxy);
    for cargo in [fixture.path("proxy"), env!("CARGO").into()] {
        let mut command = fixture.command(env!("CARGO_BIN_EXE_bundler"), "");
        let outcome = run(command.env("CARGO", cargo));
        outcome.ends(1, &["toolchain '1.70' is not installed"]);
    }
}

#[test]
#[ignore = "needs rustup, and the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn a_pinned_toolchain_refuses_what_it_lacks() {
    let fixture = problem("fn main() { println!(\"{}\", 4u8.ilog(2)); }", "2");
    fixture
        .bundler("--edition 2018")
        .ends(0, &["1 sample passed"]);
    let rustc = PathBuf::from(old_rustc());
    let toolchain = rustc.ancestors().nth(2).unwrap();
    fixture.write(
        "demo/rust-toolchain.toml",
        format!("toolchain.path = {toolchain:?}"),
    );
    fixture
        .bundler("--edition 2018")
        .ends(1, &["demo/src/main.rs:1: ", "ilog"]);
}

#[test]
fn a_nightly_compiler_allows_no_feature_for_a_judge() {
    let fixture = problem("#![feature(never_type)]\nfn main() {}", "");
    let nightly = "#!/bin/sh\n[ \"$1\" != -V ] || exec echo rustc 1.99.0-nightly\nRUSTC_BOOTSTRAP=1 exec rustc \"$@\"\n";
    fixture
        .with_rustup("1.99.0")
        .write_program("mock/judge-rustc", nightly);
    fixture.write("rust-toolchain.toml", "[toolchain]\nchannel = 'nightly'");
    fixture.bundler("").ends(0, &["1 sample passed"]);
    fixture
        .bundler("--judge luogu")
        .ends(1, &["demo/src/main.rs:1: ", "judges run stable Rust"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_users_rustflags_do_not_reach_the_crates_that_a_judge_supplies() {
    let fixture = problem("fn main() { proconio::input!(); }", "");
    let mut command = fixture.command(env!("CARGO_BIN_EXE_bundler"), "--judge atcoder");
    run(command.env("RUSTFLAGS", "-Cpanic=abort")).ends(0, &["1 sample passed"]);
}
