//! Lists what the stand-in for the newer parts of std has. It says so itself: each public trait or
//! function has "From Rust 1.N" in its doc, and each name is std's with a `SUFFIX`.

use crate::additions::Addition;
use crate::resolve::Expansion;
use crate::syntax::scan::Path;
use crate::syntax::tokens::string_literal;
use std::sync::LazyLock;
use syn::{Item, TraitItem};

pub const CODE: &str = include_str!("../../stand-ins/newer_std.rs");
pub const SUFFIX: &str = "_";

#[derive(Debug)]
pub struct Method {
    /// What std calls it.
    pub name: String,
    /// What a caller imports: its trait, or the function itself.
    pub item: String,
    /// For a function, its path in std, which its doc starts with.
    pub std_path: Option<String>,
    /// The minor number of the first release that has it.
    pub since: u64,
}

pub static METHODS: LazyLock<Vec<Method>> = LazyLock::new(|| {
    let file = syn::parse_file(CODE).expect("the stand-in is Rust");
    file.items.iter().filter_map(methods_of).flatten().collect()
});

impl Method {
    /// Lets the code at a path call it.
    pub fn import(&self, module: &mut Addition, expansion: &Expansion, path: &Path) {
        let Method { name, item, .. } = self;
        let (import, callee) = match self.std_path {
            Some(_) => (item.clone(), item.clone()),
            None => (format!("{item} as _"), format!("{item}::{name}{SUFFIX}")),
        };
        module.import(expansion, path, &import);
        module.keep(&callee);
    }
}

fn methods_of(item: &Item) -> Option<Vec<Method>> {
    let name_of = |member: &TraitItem| match member {
        TraitItem::Fn(method) => Some(method.sig.ident.to_string()),
        _ => None,
    };
    let (attributes, item, names) = match item {
        Item::Trait(whole) => (
            &whole.attrs,
            &whole.ident,
            whole.items.iter().filter_map(name_of).collect(),
        ),
        Item::Fn(function) => (
            &function.attrs,
            &function.sig.ident,
            vec![function.sig.ident.to_string()],
        ),
        _ => return None,
    };
    let doc = string_literal(&attributes.first()?.meta.require_name_value().ok()?.value)?.value();
    let (before, release) = doc.split_once("From Rust 1.")?;
    let since = release.split('.').next()?.parse().ok()?;
    let method = |name: String| Method {
        name: name.trim_end_matches(SUFFIX).to_string(),
        item: item.to_string(),
        std_path: before.split('`').nth(1).map(String::from),
        since,
    };
    Some(names.into_iter().map(method).collect())
}
