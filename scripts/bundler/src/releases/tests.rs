//! The examples, against the tables and against real compilers.

use super::{Dating, LINTS, impls, rows};
use crate::judges::Judge;
use crate::rustc::compiler::Compiler;
use crate::rustc::examiner::Examiner;
use crate::rustc::toolchain::Rustc;
use crate::syntax::text::Text;
use crate::tests::case::Case;
use crate::workspace::release::Release;
use std::env;

const OLDEST: Release = Release::new(1, 41);

struct Example {
    since: Release,
    edition: u16,
    body: &'static str,
}

impl Example {
    fn as_function(&self, name: &str) -> String {
        match self.body.starts_with("pub ") {
            true => format!("{} fn {name}() {{}}\n", self.body),
            false => format!("fn {name}() {{ {} }}\n", self.body),
        }
    }
}

fn examples() -> Vec<Example> {
    let lines = include_str!("examples.txt").lines();
    let example = |line: &'static str| {
        let (since, rest) = line.split_once(' ').filter(|_| !line.starts_with('#'))?;
        let tagged =
            (rest.split_once(' ')).and_then(|(year, body)| Some((year.parse().ok()?, body)));
        let (edition, body) = tagged.unwrap_or((2018, rest));
        let since = match since {
            "old" => OLDEST,
            minor => Release::new(1, minor.parse().unwrap()),
        };
        Some(Example {
            since,
            edition,
            body,
        })
    };
    lines.filter_map(example).collect()
}

/// What is too new for the oldest release, in a program with one example on each line.
fn date(examples: &[Example], rustc: &Rustc) -> Vec<String> {
    let functions = examples
        .iter()
        .enumerate()
        .map(|(n, example)| example.as_function(&format!("example{n}")));
    let calls = String::from_iter((0..examples.len()).map(|n| format!("example{n}();")));
    let main = format!("{}fn main() {{ {calls} }}", String::from_iter(functions));
    Case::of("", &main).inspect(|program| {
        let examiner = Examiner {
            compiler: Compiler {
                rustc,
                judge: &Judge::default(),
            },
            text: &program.units[0].code.text,
            edition: 2024,
            flags: &[],
        };
        let dating = Dating::start(examiner, OLDEST).unwrap();
        let done = examiner.start_instances(&LINTS).unwrap().finish().unwrap();
        assert_eq!(done.diagnostics.errors(), []);
        let instances = done.instances(examiner.text).unwrap();
        let dated = dating.finish(program, Some(&(done, instances))).unwrap();
        assert!(!dated.lacked_clippy);
        dated.too_new.iter().map(ToString::to_string).collect()
    })
}

/// Only code that the local compiler takes is ever dated, so a newer row cannot be tried.
#[test]
fn every_row_dates_an_example_at_its_line_and_old_spellings_pass() {
    let rustc = Rustc::local().unwrap();
    let local = rustc.release.unwrap();
    let mut examples = examples();
    examples.retain(|example| example.since <= local);
    let finds = date(&examples, &rustc);
    let mut wrong = Vec::new();
    for (index, example) in examples.iter().enumerate() {
        let place = format!("demo/src/main.rs:{}: ", index + 1);
        let on_line = finds.iter().filter(|find| find.starts_with(&place));
        let on_line = Vec::from_iter(on_line);
        let needs = on_line
            .iter()
            .filter_map(|find| Release::parse(find.rsplit(' ').next()?));
        if needs.max().unwrap_or(OLDEST) != example.since {
            wrong.push(format!("{}: {on_line:?}", example.body));
        }
    }
    let syntax = rows::ROWS.iter().map(|row| (row.what, row.since));
    for (what, since) in syntax.chain(impls::ROWS.iter().map(|row| (row.what, row.since))) {
        let message = format!("{what} needs Rust 1.{since}");
        if since <= local.minor && !finds.iter().any(|find| find.ends_with(&message)) {
            wrong.push(format!("no example: {message}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// `OTHER_RUSTCS`, a list like `PATH`, adds compilers to the oldest and the local one.
#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn a_real_compiler_takes_just_the_examples_of_its_release_and_before() {
    let mut paths = vec![env::var("OLD_RUSTC").unwrap().into(), "rustc".into()];
    paths.extend(
        env::var_os("OTHER_RUSTCS")
            .iter()
            .flat_map(env::split_paths),
    );
    let mut wrong = Vec::new();
    for rustc in paths.iter().map(|path| Rustc::at(path).unwrap()) {
        for example in examples() {
            let examiner = Examiner {
                compiler: Compiler {
                    rustc: &rustc,
                    judge: &Judge::default(),
                },
                text: &Text::generated(&example.as_function("main")),
                edition: example.edition,
                flags: &[],
            };
            let done = examiner.start(&["--emit=metadata"]).unwrap().finish();
            let compiles = done.is_ok_and(|done| done.diagnostics.errors().is_empty());
            if compiles != (rustc.release.unwrap() >= example.since) {
                wrong.push(format!("{rustc}, compiles: {compiles}: {}", example.body));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
