//! Lets a library build in an edition older than its own.

use super::Member;
use crate::source::path::{Form, STANDARD};
use crate::source::scan::Scan;
use crate::source::text::{Text, insert};
use anyhow::Result;
use std::collections::BTreeSet;

/// What the prelude of 2021 added, each with the method that needs it in scope.
const PRELUDE_2021: [(&str, &str, &str); 3] = [
    ("convert", "TryFrom", "try_from"),
    ("convert", "TryInto", "try_into"),
    ("iter", "FromIterator", "from_iter"),
];

pub fn lower(member: &Member, edition: u16) -> Result<Text> {
    let (text, own) = (&member.text, member.source.edition);
    if own <= edition || member.unit.stand_in {
        return Ok(text.clone());
    }
    let scan = Scan::new(text)?;
    let mut edits = Vec::new();
    let mut imports = BTreeSet::new();
    for path in &scan.paths {
        for (module, name, method) in PRELUDE_2021 {
            let is_bound = || scan.bound(name).iter().any(|(_, place)| place.covers(path));
            if own >= 2021
                && edition < 2021
                && (path.first() == name || path.last() == method)
                && !is_bound()
            {
                imports.insert((path.place.module, module, name));
            }
        }
        // In 2015 an import starts from the crate's root, unless it says otherwise.
        let first = path.first();
        let is_rooted = ["crate", "self", "super"].contains(&first)
            || first.starts_with('$')
            || STANDARD.contains(&first)
            || member
                .source
                .dependencies
                .iter()
                .any(|(name, _)| scan.enters(path, name));
        if edition == 2015 && path.form == Form::Use && !is_rooted && !path.is_bare_macro() {
            edits.push(insert(path.start, "self::"));
        }
    }
    for (place, module, name) in imports {
        let holder = scan.definitions.iter().find(|d| Some(d.offset) == place);
        let end = holder.map_or(text.code().len(), |holder| holder.body.end - 1);
        edits.push(insert(end, &format!("\nuse std::{module}::{name};\n")));
    }
    Ok(text.splice(edits))
}
