//! Puts into words why a problem cannot be bundled, or why a judge would not take the bundle.

use super::phrases::{fallback_note, judge_name, over_source_limit};
use super::too_new;
use crate::link::Bundle;
use crate::plan::Plan;
use crate::rustc::diagnostics::{in_full, summary};
use crate::select::{Choice, Refusal};
use crate::shake::{Draft, UseChain};
use crate::syntax::text::{Origin, error_at};
use crate::verify::{Faults, Rejection};
use crate::workspace::release::Release;
use std::collections::BTreeMap;

/// rustc's codes for a `#![feature]` that a stable or a curbed compiler refuses.
const UNSTABLE_FEATURE: [&str; 2] = ["E0554", "E0725"];

/// Blames the user's line for a crate that cannot be bundled, and gives the way round.
pub fn refusal(plan: &Plan, Refusal { draft, obstacle }: &Refusal) -> String {
    let (culprit, reason) = (&plan.crates[obstacle.krate], &obstacle.reason);
    let reason_has_users_line = culprit.is_own() && !culprit.needs_cargo();
    match draft.use_chain(obstacle.krate) {
        Some(chain) if !reason_has_users_line => format!(
            "{}: the crate `{}` cannot be bundled: {reason}; {}",
            chain.line,
            plan.crates[chain.crates[0]].name,
            way_round(plan, &chain)
        ),
        _ => reason.clone(),
    }
}

fn way_round(plan: &Plan, chain: &UseChain) -> String {
    const KEEP_CRATES: &str = "if the judge has that crate, bundle with --keep-crates";
    let (id, judge) = (chain.crates[0], judge_name(plan));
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
    if *package == "rand" {
        return format!("{KEEP_CRATES}\n  help: {}", without_system_randomness(plan));
    }
    KEEP_CRATES.to_string()
}

/// Turning rand's default features off also takes `rand::rng()` away, so that alone is no advice.
fn without_system_randomness(plan: &Plan) -> String {
    const NEEDS: Release = Release::new(1, 63);
    const KIB: usize = 45;
    let fits = plan.release() >= Some(NEEDS)
        && plan
            .judge
            .source_limit
            .is_none_or(|limit| limit >= KIB << 10);
    match fits {
        true => "put `rand = { version = \"0.9\", default-features = false, features = [\"small_rng\"] }` \
                 in Cargo.toml, and for `rand::rng()`, write \
                 `<rand::rngs::SmallRng as rand::SeedableRng>::seed_from_u64(1)`"
            .to_string(),
        false => format!(
            "even rand's small_rng takes Rust {NEEDS} and about {KIB} KiB, so write \
             `let mut seed = 88172645463325252u64;` once, and for each random number \
             `{{ seed ^= seed << 7; seed ^= seed >> 9; seed }}`"
        ),
    }
}

/// `lacking` says what Windows lacks, and where that is first used.
pub fn not_on_windows(plan: &Plan, lacking: BTreeMap<String, Option<Origin>>) -> String {
    let judge = judge_name(plan);
    let line = |(what, origin): (_, Option<_>)| {
        format!(
            "{}\n",
            error_at(
                origin.as_ref(),
                format!("{judge} runs Windows, which {what}")
            )
        )
    };
    String::from_iter(lacking.into_iter().map(line))
        + "  help: read and write through `io::stdin()` and `io::stdout()`, or put this code \
           under `#[cfg(unix)]` and give Windows its own"
}

pub fn rejection(plan: &Plan, choice: &Choice, bundle: &Bundle, why: Rejection) -> String {
    match why {
        Rejection::OverSourceLimit { limit } => {
            let lines = [
                Some(over_source_limit(plan, bundle, limit)),
                fallback_note(choice),
            ];
            Vec::from_iter(lines.into_iter().flatten()).join("\n  ")
        }
        Rejection::BlindToEditions(reason) => format!(
            "{} cannot tell whether this code means the same in edition {}: {reason}; use another \
             release of Rust, or write the problem and its libraries in that edition",
            plan.newest_rustc, plan.edition
        ),
        Rejection::BlindToAge(reason) => format!(
            "{} cannot tell whether {}'s compiler takes this file: {reason}; install that \
             compiler, or name it with --rustc",
            plan.newest_rustc,
            judge_name(plan)
        ),
        Rejection::Faults(found) => faults(plan, choice, found),
        Rejection::FailedSample { name, report } => format!("sample {name}: {report}"),
    }
}

/// rustc's first few errors, and every other reason.
fn faults(plan: &Plan, choice: &Choice, mut found: Faults) -> String {
    for error in &mut found.compile_errors {
        if plan.judge.name.is_some()
            && UNSTABLE_FEATURE.contains(&error.code.as_deref().unwrap_or_default())
        {
            error.advice =
                vec!["help: judges run stable Rust, so do without this feature".to_string()];
        }
    }
    let mut others = found.edition_changes;
    if let Some((release, reasons)) = &found.too_new {
        others.extend(
            reasons
                .iter()
                .map(|reason| too_new::restate(plan, *release, reason)),
        );
    }
    others.sort_by_key(|one| (one.origin.clone(), one.message.clone()));
    others.dedup();
    let mut parts = vec![summary(&found.compile_errors)];
    if found.is_editions_fault {
        parts.push(edition_cause(plan, &choice.draft));
    }
    parts.push(in_full(&others));
    if let Some((_, reasons)) = &found.too_new {
        parts.extend(too_new::stand_in_advice(plan, reasons));
        parts.extend(fallback_note(choice));
    }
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
