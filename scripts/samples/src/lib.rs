//! Finds, runs and judges a problem's samples, alike for the bundler and for `cargo test`.

pub mod cleanup;
pub mod compare;
pub mod process;
mod settings;

use anyhow::{Context, Result, bail};
use cleanup::Scratch;
use compare::Difference;
use settings::Settings;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Samples {
    /// In order. Half a pair is listed too, and is dealt with when it is checked.
    pub names: Vec<String>,
    pub settings: Settings,
    folder: PathBuf,
    problem: PathBuf,
}

impl Samples {
    /// The samples of the crate in the folder `problem`, or those of one of its dialects.
    pub fn find(problem: &Path, dialect: Option<&str>) -> Result<Samples> {
        let manifest = fs::read_to_string(problem.join("Cargo.toml"))?;
        let manifest: toml::Table = manifest.parse().context("cannot read Cargo.toml")?;
        let metadata = |key| manifest.get("package")?.get("metadata")?.get(key);
        let settings = Settings::new(metadata("samples"));
        let settings = settings.context("Cargo.toml: [package.metadata.samples]")?;

        // `oj download` writes to test/ unless it is told otherwise.
        let unused = entries(&problem.join("samples"))?.is_empty();
        let mut place = PathBuf::from(if unused { "test" } else { "samples" });
        place.extend(dialect);
        let folder = problem.join(&place);
        let mut files = entries(&folder)?;
        files.retain(|name| metadata("dialects").and_then(|all| all.get(name)).is_none());
        let names: BTreeSet<_> = (files.iter())
            .filter_map(|file| file.rsplit_once('.'))
            .filter(|(_, extension)| ["in", "out", "ans"].contains(extension))
            .map(|(name, _)| name.to_string())
            .collect();
        if let Some(file) = files.first().filter(|_| names.is_empty()) {
            bail!(
                "{}/ holds {file:?} but no sample; a sample is NAME.in with NAME.out or NAME.ans",
                place.display()
            );
        }
        Ok(Samples {
            names: names.into_iter().collect(),
            settings,
            folder,
            problem: problem.to_path_buf(),
        })
    }

    /// Passes on exit code 0 and an answer that the settings accept.
    pub fn check(&self, name: &str, solution: &mut Command) -> Result<()> {
        let has = |extension| self.folder.join(format!("{name}.{extension}")).exists();
        let extension = if has("ans") && !has("out") {
            "ans"
        } else {
            "out"
        };
        let files = [format!("{name}.in"), format!("{name}.{extension}")];
        if !has("in") {
            bail!("the input is missing: there is no {name}.in");
        }
        let expected = match &self.settings.checker {
            _ if has(extension) => self.read(&files[1])?,
            Some(_) => Vec::new(),
            None => bail!("the expected output is missing: there is no {name}.out or {name}.ans"),
        };
        let input = self.read(&files[0])?;
        let verdict = self.judge(solution, &input, &expected);
        for (file, bytes) in files.iter().zip([input, expected]) {
            let is_text = str::from_utf8(&bytes).is_ok_and(|text| !text.contains('\0'));
            if verdict.is_err() && !is_text {
                bail!("{file} is not UTF-8, and may be UTF-16; save it as UTF-8");
            }
        }
        verdict
    }

    /// A byte-order mark comes from the editor, never from the judge.
    fn read(&self, file: &str) -> Result<Vec<u8>> {
        let bytes = fs::read(self.folder.join(file));
        let bytes = bytes.with_context(|| format!("cannot read {file}"))?;
        let text = bytes.strip_prefix("\u{feff}".as_bytes());
        Ok(text.unwrap_or(&bytes).to_vec())
    }

    fn judge(&self, solution: &mut Command, input: &[u8], expected: &[u8]) -> Result<()> {
        let output = process::run(solution, input, self.settings.time_limit)?;
        let actual = &output.stdout;
        let difference = self.settings.comparison.difference(expected, actual);
        let mut advice = None;
        let mut report = if !output.status.success() {
            format!("ended with {}", output.status)
        } else if let Some(checker) = &self.settings.checker {
            match self.ask_checker(checker, [input, actual, expected])? {
                Some(objection) => objection,
                None => return Ok(()),
            }
        } else if let Some(difference) = &difference {
            advice = compare::lenient_setting(expected, actual);
            format!("wrong answer at line {}", difference.actual + 1)
        } else {
            return Ok(());
        };
        let focus = difference.unwrap_or(Difference {
            expected: 0,
            actual: 0,
        });
        report += &excerpt("expected", expected, focus.expected);
        report += &excerpt("actual", actual, focus.actual);
        report += &ending("stderr", &output.stderr);
        if let Some(setting) = advice {
            report += &format!(
                "\n  if the judge accepts this, put `{setting}` under [package.metadata.samples] in Cargo.toml"
            );
        }
        bail!(report)
    }

    /// Gives the checker copies of the input, the answer and the expected answer.
    /// Returns its objection, if it has one.
    fn ask_checker(&self, words: &[String], texts: [&[u8]; 3]) -> Result<Option<String>> {
        let (program, arguments) = (&words[0], &words[1..]);
        let mut checker = Command::new(process::locate(Path::new(program), &self.problem)?);
        checker.args(arguments).current_dir(&self.problem);
        let scratch = Scratch::new()?;
        for (name, text) in ["input", "actual", "expected"].into_iter().zip(texts) {
            fs::write(scratch.path().join(name), text)?;
            checker.arg(scratch.path().join(name));
        }
        let output = process::run(&mut checker, b"", process::DEFAULT_TIME_LIMIT);
        let output = output.context("the checker")?;
        let said = ending("checker", &[output.stdout, output.stderr].concat());
        let objection = format!(
            "wrong answer: the checker ended with {}{said}",
            output.status
        );
        Ok((!output.status.success()).then_some(objection))
    }
}

/// The names in a folder, in order, dotfiles aside. A missing folder has none.
fn entries(folder: &Path) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    if folder.exists() {
        for entry in fs::read_dir(folder).context("cannot list the samples")? {
            names.insert(entry?.file_name().to_string_lossy().into_owned());
        }
    }
    names.retain(|name| !name.starts_with('.'));
    Ok(names)
}

/// A title over the last lines of `text`, if it has any.
fn ending(title: &str, text: &[u8]) -> String {
    let text = text.trim_ascii_start();
    match compare::lines(text).count() {
        0 => String::new(),
        count => excerpt(title, text, count),
    }
}

/// A title over the lines around line index `focus`.
fn excerpt(title: &str, text: &[u8], focus: usize) -> String {
    const CONTEXT: usize = 5;
    const WIDTH: usize = 1000;
    let first = focus.saturating_sub(CONTEXT);
    let mut shown = match first {
        _ if text.trim_ascii().is_empty() => format!("\n  {title}: nothing"),
        0 => format!("\n  {title}:"),
        _ => format!("\n  {title}, from line {}:", first + 1),
    };
    let mut lines = compare::lines(text).skip(first);
    for (_, line) in lines.by_ref().take(2 * CONTEXT) {
        let start = String::from_utf8_lossy(&line[..line.len().min(WIDTH)]);
        let more = if line.len() > WIDTH { "..." } else { "" };
        shown += &format!("\n    {start}{more}");
    }
    if lines.next().is_some() {
        shown += "\n    ...";
    }
    shown
}
