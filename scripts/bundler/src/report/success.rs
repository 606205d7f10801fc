//! Puts into words what a bundle is, and what the user should know before pasting it.

use super::dialects;
use super::phrases::{fallback_note, judge_name, kib, left_out, over_source_limit};
use crate::assemble::Assembled;
use crate::link::Bundle;
use crate::plan::Plan;
use crate::printing::Buffering;
use crate::releases::{Coverage, Respelt, Spelling};
use crate::resolve::Program;
use crate::select::Choice;
use crate::shake::Draft;
use crate::syntax::text::Origin;
use crate::verify::Verified;
use crate::workspace::graph::{CrateId, Supplier};
use crate::workspace::release::Release;
use std::collections::BTreeSet;

/// Said before rustup starts.
pub fn installation(release: Release) -> String {
    format!(
        "installing Rust {release}, the judge's compiler, once; RUSTUP_AUTO_INSTALL=0 turns this off"
    )
}

/// The bundle's first line.
pub fn title(plan: &Plan, draft: &Draft, program: &Program) -> String {
    let mut parts = vec![plan.solution().package.name.to_string()];
    parts.extend(dialects::in_force(plan, &program.units[0].code));
    parts.extend(plan.judge.name.iter().map(|name| format!("for {name}")));
    parts.extend(titles(plan, &draft.unread).map(|titles| format!("keeps {titles}")));
    parts.join(", ")
}

/// One line, and below it only what the user should know before pasting.
pub fn success(
    plan: &Plan,
    choice: &Choice,
    program: &Program,
    assembled: &Assembled,
    verified: Option<Verified>,
    place: &str,
) -> String {
    let Assembled {
        bundle,
        respelt,
        buffering,
    } = assembled;
    let checks = match verified.as_ref().map(|verified| verified.samples) {
        None => "NOT verified (--no-verify)".to_string(),
        Some(0) => "compiled only (no samples)".to_string(),
        Some(1) => "1 sample passed".to_string(),
        Some(count) => format!("{count} samples passed"),
    };
    let mut facts = vec![checks];
    let slowest = verified.as_ref().and_then(|verified| verified.slowest);
    facts.extend(slowest.map(|time| format!("the slowest in {:.2} s", time.as_secs_f64())));
    facts.push(kib(bundle.text.code().len()));
    facts.extend(matches!(buffering, Buffering::Buffered).then(|| "output buffered".to_string()));
    facts.extend(dialects::in_force(plan, &program.units[0].code));
    if plan.judge.editions.len() > 1 && plan.judge.editions.contains(&plan.edition) {
        facts.push(format!("submit as edition {}", plan.edition));
    }
    facts.extend(verified.as_ref().and_then(|_| other_compiler(plan)));
    let name = &plan.solution().package.name;
    let mut lines = vec![format!("{name}: {} -> {place}", facts.join(", "))];
    lines.extend(dialects::on_offer(plan));
    lines.extend(respelt_notes(plan, respelt));
    lines.extend(why_not_buffered(plan, buffering));
    lines.extend(leftover_dbg(program));
    lines.extend(crate_notes(plan, choice));
    lines.extend(size_note(plan, bundle));
    lines.extend(verified.and_then(|verified| unchecked_items(plan, verified.clippy_coverage)));
    lines.join("\n  ")
}

fn unchecked_items(plan: &Plan, coverage: Coverage) -> Option<String> {
    let (items, remedy) = match coverage {
        Coverage::All => return None,
        Coverage::OnlyCalls => (
            "the rarer constants and types of std that are used",
            "a newer clippy: rustup update",
        ),
        Coverage::Blind | Coverage::NoClippy => (
            "every item of std that is used",
            "clippy: rustup component add clippy",
        ),
    };
    let judge = judge_name(plan);
    Some(format!(
        "not checked: whether {judge} has {items}; that needs {remedy}"
    ))
}

