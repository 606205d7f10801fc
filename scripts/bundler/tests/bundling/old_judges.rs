//! Today's Rust for nowcoder, from `old_judges.txt`. Each case is bundled twice, with rustc 1.41
//! as the judge's compiler and with none, and must fare alike.
//!
//! A case is `=== NAME TAGS`, and then its files. Its bundle must build on 1.41 and today without
//! a warning, print what Cargo's build does, and be what `--no-verify` writes.
//!
//! `CASE=NAME` runs only the cases whose names start so.
//!
//! | Tag or file | Meaning |
//! |---|---|
//! | `edition:YEAR` | The edition of `demo`, if not 2021. |
//! | `warns` | A compiler may warn, as it does in Cargo's build, or of the braces of a respelt block. |
//! | `beyond-1.41` | It has something that nowcoder has and 1.41 lacks, so that compiler is left out. |
//! | `refused` | There must be no bundle. |
//! | `--- said`, `--- not-said` | The report must have, or must lack, each line of this. |
//! | `--- pasted`, `--- not-pasted` | The same for the bundle. |

use crate::fixture::{BUNDLE, Fixture, old_rustc};

/// What is wrong, if anything.
fn check(title: &str, files: &str) -> Result<(), String> {
    let tags = Vec::from_iter(title.split(' ').skip(1));
    let lists = "--- input\n--- said\n--- not-said\n--- pasted\n--- not-pasted";
    let fixture = Fixture::new(&format!("{lists}\n{files}"));
    let with_derive = "{ version = '=0.5.0', features = ['derive'] }";
    fixture.replace("demo/Cargo.toml", "'=0.5.0'", with_derive);
    let edition = tags.iter().find_map(|tag| tag.strip_prefix("edition:"));
    fixture.set_editions("2021", edition.unwrap_or("2021"));
    let expected = fixture.cargo_output();
    assert_ne!(expected, "", "a silent program proves nothing");
    let agrees = |text: &str, list: &str| {
        let (wanted, unwanted) = (fixture.read(list), fixture.read(&format!("not-{list}")));
        let missing = wanted.lines().find(|line| !text.contains(line));
        let found = (unwanted.lines()).find(|line| !line.is_empty() && text.contains(line));
        match missing.or(found) {
            Some(line) => Err(format!("wrong about `{line}`:\n{text}")),
            None => Ok(()),
        }
    };

    let is_refused = tags.contains(&"refused");
    let mut bundles = Vec::new();
    let old = Vec::from_iter((!tags.contains(&"beyond-1.41")).then(old_rustc));
    let flags = old.iter().map(|rustc| format!("--rustc {rustc}"));
    for compiler in [String::new()].into_iter().chain(flags) {
        let run = fixture.bundler(&format!("--judge nowcoder -o - {compiler}"));
        if run.code != Some(is_refused.into()) {
            return Err(format!("{compiler}: {}", run.stderr));
        }
        agrees(&run.stderr, "said").map_err(|what| format!("{compiler}: {what}"))?;
        bundles.push(run.stdout);
    }
    if is_refused {
        return Ok(());
    }
    fixture.bundler("--judge nowcoder --no-verify").ends(0, &[]);
    let bundle = fixture.read(BUNDLE);
    assert_eq!(bundles, vec![&bundle[..]; bundles.len()]);
    agrees(&bundle, "pasted")?;
    if tags.contains(&"warns") {
        fixture.write(BUNDLE, format!("#![allow(warnings)]\n{bundle}"));
    }
    for rustc in old.iter().map(String::as_str).chain(["rustc"]) {
        let actual = fixture.bundle_output(rustc, "2015");
        if actual != expected {
            return Err(format!("Cargo: {expected}{rustc}: {actual}"));
        }
    }
    Ok(())
}

/// `half` is 0 or 1, so that two tests share the work.
fn check_half(half: usize) {
    let mut wrong = String::new();
    let cases = include_str!("old_judges.txt").split("=== ").skip(1);
    let wanted = std::env::var("CASE").unwrap_or_default();
    for case in cases
        .skip(half)
        .step_by(2)
        .filter(|case| case.starts_with(&wanted))
    {
        let (title, files) = case.split_once('\n').unwrap();
        println!("{title}");
        wrong.extend(
            check(title, files)
                .err()
                .map(|what| format!("=== {title}\n{what}\n")),
        );
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn the_odd_cases_fare_alike_with_and_without_the_judges_compiler() {
    check_half(0);
}

#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn so_do_the_even_ones() {
    check_half(1);
}

#[test]
#[cfg(unix)]
#[ignore = "slow; .ci/run runs it"]
fn only_a_release_that_lacks_a_form_gets_it_respelt_and_lines_keep_their_numbers() {
    let main = "fn main() {
        let _out = std::io::stdout().lock();
        for n in [1,
            2] { println!(\"{n}\",
        ); }
        } // the end";
    let fixture = Fixture::new(&format!("--- demo/src/main.rs\n{main}"));
    let source = fixture.read("demo/src/main.rs");
    let forms = [".lock_()", ".iter().copied()", "n = n"];
    for (release, respelt) in [
        ("1.52", [true, true, true]),
        ("1.53", [true, false, true]),
        ("1.58", [true, false, false]),
        ("1.61", [false, false, false]),
    ] {
        let flags = "--no-verify --edition 2018 --rustc mock/judge-rustc";
        fixture
            .with_rustup(&format!("{release}.0"))
            .bundler(flags)
            .ends(0, &[]);
        let bundle = fixture.read(BUNDLE);
        assert_eq!(
            forms.map(|form| bundle.contains(form)),
            respelt,
            "{release}"
        );
        assert_eq!(bundle.lines().nth(6), Some("} // the end"));
    }
    assert_eq!(fixture.read("demo/src/main.rs"), source);
}

#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn the_compilers_own_error_is_shown_where_no_find_explains_it() {
    let fixture = Fixture::new(
        "--- demo/src/main.rs
        fn gap() -> u32 { 1u8.ilog(2) }
        fn main() { std::collections::BTreeSet::<f64>::new(); gap(); }",
    );
    let run = fixture.bundler(&format!("--judge nowcoder --rustc {}", old_rustc()));
    let phrases = ["main.rs:1: `ilog` needs Rust 1.67", "main.rs:2: ", "Ord"];
    let report = run.ends(1, &phrases).stderr;
    assert_eq!(report.matches("main.rs:1: ").count(), 1, "{report}");
}

#[test]
#[cfg(unix)]
fn what_the_judges_compiler_accepts_passes_whatever_the_tables_think() {
    let fixture = Fixture::new("--- demo/src/main.rs\nfn main() { let _ = 1u8.ilog(2); }");
    let run = fixture.with_rustup("1.44.1").bundler("--judge nowcoder");
    assert_eq!(run.ends(0, &[]).stderr.lines().count(), 1);
}
