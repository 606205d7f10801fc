//! The real rustup installs a judge's compiler, into a home of its own and from a `file://` server.

use crate::fixture::{Fixture, old_rustc, problem};
use std::process::Command;
use testkit::outcome::{Outcome, run};

const NOTICE: &str = "installing Rust 1.44";
const DATED: &str = "not with nowcoder's own 1.44";

/// Lays out `dist/` as rustup's server has it, with the compiler in `$1` as Rust 1.44.
const MAKE_SERVER: &str = r#"
    host=$("$1" -vV | sed -n 's/^host: //p')
    mkdir -p dist rustc/rustc/bin
    printf '#!/bin/sh\n[ "$1" != -V ] || exec echo rustc 1.44.1\nexec "%s" "$@"\n' "$1" >rustc/rustc/bin/rustc
    chmod +x rustc/rustc/bin/rustc
    echo file:bin/rustc >rustc/rustc/manifest.in
    echo rustc >rustc/components
    echo 3 >rustc/rust-installer-version
    tar -czf dist/rustc.tar.gz rustc
    files="available = true
    url = 'file://$PWD/dist/rustc.tar.gz'
    hash = '$(sha256sum <dist/rustc.tar.gz | cut -c1-64)'"
    echo "manifest-version = '2'
    date = '2020-06-18'
    profiles = { minimal = ['rustc'] }
    pkg.rust.version = '1.44.1'
    pkg.rustc.version = '1.44.1'
    [pkg.rust.target.$host]
    $files
    components = [{ pkg = 'rustc', target = '$host' }]
    [pkg.rustc.target.$host]
    $files" >dist/channel-rust-1.44.toml
    sha256sum dist/channel-rust-1.44.toml >dist/channel-rust-1.44.toml.sha256"#;

fn with_server() -> Fixture {
    let fixture = problem("fn main() { println!(\"{}\", 1); }", "1");
    let old_rustc = old_rustc();
    run(fixture
        .command("sh", "-ec")
        .args([MAKE_SERVER, "sh", &old_rustc]))
    .ends(0, &[]);
    fixture
}

fn beside_server(fixture: &Fixture, program: &str, arguments: &str) -> Command {
    let mut command = fixture.command(program, arguments);
    command.env("RUSTUP_HOME", fixture.path("rustup"));
    command.env(
        "RUSTUP_DIST_SERVER",
        format!("file://{}", fixture.path("").display()),
    );
    command
        .env_remove("RUSTUP_AUTO_INSTALL")
        .env_remove("RUSTUP_TOOLCHAIN");
    command
}

fn bundler(fixture: &Fixture) -> Command {
    beside_server(
        fixture,
        env!("CARGO_BIN_EXE_bundler"),
        "--judge nowcoder -o -",
    )
}

fn rustup(fixture: &Fixture, arguments: &str) -> Outcome {
    run(beside_server(fixture, "rustup", arguments).env("RUSTUP_AUTO_INSTALL", "0"))
}

#[test]
#[ignore = "needs rustup, and the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn it_is_installed_once_unless_the_user_forbids_it() {
    let fixture = with_server();
    let forbidden = run(bundler(&fixture).env("RUSTUP_AUTO_INSTALL", "0")).ends(0, &[DATED]);
    assert!(!forbidden.stderr.contains(NOTICE));
    let offline = format!("file://{}", fixture.path("offline").display());
    run(bundler(&fixture).env("RUSTUP_DIST_SERVER", offline)).ends(0, &[NOTICE, DATED]);

    let first = run(&mut bundler(&fixture)).ends(0, &["1 sample passed", "downloading"]);
    assert!(
        first.stderr.starts_with(NOTICE) && !first.stderr.contains(DATED),
        "{}",
        first.stderr
    );
    assert_eq!(first.stdout, forbidden.stdout);
    let second = run(bundler(&fixture).env("RUSTUP_TERM_COLOR", "always")).ends(0, &[]);
    assert_eq!(
        second.stderr,
        "demo: 1 sample passed, 0.1 KiB -> standard output\n"
    );

    fixture.write("demo/src/main.rs", "fn main() { let _ = (0..1).zip([1]); }");
    run(&mut bundler(&fixture)).ends(1, &["demo/src/main.rs:1: ", "needs Rust 1.53"]);
}

#[test]
#[ignore = "needs rustup, and the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn an_empty_variable_leaves_the_choice_to_rustups_setting() {
    let fixture = with_server();
    rustup(&fixture, "set auto-install disable").ends(0, &[]);
    let outcome = run(bundler(&fixture).env("RUSTUP_AUTO_INSTALL", "")).ends(0, &[DATED]);
    assert!(!outcome.stderr.contains(NOTICE));
    run(bundler(&fixture).env("RUSTUP_AUTO_INSTALL", "1")).ends(0, &[NOTICE]);
}

#[test]
#[ignore = "needs rustup, and the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn the_users_default_stays_what_it_was_even_if_that_is_none() {
    for has_default in [false, true] {
        let fixture = with_server();
        if has_default {
            let toolchain = std::path::Path::new(env!("CARGO"))
                .ancestors()
                .nth(2)
                .unwrap();
            rustup(
                &fixture,
                &format!("toolchain link mine {}", toolchain.display()),
            )
            .ends(0, &[]);
            rustup(&fixture, "default mine").ends(0, &[]);
        }
        let before = rustup(&fixture, "default");
        assert_eq!(before.stdout.contains("mine"), has_default);
        run(&mut bundler(&fixture)).ends(0, &[NOTICE]);
        assert!(rustup(&fixture, "toolchain list").stdout.contains("1.44"));
        assert_eq!(rustup(&fixture, "default"), before);
    }
}

#[test]
#[ignore = "needs rustup, and the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn of_two_runs_at_once_one_installs_and_both_use_it() {
    let fixture = with_server();
    // The installation takes long enough for the other run to arrive.
    let slow = "#!/bin/sh\n[ \"$2\" != install ] || sleep 2\nPATH=${PATH#*:} exec rustup \"$@\"\n";
    fixture.write_program("mock/rustup", slow);
    let said = std::thread::scope(|scope| {
        let start = |()| scope.spawn(|| run(&mut bundler(&fixture)).ends(0, &[]).stderr);
        [(), ()].map(start).map(|run| run.join().unwrap()).concat()
    });
    assert!(
        said.matches(NOTICE).count() == 1 && !said.contains(DATED),
        "{said}"
    );
}

#[test]
#[ignore = "needs rustup, and the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn a_broken_toolchain_of_the_release_does_not_hide_a_good_one() {
    let fixture = with_server();
    run(&mut bundler(&fixture)).ends(0, &[NOTICE]);
    let broken = "#!/bin/sh\n[ \"$1\" = -V ] && echo rustc 1.44.1\n";
    for host in ["aarch64-unknown-linux-musl", "x86_64-unknown-linux-musl"] {
        fixture.write_program(
            &format!("rustup/toolchains/1.44.1-{host}/bin/rustc"),
            broken,
        );
    }
    assert_eq!(rustup(&fixture, "toolchain list").stdout.lines().count(), 3);
    let outcome = run(&mut bundler(&fixture)).ends(0, &["1 sample passed"]);
    assert!(!outcome.stderr.contains(DATED), "{}", outcome.stderr);
}
