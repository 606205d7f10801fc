//! Programs that a stand-in or another edition could change, from `same_meaning.txt`.
//!
//! A case is `=== NAME TAGS`, and then its files. Its bundle, built in the judge's edition, must
//! print what Cargo's build does.
//!
//! | Tag | Meaning |
//! |---|---|
//! | `judge:NAME` | It is bundled for that judge. |
//! | `edition:YEAR`, `lib-edition:YEAR` | The edition of `demo` and of `common`, if not 2021. |
//! | `real` | A real crate is inlined. Without this tag, none may be. |
//! | `refused:PHRASE`, last | There is no bundle, but this phrase, at the line marked `// here`. |

use crate::fixture::{BUNDLE, Fixture, marked_place};

/// What is wrong, if anything.
fn check(title: &str, files: &str) -> Option<String> {
    let (tags, refusal) = match title.split_once(" refused:") {
        Some((tags, phrase)) => (tags, Some(phrase)),
        None => (title, None),
    };
    let tag = |name: &str| {
        tags.split(' ')
            .skip(1)
            .find_map(|tag| tag.strip_prefix(name))
    };
    let edition = tag("edition:").unwrap_or("2021");
    let fixture = Fixture::new(&format!("--- input\n{files}"));
    fixture.set_editions(tag("lib-edition:").unwrap_or("2021"), edition);
    let expected = fixture.cargo_output();
    assert_ne!(expected, "", "a silent program proves nothing");

    let run =
        fixture.bundler(&tag("judge:").map_or(String::new(), |judge| format!("--judge {judge}")));
    let report = run.stderr;
    if let Some(phrase) = refusal {
        let is_right =
            run.code == Some(1) && report.contains(&marked_place(files)) && report.contains(phrase);
        return (!is_right).then_some(report);
    }
    if run.code != Some(0)
        || report.contains("kept more")
        || report.contains("inlined") != tag("real").is_some()
    {
        return Some(report);
    }
    let edition = match tag("judge:") {
        Some("hydro" | "nowcoder") => "2015",
        Some("pta") => "2018",
        Some("kattis") => "2021",
        Some("luogu") => "2024",
        Some(other) => panic!("no edition is listed for {other}"),
        None => edition,
    };
    // The bundler has built it with the lints as they are, and a case may draw a warning.
    fixture.write(
        BUNDLE,
        format!("#![allow(warnings)]\n{}", fixture.read(BUNDLE)),
    );
    let actual = fixture.bundle_output("rustc", edition);
    (actual != expected).then(|| format!("Cargo: {expected}the bundle: {actual}"))
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn each_prints_what_cargos_build_does_or_is_refused_at_its_line() {
    let mut wrong = String::new();
    for case in include_str!("same_meaning.txt").split("=== ").skip(1) {
        let (title, files) = case.split_once('\n').unwrap();
        println!("{title}");
        wrong.extend(check(title, files).map(|what| format!("=== {title}\n{what}\n")));
    }
    assert!(wrong.is_empty(), "{wrong}");
}
