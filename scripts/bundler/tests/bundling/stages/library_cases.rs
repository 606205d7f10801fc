//! Small libraries full of macros and namesakes, from `library_cases.txt`.
//!
//! A case is `=== NAME TAGS`, and then its files. With `may-refuse`, a refusal at a line that
//! says what to write instead is right too. With `without:WORD`, the bundle must lack the word.

use super::case::Case;
use crate::fixture::{BUNDLE, Fixture};

fn cases() -> impl Iterator<Item = (&'static str, &'static str)> {
    let cases = include_str!("library_cases.txt").split("=== ").skip(1);
    cases.map(|case| case.split_once('\n').unwrap())
}

fn check(title: &str, files: &Fixture, bundle: Result<String, String>, expected: String) {
    let bundle = match bundle {
        Ok(bundle) => bundle,
        Err(refusal) => {
            let advises = refusal.contains("common/src/lib.rs:") && refusal.contains("; write ");
            return assert!(
                title.ends_with("may-refuse") && advises,
                "{title}: {refusal}"
            );
        }
    };
    if let Some((_, word)) = title.split_once("without:") {
        assert!(!bundle.contains(word), "{title}: {bundle}");
    }
    files.write(BUNDLE, format!("#![allow(warnings)]\n{bundle}"));
    assert_ne!(expected, "", "{title}");
    assert_eq!(
        files.bundle_output("rustc", "2021"),
        expected,
        "{title}: {bundle}"
    );
}

#[test]
fn each_prints_what_its_crates_do() {
    for (title, files) in cases() {
        println!("{title}");
        let case = Case::new(files);
        let bundle = case.bundle(2021).map_err(|error| error.to_string());
        check(title, &case, bundle, case.unbundled_output());
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn each_prints_what_cargos_build_does_through_the_whole_bundler() {
    let fixture = super::case::template();
    for (title, files) in cases() {
        println!("{title}");
        fixture.add("--- common/src/lib.rs\n--- input");
        fixture.add(files);
        let run = fixture.bundler("demo --no-verify -o -");
        assert!(!run.stderr.contains("kept more"), "{title}: {}", run.stderr);
        let bundle = if run.code == Some(0) {
            Ok(run.stdout)
        } else {
            Err(run.stderr)
        };
        check(title, &fixture, bundle, fixture.cargo_output());
    }
}
