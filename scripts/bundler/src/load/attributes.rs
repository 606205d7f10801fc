//! Writes out the few procedural macros that are simple enough: proconio's `#[fastout]` and
//! `#[derive_readable]`, and cargo-snippet's `#[snippet]`, which does nothing.

use super::proconio_derive::{fastout, readable};
use crate::syntax::scan::Path;
use crate::syntax::text::{Edit, insert, range, replace};
use crate::syntax::tokens::{attribute, each_position, ends_item, is_word};
use crate::syntax::{Parsed, imports};
use crate::workspace::graph::{Graph, Supplier};
use anyhow::Result;
use proc_macro2::{Group, TokenTree};
use std::ops::Range;
use syn::Meta;
use syn::punctuated::Punctuated;

const FASTOUT: &str = "fastout";
const DERIVE_READABLE: &str = "derive_readable";

struct MacroCrate {
    name: &'static str,
    /// How the titles of the releases that are imitated start.
    releases: &'static str,
    attributes: &'static [&'static str],
}

const MACRO_CRATES: [MacroCrate; 2] = [
    MacroCrate {
        name: "proconio_derive",
        releases: "proconio-derive 0.2.",
        attributes: &[FASTOUT, DERIVE_READABLE],
    },
    MacroCrate {
        name: "cargo_snippet",
        releases: "cargo-snippet 0.",
        attributes: &["snippet"],
    },
];

pub fn expand(parsed: &Parsed, crates: &Graph) -> Result<Vec<Edit>> {
    let mut edits = Vec::new();
    for library in &MACRO_CRATES {
        let mut words = library.attributes.iter().chain([&library.name]);
        if library.is_needed(crates) && words.any(|word| parsed.text.code().contains(word)) {
            let imports = library.imports_in(parsed);
            let is_theirs = |leaf| imports.iter().any(|import| import.offset == leaf);
            edits.extend(imports::remove(parsed, &is_theirs));
            for found in library.uses_in(parsed, &imports) {
                edits.extend(found.expand(parsed)?);
            }
        }
    }
    Ok(edits)
}

impl MacroCrate {
    /// The judge has the macros if it has their crate, or has whatever leads to it.
    fn is_needed(&self, crates: &Graph) -> bool {
        crates.ids().any(|id| {
            crates[id].title().starts_with(self.releases)
                && crates[id].is_published()
                && crates[id].supplier != Supplier::Judge
                && crates.inlined_users(id).next().is_some()
        })
    }

    fn attribute(&self, name: &str) -> Option<&'static str> {
        self.attributes.iter().copied().find(|own| *own == name)
    }

    /// The imports of this crate, and of its attributes by way of any other.
    fn imports_in<'a>(&self, parsed: &'a Parsed) -> Vec<&'a Path> {
        let scan = parsed.scan();
        let is_theirs = |path: &&Path| {
            let is_namesake = || {
                let is_defined_here = scan.definitions.iter().any(|d| d.name == path.name());
                is_defined_here || is_used_outside_attributes(parsed, path.local_name())
            };
            path.first() == self.name
                || self.attribute(path.name()).is_some()
                    && (path.first() == "proconio" || !is_namesake())
        };
        let imports = scan.paths.iter().filter(|path| path.is_import());
        imports.filter(is_theirs).collect()
    }

    fn uses_in(&self, parsed: &Parsed, imports: &[&Path]) -> Vec<Use> {
        let imitated = |term: &Meta| {
            let written = term.path().segments.last()?.ident.to_string();
            let import = imports.iter().find(|import| import.local_name() == written);
            self.attribute(import.map_or(&written[..], |import| import.name()))
        };
        let mut uses = Vec::new();
        each_position(parsed.tokens.clone(), &mut |_, tokens| {
            let Some((inside, follows)) = attribute(tokens) else {
                return;
            };
            let Some(Contents { condition, terms }) = contents(inside) else {
                return;
            };
            for term in terms {
                if let Some(attribute) = imitated(&term) {
                    let length = follows.iter().position(ends_item).map_or(0, |end| end + 1);
                    uses.push(Use {
                        attribute,
                        whole: range(&tokens[0]).start..range(inside).end,
                        term,
                        condition: condition.as_ref().map(range),
                        item: follows[..length].to_vec(),
                    });
                }
            }
        });
        uses
    }
}

