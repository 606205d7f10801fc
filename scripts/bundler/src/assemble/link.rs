//! Joins the solution and its libraries into one crate, and repoints paths to match.

use crate::source::Library;
use crate::source::exported_macros::{self, ExportedMacro};
use crate::source::scan::{Path, Scan};
use crate::source::text::{Edit, Text, insert, range, replace};
use anyhow::Result;
use syn::ext::IdentExt;

pub fn link(solution: &Text, libraries: &[Library]) -> Result<Text> {
    let caller = Scan::new(solution)?;
    let scans = libraries.iter().map(|library| Scan::new(&library.text));
    let scans = scans.collect::<Result<Vec<_>>>()?;

    let mut bundle = link_solution(solution, &caller, libraries)?.terminated();
    if !libraries.is_empty() {
        let divider = "\n// The solution ends here. Below are the libraries that it uses.\n";
        bundle.push(&Text::generated(divider));
    }
    for (library, scan) in libraries.iter().zip(&scans) {
        // An import of a whole crate may re-export it, which takes a public module.
        let mut paths = scans.iter().chain([&caller]).flat_map(|scan| &scan.paths);
        let whole = paths.any(|path| path.imported && path.target() == [library.name]);
        let visibility = if whole { "pub " } else { "" };
        let opening = format!("\n#[allow(unused)]\n{visibility}mod {} {{", library.name);
        let body = link_library(library, scan, &caller, libraries)?;
        bundle.push(&body.wrapped(&opening, "}\n"));
    }
    Ok(bundle)
}

fn link_solution(text: &Text, scan: &Scan, libraries: &[Library]) -> Result<Text> {
    for ((name, offset), place) in &scan.bindings {
        if place.scope.is_none() && libraries.iter().any(|library| library.name == name) {
            let message = format!("the bundle needs the name `{name}` for that crate; rename this");
            return Err(text.error(*offset, message));
        }
    }
    let mut edits = Vec::new();
    let mut redundant = Vec::new();
    for path in library_paths(scan, libraries) {
        if path.place.scope.is_none() && imports_crate(path) {
            // `use common;` would clash with `mod common`.
            redundant.push(path.leaf.clone());
        }
        // The root sees the new modules as it saw the crates, and so does code that imports
        // them by name. A macro may expand anywhere.
        let brings_it_in = |import: &Path| {
            imports_crate(import) && import.first() == path.first() && import.place.covers(path)
        };
        let in_sight =
            path.place.module.is_none() || !path.imported && scan.paths.iter().any(brings_it_in);
        if !in_sight || path.place.in_macro_rules || path.is_global() {
            edits.push(through_crate(path));
        }
    }
    for item in &text.parse()?.items {
        if let syn::Item::Use(import) = item {
            let tree = range(&import.tree);
            let mut leaves = scan.paths.iter().filter(|p| tree.contains(&p.leaf.start));
            if leaves.all(|path| redundant.contains(&path.leaf)) {
                redundant.push(range(item));
            }
        }
    }
    edits.extend(redundant.into_iter().map(|node| text.removal(node)));
    Ok(text.splice(edits))
}

fn link_library(
    library: &Library,
    scan: &Scan,
    solution: &Scan,
    libraries: &[Library],
) -> Result<Text> {
    let home = library.name;
    let macros = exported_macros::find(&library.text)?;
    let exporter = |offset| macros.iter().find(|item| item.body.contains(&offset));
    let mut edits: Vec<_> = library_paths(scan, libraries).map(through_crate).collect();
    for path in &scan.paths {
        if path.has_root() && matches!(path.first(), "crate" | "$crate") {
            // In a macro, a plain `crate` is whichever crate calls it.
            let owner = exporter(path.start).filter(|_| path.first() == "crate");
            match owner.map(|item| item.callers(scan, solution)) {
                Some((true, true)) => {
                    let message = "`crate` means two crates in this macro; write `$crate`";
                    return Err(library.text.error(path.start, message));
                }
                Some((false, _)) => {}
                _ => edits.push(insert(path.head.end, &format!("::{home}"))),
            }
        } else if path.is_bare_macro() && macros.iter().any(|item| item.name == path.first()) {
            edits.push(insert(path.start, &format!("crate::{home}::")));
        }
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
    let mut text = library.text.splice(edits).terminated();
    text.push(&Text::generated(&exports));
    Ok(text)
}

fn library_paths<'a>(scan: &'a Scan, libraries: &'a [Library]) -> impl Iterator<Item = &'a Path> {
    let enters = |path: &&Path| {
        libraries
            .iter()
            .any(|library| scan.enters(path, library.name))
    };
    scan.paths.iter().filter(enters)
}

/// Whether a path into a crate is `use common;`, in one of its spellings.
fn imports_crate(path: &Path) -> bool {
    let renamed = path.alias.as_ref().is_some_and(|a| a != path.first());
    path.imported && path.target().len() == 1 && !renamed
}

fn through_crate(path: &Path) -> Edit {
    replace(path.start..path.head.start, "crate::")
}
