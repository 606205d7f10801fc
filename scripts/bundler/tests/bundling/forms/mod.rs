//! Seeded functions with the forms that an old judge gets respelt, against Cargo's build.
//!
//! One workspace carries many, a line each. Those that rustc refuses are dropped, and so are those
//! that the bundler refuses, which are counted. `FORMS=1000` compares that many.

mod grammar;

use crate::fixture::{BUNDLE, Fixture, old_rustc};
use std::collections::{BTreeMap, BTreeSet};
use testkit::outcome::run;

const PER_WORKSPACE: usize = 50;

/// Case `n` is on line `n + 1`.
fn write(fixture: &Fixture, cases: &[Option<String>]) {
    let (mut main, mut calls) = (String::new(), String::new());
    for (number, case) in cases.iter().enumerate() {
        if let Some(body) = case {
            main += &format!("fn case{number}(k: u8) {{ {body} }}");
            calls +=
                &format!("print!(\"{number}:\"); for k in 0..3 {{ case{number}(k); }} println!();");
        }
        main += "\n";
    }
    let main = format!(
        "#![allow(warnings)] {main}fn main() {{ {calls} }}\n{}",
        grammar::ITEMS
    );
    fixture.write("demo/src/main.rs", main);
}

/// The case whose line a message starts with.
fn case_of(message: &str) -> Option<usize> {
    let rest = message
        .trim_start_matches("error: demo: ")
        .strip_prefix("demo/src/main.rs:")?;
    rest.split(':')
        .next()?
        .parse::<usize>()
        .ok()?
        .checked_sub(1)
}

/// Returns how many cases were compared. `refused` counts the others by the bundler's advice.
fn compare(seed: u64, refused: &mut BTreeMap<String, usize>) -> usize {
    let mut random = fastrand::Rng::with_seed(seed);
    // Only 2024 has chains, and the others drop some temporaries later.
    let edition = if seed % 3 == 2 { "2021" } else { "2024" };
    let mut cases = Vec::from_iter(
        (0..PER_WORKSPACE).map(|_| Some(grammar::body(&mut random, edition == "2024"))),
    );
    let fixture = Fixture::new("");
    fixture.set_editions("2021", edition);
    loop {
        write(&fixture, &cases);
        let built = run(&mut fixture.cargo("check --quiet --package demo --message-format=short"));
        let is_valid = built.code == Some(0);
        let outcome = if is_valid {
            fixture.bundler("--judge nowcoder")
        } else {
            built
        };
        if outcome.code == Some(0) {
            break;
        }
        let lines = Vec::from_iter(outcome.stderr.lines());
        let mut dropped = BTreeSet::new();
        for (index, line) in lines.iter().enumerate() {
            if let Some(number) = case_of(line).filter(|&number| dropped.insert(number)) {
                cases[number] = None;
                if is_valid {
                    let advice = lines.get(index + 1).filter(|next| next.contains("help: "));
                    *refused
                        .entry(advice.unwrap_or(line).trim().to_string())
                        .or_default() += 1;
                }
            }
        }
        assert!(!dropped.is_empty(), "seed {seed}: {}", outcome.stderr);
    }
    let expected = fixture.cargo_output();
    for rustc in [&old_rustc(), "rustc"] {
        run(&mut fixture.command(rustc, BUNDLE)).ends(0, &[]);
        let actual = fixture.output_of("main");
        for (expected, actual) in expected.lines().zip(actual.lines()) {
            let number: usize = expected.split_once(':').unwrap().0.parse().unwrap();
            assert_eq!(
                expected, actual,
                "seed {seed} on {rustc}: {:?}",
                cases[number]
            );
        }
        assert_eq!(expected, actual);
    }
    expected.lines().count()
}

#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn respelt_forms_evaluate_and_drop_as_cargos_build_does() {
    let wanted = std::env::var("FORMS").map_or(100, |count| count.parse().unwrap());
    let (mut compared, mut refused, mut seed) = (0, BTreeMap::new(), 0);
    while compared < wanted {
        let count = compare(seed, &mut refused);
        assert!(
            count > PER_WORKSPACE / 2,
            "seed {seed}: only {count} are left: {refused:#?}"
        );
        (compared, seed) = (compared + count, seed + 1);
    }
    println!("{compared} agreed, and these were refused: {refused:#?}");
    assert!(refused.values().sum::<usize>() * 4 <= compared);
}
