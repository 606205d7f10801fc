//! Finds a problem's samples, and pairs their files.

use crate::strays;
use anyhow::{Context, Result};
use problem_settings::Settings;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// They are for samples alone. `oj download` writes to `test` unless it is told otherwise.
const SAMPLE_FOLDERS: [&str; 2] = ["samples", "test"];
/// atcoder-cli writes here. It is also Cargo's, so only whole pairs count.
const SHARED_FOLDERS: [&str; 1] = ["tests"];

/// Half a pair is a sample too, and fails when it is checked.
pub struct Sample {
    pub name: String,
    pub(crate) input: Option<PathBuf>,
    /// There may be both a `.out` and a `.ans`.
    pub(crate) answers: Vec<PathBuf>,
}

impl Sample {
    /// `None` for half a pair that has no input.
    pub fn read_input(&self) -> Result<Option<Vec<u8>>> {
        self.input.as_deref().map(read).transpose()
    }
}

/// A byte-order mark comes from the editor, never from the judge.
pub(crate) fn read(file: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let text = bytes.strip_prefix("\u{feff}".as_bytes());
    Ok(text.unwrap_or(&bytes).to_vec())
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
    let mut seen = BTreeSet::new();
    let mut halves = Vec::new();
    let mut others = Vec::new();
    for file in list_files(problem, &SAMPLE_FOLDERS, dialect, &mut seen)? {
        match half(problem, &file) {
            Some(half) => halves.push(half),
            None => others.push(file),
        }
    }
    let mut samples = pair(&halves);

    let shared = list_files(problem, &SHARED_FOLDERS, dialect, &mut seen)?;
    let halves = Vec::from_iter(shared.iter().filter_map(|file| half(problem, file)));
    let is_whole = |sample: &Sample| sample.input.is_some() && !sample.answers.is_empty();
    samples.extend(pair(&halves).into_iter().filter(is_whole));

    strays::refuse_possible_samples(&others, !samples.is_empty())?;
    samples.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(samples)
}

/// Every file for this dialect in the folders of these `names`, however deep, by its path from the
/// problem's folder. A link may lead to a folder that has been `seen`, and that is listed only once.
fn list_files(
    problem: &Path,
    names: &[&str],
    dialect: Option<&str>,
    seen: &mut BTreeSet<PathBuf>,
) -> Result<Vec<String>> {
    let mut folders = entries(problem)?;
    folders.retain(|name| names.contains(&name.to_lowercase().as_str()));
    folders.retain(|name| problem.join(name).is_dir());
    let inside = |name: &str| Vec::from_iter(folders.iter().map(|f| format!("{f}/{name}")));
    let (mut pending, left_out) = match dialect {
        Some(dialect) => (inside(dialect), Vec::new()),
        None => {
            let dialects = Settings::read(problem)?.dialects()?;
            let left_out = dialects.0.keys().flat_map(|name| inside(name)).collect();
            (folders.clone(), left_out)
        }
    };
    pending.retain(|folder| problem.join(folder).is_dir());
    pending.reverse();

    let mut files = Vec::new();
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
    names.retain(|name| !name.starts_with('.') && !is_backup(name));
    names.sort();
    Ok(names)
}

fn is_backup(name: &str) -> bool {
    let is_autosave = name.starts_with('#') && name.ends_with('#');
    is_autosave || ["~", ".bak", ".orig"].iter().any(|end| name.ends_with(end))
}

fn half(problem: &Path, file: &str) -> Option<Half> {
    let (stem, extension) = strays::without_txt(file).rsplit_once('.')?;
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
    samples
}
