//! Runs a solution on one input, and judges its answer.

use crate::compare::{self, Comparison};
use crate::excerpt;
use crate::find::{Sample, read};
use crate::panics;
use crate::solution::Solution;
use anyhow::{Context, Result, bail, ensure};
use problem_settings::{Compare, Settings};
use process_runner::cleanup::Scratch;
use process_runner::process::{self, Files, Limits, Run};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Duration;

/// Judges by the settings in a problem's manifest.
pub struct SampleRunner {
    pub limits: Limits,
    files: Files,
    comparison: Comparison,
    checker: Option<Vec<String>>,
    problem: PathBuf,
}

impl SampleRunner {
    pub fn of(problem: &Path) -> Result<SampleRunner> {
        let table = Settings::read(problem)?.samples()?;
        let usual = Limits::DEFAULT;
        Ok(SampleRunner {
            limits: Limits {
                time: table.time_limit.map_or(usual.time, Duration::from_secs_f64),
                memory_mib: table.memory_limit.map_or(usual.memory_mib, u64::from),
                ..usual
            },
            comparison: match (table.tolerance, table.compare) {
                (Some(gap), _) => Comparison::Within(gap),
                (None, Some(Compare::Words)) => Comparison::Words,
                (None, _) => Comparison::Lines,
            },
            files: Files {
                input: table.input_file,
                output: table.output_file,
            },
            checker: table.checker,
            problem: problem.to_path_buf(),
        })
    }

    /// As `run`, for the files of a sample. A failure says where they are.
    pub fn check(&self, sample: &Sample, solution: &dyn Solution) -> Result<Run> {
        let name = sample.name.rsplit('/').next().unwrap_or_default();
        let Some(input_file) = &sample.input else {
            let answer = sample.answers[0].display();
            bail!("the input is missing: there is no {name}.in beside {answer}");
        };
        ensure!(
            !sample.answers.is_empty() || self.checker.is_some(),
            "the expected output is missing: there is no {name}.out or {name}.ans beside {}",
            input_file.display()
        );
        let (input, expected) = (read(input_file)?, read_answer(&sample.answers)?);
        self.run(solution, &input, &expected).or_else(|failure| {
            require_utf8(input_file, &input)?;
            if let Some(file) = sample.answers.first() {
                require_utf8(file, &expected)?;
            }
            bail!("{failure:#}{}", excerpt::input(input_file, &input))
        })
    }

    /// Passes on exit code 0 and an answer that the settings accept.
    pub fn run(&self, solution: &dyn Solution, input: &[u8], expected: &[u8]) -> Result<Run> {
        let run = process::run_on_files(&mut solution.command(), input, &self.files, self.limits)?;
        let Output {
            status,
            stdout: actual,
            stderr,
        } = &run.output;
        let difference = self.comparison.difference(expected, actual);
        let mut advice = None;
        let mut report = if let Some(stopped) = &run.stopped {
            stopped.clone()
        } else if !status.success() {
            format!("ended with {status}")
        } else if let Some(checker) = &self.checker {
            match self.ask_checker(checker, [input, actual, expected])? {
                Some(objection) => objection,
                None => return Ok(run),
            }
        } else if let Some(difference) = &difference {
            advice = compare::lenient_setting(expected, actual);
            format!("wrong answer at line {}", difference.actual + 1)
        } else {
            return Ok(run);
        };
        // What was stopped may have flooded stderr, of which only the end is shown.
        let shown = run.stopped.as_ref().map_or(usize::MAX, |_| 1 << 16);
        let complaint = String::from_utf8_lossy(&stderr[stderr.len().saturating_sub(shown)..]);
        if status.code() == Some(panics::EXIT_CODE)
            && let Some(line) = panics::calling_line(solution, input, &self.files, &complaint)
        {
            report += &format!(", by a panic in the call at {line}");
        }
        if complaint.contains("has overflowed its stack") {
            report += &format!(", on a stack of {} MiB", self.limits.stack_mib);
        }
        let complaint = panics::restate(solution, &complaint);
        let focus = difference.unwrap_or_default();
        let title = (self.files.output.as_ref())
            .map_or("actual".to_string(), |file| format!("actual, in {file}"));
        report += &excerpt::around("expected", expected, focus.expected);
        report += &excerpt::around(&title, actual, focus.actual);
        report += &excerpt::ending("stderr", complaint.as_bytes());
        if solution.is_buffered() && (run.stopped.is_some() || status.code().is_none()) {
            report += "\n  its output is buffered, so the last of what it printed is lost; `cargo test` shows all";
        }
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
        let output = process::run(&mut checker, b"").context("the checker")?;
        let said = excerpt::ending("checker", &[output.stdout, output.stderr].concat());
        let status = output.status;
        match status.code() {
            Some(0) => Ok(None),
            // testlib's own failure, a shell's command that cannot run, or a crash.
            Some(3 | 126 | 127) | None => bail!("the checker failed: it ended with {status}{said}"),
            Some(_) => Ok(Some(format!(
                "wrong answer: the checker ended with {status}{said}"
            ))),
        }
    }
}

/// The text on which the files agree. It is empty if there are none.
fn read_answer(files: &[PathBuf]) -> Result<Vec<u8>> {
    let Some((first, others)) = files.split_first() else {
        return Ok(Vec::new());
    };
    let answer = read(first)?;
    for other in others {
        ensure!(
            Comparison::Lines
                .difference(&answer, &read(other)?)
                .is_none(),
            "{} and {} differ; keep the one that is the expected output",
            first.display(),
            other.display()
        );
    }
    Ok(answer)
}

fn require_utf8(file: &Path, bytes: &[u8]) -> Result<()> {
    ensure!(
        str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0')),
        "{} is not UTF-8, and may be UTF-16; save it as UTF-8",
        file.display()
    );
    Ok(())
}
