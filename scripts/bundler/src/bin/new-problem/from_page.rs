//! Makes the problem of a page, or adds to it the samples that it lacks.

use crate::create::create;
use crate::identity::Identity;
use crate::page::{Page, Sample};
use crate::{names, template, wording};
use anyhow::{Result, bail};
use bundler::judges::Judge;
use bundler::workspace::{self, Workspace};
use cargo_metadata::Package;
use process_runner::interrupts::uninterrupted;
use samples::compare::Comparison;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

/// Says what it has done, and adds to the `new_names`. `name` and `judge` are the user's, and win
/// over the page's.
pub fn make(
    workspace: &mut Workspace,
    page: &Page,
    name: Option<&str>,
    judge: Option<&str>,
    new_names: &mut Vec<String>,
) -> Result<String> {
    let identity = Identity::new(&page.link, &page.title);
    let is_wanted = |problem: &&Package| match name {
        Some(name) => problem.name == name,
        None => page_of(problem).as_ref() == Some(&identity),
    };
    if let Some(problem) = workspace.problems().into_iter().find(is_wanted) {
        let name = problem.name.to_string();
        if page_of(problem).is_some_and(|other| other != identity) {
            bail!(
                "`{name}` was made from another page, which its Cargo.toml names; choose another name"
            );
        }
        let folder = problem.manifest_path.with_file_name("");
        let count = add_samples(folder.as_std_path(), page.runnable_samples())?;
        return Ok(wording::added_samples(&name, count));
    }
    let name = match name {
        Some(name) => names::check_is_free(workspace, name).map(|()| name.to_string())?,
        None => names::first_free(workspace, &identity.name())?,
    };
    let judge = judge.or(identity.judge());
    let judge = judge.map_or(Ok(Judge::default()), Judge::find)?;
    page.samples_table().check()?;
    let mut files = template::files(&name, &judge, Some(page));
    files.extend(sample_files(page.runnable_samples(), &[]));
    create(workspace, &name, &files)?;
    new_names.push(name.clone());
    Ok(wording::created(&name, &judge, page))
}

/// The page that a problem was made from.
fn page_of(problem: &Package) -> Option<Identity> {
    let page = workspace::settings(problem).ok()?.page()?;
    Some(Identity::new(&page.link, &page.title))
}

/// Two files for each, by their paths in the problem's folder, under names that are not `taken`.
fn sample_files<'a>(
    new: impl IntoIterator<Item = &'a Sample>,
    taken: &[samples::Sample],
) -> Vec<(String, String)> {
    let names = (1..).map(|number| format!("sample-{number}"));
    let free = names.filter(|name| !taken.iter().any(|old| old.name.eq_ignore_ascii_case(name)));
    let files = new.into_iter().zip(free).flat_map(|(sample, name)| {
        [
            (format!("samples/{name}.in"), sample.input.clone()),
            (format!("samples/{name}.out"), sample.output.clone()),
        ]
    });
    files.collect()
}

/// A sample goes by its input, since the user may have renamed it or corrected its answer.
/// Returns how many were lacking.
fn add_samples(problem: &Path, offered: &[Sample]) -> Result<usize> {
    let present = samples::find(problem, None)?;
    let mut inputs = Vec::new();
    for sample in &present {
        inputs.extend(sample.read_input()?);
    }
    let is_lacking = |sample: &&Sample| {
        let differs = |input: &Vec<u8>| {
            Comparison::Lines
                .difference(input, sample.input.as_bytes())
                .is_some()
        };
        inputs.iter().all(differs)
    };
    let lacking = Vec::from_iter(offered.iter().filter(is_lacking));
    let files = sample_files(lacking.iter().copied(), &present);
    uninterrupted(|| write_all_or_none(problem, &files))?;
    Ok(lacking.len())
}

/// It replaces no file.
fn write_all_or_none(folder: &Path, files: &[(String, String)]) -> Result<()> {
    let mut made = Vec::new();
    for (name, text) in files {
        let path = folder.join(name);
        let file =
            fs::create_dir_all(path.with_file_name("")).and_then(|()| File::create_new(&path));
        let written = file.and_then(|mut file| {
            made.push(path);
            file.write_all(text.as_bytes())
        });
        if let Err(error) = written {
            made.iter().try_for_each(fs::remove_file)?;
            bail!("cannot write {name}: {error}");
        }
    }
    Ok(())
}
