//! Every public method, function and macro of itertools, in bundles and as Cargo builds it.
//! `itertools.txt` has an expression a line.

use crate::fixture::{BUNDLE, Fixture};
use std::collections::BTreeSet;
use std::{fs, thread};

const EXPRESSIONS: &str = include_str!("itertools.txt");

fn program(expressions: &[&str]) -> String {
    let prints: String = (expressions.iter())
        .map(|expression| format!("println!(\"{{:?}}\", {expression});\n"))
        .collect();
    let mut code = format!(
        "#![allow(unused, deprecated)]
        use itertools::*;
        fn v() -> std::vec::IntoIter<i32> {{ vec![3, 1, 4, 1, 5, 9, 2, 6].into_iter() }}
        fn p() -> impl Iterator<Item = (i32, i32)> {{ v().map(|x| (x % 2, x)) }}
        fn r() -> impl Iterator<Item = Result<u8, char>> {{ vec![Ok(1), Ok(3), Err('e')].into_iter() }}
        fn list<I: Iterator>(items: I) -> Vec<I::Item> {{ items.collect() }}
        fn tree<K: Ord, V>(map: std::collections::HashMap<K, V>) -> std::collections::BTreeMap<K, V> {{
            map.into_iter().collect()
        }}
        fn main() {{\n{prints}}}\n"
    );
    if prints.contains("(b()") {
        code += "fn b() -> impl Iterator<Item = EitherOrBoth<u8, u8>> {
            vec![EitherOrBoth::Left(1), EitherOrBoth::Right(2), EitherOrBoth::Both(3, 4)].into_iter()
        }";
    }
    code
}

/// Bundles the expressions `at_a_time`, and builds each bundle in each edition.
fn sweep(at_a_time: usize, editions: &[&str]) {
    let expressions: Vec<_> = EXPRESSIONS.lines().collect();
    let whole = Fixture::new("");
    whole.write("demo/src/main.rs", program(&expressions));
    let expected = whole.cargo_output();
    let expected: Vec<_> = expected.split_inclusive('\n').collect();
    assert_eq!(expected.len(), expressions.len());

    let programs = Vec::from_iter(
        expressions
            .chunks(at_a_time)
            .zip(expected.chunks(at_a_time)),
    );
    let check = |programs: &[(&[&str], &[&str])]| {
        let fixture = Fixture::new("");
        for (expressions, expected) in programs {
            fixture.write("demo/src/main.rs", program(expressions));
            fixture.bundler("--no-verify").ends(0, &[]);
            // The whole crate, which is what a miss in shaking falls back on, is far more.
            let size = fixture.read(BUNDLE).len();
            assert!(size < 128 << 10, "{size} bytes for {expressions:#?}");
            for edition in editions {
                let output = fixture.bundle_output("rustc", edition);
                assert_eq!(output, expected.concat(), "{edition}: {expressions:#?}");
            }
        }
    };
    thread::scope(|scope| {
        for half in programs.chunks(programs.len().div_ceil(2)) {
            scope.spawn(|| check(half));
        }
    });
}

#[test]
fn thirty_expressions_at_a_time() {
    sweep(30, &["2024"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn one_expression_at_a_time() {
    sweep(1, &["2021", "2024"]);
}

#[test]
fn the_expressions_name_the_whole_public_interface() {
    let mut cargo = cargo_metadata::MetadataCommand::new();
    let fixture = Fixture::new("");
    let metadata = cargo.current_dir(fixture.path("")).exec().unwrap();
    let package = metadata
        .packages
        .iter()
        .find(|p| p.name == "itertools")
        .unwrap();
    let mut names = BTreeSet::new();
    let source = package.manifest_path.with_file_name("src");
    for folder in [source.join("adaptors"), source.clone()] {
        for file in fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            let code = fs::read_to_string(&file).unwrap_or_default();
            let is_root = file.ends_with("lib.rs");
            for line in code.lines() {
                // Elsewhere, a `pub fn` at the margin is private unless the root re-exports it.
                let starts: &[&str] = match is_root || file.ends_with("free.rs") {
                    true => &["pub fn ", "    pub fn ", "    fn ", "macro_rules! "],
                    false
                        if file.ends_with("lazy_buffer.rs") || file.ends_with("next_array.rs") =>
                    {
                        &[]
                    }
                    false => &["    pub fn "],
                };
                let name = starts.iter().find_map(|start| line.strip_prefix(start));
                names.extend(
                    name.and_then(|rest| rest.split(['<', '(', ' ']).next())
                        .map(String::from),
                );
                if let Some(exported) = line
                    .strip_prefix("pub use crate::")
                    .filter(|_| starts.len() > 1)
                {
                    let last = exported
                        .rsplit("::")
                        .next()
                        .unwrap()
                        .split(|c: char| !c.is_alphanumeric() && c != '_');
                    names.extend(
                        last.filter(|name| name.starts_with(char::is_lowercase))
                            .map(String::from),
                    );
                }
            }
        }
    }
    assert!(names.len() > 180, "{}", names.len());
    let words: BTreeSet<_> = EXPRESSIONS
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .collect();
    names.retain(|name| !words.contains(&name[..]));
    assert_eq!(names, BTreeSet::new());
}
