//! Restates positions in the generated file as the user's own `file:line`.

use crate::source::text::{Origin, Text};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

/// The first few errors in rustc's JSON output, a line each; `None` if it has none.
pub fn errors(json: &str, bundle: &Text) -> Option<String> {
    const SHOWN: usize = 5;
    let mut errors: Vec<_> = (json.lines())
        .filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok())
        .filter(|d| d.level == DiagnosticLevel::Error && !d.message.starts_with("aborting due to"))
        .map(|diagnostic| describe(&diagnostic, bundle))
        .collect();
    errors.dedup();
    if errors.len() > SHOWN {
        let more = errors.len() - SHOWN;
        errors.splice(SHOWN.., [format!("and {more} more")]);
    }
    (!errors.is_empty()).then(|| errors.join("\n"))
}

fn describe(diagnostic: &Diagnostic, bundle: &Text) -> String {
    let mut spans: Vec<_> = diagnostic.spans.iter().collect();
    spans.sort_by_key(|span| !span.is_primary);
    let label = spans.first().and_then(|span| span.label.as_ref());
    spans.extend(diagnostic.children.iter().flat_map(|child| &child.spans));
    let mut chains = spans.into_iter().map(|span| origins(span, bundle));
    let chain = chains.find(|chain| !chain.is_empty()).unwrap_or_default();

    let mut line = chain
        .first()
        .map(|origin| format!("{origin}: "))
        .unwrap_or_default();
    line += &diagnostic.message;
    if let Some(label) = label {
        line += &format!(": {label}");
    }
    if let [first, .., call] = chain[..]
        && first != call
    {
        line += &format!(" (in the macro called at {call})");
    }
    line
}

/// The user's lines that a span comes from, from a macro's body out to its call.
fn origins<'a>(span: &DiagnosticSpan, bundle: &'a Text) -> Vec<&'a Origin> {
    std::iter::successors(Some(span), |span| {
        span.expansion.as_ref().map(|call| &call.span)
    })
    .filter(|span| span.file_name == "main.rs")
    .filter_map(|span| bundle.origin_at(span.line_start, span.column_start))
    .collect()
}

/// Rewrites each `panicked at main.rs:LINE:COLUMN` in a failed sample's report.
pub fn relocate_panics(report: &str, bundle: &Text) -> String {
    let relocate = |line: &str| {
        let (before, position) = line
            .rsplit_once("main.rs:")
            .filter(|_| line.contains("panicked at"))?;
        let (number, column) = position.trim_end_matches(':').split_once(':')?;
        let origin = bundle.origin_at(number.parse().ok()?, column.parse().ok()?);
        Some(format!(
            "{before}{}",
            origin.map_or("a stand-in".to_string(), Origin::to_string)
        ))
    };
    let lines = report
        .lines()
        .map(|line| relocate(line).unwrap_or(line.to_string()));
    lines.collect::<Vec<_>>().join("\n")
}
