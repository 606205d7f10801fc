//! Repoints paths, so that each leads in the bundle where it led among the crates.

use super::Member;
use crate::source::exported_macros::{self, ExportedMacro};
use crate::source::imports;
use crate::source::path::{Form, Path};
use crate::source::scan::Scan;
use crate::source::text::{Edit, Text, insert, range, replace};
use anyhow::Result;
use std::collections::HashSet;
use std::ops::Range;
use syn::ext::IdentExt;

/// The paths that lead into inlined crates, each with that crate's module.
pub fn library_paths<'a>(
    member: &Member,
    scan: &'a Scan,
    members: &'a [Member],
) -> Vec<(&'a Path, &'a str)> {
    let entered = |path: &'a Path| {
        let library = member.library(members, path.first())?;
        scan.enters(path, path.first())
            .then_some((path, &library.module[..]))
    };
    scan.paths.iter().filter_map(entered).collect()
}

pub fn in_solution(solution: &Member, scan: &Scan, members: &[Member]) -> Result<Text> {
    let text = &solution.text;
    for Member { module, .. } in &members[1..] {
        if let Some((offset, _)) = scan
            .bound(module)
            .iter()
            .find(|(_, place)| place.scope.is_none())
        {
            let message =
                format!("the bundle needs the name `{module}` for that crate; rename this");
            return Err(text.error(*offset, message));
        }
    }
    let paths = library_paths(solution, scan, members);
    let whole: Vec<_> = paths
        .iter()
        .map(|(path, _)| *path)
        .filter(|path| imports_crate(path))
        .collect();
    let mut edits = Vec::new();
    for &(path, module) in &paths {
        // The root sees the new modules as it saw the crates, and so does code that imports
        // them by name. A macro may expand anywhere.
        let brings_it_in =
            |import: &&Path| import.first() == path.first() && import.place.covers(path);
        let in_sight =
            path.place.module.is_none() || !path.is_import() && whole.iter().any(brings_it_in);
        if !in_sight || path.place.in_macro_rules || path.is_global() {
            edits.extend(through_crate(path, module));
        }
    }
    // `use common;` would clash with `mod common`.
    let redundant = whole.iter().filter(|import| import.place.scope.is_none());
    let redundant: HashSet<_> = redundant.map(|import| import.leaf.start).collect();
    if !redundant.is_empty() {
        edits.extend(imports::remove(text, &text.parse()?, &|leaf| {
            redundant.contains(&leaf)
        }));
    }
    for (name, place) in &scan.features {
        edits.push(settled(place, solution.source.features.contains(name)));
    }
    Ok(text.splice(edits))
}

pub fn in_library(
    library: &Member,
    scan: &Scan,
    solution: &Scan,
    members: &[Member],
) -> Result<Text> {
    let (home, text) = (&library.module, &library.text);
    let macros = exported_macros::find(text)?;
    let exporter = |offset| macros.iter().find(|item| item.body.contains(&offset));
    let callers = |offset| exporter(offset).map(|item| item.callers(scan, solution));
    let mut edits = Vec::new();
    for (path, module) in library_paths(library, scan, members) {
        edits.extend(through_crate(path, module));
    }
    for path in &scan.paths {
        if path.has_root() && matches!(path.first(), "crate" | "$crate") {
            // In a macro, a plain `crate` is whichever crate calls it.
            match (path.first() == "crate")
                .then(|| callers(path.start))
                .flatten()
            {
                Some((true, true)) => {
                    let message = "`crate` means two crates in this macro; write `$crate`";
                    return Err(text.error(path.start, message));
                }
                Some((false, _)) => {}
                _ => edits.push(insert(path.head.end, &format!("::{home}"))),
            }
        } else if path.is_bare_macro() && macros.iter().any(|item| item.name == path.first()) {
            edits.push(insert(path.start, &format!("crate::{home}::")));
        } else if path.form != Form::ExternCrate && path.segments.len() > 1 && scan.enters_std(path)
        {
            // Only `std` is in scope in every module and edition.
            edits.push(replace(path.head.clone(), "std"));
        }
    }
    // So, too, a macro asks about the features of whichever crate calls it.
    for (name, place) in &scan.features {
        let [here, there] = [library, &members[0]].map(|m| m.source.features.contains(name));
        edits.push(match callers(place.start) {
            Some((true, true)) if here != there => {
                let message =
                    format!("the feature `{name}` differs between the crates that call this macro");
                return Err(text.error(place.start, message + "; ask about it outside the macro"));
            }
            Some((false, _)) => settled(place, there),
            _ => settled(place, here),
        });
    }
    // What the solution could not see must not now shadow a name or a method of its own.
    for scope in &scan.crate_visibilities {
        if exporter(scope.start).is_none() {
            edits.push(replace(scope.clone(), &format!("(in crate::{home})")));
        }
    }
    // An exported macro lands in the bundle's root, where the solution's import of it
    // would clash. So it goes there under a private name, and is re-exported from home.
    let mut exports = String::new();
    for ExportedMacro {
        name, conditions, ..
    } in &macros
    {
        let private = format!("__{home}_{}", name.unraw());
        edits.push(replace(range(name), &private));
        exports += &format!("{conditions}pub use crate::{private} as {name};\n");
    }
    let mut text = text.splice(edits).terminated();
    text.push_str(&exports);
    Ok(text)
}

/// A judge turns no feature on, so `feature = "x"` becomes a condition that is true or false.
fn settled(place: &Range<usize>, is_on: bool) -> Edit {
    replace(place.clone(), if is_on { "all()" } else { "any()" })
}

/// Whether a path into a crate is `use common;`, in one of its spellings.
fn imports_crate(path: &Path) -> bool {
    path.is_import() && path.target().len() == 1 && path.bound() == path.first()
}

fn through_crate(path: &Path, module: &str) -> Vec<Edit> {
    let mut edits = vec![replace(
        path.start..path.head.end,
        &format!("crate::{module}"),
    )];
    if module != path.first() && imports_crate(path) && path.alias.is_none() {
        edits.push(insert(path.leaf.end, &format!(" as {}", path.first())));
    }
    edits
}
