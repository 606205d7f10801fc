//! Joins the units of a draft into one crate: the solution, then a module for each library.

mod editions;
mod extern_crates;
mod hygiene;
mod lints;
mod notices;
mod paths;

use crate::source::scan::Scan;
use crate::source::text::Text;
use crate::source::{Draft, Unit, exported_macros};
use crate::workspace::crates::{Crate, SOLUTION};
use anyhow::Result;
use std::collections::BTreeSet;

pub struct Bundle {
    pub text: Text,
    /// The bytes that each crate takes.
    pub sizes: Vec<(String, usize)>,
}

/// A unit on its way into the bundle.
struct Member<'a> {
    source: &'a Crate,
    unit: &'a Unit,
    text: Text,
    /// Empty for the solution, which is the root.
    module: String,
}

impl Member<'_> {
    fn is_solution(&self) -> bool {
        self.unit.id == SOLUTION
    }

    /// The inlined crate that this one knows as `name`.
    fn library<'m>(&self, members: &'m [Member<'m>], name: &str) -> Option<&'m Member<'m>> {
        let (_, id) = self
            .source
            .dependencies
            .iter()
            .find(|(known, _)| known == name)?;
        members.iter().find(|member| member.unit.id == *id)
    }
}

/// `title` becomes the first line, as a comment.
pub fn link(title: &str, crates: &[Crate], draft: &Draft, edition: u16) -> Result<Bundle> {
    let mut members = members(crates, draft)?;
    // Lines that the libraries need between the solution and themselves.
    let mut for_root = aliases(crates, draft);
    let mut raised = Vec::new();
    if members.len() > 1 {
        (members[0].text, raised) = lints::of_solution(&members[0].text)?;
    }
    let mut exported = BTreeSet::new();
    for index in 0..members.len() {
        members[index].text = extern_crates::to_imports(&members[index], &members, &mut for_root)?;
        let macros = exported_macros::find(&members[index].text)?;
        exported.extend(
            macros
                .iter()
                .filter(|_| index > 0)
                .map(|m| m.name.to_string()),
        );
    }
    let solution = Scan::new(&members[0].text)?;
    for member in &mut members[1..] {
        member.text = lints::as_module(&member.text)?;
        member.text = hygiene::shield(&member.text, &solution, &exported, &mut for_root)?;
        member.text = editions::lower(member, edition)?;
    }
    let scans = members[1..].iter().map(|member| Scan::new(&member.text));
    let scans = scans.collect::<Result<Vec<_>>>()?;
    // An import of a whole crate may re-export it, which takes a public module.
    let mut public = BTreeSet::new();
    for (member, scan) in members.iter().zip([&solution].into_iter().chain(&scans)) {
        let paths = paths::library_paths(member, scan, &members).into_iter();
        let whole = paths.filter(|(path, _)| path.is_import() && path.target().len() == 1);
        public.extend(whole.map(|(_, module)| module));
    }

    let mut text = Text::generated(&notices::comment(&title.replace('\n', " ")));
    text.push(&paths::in_solution(&members[0], &solution, &members)?.terminated());
    let mut sizes = vec![("the solution".to_string(), text.code().len())];
    if members.len() > 1 {
        text.push_str("\n// The solution ends here. Below are the libraries that it uses.\n");
    }
    for_root.iter().for_each(|line| text.push_str(line));
    let mut has_mit = false;
    for (library, scan) in members[1..].iter().zip(&scans) {
        let start = text.code().len();
        text.push_str("\n");
        let is_third_party = !library.source.own && !library.unit.stand_in;
        if is_third_party {
            text.push_str(&notices::notice(library.source, &mut has_mit));
        }
        let mut allowed = BTreeSet::from_iter(raised.iter().map(String::as_str));
        allowed.insert(if is_third_party { "warnings" } else { "unused" });
        let allowed = Vec::from_iter(allowed).join(", ");
        let visibility = if public.contains(&library.module[..]) {
            "pub "
        } else {
            ""
        };
        let opening = format!("#[allow({allowed})]\n{visibility}mod {} {{", library.module);
        let body = paths::in_library(library, scan, &solution, &members)?;
        text.push(&body.wrapped(&opening, "}\n"));
        sizes.push((library.module.clone(), text.code().len() - start));
    }
    Ok(Bundle { text, sizes })
}

/// A library's module has the name that the solution knows it by. If the solution does not
/// name it, the module gets a name that means nothing there.
fn members<'a>(crates: &'a [Crate], draft: &'a Draft) -> Result<Vec<Member<'a>>> {
    let direct = &crates[SOLUTION].dependencies;
    let scan = Scan::new(&draft.units[0].text)?;
    let mut taken: BTreeSet<_> = scan.bindings.into_keys().collect();
    taken.extend(scan.definitions.into_iter().map(|own| own.name));
    let rooted = scan.paths.into_iter().filter(|path| path.has_root());
    taken.extend(rooted.flat_map(|path| path.segments));
    taken.extend(draft.kept.iter().map(|&id| crates[id].name.clone()));
    let member = |unit: &'a Unit| {
        let source = &crates[unit.id];
        let module = match direct.iter().find(|(_, id)| *id == unit.id) {
            _ if unit.id == SOLUTION => String::new(),
            Some((name, _)) if matches!(unit.named_by, Some((SOLUTION, _))) => name.clone(),
            _ => {
                let mut name = source.name.clone();
                while !taken.insert(name.clone()) {
                    name.push('_');
                }
                name
            }
        };
        let text = unit.text.clone();
        Member {
            source,
            unit,
            text,
            module,
        }
    };
    Ok(draft.units.iter().map(member).collect())
}

/// The judge knows a crate by its own name, whatever a manifest calls it.
fn aliases(crates: &[Crate], draft: &Draft) -> BTreeSet<String> {
    let edges = draft
        .units
        .iter()
        .flat_map(|unit| &crates[unit.id].dependencies);
    let renamed = edges.filter(|(name, id)| draft.kept.contains(id) && *name != crates[*id].name);
    (renamed.map(|(name, id)| format!("extern crate {} as {name};\n", crates[*id].name))).collect()
}