fn why_not_buffered(plan: &Plan, buffering: &Buffering) -> Option<String> {
    let cause = match buffering {
        Buffering::NotNeeded | Buffering::Buffered => return None,
        Buffering::NoRoom => format!("there is no room within {}'s limit", judge_name(plan)),
        Buffering::Unsafe(cause) => cause.clone(),
    };
    Some(format!(
        "output is not buffered, since {cause}; for many lines, write \
         `let mut out = BufWriter::new(stdout().lock());` and `writeln!(out, …)`"
    ))
}

fn leftover_dbg(program: &Program) -> Option<String> {
    let calls = program
        .calls_of_std(&["dbg"])
        .filter(|(_, call)| call.place.conditions.is_empty());
    let lines =
        BTreeSet::from_iter(calls.filter_map(|(_, call)| program.origin(call.end).cloned()));
    let note = format!(
        "`dbg!` is left in, and is slow on the judge too, at {}",
        places(&lines)
    );
    (!lines.is_empty()).then_some(note)
}

fn places(lines: &BTreeSet<Origin>) -> String {
    const SHOWN: usize = 3;
    let first = Vec::from_iter(lines.iter().take(SHOWN).map(ToString::to_string)).join(", ");
    match lines.len().saturating_sub(SHOWN) {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

fn respelt_notes(plan: &Plan, respelt: &Respelt) -> Vec<String> {
    let release = plan.release().map(|release| format!(" for Rust {release}"));
    let release = release.unwrap_or_default();
    let mut notes = Vec::new();
    let names = Vec::from_iter(respelt.supplied.iter().copied()).join("`, `");
    for (spelling, lines) in &respelt.lines {
        let (verb, what) = match spelling {
            Spelling::Method => ("supplied", &*format!("`{names}`")),
            other => ("respelt", other.row().1),
        };
        notes.push(format!("{verb}{release}: {what}, at {}", places(lines)));
    }
    notes
}

fn crate_notes(plan: &Plan, choice: &Choice) -> Vec<String> {
    let mut notes = Vec::new();
    let inlined = choice.draft.supplied_by(Supplier::ThirdParty);
    if let Some(titles) = titles(plan, &inlined) {
        let versions = inlined
            .iter()
            .filter_map(|&id| plan.crates[id].rust_version());
        notes.push(match versions.max() {
            // What a crate states is about all of its code, and the part here has been checked.
            _ if plan.may_be_too_new() => format!("inlined {titles}"),
            Some(release) => format!("inlined {titles}; needs Rust {release} or later"),
            None => format!("inlined {titles}; no Rust version is stated"),
        });
    }
    let mut lacking = choice.draft.unread.clone();
    lacking.retain(|&id| !plan.judge.has(&plan.crates[id]));
    notes.extend(titles(plan, &lacking).map(|titles| match &plan.judge.name {
        Some(judge) => format!("kept {titles}, which {judge} is not known to have"),
        None => format!("kept {titles}, which the judge must have"),
    }));
    let left_out = titles(plan, &choice.left_out);
    notes.extend(left_out.map(|titles| format!("left out the unused imports of {titles}")));
    notes.extend(fallback_note(choice));
    notes
}

/// Only a file that was not verified can be over the limit.
fn size_note(plan: &Plan, bundle: &Bundle) -> Option<String> {
    if let Some(limit) = plan.judge.limit_passed_by(bundle.text.code()) {
        return Some(over_source_limit(plan, bundle, limit));
    }
    let judge = judge_name(plan);
    let what = left_out(bundle.layout)?;
    Some(format!("left out {what}, to fit {judge}'s limit"))
}

fn other_compiler(plan: &Plan) -> Option<String> {
    let (judge, release, rustc) = (judge_name(plan), plan.judge.compiler?, &plan.rustc);
    (rustc.release != Some(release))
        .then(|| format!("checked with {rustc}, not with {judge}'s own {release}"))
}

/// `None` if there are no crates.
fn titles(plan: &Plan, ids: &[CrateId]) -> Option<String> {
    let mut titles = Vec::from_iter(ids.iter().map(|&id| plan.crates[id].title()));
    titles.sort();
    (!titles.is_empty()).then(|| titles.join(", "))
}
