//! Refuses, at the user's own line, code that would break or change in a single file.

use super::stand_ins;
use crate::source::scan::Scan;
use crate::source::text::Text;
use crate::workspace::{COMMON, Crate};
use anyhow::Result;

pub fn check(text: &Text, source: &Crate, keep_crates: bool) -> Result<()> {
    let scan = Scan::new(text)?;
    let refuse = |offset, message: String| Err(text.error(offset, message));
    for path in &scan.paths {
        let name = path.last();
        let reads_machine = matches!(name, "include" | "include_str" | "include_bytes" | "env");
        let own = scan.macros.iter().any(|(own, _)| own == name);
        if path.call.is_some() && reads_machine && !own {
            return refuse(
                path.start,
                format!("`{name}!` cannot be bundled; write its value out"),
            );
        }
        if let Some(other) = source.foreign.iter().find(|other| scan.enters(path, other)) {
            let allowed = "only common, proconio and itertools can";
            return refuse(
                path.start,
                format!("the crate `{other}` cannot be bundled; {allowed}"),
            );
        }
        let replaced = !keep_crates && stand_ins::NAMES.iter().any(|name| scan.enters(path, name));
        if replaced && !stand_ins::cover(path) {
            let (used, advice) = (path.target().join("::"), stand_ins::ADVICE);
            return refuse(
                path.leaf.start,
                format!("`{used}` is beyond the stand-ins; {advice}"),
            );
        }
    }
    for name in stand_ins::NAMES.into_iter().chain([COMMON]) {
        if let Some(offset) = ambiguous_use(&scan, name) {
            let message = format!("`{name}` may be the crate or a module from a glob import");
            return refuse(offset, format!("{message}; rename the module"));
        }
    }
    if let Some((name, offset)) = scan.bodiless_modules.first() {
        return refuse(
            *offset,
            format!("`mod {name};` inside a macro cannot be bundled"),
        );
    }
    if let Some((name, offset)) = scan
        .features
        .iter()
        .find(|(f, _)| source.features.contains(f))
    {
        return refuse(
            *offset,
            format!("the feature `{name}` is on in Cargo but off on a judge"),
        );
    }
    Ok(())
}

/// A use of the crate `name` that a glob could turn into a use of a local namesake.
fn ambiguous_use(scan: &Scan, name: &str) -> Option<usize> {
    scan.bindings.iter().find(|((bound, _), _)| bound == name)?;
    let globs: Vec<_> = scan
        .paths
        .iter()
        .filter(|path| path.last() == "*")
        .collect();
    let mut uses = scan
        .paths
        .iter()
        .filter(|path| scan.enters(path, name) && !path.is_global());
    let beside_glob = uses.find(|path| {
        globs
            .iter()
            .any(|glob| glob.place.module == path.place.module)
    });
    beside_glob.map(|path| path.start)
}
