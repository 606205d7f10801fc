//! `text.split([':', '.'])` becomes `text.split(&[':', '.'][..])`. The instances say which calls
//! give one of `str`'s methods an array.

use super::change::{Change, Spelling, Subject};
use crate::syntax::text::insert;
use anyhow::Result;

pub fn changes(subject: Subject) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for found in &subject.sites.char_arrays {
        let Some(instances) = subject.instances()? else {
            break;
        };
        let is_given = |array: &str| {
            let callee = format!("<str>::{}::<{array}>", found.method);
            found
                .calls
                .iter()
                .any(|&at| instances.calls_at(at, &callee))
        };
        let at = found.argument.start;
        let is_new = changes.iter().all(|other: &Change| other.at != at);
        if is_new && (is_given("[char; *]") || is_given("&[char; *]")) {
            let borrow = if subject.bundle.text.code()[at..].starts_with('&') {
                ""
            } else {
                "&"
            };
            let edits = vec![insert(at, borrow), insert(found.argument.end, "[..]")];
            changes.push(Change::new(Spelling::CharPattern, at, edits));
        }
    }
    Ok(changes)
}
