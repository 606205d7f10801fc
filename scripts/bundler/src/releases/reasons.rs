//! Makes one list of why a release refuses a bundle, at the user's lines: what dating found, and
//! those of the compiler's errors that this does not explain.

use super::new_feature::NewFeature;
use super::rows::FOR_SUCH_A_TYPE;
use crate::link::Bundle;
use crate::load::StandIn;
use crate::resolve::Program;
use crate::rustc::diagnostics::Diagnostic;
use crate::shake::{Draft, HiddenNeeds, callers::Callers};
use crate::syntax::text::{Origin, range};
use crate::workspace::graph::{CrateId, Supplier};
use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;
use syn::visit::{self, Visit};

#[derive(Debug)]
pub struct Reason {
    pub line: Option<Origin>,
    pub cause: Cause,
    /// If the cause is in a third party's code, the crate through which the user reaches that.
    pub through: Option<CrateId>,
    /// What the line calls that code, if that is known.
    pub name: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Cause {
    TooNew(NewFeature),
    Error(Diagnostic),
}

/// `program` is the `draft` that the bundle was made of.
pub fn reasons(
    bundle: &Bundle,
    program: &Program,
    draft: &Draft,
    mut features: Vec<NewFeature>,
    errors: Vec<Diagnostic>,
) -> anyhow::Result<Vec<Reason>> {
    let errors = unexplained(errors, &features, &bundle.as_one_crate()?[0].code.file);
    features.retain(|feature| feature.what != FOR_SUCH_A_TYPE);
    // A name from a crate gets one reason: the newest feature behind it, or else the first error.
    features.sort_by_key(|feature| Reverse(feature.since));
    let features = features.into_iter().map(Cause::TooNew);
    let errors = errors.into_iter().map(Cause::Error);

    let needs = HiddenNeeds::default();
    let all_callers = LazyCell::new(|| Callers::new(program, &needs));
    let mut reasons = Vec::<Reason>::new();
    let mut blamed = BTreeSet::new();
    // The causes in third parties' code to which no name leads.
    let mut unnamed = Vec::new();
    for cause in features.chain(errors) {
        let (offset, line) = match &cause {
            Cause::TooNew(feature) => (feature.offset, bundle.text.origin(feature.offset).cloned()),
            Cause::Error(error) => (error.offset, error.origin.clone()),
        };
        let section = bundle.section_at(offset);
        let is_inlined =
            section.supplier == Supplier::ThirdParty && line.as_ref().is_none_or(|line| !line.own);
        let Some(chain) = draft.use_chain(section.id).filter(|_| is_inlined) else {
            reasons.push(Reason {
                line,
                cause,
                through: None,
                name: None,
            });
            continue;
        };
        let reason = |line: &Origin, name: Option<&str>| Reason {
            line: Some(line.clone()),
            cause: cause.clone(),
            through: Some(chain.crates[0]),
            name: name.map(String::from),
        };
        let mut callers = line
            .and_then(|line| all_callers.of(section.id, &line))
            .unwrap_or_default();
        // What a stand-in has would not have brought the real crate in.
        if let Some(stand_in) = StandIn::of(&program.crates[chain.crates[0]]) {
            callers.retain(|(_, name)| stand_in.lacks_name(name));
        }
        if callers.is_empty() {
            unnamed.push(reason(chain.line, None));
        }
        let new = callers.into_iter().filter(|&(_, name)| blamed.insert(name));
        reasons.extend(new.map(|(line, name)| reason(line, Some(name))));
    }
    for reason in unnamed {
        if reasons.iter().all(|other| other.through != reason.through) {
            reasons.push(reason);
        }
    }
    Ok(reasons)
}

/// A new feature explains the errors in its statement, and those about the name that it is about.
fn unexplained(
    errors: Vec<Diagnostic>,
    features: &[NewFeature],
    file: &syn::File,
) -> Vec<Diagnostic> {
    if errors.is_empty() || features.is_empty() {
        return errors;
    }
    let mut statements = Statements(Vec::new());
    statements.visit_file(file);
    let around = |feature: &NewFeature| {
        statements
            .0
            .iter()
            .rfind(|statement| statement.contains(&feature.offset))
    };
    let explained = Vec::from_iter(features.iter().filter_map(around));
    let is_explained = |error: &Diagnostic| {
        let name = error
            .quote
            .rsplit("::")
            .next()
            .filter(|name| !name.is_empty());
        explained
            .iter()
            .any(|statement| statement.contains(&error.offset))
            || name.is_some_and(|name| features.iter().any(|feature| feature.is_item(name)))
    };
    let (explained, others): (Vec<_>, Vec<_>) = errors.into_iter().partition(is_explained);
    // A syntax error has no code. The compiler has misread the file, and what else it says follows.
    match explained.iter().any(|error| error.code.is_none()) {
        true => Vec::new(),
        false => others,
    }
}

/// The range of each statement and item, the outer ones first.
struct Statements(Vec<Range<usize>>);

impl Visit<'_> for Statements {
    fn visit_item(&mut self, item: &syn::Item) {
        self.0.push(range(item));
        visit::visit_item(self, item);
    }

    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        self.0.push(range(statement));
        visit::visit_stmt(self, statement);
    }
}
