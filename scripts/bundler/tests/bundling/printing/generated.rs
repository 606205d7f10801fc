//! Seeded programs against Cargo's builds: what each prints, and how it ends.
//!
//! `PROGRAMS=1000` tries that many seeded programs.

use super::{programs, readers};
use crate::fixture::{BUNDLE, Fixture, old_rustc};
use std::env;
use testkit::outcome::{Outcome, run};

#[derive(Default)]
struct Tally {
    buffered: usize,
    /// For an old judge, because of an `exit` that a macro quotes beside threads.
    refused: usize,
}

/// How each pasted file differs from Cargo's build, in stdout or in its exit code.
fn differences(fixture: &Fixture, program: &str, tally: &mut Tally) -> Vec<String> {
    let shown = |outcome: &Outcome| {
        let end = &outcome.stdout[outcome.stdout.len().saturating_sub(200)..];
        format!(
            "{:?} after {} bytes, ending in {end:?}",
            outcome.code,
            outcome.stdout.len()
        )
    };
    let (expected, old_rustc) = (fixture.cargo_outcome(), old_rustc());
    let mut differences = Vec::new();
    for (judge, edition, compilers) in [
        ("nowcoder", "2015", &[&old_rustc, "rustc"][..]),
        ("luogu", "2024", &["rustc"]),
    ] {
        let bundled = fixture.bundler(&format!("--no-verify --judge {judge}"));
        let may_refuse = judge == "nowcoder" && program.contains("quoted!(std::process::exit");
        if may_refuse && bundled.stderr.contains("this `exit` beside threads") {
            tally.refused += 1;
            continue;
        }
        if bundled.code != Some(0) {
            differences.push(format!("for {judge}: {}", bundled.stderr));
            continue;
        }
        tally.buffered +=
            usize::from(judge == "luogu" && bundled.stderr.contains("output buffered"));
        for rustc in compilers {
            run(&mut fixture.command(rustc, &format!("--edition {edition} {BUNDLE}"))).ends(0, &[]);
            let actual = fixture.outcome_of("main");
            if (actual.code, &actual.stdout) != (expected.code, &expected.stdout) {
                let (expected, actual) = (shown(&expected), shown(&actual));
                differences.push(format!(
                    "for {judge} on {rustc}: {actual}; Cargo: {expected}"
                ));
            }
        }
    }
    differences
}

/// `half` is 0 or 1, so that two tests share the work.
fn compare_half(half: u64) {
    let count = env::var("PROGRAMS").map_or(40, |count| count.parse().unwrap());
    let fixture = readers::fixture(programs::COMMON);
    fixture.write("input", programs::INPUT);
    let (mut wrong, mut tally) = (String::new(), Tally::default());
    for seed in (half..count).step_by(2) {
        let program = programs::program(seed);
        fixture.write("demo/src/main.rs", &program);
        let differences = differences(&fixture, &program, &mut tally).join("\n");
        if !differences.is_empty() {
            wrong += &format!("=== seed {seed}\n{program}{differences}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
    let Tally { buffered, refused } = tally;
    println!("of {}: {buffered} buffered, {refused} refused", count / 2);
    assert!(buffered > 0);
}

#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn the_even_generated_programs_print_and_end_as_cargos_builds_do() {
    compare_half(0);
}

#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn so_do_the_odd_ones() {
    compare_half(1);
}
