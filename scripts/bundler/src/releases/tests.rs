//! The examples, against the tables and against real compilers.

use super::advice::{self, Advice};
use super::new_feature::NewFeature;
use super::{Coverage, Dating, LINTS, impls, rows};
use crate::judges::Judge;
use crate::rustc::compilation::Compilation;
use crate::rustc::compiler::Compiler;
use crate::rustc::toolchain::Rustc;
use crate::syntax::text::Text;
use crate::tests::case::Case;
use crate::tests::fixture::{Fixture, old_rustc};
use crate::workspace::release::Release;
use std::env;
use testkit::outcome::{run, run_on};

const OLDEST: Release = Release::new(1, 41);

struct Example {
    since: Release,
    edition: u16,
    body: String,
}

impl Example {
    fn as_function(&self, name: &str) -> String {
        match self.body.starts_with("pub ") {
            true => format!("pub mod {name} {{ {} }} fn {name}() {{}}\n", self.body),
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
            body: body.to_string(),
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
    let main = format!(
        "{}fn main() {{ {calls} }} {SHOW}",
        String::from_iter(functions)
    );
    Case::of("", &main).inspect(|program| {
        let compilation = Compilation {
            compiler: Compiler {
                rustc,
                judge: &Judge::default(),
            },
            text: &program.units[0].code.text,
            edition: 2024,
            written_in: 2024,
            flags: &[],
        };
        let dating = Dating::start(compilation, OLDEST).unwrap();
        let compiled = compilation.compile_instances(&LINTS).unwrap();
        assert_eq!(compiled.errors, []);
        let dated = dating
            .finish(program, &Default::default(), &compiled)
            .unwrap();
        assert!(dated.clippy_coverage != Coverage::NoClippy && dated.blind.is_none());
        let describe = |feature: &NewFeature| {
            let line = compilation.text.origin(feature.offset).unwrap();
            let help = String::from_iter(
                feature
                    .advice()
                    .iter()
                    .map(|piece| format!("\nhelp: {piece}")),
            );
            format!(
                "{line}: {} needs Rust 1.{}{help}",
                feature.what, feature.since
            )
        };
        dated.too_new.iter().map(describe).collect()
    })
}

/// Only code that the local compiler takes is ever dated, so a newer row cannot be tried.
#[test]
fn every_row_dates_an_example_at_its_line_and_old_code_passes() {
    let rustc = Rustc::local().unwrap();
    let local = rustc.release.unwrap();
    let mut examples = examples();
    examples.retain(|example| example.since <= local);
    let features = date(&examples, &rustc);
    let features = Vec::from_iter(features.iter().filter_map(|feature| feature.lines().next()));
    let mut wrong = Vec::new();
    for (index, example) in examples.iter().enumerate() {
        let place = format!("demo/src/main.rs:{}: ", index + 1);
        let on_line = features
            .iter()
            .filter(|feature| feature.starts_with(&place));
        let on_line = Vec::from_iter(on_line);
        let needs = on_line
            .iter()
            .filter_map(|feature| Release::parse(feature.rsplit(' ').next()?));
        if needs.max().unwrap_or(OLDEST) != example.since {
            wrong.push(format!("{}: {on_line:?}", example.body));
        }
    }
    let syntax = rows::ROWS.iter().map(|row| (row.what, row.since));
    for (what, since) in syntax.chain(impls::ROWS.iter().map(|row| (row.what, row.since))) {
        let message = format!("{what} needs Rust 1.{since}");
        if since <= local.minor && !features.iter().any(|feature| feature.ends_with(&message)) {
            wrong.push(format!("no example: {message}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// `OTHER_RUSTCS`, a list like `PATH`, adds compilers to the oldest and the local one.
#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn a_real_compiler_takes_just_the_examples_of_its_release_and_before() {
    let mut paths = vec![old_rustc().into(), "rustc".into()];
    paths.extend(
        env::var_os("OTHER_RUSTCS")
            .iter()
            .flat_map(env::split_paths),
    );
    let mut wrong = Vec::new();
    for rustc in paths.iter().map(|path| Rustc::at(path).unwrap()) {
        for example in examples() {
            let compilation = Compilation {
                compiler: Compiler {
                    rustc: &rustc,
                    judge: &Judge::default(),
                },
                text: &Text::generated(&example.as_function("main")),
                edition: example.edition,
                written_in: example.edition,
                flags: &[],
            };
            let done = compilation.start(&["--emit=metadata"]).unwrap().finish();
            let compiles = done.is_ok_and(|done| done.diagnostics.errors().is_empty());
            if compiles != (rustc.release.unwrap() >= example.since) {
                wrong.push(format!("{rustc}, compiles: {compiles}: {}", example.body));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each piece of advice that the local compiler can try, and its release.
fn pieces_of_advice() -> Vec<(Release, &'static Advice)> {
    let local = Rustc::local().unwrap().release.unwrap();
    let all = advice::ALL.iter().flat_map(|(&since, pieces)| {
        (pieces.values()).map(move |piece| (Release::new(1, since), piece))
    });
    all.filter(|(since, _)| *since <= local).collect()
}

const SHOW: &str = "fn show<T: std::fmt::Debug>(value: T) { println!(\"{:?}\", value) }";

fn tried(advice: &Advice, spelling: &str) -> String {
    advice.test.replace('@', spelling)
}

#[test]
fn each_new_spelling_draws_its_advice_and_no_old_one_is_too_new() {
    let pieces = pieces_of_advice();
    let both = pieces.iter().flat_map(|&(since, piece)| {
        [&piece.new, &piece.old].map(|spelling| Example {
            since,
            edition: 2024,
            body: tried(piece, spelling),
        })
    });
    let features = date(&Vec::from_iter(both), &Rustc::local().unwrap());
    let on_line = |line: usize| {
        let place = format!("demo/src/main.rs:{line}: ");
        Vec::from_iter((features.iter()).filter(|feature| feature.starts_with(&place)))
    };
    let mut wrong = Vec::new();
    for (index, (_, piece)) in pieces.iter().enumerate() {
        let (of_new, of_old) = (on_line(2 * index + 1), on_line(2 * index + 2));
        let help = format!("help: {piece}");
        // Only respelling finds a lock or a field, so `old_judges` has those cases.
        let is_drawn = piece.new.ends_with(".lock();")
            || piece.new == "edge.0.1"
            || of_new.iter().any(|feature| feature.contains(&help));
        if !is_drawn || !of_old.is_empty() {
            wrong.push(format!("{piece}: {of_new:?}, {of_old:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn each_old_spelling_prints_on_the_oldest_compiler_what_the_new_one_does_today() {
    let (pieces, fixture) = (pieces_of_advice(), Fixture::empty());
    fixture.write("input", "first line\nsecond line\n");
    // The program's argument says which piece it runs.
    let outputs = |rustc: &str, edition: &str, spelling: fn(&Advice) -> &str| {
        let arm = |(index, (_, piece)): (usize, &(_, &Advice))| {
            format!("\"{index}\" => {{ {} }}\n", tried(piece, spelling(piece)))
        };
        let arms = String::from_iter(pieces.iter().enumerate().map(arm));
        let choice = "&*std::env::args().nth(1).unwrap()";
        fixture.write(
            "main.rs",
            format!("fn main() {{ match {choice} {{\n{arms}_ => {{}} }} }} {SHOW}"),
        );
        let arguments = format!("--cap-lints=allow --edition={edition} main.rs");
        run(&mut fixture.command(rustc, &arguments)).ends(0, &[]);
        Vec::from_iter((0..pieces.len()).map(|index| {
            let mut program = fixture.command(fixture.path("main"), &index.to_string());
            let input = std::fs::File::open(fixture.path("input")).unwrap();
            run_on(&mut program, input).ends(0, &[]).stdout
        }))
    };
    let new = outputs("rustc", "2024", |piece| &piece.new);
    let old = outputs(&old_rustc(), "2018", |piece| &piece.old);
    for (((_, piece), new), old) in pieces.iter().zip(new).zip(old) {
        let is_heard = !new.is_empty() || piece.test.starts_with("pub ");
        assert!(is_heard && new == old, "{piece}: {new:?}, {old:?}");
    }
}

/// `ready!` stands for `assert_matches!`, which only a compiler of 1.96 or later would take.
#[test]
fn a_macro_of_std_that_is_not_known_counts_as_new_as_the_local_compiler() {
    let rustc = Rustc::local().unwrap();
    let example = |call: &str| Example {
        since: OLDEST,
        edition: 2024,
        body: format!(
            "use std::task::Poll; fn f() -> Poll<u8> {{ {call}(Poll::Ready(())); todo!() }}"
        ),
    };
    let calls = [
        "std::task::ready!",
        "use std::task::ready; ready!",
        "std::dbg!",
    ];
    let features = date(&calls.map(example), &rustc);
    let message = format!(
        "`ready!`, as far as is known, needs Rust {}",
        rustc.release.unwrap()
    );
    let unknown = features
        .iter()
        .filter(|feature| feature.contains("as far as"));
    assert_eq!(
        Vec::from_iter(unknown.cloned()),
        [1, 2].map(|line| format!("demo/src/main.rs:{line}: {message}"))
    );
}
