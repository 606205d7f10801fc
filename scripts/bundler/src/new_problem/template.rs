//! The files of a new problem.

use crate::judges::Judge;

const MANIFEST: &str = include_str!("../../template/manifest.toml");
const SOLUTION: &str = include_str!("../../template/src/main.rs");
const SAMPLE_TEST: &str = include_str!("../../template/tests/samples.rs");

/// That of a problem without a judge.
const EDITION: u16 = 2021;
/// The template's imports need it, and so does `common`.
const OLDEST_EDITION: u16 = 2018;

/// Each file of a new problem, with its text.
pub fn files(name: &str, judge: &Judge) -> Vec<(String, String)> {
    let newest = judge.editions.iter().copied().max();
    let edition = newest.unwrap_or(EDITION).max(OLDEST_EDITION);
    let mut manifest = (MANIFEST.replace("EDITION", &edition.to_string())).replace("NAME", name);
    if let Some(judge) = &judge.name {
        manifest += &format!("\n[package.metadata.bundle]\njudge = \"{judge}\"\n");
    }
    let mut files = vec![
        ("Cargo.toml".into(), manifest),
        ("src/main.rs".into(), SOLUTION.to_string()),
        ("tests/samples.rs".into(), SAMPLE_TEST.to_string()),
    ];
    // Cargo's `rust-version` would tell clippy too, but it cannot be older than the edition, nor
    // newer than the user's compiler.
    if let Some(release) = judge.compiler {
        let settings = format!("# The judge's release of Rust.\nmsrv = \"{release}\"\n");
        files.push((".clippy.toml".into(), settings));
    }
    files
}
