//! What a macro call in place of an item may define or implement, read from its arguments
//! and from the bodies of the macros that it leads to.

use super::names::{is_capitalised, is_type};
use super::outline::{Kind, Outline, Part};
use crate::source::path::Path;
use crate::source::scan::{Definition, ImplHeader, Scan};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

pub struct Expansion<'a> {
    scan: &'a Scan,
    pub ranges: Vec<Range<usize>>,
    /// Whether the macro comes from another crate, so that it may do anything.
    pub is_unknown: bool,
}

impl<'a> Expansion<'a> {
    /// The expansion of each call and each `const _`, by the index of its part.
    pub fn all(outline: &'a Outline) -> HashMap<usize, Expansion<'a>> {
        let mut macros: HashMap<&str, Vec<&Range<usize>>> = HashMap::new();
        for definition in outline.scan.macros() {
            let bodies = macros.entry(&definition.name).or_default();
            bodies.push(&definition.body);
        }
        let parts = outline.parts.iter().enumerate();
        let calls = parts.filter(|(_, part)| matches!(part.kind, Kind::Call(_) | Kind::Unnamed));
        let expand = |(index, part)| (index, Expansion::new(&outline.scan, &macros, part));
        calls.map(expand).collect()
    }

    fn new(scan: &'a Scan, macros: &HashMap<&str, Vec<&Range<usize>>>, part: &Part) -> Self {
        let mut ranges = vec![part.range.clone()];
        let mut followed = HashSet::new();
        let mut next = 0;
        while let Some(range) = ranges.get(next).cloned() {
            for path in scan.paths_in(&range) {
                if (path.call.is_some() || path.place.in_arguments) && followed.insert(path.last())
                {
                    let bodies = macros.get(path.last()).into_iter().flatten();
                    ranges.extend(bodies.map(|&body| body.clone()));
                }
            }
            next += 1;
        }
        let is_unknown = match &part.kind {
            Kind::Call(path) => path.segments.last().is_none_or(|last| {
                last.ident != "thread_local" && !macros.contains_key(&*last.ident.to_string())
            }),
            _ => false,
        };
        Expansion {
            scan,
            ranges,
            is_unknown,
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &'a Path> {
        self.ranges
            .iter()
            .flat_map(|range| self.scan.paths_in(range))
    }

    pub fn arguments(&self) -> impl Iterator<Item = &'a Path> {
        self.paths().filter(|path| path.place.in_arguments)
    }

    pub fn impls(&self) -> impl Iterator<Item = &'a ImplHeader> {
        self.ranges
            .iter()
            .flat_map(|range| self.scan.impls_in(range))
    }

    /// Each definition outside an `impl`, with each name that it may have.
    pub fn definitions(&self) -> Vec<(&'a Definition, &'a str)> {
        let mut found = Vec::new();
        for definition in self.ranges.iter().flat_map(|r| self.scan.definitions_in(r)) {
            if definition.place.in_impl || definition.place.in_block {
                continue;
            }
            if !definition.name.starts_with('$') {
                found.push((definition, &definition.name[..]));
                continue;
            }
            // Any argument may be the name, but those in the usual case come first.
            let capitalised = !["fn", "mod", "macro_rules"].contains(&definition.keyword);
            let words = self.arguments().filter(|path| path.segments.len() == 1);
            let words = words.map(Path::first).filter(|word| !word.starts_with('$'));
            let (usual, others): (Vec<_>, Vec<_>) =
                words.partition(|word| is_capitalised(word) == capitalised);
            let names = if usual.is_empty() { others } else { usual };
            found.extend(names.into_iter().map(|name| (definition, name)));
        }
        found
    }

    pub fn types(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let definitions = self.definitions().into_iter();
        let types =
            definitions.filter(|(definition, name)| is_type(definition) && is_capitalised(name));
        types.map(|(_, name)| name)
    }
}
