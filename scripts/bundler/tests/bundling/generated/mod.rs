//! Seeded libraries whose names collide, each bundled and compared with Cargo's build.
//!
//! One workspace carries many cases, a line each. `grammar` writes them loosely, and those
//! that rustc refuses are dropped. The two crates and the bundle each have an edition of their
//! own. `CASES=5000` runs that many, and `BUNDLER` names another
//! build of the bundler to try.

mod grammar;

use crate::fixture::Fixture;
use grammar::Case;
use std::collections::BTreeSet;
use std::env;
use testkit::outcome::run;

const PER_WORKSPACE: usize = 200;

/// Case `n` is on line `n + 2` of both files.
fn write(fixture: &Fixture, cases: &[Option<Case>], macro_use: bool) {
    let mut common = "#![allow(warnings)]\n".to_string();
    let mut main = common.trim().to_string()
        + if macro_use {
            "#[macro_use] extern crate common;\n"
        } else {
            "\n"
        };
    let mut calls = String::new();
    for (number, case) in cases.iter().enumerate() {
        if let Some(case) = case {
            common += &case.library;
            main += &case.solution;
            calls += &format!("print!(\"{number}:\"); case{number}(); println!();");
        }
        common += "\n";
        main += "\n";
    }
    fixture.write("common/src/lib.rs", common);
    fixture.write(
        "demo/src/main.rs",
        format!("{main}fn main() {{ {calls} }}\n"),
    );
}

/// The cases whose lines stand at the start of an error.
fn blamed(errors: &str) -> BTreeSet<usize> {
    let is_error = |line: &&str| line.contains("error") || line.contains("in edition");
    let errors = errors.lines().filter(is_error);
    let line = |error: &str| {
        error
            .split_once(".rs:")?
            .1
            .split(':')
            .next()?
            .parse::<usize>()
            .ok()
    };
    errors
        .filter_map(|error| line(error)?.checked_sub(2))
        .collect()
}

/// How many cases the bundler has refused, by its reason.
#[derive(Default)]
struct Refused {
    for_macros: usize,
    for_editions: usize,
}

/// Returns how many cases were compared.
fn compare(seed: u64, refused: &mut Refused) -> usize {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut cases =
        Vec::from_iter((0..PER_WORKSPACE).map(|number| Some(Case::new(number, &mut random))));
    let fixture = Fixture::new("");
    let [of_common, of_demo, edition] =
        [(); 3].map(|()| ["2018", "2021", "2024"][random.usize(..3)]);
    fixture.set_editions(of_common, of_demo);
    println!("seed {seed}: common in {of_common} and demo in {of_demo}, bundled in {edition}");
    let bundler = env::var("BUNDLER").unwrap_or(env!("CARGO_BIN_EXE_bundler").to_string());
    loop {
        write(&fixture, &cases, seed % 2 == 1);
        let mut outcome =
            run(&mut fixture.cargo("build --quiet --package demo --message-format=short"));
        if outcome.code == Some(0) {
            outcome = run(&mut fixture.command(&bundler, &format!("--edition {edition}")));
            assert!(
                !outcome.stderr.contains("kept more"),
                "seed {seed}: {}",
                outcome.stderr
            );
            if outcome.code == Some(0) {
                break;
            }
            let count = blamed(&outcome.stderr).len();
            if outcome.stderr.contains("means different macros") {
                refused.for_macros += count;
            } else {
                assert!(
                    outcome.stderr.contains("edition"),
                    "seed {seed}: {}",
                    outcome.stderr
                );
                refused.for_editions += count;
            }
        }
        let dropped = blamed(&outcome.stderr);
        assert!(!dropped.is_empty(), "seed {seed}: {}", outcome.stderr);
        dropped.into_iter().for_each(|number| cases[number] = None);
    }
    let (expected, actual) = (
        fixture.cargo_output(),
        fixture.bundle_output("rustc", edition),
    );
    let mut differences = String::new();
    for (expected, actual) in expected.lines().zip(actual.lines()).filter(|(a, b)| a != b) {
        let number: usize = expected.split_once(':').unwrap().0.parse().unwrap();
        let Case { library, solution } = cases[number].as_ref().unwrap();
        differences += &format!("Cargo {expected}, bundle {actual}\n{library}\n{solution}\n\n");
    }
    assert!(expected == actual, "seed {seed}:\n{differences}");
    expected.lines().count()
}

#[test]
fn generated_libraries_print_what_cargos_builds_do() {
    let wanted = env::var("CASES").map_or(100, |count| count.parse().unwrap());
    let (mut compared, mut refused, mut seed) = (0, Refused::default(), 1);
    while compared < wanted {
        let count = compare(seed, &mut refused);
        assert!(
            count > PER_WORKSPACE / 2,
            "seed {seed}: only {count} cases are valid"
        );
        (compared, seed) = (compared + count, seed + 1);
    }
    let Refused {
        for_macros,
        for_editions,
    } = refused;
    println!(
        "{compared} cases agreed; {for_macros} were refused for macros and {for_editions} for editions"
    );
    assert!(for_macros * 20 <= compared);
    assert!((for_macros + for_editions) * 5 <= compared);
}
