//! Puts into words why a problem cannot be bundled, or why a judge would not take the bundle.

use super::{kib, other_editions, third_parties};
use crate::link::Bundle;
use crate::load::has_stand_in;
use crate::plan::Plan;
use crate::rustc::diagnostics::{Finding, summary};
use crate::select::Choice;
use crate::shake::Draft;
use crate::syntax::text::Origin;
use crate::workspace::graph::CrateId;
use crate::workspace::release::Release;

/// The user's line that leads to a library, and the crates on the way: first the one that the
/// line names, and last that library.
fn trail<'a>(
    plan: &Plan,
    draft: &'a Draft,
    library: CrateId,
) -> Option<(&'a Origin, Vec<CrateId>)> {
    let mut crates = vec![library];
    loop {
        let (user, origin) = draft.named_by.get(&crates[0])?;
        if plan.crates[*user].is_own() {
            return Some((origin.as_ref()?, crates));
        }
        crates.insert(0, *user);
    }
}

/// Blames the user's line for a crate that cannot be bundled, and gives the way round.
pub fn refusal(plan: &Plan, draft: &Draft, culprit: CrateId, reason: &str) -> String {
    let source = &plan.crates[culprit];
    let is_plain = source.is_own() && !source.needs_cargo();
    let Some((line, trail)) = trail(plan, draft, culprit).filter(|_| !is_plain) else {
        return reason.to_string();
    };
    let named = &plan.crates[trail[0]];
    let package = &named.package.name;
    let is_optional = |edge: &[CrateId]| {
        let mut entries = plan.crates[edge[0]].entries_for(&plan.crates[edge[1]]);
        entries.any(|entry| entry.optional)
    };
    let keep = "if the judge has that crate, bundle with --keep-crates";
    let advice = match plan.judge_name.zip(plan.judge.crates.get(package.as_str())) {
        _ if !named.is_published() => "write out in plain Rust what it generates".to_string(),
        Some((judge, _)) if plan.judge.has(named) => {
            let features = plan
                .judge
                .lacking_features(&plan.crates, trail[0])
                .join("`, `");
            format!("{judge} has that crate, but not with `{features}` on")
        }
        Some((judge, version)) => {
            format!(
                "{judge} has another version, so put this in Cargo.toml: {package} = \"={version}\""
            )
        }
        None if named.features.contains(&"default".into()) && trail.windows(2).any(is_optional) => {
            format!(
                "a feature brings that in, so set `default-features = false` for {package} in \
                 Cargo.toml and list only the features that you use; or, {keep}"
            )
        }
        None => keep.to_string(),
    };
    format!(
        "{line}: the crate `{}` cannot be bundled: {reason}; {advice}",
        named.name
    )
}

/// Why the compiler of this release, which is `whose`, is too old for an inlined crate.
pub fn too_old(
    plan: &Plan,
    choice: &Choice,
    release: Option<Release>,
    whose: &str,
) -> Option<String> {
    let release = release.filter(|_| choice.survey.errors.is_empty())?;
    let mut inlined = third_parties(&choice.draft).into_iter();
    let id = inlined.find(|&id| plan.crates[id].rust_version() > Some(release))?;
    let (mut line, trail) = trail(plan, &choice.draft, id)?;
    // The import says less than the line for which the stand-in did not suffice.
    if let Some(error) = choice
        .stand_in_error
        .as_ref()
        .filter(|_| has_stand_in(&plan.crates[trail[0]]))
    {
        line = error
            .origin
            .as_ref()
            .filter(|origin| origin.own)
            .unwrap_or(line);
    }
    let (title, need) = (plan.crates[id].title(), plan.crates[id].rust_version()?);
    Some(format!(
        "{line}: this calls for the real {title}, which needs Rust {need}; {whose} is {release}, which is too old"
    ))
}

/// Each finding says what some code needs.
pub fn too_new(plan: &Plan, mut found: Vec<Finding>, release: Release) -> String {
    found.sort_by_key(|finding| (finding.origin.clone(), finding.message.clone()));
    found.dedup();
    for finding in &mut found {
        finding.message += &format!(
            ", but {} has {release}",
            plan.judge_name.unwrap_or("the judge")
        );
    }
    summary(&found)
}

/// A last line for errors that arise only in the bundle's edition.
pub fn edition_cause(plan: &Plan, draft: &Draft) -> Option<String> {
    let (edition, moved) = (plan.edition, other_editions(plan, draft)?);
    let is_judges = plan.judge.edition(plan.solution().edition) == edition;
    let cause = match plan.judge_name.filter(|_| is_judges) {
        Some(judge) => format!("{judge} builds in edition {edition}"),
        None => format!("the bundle is built in edition {edition}"),
    };
    Some(format!(
        "\nnote: this compiles in its own edition ({moved}), but {cause}"
    ))
}

pub fn oversize(plan: &Plan, bundle: &Bundle) -> Option<String> {
    let size = bundle.text.code().len();
    let limit = plan.judge.source_limit.filter(|&limit| size > limit)?;
    let mut parts = bundle.sizes.clone();
    parts.sort_by_key(|(_, size)| std::cmp::Reverse(*size));
    let parts = parts
        .iter()
        .take(4)
        .map(|(name, size)| format!("{name} {}", kib(*size)));
    Some(format!(
        "the file is {} ({size} bytes), over {}'s limit of {} ({limit} bytes); the largest parts: {}",
        kib(size),
        plan.judge_name?,
        kib(limit).replace(".0 ", " "),
        Vec::from_iter(parts).join(", ")
    ))
}
