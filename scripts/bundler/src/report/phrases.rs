//! What the reports of success and of failure both say.

use crate::judges::SourceUnit;
use crate::link::{Bundle, Layout, Section};
use crate::plan::Plan;
use crate::select::Choice;
use std::cmp::Reverse;

/// Why the bundle has more than the shaker chose, if it does.
pub fn fallback_note(choice: &Choice) -> Option<String> {
    let error = choice.shaking_error.as_ref()?.to_string();
    Some(format!(
        "kept more library code than seems to be used, since without it: {}",
        error.replace('\n', " ")
    ))
}

pub fn over_source_limit(plan: &Plan, bundle: &Bundle, limit: usize) -> String {
    let (code, judge) = (bundle.text.code(), &plan.judge);
    let length_of = |section: &Section| judge.length_of(bundle.code_of(section));
    let rounded = |length: usize| match judge.source_unit {
        SourceUnit::Bytes => kib(length),
        SourceUnit::Characters => format!("{length} characters"),
    };
    let exact = |length: usize| match judge.source_unit {
        SourceUnit::Bytes => format!("{} ({length} bytes)", kib(length).replace(".0 ", " ")),
        SourceUnit::Characters => rounded(length),
    };
    let mut sections = Vec::from_iter(&bundle.sections);
    sections.sort_by_key(|section| Reverse(length_of(section)));
    let largest =
        (sections.iter().take(4)).map(|s| format!("{} {}", s.name, rounded(length_of(s))));
    let even_so = left_out(bundle.layout).map(|what| format!(" without {what}"));
    let even_so = even_so.unwrap_or_default();
    format!(
        "the file is {}{even_so}, over {}'s limit of {}; the largest parts: {}",
        exact(judge.length_of(code)),
        judge_name(plan),
        exact(limit),
        Vec::from_iter(largest).join(", ")
    )
}

/// What a file loses in a layout.
pub fn left_out(layout: Layout) -> Option<&'static str> {
    match layout {
        Layout::AsWritten => None,
        Layout::Lean => Some("the libraries' comments and indentation"),
        Layout::Packed => Some("the libraries' comments and spare white space"),
        Layout::Bare => Some("all comments, the solution's too, and spare white space"),
    }
}

pub fn judge_name(plan: &Plan) -> &str {
    plan.judge.name.as_deref().unwrap_or("the judge")
}

pub fn kib(bytes: usize) -> String {
    format!("{:.1} KiB", bytes as f64 / 1024.0)
}
