//! Puts into words what a bundle is, and why a judge would not take it.

use crate::assemble::link::Bundle;
use crate::plan::Plan;
use crate::source::text::Origin;
use crate::source::{Draft, Unit};
use crate::verify::survey::Survey;
use crate::verify::toolchain::Release;
use crate::workspace::crates::Crate;
use std::collections::HashMap;

/// A draft, with what rustc said of it.
pub struct Attempt {
    pub draft: Draft,
    pub survey: Survey,
    /// By crate, the user's line that its stand-in did not suffice for.
    pub beyond: HashMap<usize, Origin>,
}

/// The bundle's first line.
pub fn title(plan: &Plan, draft: &Draft) -> String {
    let mut parts = vec![plan.solution().package.name.to_string()];
    if plan.dialects.names().len() > 1 {
        parts.push(format!("dialect {}", plan.dialect));
    }
    parts.extend(plan.judge_name.map(|name| format!("for {name}")));
    if !draft.kept.is_empty() {
        parts.push(format!("keeps {}", titles(kept(plan, draft))));
    }
    parts.join(", ")
}

/// `samples` is how many passed; `None` if nothing was checked.
pub fn success(
    plan: &Plan,
    attempt: &Attempt,
    bundle: &Bundle,
    samples: Option<usize>,
    place: &str,
) -> String {
    let checks = match samples {
        None => "NOT verified (--no-verify)".to_string(),
        Some(0) => "compiled only (no samples)".to_string(),
        Some(1) => "1 sample passed".to_string(),
        Some(count) => format!("{count} samples passed"),
    };
    let mut others = plan.dialects.names();
    others.retain(|&other| other != plan.dialect);
    let dialect = match others.join(", ") {
        others if others.is_empty() => String::new(),
        others => format!(", dialect {} (also on offer: {others})", plan.dialect),
    };
    let (name, size) = (&plan.solution().package.name, kib(bundle.text.code().len()));
    let mut lines = vec![format!("{name}: {checks}, {size}{dialect} -> {place}")];
    lines.extend(crate_notes(plan, &attempt.draft));
    lines.extend(edition_notes(plan, attempt));
    match samples {
        Some(_) => lines.extend(compiler_note(plan)),
        None => lines.extend(oversize(plan, bundle)),
    }
    lines.join("\n  ")
}

fn crate_notes(plan: &Plan, draft: &Draft) -> Vec<String> {
    let mut notes = Vec::new();
    let real: Vec<_> = third_party(plan, draft).map(|(_, source)| source).collect();
    if !real.is_empty() {
        let need = match real.iter().filter_map(|source| need(source)).max() {
            Some(release) => format!("needs Rust {release} or later"),
            None => "no Rust version is stated".to_string(),
        };
        notes.push(format!("inlined {}; {need}", titles(real.into_iter())));
    }
    let lacking = kept(plan, draft).filter(|source| !plan.judge.crates.contains(&source.title()));
    match (titles(lacking), plan.judge_name) {
        (lacking, _) if lacking.is_empty() => {}
        (lacking, Some(judge)) => notes.push(format!(
            "kept {lacking}, which {judge} is not known to have"
        )),
        (lacking, None) => notes.push(format!("kept {lacking}, which the judge must have")),
    }
    notes
}

/// The lints miss some changes, so the first line is there whatever they find.
fn edition_notes(plan: &Plan, attempt: &Attempt) -> Vec<String> {
    let sources = attempt.draft.units.iter().map(|unit| &plan.crates[unit.id]);
    let moved = sources.filter(|source| source.own && source.edition != plan.edition);
    let moved: Vec<_> = moved
        .map(|source| format!("{} is {}", source.package.name, source.edition))
        .collect();
    if moved.is_empty() {
        return Vec::new();
    }
    let (edition, moved) = (plan.edition, moved.join(", "));
    let mut notes = vec![format!(
        "built in edition {edition}, which can change meaning ({moved})"
    )];
    notes.extend(
        attempt
            .survey
            .changes
            .iter()
            .map(|change| format!("  {change}")),
    );
    if let Some(error) = attempt.survey.errors.first() {
        notes.push(format!("  rustc's edition lints could not run: {error}"));
    }
    notes
}

fn compiler_note(plan: &Plan) -> Option<String> {
    let (judge, rustc) = (plan.judge_name?, &plan.rustc);
    let release = plan
        .judge
        .compiler
        .filter(|&release| rustc.release != Some(release))?;
    let advice = match plan.rustc_is_given {
        true => String::new(),
        false => {
            format!("; to check with that: rustup toolchain install {release} --profile minimal")
        }
    };
    Some(format!(
        "checked with {rustc}, but {judge} has {release}{advice}"
    ))
}

pub fn oversize(plan: &Plan, bundle: &Bundle) -> Option<String> {
    let size = bundle.text.code().len();
    let limit = plan.judge.source_limit.filter(|&limit| size > limit)?;
    let mut parts = bundle.sizes.clone();
    parts.sort_by_key(|(_, size)| std::cmp::Reverse(*size));
    let parts: Vec<_> = parts
        .iter()
        .take(4)
        .map(|(name, size)| format!("{name} {}", kib(*size)))
        .collect();
    Some(format!(
        "the file is {} ({size} bytes), over {}'s limit of {} ({limit} bytes); the largest parts: {}",
        kib(size),
        plan.judge_name?,
        kib(limit).replace(".0 ", " "),
        parts.join(", ")
    ))
}

/// Why the compiler of this release, which is `whose`, is too old for an inlined crate.
pub fn too_old(plan: &Plan, attempt: &Attempt, release: Release, whose: &str) -> Option<String> {
    let mut units = third_party(plan, &attempt.draft);
    let (mut unit, source) = units.find(|(_, source)| need(source) > Some(release))?;
    let line = loop {
        let (user, origin) = unit.named_by.as_ref()?;
        match attempt.beyond.get(&unit.id).or(origin.as_ref()) {
            Some(origin) if origin.own => break origin,
            _ => unit = attempt.draft.units.iter().find(|unit| unit.id == *user)?,
        }
    };
    Some(format!(
        "{line}: this calls for the real {}, which needs Rust {}; {whose} is {release}, which is too old",
        source.title(),
        need(source)?
    ))
}

fn need(source: &Crate) -> Option<Release> {
    source
        .rust_version()
        .map(|version| Release(version.major, version.minor))
}

fn third_party<'a>(
    plan: &'a Plan,
    draft: &'a Draft,
) -> impl Iterator<Item = (&'a Unit, &'a Crate)> {
    let units = draft.units.iter().map(|unit| (unit, &plan.crates[unit.id]));
    units.filter(|(unit, source)| !source.own && !unit.stand_in)
}

fn kept<'a>(plan: &'a Plan, draft: &'a Draft) -> impl Iterator<Item = &'a Crate> {
    draft.kept.iter().map(|&id| &plan.crates[id])
}

fn titles<'a>(crates: impl Iterator<Item = &'a Crate>) -> String {
    let mut titles: Vec<_> = crates.map(Crate::title).collect();
    titles.sort();
    titles.join(", ")
}

fn kib(bytes: usize) -> String {
    format!("{:.1} KiB", bytes as f64 / 1024.0)
}
