//! Puts into words what a bundle is. `failures` has the reasons why there is none.

mod failures;

pub use failures::*;

use crate::link::Bundle;
use crate::plan::Plan;
use crate::select::Choice;
use crate::shake::Draft;
use crate::syntax::program::{Program, Root};
use crate::verify::Verified;
use crate::workspace::graph::{CrateId, Supplier};

/// A judge's compiler that is this many releases behind, about two years, is a real risk.
const FAR_BEHIND: u64 = 18;

/// The bundle's first line.
pub fn title(plan: &Plan, draft: &Draft) -> String {
    let mut parts = vec![plan.solution().package.name.to_string()];
    if plan.dialects.names().len() > 1 {
        parts.push(format!("dialect {}", plan.dialect.name));
    }
    parts.extend(plan.judge_name.map(|name| format!("for {name}")));
    parts.extend(titles(plan, &draft.unread).map(|titles| format!("keeps {titles}")));
    parts.join(", ")
}

/// One line, and below it only what the user should know before pasting.
pub fn success(
    plan: &Plan,
    choice: &Choice,
    program: &Program,
    bundle: &Bundle,
    verified: Option<Verified>,
    place: &str,
) -> String {
    let checks = match verified.as_ref().map(|verified| verified.samples) {
        None => "NOT verified (--no-verify)".to_string(),
        Some(0) => "compiled only (no samples)".to_string(),
        Some(1) => "1 sample passed".to_string(),
        Some(count) => format!("{count} samples passed"),
    };
    let mut facts = vec![checks, kib(bundle.text.code().len())];
    let (dialect, mut others) = (&plan.dialect.name, plan.dialects.names());
    others.retain(|other| other != dialect);
    if !others.is_empty() {
        facts.push(format!(
            "dialect {dialect} (also on offer: {})",
            others.join(", ")
        ));
    }
    facts.extend(verified.as_ref().and_then(|_| other_compiler(plan)));
    let name = &plan.solution().package.name;
    let mut lines = vec![format!("{name}: {} -> {place}", facts.join(", "))];
    lines.extend(crate_notes(plan, choice));
    lines.extend(edition_notes(plan, choice));
    lines.extend(windows_warning(plan, program));
    match verified {
        Some(verified) => lines.extend(age_notes(plan, &verified)),
        None => lines.extend(oversize(plan, bundle)),
    }
    lines.join("\n  ")
}

fn crate_notes(plan: &Plan, choice: &Choice) -> Vec<String> {
    let mut notes = Vec::new();
    let inlined = third_parties(&choice.draft);
    if let Some(titles) = titles(plan, &inlined) {
        notes.push(
            match inlined
                .iter()
                .filter_map(|&id| plan.crates[id].rust_version())
                .max()
            {
                Some(release) => format!("inlined {titles}; needs Rust {release} or later"),
                None => format!("inlined {titles}; no Rust version is stated"),
            },
        );
    }
    let mut lacking = choice.draft.unread.clone();
    lacking.retain(|&id| !plan.judge.has(&plan.crates[id]));
    notes.extend(titles(plan, &lacking).map(|titles| match plan.judge_name {
        Some(judge) => format!("kept {titles}, which {judge} is not known to have"),
        None => format!("kept {titles}, which the judge must have"),
    }));
    let left_out = titles(plan, &choice.left_out);
    notes.extend(left_out.map(|titles| format!("left out the unused imports of {titles}")));
    notes.extend(fallback_note(choice));
    notes
}

pub fn fallback_note(choice: &Choice) -> Option<String> {
    let error = choice
        .shaking_error
        .as_ref()?
        .to_string()
        .replace('\n', " ");
    Some(format!(
        "kept more library code than seems to be used, since without it: {error}"
    ))
}

fn edition_notes(plan: &Plan, choice: &Choice) -> Vec<String> {
    let mut found = Vec::from_iter(
        choice
            .survey
            .changes
            .iter()
            .map(|change| format!("  {change}")),
    );
    let error = choice.survey.errors.first();
    found.extend(error.map(|error| format!("  rustc's edition lints could not run: {error}")));
    let Some(moved) = other_editions(plan, &choice.draft).filter(|_| !found.is_empty()) else {
        return Vec::new();
    };
    let edition = plan.edition;
    found.insert(
        0,
        format!("built in edition {edition}, which can change meaning ({moved})"),
    );
    found
}

/// The user's crates in the bundle that are written in another edition than it is built in.
fn other_editions(plan: &Plan, draft: &Draft) -> Option<String> {
    let sources = draft.units.iter().map(|unit| &plan.crates[unit.id]);
    let moved = sources.filter(|source| source.is_own() && source.edition != plan.edition);
    let moved = Vec::from_iter(moved.map(|c| format!("{} is {}", c.package.name, c.edition)));
    (!moved.is_empty()).then(|| moved.join(", "))
}

fn windows_warning(plan: &Plan, program: &Program) -> Option<String> {
    let judge = plan.judge_name.filter(|_| plan.judge.windows)?;
    let (_, path) = program.paths().find(|(piece, path)| {
        let system = path.segments.get(2).filter(|_| path.segments[1] == "os");
        system.is_some_and(|system| system != "raw" && system != "windows")
            && path.place.conditions.is_empty()
            && program.root(piece, path) == Some(Root::Std)
    })?;
    let message = format!(
        "{judge} runs Windows, which has no `{}`",
        path.segments[..3].join("::")
    );
    Some(format!("warning: {}", program.error(path.head, message)))
}

fn other_compiler(plan: &Plan) -> Option<String> {
    let (judge, release, rustc) = (plan.judge_name?, plan.judge.compiler?, &plan.rustc);
    (rustc.release != Some(release))
        .then(|| format!("checked with {rustc} ({judge} has {release})"))
}

/// What may still be too new, when the judge's own compiler did not make the check.
fn age_notes(plan: &Plan, verified: &Verified) -> Vec<String> {
    let (Some(judge), Some(theirs), Some(ours)) =
        (plan.judge_name, plan.older_judge(), plan.rustc.release)
    else {
        return Vec::new();
    };
    let mut notes = Vec::new();
    let behind = ours.1.saturating_sub(theirs.1);
    if behind >= FAR_BEHIND {
        notes.push(format!(
            "warning: {judge}'s compiler is {behind} releases older, and may refuse code that passed \
             here; to be sure: rustup toolchain install {theirs} --profile minimal"
        ));
    }
    if verified.lacked_clippy {
        notes.push(format!(
            "not checked: whether {theirs} has every item of std that is used; \
             that needs clippy: rustup component add clippy"
        ));
    }
    notes
}

fn third_parties(draft: &Draft) -> Vec<CrateId> {
    let units = draft
        .units
        .iter()
        .filter(|unit| unit.supplier == Supplier::ThirdParty);
    units.map(|unit| unit.id).collect()
}

/// `None` if there are no crates.
fn titles(plan: &Plan, ids: &[CrateId]) -> Option<String> {
    let mut titles = Vec::from_iter(ids.iter().map(|&id| plan.crates[id].title()));
    titles.sort();
    (!titles.is_empty()).then(|| titles.join(", "))
}

fn kib(bytes: usize) -> String {
    format!("{:.1} KiB", bytes as f64 / 1024.0)
}
