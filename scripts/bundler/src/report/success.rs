//! Puts into words what a bundle is, and what the user should know before pasting it.

use super::phrases::{fallback_note, kib, other_editions, over_source_limit};
use crate::link::Bundle;
use crate::plan::Plan;
use crate::resolve::{Program, Root};
use crate::select::Choice;
use crate::shake::Draft;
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
    facts.extend(lowered_from_2024(plan, &choice.draft));
    let name = &plan.solution().package.name;
    let mut lines = vec![format!("{name}: {} -> {place}", facts.join(", "))];
    lines.extend(crate_notes(plan, choice));
    lines.extend(edition_notes(plan, choice));
    lines.extend(windows_warning(plan, program));
    match verified {
        Some(verified) => lines.extend(age_notes(plan, &verified)),
        None => {
            let limit = plan.judge.limit_passed_by(bundle.text.code());
            lines.extend(limit.map(|limit| over_source_limit(plan, bundle, limit)));
        }
    }
    lines.join("\n  ")
}

fn crate_notes(plan: &Plan, choice: &Choice) -> Vec<String> {
    let mut notes = Vec::new();
    let inlined = choice.draft.supplied_by(Supplier::ThirdParty);
    if let Some(titles) = titles(plan, &inlined) {
        let versions = inlined
            .iter()
            .filter_map(|&id| plan.crates[id].rust_version());
        notes.push(match versions.max() {
            Some(release) => format!("inlined {titles}; needs Rust {release} or later"),
            None => format!("inlined {titles}; no Rust version is stated"),
        });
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

/// 2024 drops some temporaries sooner, and rustc's lints miss cases in which that matters.
fn lowered_from_2024(plan: &Plan, draft: &Draft) -> Option<String> {
    let moved = draft
        .in_other_editions(&plan.crates, plan.edition)
        .into_iter();
    let lowered = moved.filter(|source| source.edition >= 2024 && plan.edition < 2024);
    let mut names = Vec::from_iter(lowered.map(|source| source.package.name.as_str()));
    // A problem and its own library have one name.
    names.dedup();
    let (names, edition) = (names.join(" and "), plan.edition);
    (!names.is_empty()).then(|| format!("the 2024 code of {names} is built in edition {edition}"))
}

fn edition_notes(plan: &Plan, choice: &Choice) -> Vec<String> {
    let changes = choice.survey.edition_changes.iter();
    let mut details = Vec::from_iter(changes.map(|change| format!("  {change}")));
    if let Some(error) = choice.survey.errors.first() {
        details.push(format!("  rustc's edition lints could not run: {error}"));
    }
    let moved = other_editions(plan, &choice.draft);
    if details.is_empty() || moved.is_empty() {
        return Vec::new();
    }
    let (edition, moved) = (plan.edition, moved.join(", "));
    let heading = format!("built in edition {edition}, which can change meaning ({moved})");
    [vec![heading], details].concat()
}

fn windows_warning(plan: &Plan, program: &Program) -> Option<String> {
    let judge = plan.judge_name.filter(|_| plan.judge.windows)?;
    let (_, path) = program.paths().find(|(expansion, path)| {
        let system = path.segments.get(2).filter(|_| path.segments[1] == "os");
        system.is_some_and(|system| system != "raw" && system != "windows")
            && path.place.conditions.is_empty()
            && program.root(expansion, path) == Some(Root::Std)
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
    let behind = ours.minor.saturating_sub(theirs.minor);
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

/// `None` if there are no crates.
fn titles(plan: &Plan, ids: &[CrateId]) -> Option<String> {
    let mut titles = Vec::from_iter(ids.iter().map(|&id| plan.crates[id].title()));
    titles.sort();
    (!titles.is_empty()).then(|| titles.join(", "))
}
