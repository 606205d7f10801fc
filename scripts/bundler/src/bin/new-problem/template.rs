//! The files of a new problem.

use crate::page::Page;
use bundler::judges::Judge;
use bundler::plain_text::comment;

/// Its edition is that of `cargo new`. The bundler carries the code into the judge's.
const MANIFEST: &str = include_str!("../../../template/manifest.toml");
const SOLUTION: &str = include_str!("../../../template/src/main.rs");
const SAMPLE_TEST: &str = include_str!("../../../template/tests/samples.rs");

/// Each file of a new problem, with its text.
pub fn files(name: &str, judge: &Judge, page: Option<&Page>) -> Vec<(String, String)> {
    let mut manifest = MANIFEST.replace("NAME", name);
    let mut files = Vec::new();
    match page.is_some_and(Page::is_interactive) {
        true => manifest = without_tests(&manifest),
        false => files.push(("tests/samples.rs".into(), SAMPLE_TEST.to_string())),
    }
    manifest.extend(page.map(tables_of));
    if let Some(judge) = &judge.name {
        manifest += &format!("\n[package.metadata.bundle]\njudge = \"{judge}\"\n");
    }
    let heading = page.map(|page| comment(&format!("{}\n{}", page.title, page.link)) + "\n");
    files.push(("src/main.rs".into(), heading.unwrap_or_default() + SOLUTION));
    // Cargo's `rust-version` would tell clippy too, but it cannot be older than the edition, nor
    // newer than the user's compiler.
    if let Some(release) = judge.compiler {
        let settings = format!("# The judge's release of Rust.\nmsrv = \"{release}\"\n");
        files.push((".clippy.toml".into(), settings));
    }
    files.push(("Cargo.toml".into(), manifest));
    files
}

fn tables_of(page: &Page) -> String {
    // A line without control characters is quoted alike in JSON and in TOML.
    let [link, title] =
        [&page.link, &page.title].map(|text| serde_json::Value::from(text.as_str()));
    let mut tables = format!("\n[package.metadata.page]\nlink = {link}\ntitle = {title}\n");
    let table = page.samples_table();
    let lines = [
        table
            .time_limit
            .map(|seconds| format!("time-limit = {seconds}\n")),
        table
            .memory_limit
            .map(|mib| format!("memory-limit = {mib}\n")),
        table
            .input_file
            .map(|name| format!("input-file = \"{name}\"\n")),
        table
            .output_file
            .map(|name| format!("output-file = \"{name}\"\n")),
    ];
    let lines = String::from_iter(lines.into_iter().flatten());
    if !lines.is_empty() {
        tables += &format!("\n[package.metadata.samples]\n{lines}");
    }
    tables
}

fn without_tests(manifest: &str) -> String {
    let mut is_in_test = false;
    let lines = manifest.split_inclusive('\n').filter(|line| {
        if line.starts_with('[') {
            is_in_test = line.starts_with("[[test]]");
        }
        !is_in_test
    });
    String::from_iter(lines).trim_end().to_string() + "\n"
}
