//! Finds code that may read, write or end the program where a buffer would not notice.

use crate::link::Bundle;
use crate::load::FASTOUT_BUFFER;
use crate::resolve::{MacroScope, PRINTS, Program, Root};
use crate::syntax::scan::{Path, ScanMode};
use crate::workspace::graph::{SOLUTION, Supplier};

/// How the paths of those items of std start. A file may be `/dev/stdout`, and a hook of the
/// user's takes the place of the one that flushes.
#[rustfmt::skip]
const ITEMS: [&str; 9] = [
    "io::stdout", "process::abort", "process::Command", "fs::", "net::", "os::", "arch::asm",
    "panic::set_hook", "alloc::handle_alloc_error",
];

/// Says `what` is at an offset of the bundle.
pub fn at(bundle: &Bundle, offset: usize, what: &str) -> String {
    let line = bundle.text.origin(offset).map(|line| format!(" ({line})"));
    what.to_string() + &line.unwrap_or_default()
}

/// `whole` is the bundle as one crate.
pub fn first(bundle: &Bundle, whole: &Program) -> Option<String> {
    let unseen = |offset, what: &str| Some(at(bundle, offset, what));
    for (expansion, path) in whole.paths() {
        let section = bundle.section_at(path.offset);
        if let Some(Root::Crate(id)) = whole.root(expansion, path)
            && id != SOLUTION
        {
            let what = format!("the judge's {} may read or write", whole.crates[id].name);
            return unseen(path.offset, &what);
        }
        let is_listed = |item: &String| ITEMS.iter().any(|start| item.starts_with(start));
        if !path.is_import()
            && section.supplier != Supplier::StandIn
            && let Some(item) = whole.std_items(expansion, path).into_iter().find(is_listed)
        {
            let is_fastouts = |other: &Path| {
                other.last() == FASTOUT_BUFFER && other.place.scope == path.place.scope
            };
            let user = match section.supplier {
                Supplier::ThirdParty => format!("the real {}", section.name),
                _ if expansion.scan.paths.iter().any(is_fastouts) => "`#[fastout]`".to_string(),
                _ => format!("`{}`", item_around(whole, path.offset)),
            };
            return unseen(path.offset, &format!("{user} uses `std::{item}`"));
        }
    }
    if let Some((path, _)) = whole.foreign_uses().first() {
        let what = format!("`{}` is a foreign function", path.last());
        return unseen(path.offset, &what);
    }
    let mut expansions = whole.expansions.iter();
    if let Some(unexpanded) = expansions.find(|one| one.mode == ScanMode::Unexpanded) {
        return unseen(unexpanded.call_site?, "a macro cannot be followed");
    }
    let (_, call) = whole.calls_of_std(&PRINTS).find(|(expansion, call)| {
        let meanings = whole.resolve_macro(expansion, call);
        meanings
            .iter()
            .any(|meaning| meaning.scope != MacroScope::StdPrelude)
    })?;
    let name = call.segments.join("::");
    let what = format!("`{name}!` is not plainly the prelude's");
    unseen(call.offset, &what)
}

fn item_around<'a>(whole: &'a Program, offset: usize) -> &'a str {
    let outline = whole.units[0].code.outline();
    let excerpts = whole.excerpts(SOLUTION, &outline.parts[outline.part_at(offset)].range);
    excerpts[0]
        .definitions
        .first()
        .map_or("a macro", |item| &item.name)
}

/// Whether it names one of the items of `std::thread` that start a thread.
pub fn starts_threads(whole: &Program) -> bool {
    let mut paths = whole.paths();
    paths.any(|(expansion, path)| {
        path.segments
            .iter()
            .any(|name| ["Builder", "scope", "spawn"].contains(&&name[..]))
            && (whole.std_items(expansion, path).iter()).any(|item| item.starts_with("thread::"))
    })
}
