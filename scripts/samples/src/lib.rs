//! Finds, runs and judges a problem's samples, alike for the bundler and for `cargo test`.

pub mod cleanup;
pub mod compare;
mod excerpt;
pub mod process;
mod settings;

use anyhow::{Context, Result, bail, ensure};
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

    /// Passes on exit code 0 and an answer that the settings accept. A failure says where the
    /// sample is.
    pub fn check(&self, name: &str, solution: &mut Command) -> Result<()> {
        let file = |extension| self.folder.join(format!("{name}.{extension}"));
        let input_file = file("in");
        let expected_file = [file("out"), file("ans")].into_iter().find(|f| f.exists());
        let folder = self.folder.display();
        if !input_file.exists() {
            bail!("the input is missing: there is no {name}.in in {folder}");
        }
        let expected = match (&expected_file, &self.settings.checker) {
            (Some(file), _) => read(file)?,
            (None, Some(_)) => Vec::new(),
            (None, None) => bail!(
                "the expected output is missing: there is no {name}.out or {name}.ans in {folder}"
            ),
        };
        let input = read(&input_file)?;
        let Err(failure) = self.judge(solution, &input, &expected) else {
            return Ok(());
        };
        require_utf8(&input_file, &input)?;
        if let Some(file) = &expected_file {
            require_utf8(file, &expected)?;
        }
        bail!("{failure:#}{}", excerpt::input(&input_file, &input))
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
        report += &excerpt::around("expected", expected, focus.expected);
        report += &excerpt::around("actual", actual, focus.actual);
        report += &excerpt::ending("stderr", &output.stderr);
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
        let said = excerpt::ending("checker", &[output.stdout, output.stderr].concat());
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

/// A byte-order mark comes from the editor, never from the judge.
fn read(file: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let text = bytes.strip_prefix("\u{feff}".as_bytes());
    Ok(text.unwrap_or(&bytes).to_vec())
}

fn require_utf8(file: &Path, bytes: &[u8]) -> Result<()> {
    ensure!(
        str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0')),
        "{} is not UTF-8, and may be UTF-16; save it as UTF-8",
        file.display()
    );
    Ok(())
}
