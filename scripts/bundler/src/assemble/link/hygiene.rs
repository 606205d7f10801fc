//! Keeps the solution's macros out of the libraries.
//!
//! A `macro_rules!` is in scope in all the text after it, and the libraries come after the
//! solution. So a library's call by the same name has to say which macro it means.

use crate::source::exported_macros;
use crate::source::path::Path;
use crate::source::scan::Scan;
use crate::source::text::{Text, replace};
use anyhow::Result;
use std::collections::BTreeSet;

/// Qualifies the calls that go through an import. For any other that the solution would
/// capture, adds to `for_root` a macro that hides the solution's behind std's.
/// `exported` names the macros that a glob may bring from another crate.
pub fn shield(
    text: &Text,
    solution: &Scan,
    exported: &BTreeSet<String>,
    for_root: &mut BTreeSet<String>,
) -> Result<Text> {
    let leaked = solution.macros().filter(|own| !own.place.in_block);
    let leaked: BTreeSet<_> = leaked.map(|own| &own.name[..]).collect();
    if !leaked.iter().any(|name| text.code().contains(name)) {
        return Ok(text.clone());
    }
    let scan = Scan::new(text)?;
    let own_exports = exported_macros::find(text)?;
    let mut edits = Vec::new();
    for call in scan
        .paths
        .iter()
        .filter(|path| path.call.is_some() && path.is_bare_macro())
    {
        let name = call.first();
        let is_defined_above = || {
            (scan.macros())
                .any(|own| own.name == name && own.offset < call.start && own.place.surrounds(call))
        };
        // Linking qualifies the calls of a library's own exported macros.
        if !leaked.contains(name)
            || is_defined_above()
            || own_exports.iter().any(|m| m.name == name)
        {
            continue;
        }
        // An exported macro that the solution calls does see the solution's macros.
        let travels = own_exports.iter().any(|m| m.body.contains(&call.start));
        match import_of(&scan, call, exported).filter(|_| !travels) {
            Some(path) => edits.push(replace(call.head.clone(), &path)),
            None => {
                let body = format!("($($words:tt)*) => {{ ::std::{name}! {{ $($words)* }} }}");
                for_root.insert(format!(
                    "#[allow(unused)]\nmacro_rules! {name} {{ {body} }}\n"
                ));
            }
        }
    }
    Ok(text.splice(edits))
}

/// The path of the macro that an import brings into scope at `call`.
fn import_of(scan: &Scan, call: &Path, exported: &BTreeSet<String>) -> Option<String> {
    let name = call.first();
    let imports = || scan.paths.iter().filter(|path| path.is_import());
    let in_scope = || imports().filter(|import| import.place.covers(call));
    let by_glob = || {
        let has_path = exported.contains(name) || imports().any(|import| import.bound() == name);
        in_scope()
            .filter(|import| has_path && import.is_glob())
            .min_by_key(|glob| glob.place.in_block)
    };
    let import = in_scope()
        .rfind(|import| import.bound() == name)
        .or_else(by_glob)?;
    Some(match import.place.in_block {
        true => import.target().join("::").replace('*', name),
        false => format!("self::{name}"),
    })
}
