//! Refuses, at its own line, code that would break or change in a single file.

use crate::source::scan::Scan;
use crate::source::text::Text;
use anyhow::Result;

/// `crates` are the names by which the code can name other crates.
pub fn check<'a>(text: &Text, scan: &Scan, crates: impl Iterator<Item = &'a str>) -> Result<()> {
    let refuse = |offset, message: String| Err(text.error(offset, message));
    for path in scan.paths.iter().filter(|path| path.call.is_some()) {
        let name = path.last();
        let reads_machine = matches!(name, "include" | "include_str" | "include_bytes" | "env");
        if reads_machine && !scan.macros().any(|own| own.name == name) {
            let message = format!("`{name}!` cannot be bundled; write its value out");
            return refuse(path.start, message);
        }
    }
    for name in crates {
        if let Some(offset) = ambiguous_use(scan, name) {
            let message = format!("`{name}` may be the crate or a module from a glob import");
            return refuse(offset, format!("{message}; rename the module"));
        }
    }
    if let Some((name, offset)) = scan.bodiless_modules.first() {
        let message = format!("`mod {name};` inside a macro cannot be bundled");
        return refuse(*offset, message);
    }
    Ok(())
}

/// A use of the crate `name` that a glob could turn into a use of a local namesake.
fn ambiguous_use(scan: &Scan, name: &str) -> Option<usize> {
    scan.bound(name).first()?;
    let globs: Vec<_> = scan.paths.iter().filter(|path| path.is_glob()).collect();
    let mut uses = (scan.paths.iter()).filter(|path| scan.enters(path, name) && !path.is_global());
    let beside_glob =
        uses.find(|path| (globs.iter()).any(|glob| glob.place.module == path.place.module));
    beside_glob.map(|path| path.start)
}
