//! What the reports of success and of failure both say.

use crate::link::Bundle;
use crate::plan::Plan;
use crate::select::Choice;
use crate::shake::Draft;
use std::cmp::Reverse;

/// Why the bundle has more than the shaker chose, if it does.
pub fn fallback_note(choice: &Choice) -> Option<String> {
    let error = choice.shaking_error.as_ref()?.to_string();
    Some(format!(
        "kept more library code than seems to be used, since without it: {}",
        error.replace('\n', " ")
    ))
}

/// The user's crates in the bundle that are written in another edition than it is built in.
pub fn other_editions(plan: &Plan, draft: &Draft) -> Vec<String> {
    let moved = draft
        .in_other_editions(&plan.crates, plan.edition)
        .into_iter();
    (moved.map(|source| format!("{} is {}", source.package.name, source.edition))).collect()
}

pub fn over_source_limit(plan: &Plan, bundle: &Bundle, limit: usize) -> String {
    let size = bundle.text.code().len();
    let mut sections = Vec::from_iter(&bundle.sections);
    sections.sort_by_key(|section| Reverse(section.bytes));
    let largest = (sections.iter().take(4)).map(|s| format!("{} {}", s.name, kib(s.bytes)));
    format!(
        "the file is {} ({size} bytes), over {}'s limit of {} ({limit} bytes); the largest parts: {}",
        kib(size),
        judge_name(plan),
        kib(limit).replace(".0 ", " "),
        Vec::from_iter(largest).join(", ")
    )
}

pub fn judge_name<'a>(plan: &'a Plan) -> &'a str {
    plan.judge_name.unwrap_or("the judge")
}

pub fn kib(bytes: usize) -> String {
    format!("{:.1} KiB", bytes as f64 / 1024.0)
}
