//! Finds and judges a folder of `NAME.in` and `NAME.out` pairs.
//! The `testkit` crate compiles this file too, so `cargo test` judges in the same way.

use super::process;
use anyhow::{Context, Result, bail};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Sample {
    pub name: String,
    folder: PathBuf,
}

/// The samples in name order. Half a pair is listed too, and fails when it is checked.
pub fn find(folder: &Path) -> Result<Vec<Sample>> {
    let mut names = BTreeSet::new();
    if folder.exists() {
        for entry in fs::read_dir(folder).context("cannot list the samples")? {
            let file = entry?.file_name().to_string_lossy().into_owned();
            let name = file.strip_suffix(".in").or(file.strip_suffix(".out"));
            names.extend(name.filter(|name| !name.starts_with('.')).map(String::from));
        }
    }
    let sample = |name| Sample {
        name,
        folder: folder.to_path_buf(),
    };
    Ok(names.into_iter().map(sample).collect())
}

impl Sample {
    pub fn read(&self, extension: &str) -> Result<Vec<u8>> {
        let file = format!("{}.{extension}", self.name);
        fs::read(self.folder.join(&file)).with_context(|| format!("cannot read {file}"))
    }

    /// Passes on exit code 0 and the expected lines, blanks at their ends aside.
    pub fn check(&self, executable: &Path) -> Result<()> {
        let expected = self.read("out")?;
        let output = process::run(&mut Command::new(executable), &self.read("in")?)?;
        let expected = lines(
            expected
                .strip_prefix("\u{feff}".as_bytes())
                .unwrap_or(&expected),
        );
        let actual = lines(&output.stdout);
        if output.status.success() && actual == expected {
            return Ok(());
        }
        let agreeing = expected
            .iter()
            .zip(&actual)
            .take_while(|(a, b)| a == b)
            .count();
        let mut report = match output.status.success() {
            true => format!("wrong answer at line {}", agreeing + 1),
            false => format!("ended with {}", output.status),
        };
        report += &excerpt("expected", &expected, agreeing);
        report += &excerpt("actual", &actual, agreeing);
        if !output.stderr.is_empty() {
            let stderr = lines(output.stderr.trim_ascii_start());
            report += &excerpt("stderr", &stderr, stderr.len());
        }
        bail!(report)
    }
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end).collect()
}

/// A title over the lines around line index `focus`.
fn excerpt(title: &str, lines: &[&[u8]], focus: usize) -> String {
    const CONTEXT: usize = 5;
    const WIDTH: usize = 1000;
    let first = focus.saturating_sub(CONTEXT);
    let mut text = match first {
        _ if lines.is_empty() => format!("\n  {title}: nothing"),
        0 => format!("\n  {title}:"),
        _ => format!("\n  {title}, from line {}:", first + 1),
    };
    for line in lines.iter().skip(first).take(2 * CONTEXT) {
        let shown = String::from_utf8_lossy(&line[..line.len().min(WIDTH)]);
        text += &format!(
            "\n    {shown}{}",
            if line.len() > WIDTH { "..." } else { "" }
        );
    }
    if lines.len() > first + 2 * CONTEXT {
        text += "\n    ...";
    }
    text
}
