//! Lists what the stand-in for the newer parts of std has. It says so itself: each public trait or
//! function has "From Rust 1.N." in its doc, and each name is std's with a closing `_`.

use crate::additions::Addition;
use crate::resolve::Expansion;
use crate::syntax::scan::Path;
use crate::syntax::text::{Text, has_word, range, replace, unused_name};
use crate::syntax::tokens::{each_position, string_literal};
use std::sync::LazyLock;
use syn::{Item, TraitItem};

const CODE: &str = include_str!("../../stand-ins/newer_std.rs");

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
    /// What its doc says after "Only for", if it serves less than std's.
    pub limit: Option<String>,
}

pub static METHODS: LazyLock<Vec<Method>> = LazyLock::new(|| {
    let file = syn::parse_file(CODE).expect("the stand-in is Rust");
    file.items.iter().filter_map(methods_of).flatten().collect()
});

/// The stand-in as one bundle needs it.
pub struct NewerStd {
    pub code: String,
    /// With it, no name of std's becomes one that the bundle has.
    pub suffix: String,
}

impl NewerStd {
    pub fn beside(bundle: &Text) -> NewerStd {
        let is_taken = |suffix: &str| {
            (METHODS.iter()).any(|method| has_word(bundle.code(), &(method.name.clone() + suffix)))
        };
        let suffix = unused_name("_", is_taken);
        let mut edits = Vec::new();
        let text = Text::generated(CODE);
        each_position(text.tokens().expect("it is Rust"), &mut |_, tokens| {
            if let proc_macro2::TokenTree::Ident(word) = &tokens[0]
                && let Some(name) = word.to_string().strip_suffix('_')
                && METHODS.iter().any(|method| method.name == name)
            {
                edits.push(replace(range(word), &format!("{name}{suffix}")));
            }
        });
        let code = text.splice(edits).code().to_string();
        NewerStd { code, suffix }
    }

    /// Lets the code at a path call a method.
    pub fn import(&self, method: &Method, module: &mut Addition, at: (&Expansion, &Path)) {
        let (item, name) = (&method.item, method.name.clone() + &self.suffix);
        let (import, callee) = match method.std_path {
            Some(_) => (name.clone(), name),
            None => (format!("{item} as _"), format!("{item}::{name}")),
        };
        module.import(at.0, at.1, &import);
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
        name: name.trim_end_matches('_').to_string(),
        item: item.to_string(),
        std_path: before.split('`').nth(1).map(String::from),
        since,
        limit: (doc.split_once("Only for ")).map(|(_, limit)| limit.trim_end_matches('.').into()),
    };
    Some(names.into_iter().map(method).collect())
}
