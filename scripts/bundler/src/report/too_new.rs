//! Puts into words why an older release refuses a bundle.

use super::phrases::judge_name;
use crate::load::{StandIn, has_stand_in};
use crate::plan::Plan;
use crate::releases::{Cause, Reason, instead_of};
use crate::rustc::diagnostics::Diagnostic;
use crate::workspace::release::Release;
use std::collections::BTreeSet;

pub fn restate(plan: &Plan, release: Release, reason: &Reason) -> Diagnostic {
    let holder = match plan.judge.compiler == Some(release) {
        true => format!("{} has {release}", judge_name(plan)),
        false => format!("the compiler is {release}"),
    };
    let needs = |what: &str, since| format!("{what} needs Rust 1.{since}, but {holder}");
    let inlined = reason.through.map(|id| match &reason.name {
        Some(name) => format!("`{name}` of {}", plan.crates[id].title()),
        None => format!("what is inlined for {}", plan.crates[id].title()),
    });
    let (message, mut advice) = match (&reason.cause, inlined) {
        (Cause::TooNew(feature), None) => (
            needs(&feature.what, feature.since),
            Vec::from_iter(
                feature
                    .advice()
                    .iter()
                    .map(|advice| format!("help: {advice}")),
            ),
        ),
        (Cause::TooNew(feature), Some(what)) => (
            needs(&what, feature.since),
            // A macro's variable would tell the user nothing.
            Vec::from_iter(
                (!feature.what.contains('$'))
                    .then(|| format!("note: its code has {}", feature.what.trim_end_matches(','))),
            ),
        ),
        (Cause::Error(error), what) => (
            format!(
                "{} does not compile; {holder}",
                what.as_deref().unwrap_or("this")
            ),
            vec![format!("note: {}", error.message)],
        ),
    };
    if let (Some(id), Some(name)) = (reason.through, &reason.name) {
        advice.extend(
            instead_of(&plan.crates[id].package.name, name).map(|help| format!("help: {help}")),
        );
    }
    Diagnostic {
        origin: reason.line.clone(),
        message,
        advice,
        ..Diagnostic::default()
    }
}

/// A line for each crate among the reasons that has a stand-in in some version.
pub fn stand_in_advice(plan: &Plan, reasons: &[Reason]) -> Vec<String> {
    let crates = BTreeSet::from_iter(reasons.iter().filter_map(|reason| reason.through));
    let advice = |source| {
        let stand_in @ StandIn {
            package, version, ..
        } = StandIn::of_any_release(source)?;
        let offers = Vec::from_iter(stand_in.offers()).join("`, `");
        Some(match has_stand_in(source) {
            true => {
                format!("help: the stand-in for {package} builds on any judge, and has `{offers}`")
            }
            false => format!(
                "help: a stand-in serves for {version}, so put this in Cargo.toml: {package} = \"={version}\""
            ),
        })
    };
    (crates.into_iter().filter_map(|id| advice(&plan.crates[id]))).collect()
}
