//! Finds a problem's samples, and pairs their files.

use crate::manifest::Manifest;
use anyhow::{Context, Result, bail};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// `oj download` writes to `test` unless it is told otherwise.
const FOLDERS: [&str; 2] = ["samples", "test"];
const FORM: &str = "a sample is NAME.in with NAME.out or NAME.ans";

/// What people call the two halves of a sample.
const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "stdin"];
const ANSWER_WORDS: [&str; 6] = ["out", "output", "stdout", "ans", "answer", "expected"];

/// Half a pair is a sample too, and fails when it is checked.
pub struct Sample {
    pub name: String,
    pub(crate) input: Option<PathBuf>,
    /// There may be both a `.out` and a `.ans`.
    pub(crate) answers: Vec<PathBuf>,
}

/// A file that is named as one half of a sample.
struct Half {
    /// Its path from the problem's folder, without the extension.
    stem: String,
    is_input: bool,
    path: PathBuf,
}

/// The samples of the crate in the folder `problem`, or those of one of its dialects, in order.
pub fn find(problem: &Path, dialect: Option<&str>) -> Result<Vec<Sample>> {
    let mut halves = Vec::new();
    let mut others = Vec::new();
    for file in list_files(problem, dialect)? {
        match half(problem, &file) {
            Some(half) => halves.push(half),
            None => others.push(file),
        }
    }
    if let Some(file) = first_misnamed(&others) {
        bail!("{file} looks like a sample, but cannot be paired; {FORM}");
    }
    if let Some(file) = others.first().filter(|_| halves.is_empty()) {
        bail!("there is {file} but no sample; {FORM}");
    }
    Ok(pair(&halves))
}

/// Every file for this dialect, however deep, by its path from the problem's folder.
fn list_files(problem: &Path, dialect: Option<&str>) -> Result<Vec<String>> {
    let mut folders = entries(problem)?;
    folders.retain(|name| FOLDERS.contains(&name.to_lowercase().as_str()));
    folders.retain(|name| problem.join(name).is_dir());
    let inside = |name: &str| Vec::from_iter(folders.iter().map(|f| format!("{f}/{name}")));
    let (mut pending, left_out) = match dialect {
        Some(dialect) => (inside(dialect), Vec::new()),
        None => {
            let dialects = Manifest::read(problem)?.dialects();
            let left_out = dialects.iter().flat_map(|name| inside(name)).collect();
            (folders.clone(), left_out)
        }
    };
    pending.retain(|folder| problem.join(folder).is_dir());
    pending.reverse();

    let mut files = Vec::new();
    // A link may lead to a folder a second time.
    let mut seen = BTreeSet::new();
    while let Some(name) = pending.pop() {
        let path = problem.join(&name);
        if !path.is_dir() {
            files.push(name);
        } else if !left_out.contains(&name) && seen.insert(path.canonicalize()?) {
            let inner = entries(&path)?.into_iter().rev();
            pending.extend(inner.map(|inner| format!("{name}/{inner}")));
        }
    }
    Ok(files)
}

/// The names in a folder, in order, but for dotfiles and an editor's backups.
fn entries(folder: &Path) -> Result<Vec<String>> {
    let unreadable = || format!("cannot list {}", folder.display());
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).with_context(unreadable)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| !name.starts_with(['.', '#']) && !name.ends_with('~'));
    names.sort();
    Ok(names)
}

fn half(problem: &Path, file: &str) -> Option<Half> {
    let (stem, extension) = without_txt(file).rsplit_once('.')?;
    let is_input = match extension.to_lowercase().as_str() {
        "in" => true,
        "out" | "ans" => false,
        _ => return None,
    };
    Some(Half {
        stem: stem.to_string(),
        is_input,
        path: problem.join(file),
    })
}

/// Notepad adds `.txt` to whatever name it is given.
fn without_txt(file: &str) -> &str {
    match file.rsplit_once('.') {
        Some((rest, extension)) if extension.eq_ignore_ascii_case("txt") => without_txt(rest),
        _ => file,
    }
}

/// The first file that is a sample under another convention. Its name ends in a word for a half,
/// as `input1.txt` does; or it has a twin with the word for the other, as `in/big` has `out/big`.
fn first_misnamed(files: &[String]) -> Option<&String> {
    let words = |file: &str| {
        let lower = without_txt(file).to_lowercase();
        let words = lower.split(|c: char| !c.is_alphabetic());
        Vec::from_iter(words.filter(|word| !word.is_empty()).map(String::from))
    };
    let is_input = |word: &String| INPUT_WORDS.contains(&word.as_str());
    let is_answer = |word: &String| ANSWER_WORDS.contains(&word.as_str());
    let are_twins = |input: &[String], answer: &[String]| {
        let mut pairs = input.iter().zip(answer);
        let is_counterpart = |(a, b)| a == b || is_input(a) && is_answer(b);
        input != answer && input.len() == answer.len() && pairs.all(is_counterpart)
    };
    let all = Vec::from_iter(files.iter().map(|file| words(file)));
    let looks_like_sample = |own: &Vec<String>| {
        own.last()
            .is_some_and(|last| is_input(last) || is_answer(last))
            || all.iter().any(|other| are_twins(own, other))
    };
    all.iter().position(looks_like_sample).map(|at| &files[at])
}

/// An answer belongs to the inputs of its very name, or else to those that differ only in case.
fn pair(halves: &[Half]) -> Vec<Sample> {
    let (inputs, answers): (Vec<_>, Vec<_>) = halves.iter().partition(|half| half.is_input);
    let sample = |half: &Half| Sample {
        name: (half.stem.strip_prefix("samples/").unwrap_or(&half.stem)).to_string(),
        input: half.is_input.then(|| half.path.clone()),
        answers: Vec::new(),
    };
    let mut samples = Vec::from_iter(inputs.iter().map(|input| sample(input)));
    for answer in answers {
        let has_exact_input = inputs.iter().any(|input| input.stem == answer.stem);
        let belongs_to = |input: &Half| match has_exact_input {
            true => input.stem == answer.stem,
            false => input.stem.to_lowercase() == answer.stem.to_lowercase(),
        };
        let mut owners = Vec::from_iter((0..inputs.len()).filter(|&at| belongs_to(inputs[at])));
        if owners.is_empty() {
            owners.push(samples.len());
            samples.push(sample(answer));
        }
        for owner in owners {
            samples[owner].answers.push(answer.path.clone());
        }
    }
    samples.sort_by(|a, b| a.name.cmp(&b.name));
    samples
}