/// An attribute's name can stand only in attributes and imports. Anywhere else it is another's.
fn is_used_outside_attributes(parsed: &Parsed, name: &str) -> bool {
    let imports = parsed.scan().paths.iter().filter(|path| path.is_import());
    let mut allowed = Vec::from_iter(imports.map(|path| path.offset..path.end.byte_range().end));
    let mut is_used = false;
    each_position(parsed.tokens.clone(), &mut |_, tokens| {
        allowed.extend(attribute(tokens).map(|(inside, _)| range(inside)));
        if is_word(&tokens[0], name) {
            let offset = range(&tokens[0]).start;
            is_used |= !allowed.iter().any(|place| place.contains(&offset));
        }
    });
    is_used
}

/// What stands between the brackets of `#[…]`.
struct Contents {
    /// That of a `cfg_attr`.
    condition: Option<Meta>,
    terms: Vec<Meta>,
}

/// `None` if it is not yet an attribute, as in the rules of a macro.
fn contents(inside: &Group) -> Option<Contents> {
    Some(match syn::parse2(inside.stream()).ok()? {
        Meta::List(list) if list.path.is_ident("cfg_attr") => {
            let parser = Punctuated::<Meta, syn::Token![,]>::parse_terminated;
            let mut terms = list.parse_args_with(parser).ok()?.into_iter();
            Contents {
                condition: terms.next(),
                terms: terms.collect(),
            }
        }
        only => Contents {
            condition: None,
            terms: vec![only],
        },
    })
}

/// One use of an imitated attribute.
struct Use {
    attribute: &'static str,
    /// From the `#` to the `]`.
    whole: Range<usize>,
    term: Meta,
    /// The condition, if it stands in a `cfg_attr`.
    condition: Option<Range<usize>>,
    /// What it is on.
    item: Vec<TokenTree>,
}

impl Use {
    fn expand(&self, parsed: &Parsed) -> Result<Vec<Edit>> {
        let mut edits = self.rewrite_item(parsed)?;
        // `allow(unused)` does nothing, and covers what `fastout` writes but does not use.
        let disarm = replace(range(&self.term), "allow(unused)");
        edits.extend(match (self.attribute, &self.condition) {
            (FASTOUT, Some(_)) => vec![insert(self.whole.start, "#[allow(unused)] "), disarm],
            (FASTOUT, None) | (_, Some(_)) => vec![disarm],
            (_, None) => vec![parsed.text.removal(self.whole.clone())],
        });
        Ok(edits)
    }

    fn rewrite_item(&self, parsed: &Parsed) -> Result<Vec<Edit>> {
        let (text, start) = (&parsed.text, self.whole.start);
        let misuse = |what| {
            let rule = format!("goes on {what}, and takes no arguments");
            text.error(start, format!("`#[{}]` {rule}", self.attribute))
        };
        let has_arguments = match &self.term {
            Meta::Path(_) => false,
            Meta::List(list) => !list.tokens.is_empty(),
            Meta::NameValue(_) => true,
        };
        let cfg = match self.condition.clone() {
            Some(condition) => format!("#[cfg({})] ", &text.code()[condition]),
            None => String::new(),
        };
        match self.attribute {
            FASTOUT => match self.item.last() {
                Some(TokenTree::Group(body)) if !has_arguments => {
                    Ok(fastout(text, body, &cfg, is_in_macro_rules(parsed, start)))
                }
                _ => Err(misuse("a function")),
            },
            DERIVE_READABLE => match syn::parse2(self.item.iter().cloned().collect()) {
                Ok(item) if !has_arguments => Ok(readable(text, &item, &cfg)),
                _ => Err(misuse("a struct")),
            },
            _ => Ok(Vec::new()),
        }
    }
}

fn is_in_macro_rules(parsed: &Parsed, offset: usize) -> bool {
    (parsed.scan().macro_rules()).any(|rules| range(rules).contains(&offset))
}
