//! Finds code that may read, write or end the program where a buffer would not notice.

use crate::link::Bundle;
use crate::load::FASTOUT_BUFFER;
use crate::resolve::{MacroScope, PRINTS, Program, Root};
use crate::syntax::scan::ScanMode;
use crate::syntax::text::Origin;
use crate::workspace::graph::{SOLUTION, Supplier};

/// How the paths of those items of std start. A file may be `/dev/stdout`.
#[rustfmt::skip]
const ITEMS: [&str; 9] = [
    "io::stdin", "io::Stdin", "io::stdout", "process::abort", "process::Command", "fs::", "net::", "os::", "arch::asm",
];

pub struct Unseen {
    pub line: Option<Origin>,
    pub what: String,
}

impl Unseen {
    pub fn new(bundle: &Bundle, offset: usize, what: String) -> Unseen {
        let line = bundle.text.origin(offset).cloned();
        Unseen { line, what }
    }
}

/// `whole` is the bundle as one crate.
pub fn first(bundle: &Bundle, whole: &Program) -> Option<Unseen> {
    let unseen = |offset, what| Some(Unseen::new(bundle, offset, what));
    for (expansion, path) in whole.paths() {
        let section = bundle.section_at(path.offset);
        if let Some(Root::Crate(id)) = whole
            .root(expansion, path)
            .filter(|&root| root != Root::Crate(SOLUTION))
        {
            return unseen(
                path.offset,
                format!("the judge's {} may read or write", whole.crates[id].name),
            );
        }
        let is_listed = |item: &String| ITEMS.iter().any(|start| item.starts_with(start));
        if !path.is_import()
            && section.supplier != Supplier::StandIn
            && let Some(item) = whole.std_items(expansion, path).into_iter().find(is_listed)
        {
            let user = match section.supplier {
                Supplier::ThirdParty => format!("the real {}", section.name),
                _ if bundle.text.code()[path.offset..]
                    .lines()
                    .nth(1)
                    .is_some_and(|next| next.contains(FASTOUT_BUFFER)) =>
                {
                    "`#[fastout]`".to_string()
                }
                _ => format!("`{}`", item_around(whole, path.offset)),
            };
            return unseen(path.offset, format!("{user} uses `std::{item}`"));
        }
    }
    if let Some((path, _)) = whole.foreign_uses().first() {
        return unseen(
            path.offset,
            format!("`{}` is a foreign function", path.last()),
        );
    }
    if let Some(unexpanded) = whole
        .expansions
        .iter()
        .find(|one| one.mode == ScanMode::Unexpanded)
    {
        return unseen(
            unexpanded.call_site?,
            "a macro cannot be followed".to_string(),
        );
    }
    let (_, call) = whole.calls_of_std(&PRINTS).find(|(expansion, call)| {
        let meanings = whole.resolve_macro(expansion, call);
        meanings
            .iter()
            .any(|meaning| meaning.scope != MacroScope::StdPrelude)
    })?;
    unseen(
        call.offset,
        format!(
            "`{}!` is not plainly the prelude's",
            call.segments.join("::")
        ),
    )
}

fn item_around<'a>(whole: &'a Program, offset: usize) -> &'a str {
    let outline = whole.units[0].code.outline();
    let excerpts = whole.excerpts(SOLUTION, &outline.parts[outline.part_at(offset)].range);
    excerpts[0]
        .definitions
        .first()
        .map_or("a macro", |item| &item.name)
}
