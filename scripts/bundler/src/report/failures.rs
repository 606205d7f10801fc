//! Puts into words why a problem cannot be bundled, or why a judge would not take the bundle.

use super::phrases::{fallback_note, judge_name, other_editions, over_source_limit};
use crate::link::Bundle;
use crate::load::has_stand_in;
use crate::plan::Plan;
use crate::rustc::diagnostics::{Diagnostic, summary};
use crate::select::{Choice, Refusal};
use crate::shake::{Draft, Trail};
use crate::verify::{Rejection, TooNewCrate};
use crate::workspace::release::Release;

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
        Rejection::CompileErrors(errors) => summary(&errors),
        Rejection::CrateTooNewForCompiler(library) => {
            too_new_crate(plan, choice, &library, "this compiler")
        }
        Rejection::EditionErrors(errors) => {
            format!(
                "{}\n{}",
                summary(&errors),
                edition_cause(plan, &choice.draft)
            )
        }
        Rejection::CodeTooNew { uses, judge } => too_new_code(plan, uses, judge),
        Rejection::FailedSample { name, report } => format!("sample {name}: {report}"),
    }
}

fn too_new_crate(plan: &Plan, choice: &Choice, library: &TooNewCrate, compiler: &str) -> String {
    let TooNewCrate {
        id,
        needs,
        available,
    } = library;
    let reason = format!(
        "this calls for the real {}, which needs Rust {needs}; {compiler} is {available}, which is too old",
        plan.crates[*id].title()
    );
    let Some(trail) = choice.draft.trail(*id) else {
        return reason;
    };
    // The import says less than the line for which the stand-in did not suffice.
    let error_line = (choice.stand_in_error.as_ref()).and_then(|error| error.origin.as_ref());
    let line = match error_line {
        Some(line) if line.own && has_stand_in(&plan.crates[trail.crates[0]]) => line,
        _ => trail.line,
    };
    format!("{line}: {reason}")
}

/// Each of the `uses` says which release some code needs.
fn too_new_code(plan: &Plan, mut uses: Vec<Diagnostic>, release: Release) -> String {
    uses.sort_by_key(|found| (found.origin.clone(), found.message.clone()));
    uses.dedup();
    for found in &mut uses {
        found.message += &format!(", but {} has {release}", judge_name(plan));
    }
    summary(&uses)
}

fn edition_cause(plan: &Plan, draft: &Draft) -> String {
    let (edition, moved) = (plan.edition, other_editions(plan, draft).join(", "));
    let cause = match plan.judge_name {
        Some(judge) if plan.judge.edition(plan.solution().edition) == edition => {
            format!("{judge} builds in edition {edition}")
        }
        _ => format!("the bundle is built in edition {edition}"),
    };
    format!("note: this compiles in its own edition ({moved}), but {cause}")
}
