//! Restates what rustc says about a generated file at the user's own `file:line`.

use crate::syntax::text::{Edit, Origin, Text, replace};
use cargo_metadata::diagnostic::{
    Applicability, Diagnostic as Json, DiagnosticLevel, DiagnosticSpan,
};
use std::fmt;
use std::ops::Range;

/// What rustc said about one file.
pub struct Diagnostics {
    all: Vec<Json>,
    file: String,
    text: Text,
}

/// One error or lint, at the user's own line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagnostic {
    pub origin: Option<Origin>,
    pub message: String,
    /// The code that it points at.
    pub quote: String,
    /// Where that starts in the compiled file.
    pub offset: usize,
    /// Such as `E0599`.
    pub code: Option<String>,
    /// rustc's help and notes, a line each.
    pub advice: Vec<String>,
}

/// Where a function is defined.
#[derive(Clone, Copy, PartialEq)]
pub enum Callee {
    /// At this offset of the file.
    At(usize),
    /// In another crate, which for a judge that lacks a method is std.
    InStd,
    Nowhere,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(origin) = &self.origin {
            write!(f, "{origin}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// The first few errors, each with its advice.
pub fn summary(errors: &[Diagnostic]) -> String {
    const SHOWN: usize = 5;
    match errors.split_at_checked(SHOWN) {
        Some((first, rest @ [_, ..])) => format!("{}\nand {} more", in_full(first), rest.len()),
        _ => in_full(errors),
    }
}

pub fn in_full(errors: &[Diagnostic]) -> String {
    let mut lines = Vec::new();
    for error in errors {
        lines.push(error.to_string());
        let advice = error.advice.iter();
        lines.extend(advice.map(|line| format!("  {}", line.replace('\n', "\n    "))));
    }
    lines.join("\n")
}

impl Diagnostics {
    /// `json` is rustc's output for the file of this name and text.
    pub fn new(json: &str, file: &str, text: &Text) -> Diagnostics {
        let all = json
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok());
        Diagnostics {
            all: all.collect(),
            file: file.to_string(),
            text: text.clone(),
        }
    }

    pub fn errors(&self) -> Vec<Diagnostic> {
        let mut errors = Vec::from_iter(self.of_errors().map(|error| self.restate(error)));
        errors.dedup_by_key(|error| error.to_string());
        errors
    }

    /// For each call that has a wrong number of arguments or no callee, where its name ends.
    pub fn callees(&self) -> Vec<(usize, Callee)> {
        let callee = |error: &Json| {
            let name = error.spans.iter().find(|span| span.is_primary)?;
            let notes = error
                .children
                .iter()
                .filter(|child| child.level == DiagnosticLevel::Note);
            let mut definitions = notes
                .filter(|note| note.message.ends_with("defined here"))
                .flat_map(|note| &note.spans);
            let callee = match (
                &*error.code.as_ref()?.code,
                definitions.find(|span| span.is_primary),
            ) {
                ("E0061", Some(span)) if span.file_name == self.file => {
                    Callee::At(bytes(span).start)
                }
                ("E0061", Some(_)) => Callee::InStd,
                ("E0061" | "E0034" | "E0599", _) => Callee::Nowhere,
                _ => return None,
            };
            Some((bytes(name).end, callee))
        };
        self.of_errors().filter_map(callee).collect()
    }

    fn of_errors(&self) -> impl Iterator<Item = &Json> {
        self.all.iter().filter(|d| {
            d.level == DiagnosticLevel::Error && !d.message.starts_with("aborting due to")
        })
    }

    pub fn lints(&self, names: &[&str]) -> Vec<Diagnostic> {
        self.of_lints(names)
            .map(|lint| self.restate(lint))
            .collect()
    }

    /// Whether a lint that was given to `--force-warn` found anything. A few report under an
    /// error's code, but the first finding of each has a note with the flag.
    pub fn has_fired(&self, lint: &str) -> bool {
        let flag = format!("`--force-warn {}`", lint.replace('_', "-"));
        let mut notes = self.all.iter().flat_map(|finding| &finding.children);
        notes.any(|note| note.message.contains(&flag))
    }

    /// The bytes of the file that a lint, or an error of this code, points at.
    pub fn ranges(&self, name: &str) -> Vec<Range<usize>> {
        let names = [name];
        let spans = self.of_lints(&names).flat_map(|lint| &lint.spans);
        let spans = spans.filter(|span| span.is_primary && span.file_name == self.file);
        spans.map(bytes).collect()
    }

    /// For each finding of these lints, the edits that rustc suggests, where it is sure of them.
    /// Those of the lints `not_in_macros` are left out in a macro's body.
    pub fn fixes(&self, names: &[&str], not_in_macros: &[&str]) -> Vec<Vec<Edit>> {
        let is_left_out = |lint: &Json| {
            let mut spans = lint.spans.iter();
            spans.any(|span| span.is_primary && span.expansion.is_some())
                && (lint.code.as_ref()).is_some_and(|code| not_in_macros.contains(&&*code.code))
        };
        let is_sure = |help: &&Json| {
            !help.spans.is_empty()
                && help.spans.iter().all(|span| {
                    span.suggestion_applicability == Some(Applicability::MachineApplicable)
                        && span.file_name == self.file
                })
        };
        let helps = self
            .of_lints(names)
            .filter(|lint| !is_left_out(lint))
            .filter_map(|lint| lint.children.iter().find(is_sure));
        let edit = |span: &DiagnosticSpan| {
            Some(replace(bytes(span), span.suggested_replacement.as_ref()?))
        };
        (helps.map(|help| help.spans.iter().filter_map(edit).collect())).collect()
    }

    fn of_lints(&self, names: &[&str]) -> impl Iterator<Item = &Json> {
        let is_wanted = |code: &str| names.contains(&code);
        (self.all.iter()).filter(move |d| d.code.as_ref().is_some_and(|code| is_wanted(&code.code)))
    }

    fn restate(&self, json: &Json) -> Diagnostic {
        let mut spans = Vec::from_iter(&json.spans);
        spans.sort_by_key(|span| !span.is_primary);
        let lines = self.lines_to_blame(&spans, json);

        let mut message = json.message.clone();
        if let Some(label) = spans.first().and_then(|span| span.label.as_ref()) {
            message += &format!(": {label}");
        }
        if let [first, .., call] = lines[..]
            && first != call
        {
            message += &format!(" (in the macro called at {call})");
        }
        let labels = spans.iter().skip(1).filter_map(|span| {
            let label = span.label.as_ref().filter(|label| !label.is_empty())?;
            Some(format!("note: {}{label}", self.place(span)))
        });
        // The linker's command line would fill a screen.
        let is_command = |child: &Json| child.message.contains("\" \"-");
        let children = json.children.iter().filter(|child| !is_command(child));
        let mut outwards = spans.first().into_iter().flat_map(|span| out_to_call(span));
        let primary = outwards.find(|span| span.file_name == self.file);
        let quote = primary.and_then(|span| self.text.code().get(bytes(span)));
        Diagnostic {
            origin: lines.first().map(|&origin| origin.clone()),
            message,
            quote: quote.unwrap_or_default().to_string(),
            offset: primary.map_or(0, |span| bytes(span).start),
            code: json.code.as_ref().map(|code| code.code.clone()),
            advice: labels.chain(children.map(|c| self.advice(c))).collect(),
        }
    }

    /// The user's lines behind the first span that has any, from a macro's body out to its call.
    /// If no span has one, the first line of a third party's.
    fn lines_to_blame(&self, spans: &[&DiagnosticSpan], json: &Json) -> Vec<&Origin> {
        let in_notes = json.children.iter().flat_map(|child| &child.spans);
        let mut first_line = None;
        for span in spans.iter().copied().chain(in_notes) {
            let mut lines = self.origins(span);
            first_line = first_line.or(lines.first().copied());
            lines.retain(|line| line.own);
            if !lines.is_empty() {
                return lines;
            }
        }
        Vec::from_iter(first_line)
    }

    fn advice(&self, child: &Json) -> String {
        let level = if child.level == DiagnosticLevel::Help {
            "help"
        } else {
            "note"
        };
        let place = child.spans.first().map(|span| self.place(span));
        let mut line = format!(
            "{level}: {}{}",
            place.unwrap_or_default(),
            child.message.trim_end()
        );
        let suggested = child
            .spans
            .iter()
            .filter_map(|span| span.suggested_replacement.as_ref());
        let suggested = suggested
            .map(|code| code.trim())
            .filter(|code| !code.is_empty());
        for (index, code) in suggested.take(4).enumerate() {
            line += &format!("{} `{code}`", if index == 0 { ":" } else { "," });
        }
        line
    }

    /// A span's `file:line: `, if it has one.
    fn place(&self, span: &DiagnosticSpan) -> String {
        let origin = self.origins(span).into_iter().next();
        origin
            .map(|origin| format!("{origin}: "))
            .unwrap_or_default()
    }

    /// The lines that a span comes from, from a macro's body out to its call.
    fn origins(&self, span: &DiagnosticSpan) -> Vec<&Origin> {
        out_to_call(span)
            .filter(|span| span.file_name == self.file)
            .filter_map(|span| self.text.origin_at(span.line_start, span.column_start))
            .collect()
    }
}

/// A span, and then each macro call that it comes from.
fn out_to_call(span: &DiagnosticSpan) -> impl Iterator<Item = &DiagnosticSpan> {
    std::iter::successors(Some(span), |span| {
        span.expansion.as_ref().map(|call| &call.span)
    })
}

fn bytes(span: &DiagnosticSpan) -> Range<usize> {
    span.byte_start as usize..span.byte_end as usize
}
