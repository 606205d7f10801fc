//! Puts into words why a problem cannot be bundled, or why a judge would not take the bundle.

use super::phrases::{fallback_note, judge_name, over_source_limit};
use crate::link::Bundle;
use crate::load::{StandIn, has_stand_in};
use crate::plan::Plan;
use crate::rustc::diagnostics::{in_full, summary};
use crate::select::{Choice, Refusal};
use crate::shake::{Draft, Trail};
use crate::verify::{Faults, Rejection, TooNewCrate};

/// rustc's codes for a `#![feature]` that a stable or a curbed compiler refuses.
const UNSTABLE_FEATURE: [&str; 2] = ["E0554", "E0725"];

/// Blames the user's line for a crate that cannot be bundled, and gives the way round.
pub fn refusal(plan: &Plan, Refusal { draft, obstacle }: &Refusal) -> String {
    let (culprit, reason) = (&plan.crates[obstacle.krate], &obstacle.reason);
    let reason_has_users_line = culprit.is_own() && !culprit.needs_cargo();
    match draft.trail(obstacle.krate) {
        Some(trail) if !reason_has_users_line => format!(
            "{}: the crate `{}` cannot be bundled: {reason}; {}",
            trail.line,
            plan.crates[trail.crates[0]].name,
            way_round(plan, &trail)
        ),
        _ => reason.clone(),
    }
}

fn way_round(plan: &Plan, trail: &Trail) -> String {
    const KEEP_CRATES: &str = "if the judge has that crate, bundle with --keep-crates";
    let (id, judge) = (trail.crates[0], judge_name(plan));
    let (named, package) = (&plan.crates[id], &plan.crates[id].package.name);
    if !named.is_published() {
        return "write out in plain Rust what it generates".to_string();
    }
    if plan.judge.has(named) {
        let features = plan.judge.lacking_features(&plan.crates, id).join("`, `");
        return format!("{judge} has that crate, but not with `{features}` on");
    }
    if let Some(version) = plan.judge.crates.get(package.as_str()) {
        return format!(
            "{judge} has another version, so put this in Cargo.toml: {package} = \"={version}\""
        );
    }
    let has_optional_step = trail.crates.windows(2).any(|pair| {
        let mut entries = plan.crates[pair[0]].entries_for(&plan.crates[pair[1]]);
        entries.any(|entry| entry.optional)
    });
    if has_optional_step && named.features.contains(&"default".into()) {
        return format!(
            "a feature brings that in, so set `default-features = false` for {package} in \
             Cargo.toml and list only the features that you use; or, {KEEP_CRATES}"
        );
    }
    KEEP_CRATES.to_string()
}

pub fn rejection(plan: &Plan, choice: &Choice, bundle: &Bundle, why: Rejection) -> String {
    let with_fallback_note = |reason: String| match fallback_note(choice) {
        Some(note) => format!("{reason}\n  {note}"),
        None => reason,
    };
    match why {
        Rejection::CrateTooNewForJudge(library) => with_fallback_note(too_new_crate(
            plan,
            choice,
            &library,
            "the judge's compiler",
        )),
        Rejection::OverSourceLimit { limit } => {
            with_fallback_note(over_source_limit(plan, bundle, limit))
        }
        Rejection::CrateTooNewForCompiler(library) => {
            too_new_crate(plan, choice, &library, "this compiler")
        }
        Rejection::Faults(found) => faults(plan, choice, found),
        Rejection::FailedSample { name, report } => format!("sample {name}: {report}"),
    }
}

fn too_new_crate(plan: &Plan, choice: &Choice, library: &TooNewCrate, compiler: &str) -> String {
    let TooNewCrate {
        id,
        needs,
        available,
    } = library;
    let title = plan.crates[*id].title();
    let why = format!("which needs Rust {needs}; {compiler} is {available}, which is too old");
    let Some(trail) = choice.draft.trail(*id) else {
        return format!("this calls for the real {title}, {why}");
    };
    let named = &plan.crates[trail.crates[0]];
    let Some(stand_in) = StandIn::of_any_release(named) else {
        return format!("{}: this calls for the real {title}, {why}", trail.line);
    };
    let (package, version) = (stand_in.package, stand_in.version);
    if !has_stand_in(named) {
        return format!(
            "{}: this calls for the real {title}, {why}\n  help: a stand-in serves for \
             {version}, so put this in Cargo.toml: {package} = \"={version}\"",
            trail.line
        );
    }
    // The import says less than the line for which the stand-in did not suffice.
    let error = choice.stand_in_error.as_ref();
    let at_users_line = error
        .and_then(|error| Some((error.origin.as_ref().filter(|line| line.own)?, &error.quote)));
    let (line, what) = match at_users_line {
        Some((line, quote)) if !quote.is_empty() && !quote.contains('\n') => {
            (line, format!("`{quote}`"))
        }
        Some((line, _)) => (line, "this".to_string()),
        None => (trail.line, "this".to_string()),
    };
    format!(
        "{line}: {what} calls for the real {title}, {why}\n  help: the stand-in for {package} has {}",
        stand_in.offers
    )
}

/// rustc's first few errors, and every other find.
fn faults(plan: &Plan, choice: &Choice, mut found: Faults) -> String {
    if let Some(release) = plan.older_judge() {
        for find in &mut found.too_new {
            find.message += &format!(", but {} has {release}", judge_name(plan));
        }
    }
    for error in &mut found.compile_errors {
        if plan.judge.name.is_some()
            && UNSTABLE_FEATURE.contains(&error.code.as_deref().unwrap_or_default())
        {
            error.advice =
                vec!["help: judges run stable Rust, so do without this feature".to_string()];
        }
    }
    let mut finds = [found.edition_changes, found.too_new].concat();
    finds.sort_by_key(|find| (find.origin.clone(), find.message.clone()));
    finds.dedup();
    let mut parts = vec![summary(&found.compile_errors)];
    if found.is_editions_fault {
        parts.push(edition_cause(plan, &choice.draft));
    }
    parts.push(in_full(&finds));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn edition_cause(plan: &Plan, draft: &Draft) -> String {
    let edition = plan.edition;
    let moved = draft.in_other_editions(&plan.crates, edition);
    let editions = moved
        .iter()
        .map(|source| format!("{} is {}", source.package.name, source.edition));
    let cause = match &plan.judge.name {
        Some(judge) if plan.judge.edition(plan.solution().edition) == edition => {
            format!("{judge} builds in edition {edition}")
        }
        _ => format!("the bundle is built in edition {edition}"),
    };
    let note = format!(
        "note: this compiles in its own edition ({}), but {cause}",
        Vec::from_iter(editions).join(", ")
    );
    // The user can rewrite their own code, and not a third party's.
    let third_parties = moved.iter().filter(|source| !source.is_own());
    match third_parties.map(|source| source.edition).max() {
        Some(newer) if newer > edition && plan.judge.edition(newer) == newer => {
            format!("{note}\nhelp: put `edition = \"{newer}\"` in the problem's Cargo.toml")
        }
        _ => note,
    }
}
