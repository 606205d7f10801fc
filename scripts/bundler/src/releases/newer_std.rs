//! Lists what the stand-in for the newer parts of std has. It says so itself: each public trait or
//! function has "From Rust 1.N." in its doc, and each member's name is std's with a closing `_`.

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
    /// Its trait, or the function itself.
    pub item: String,
    pub kind: Kind,
    /// The minor number of the first release that has it.
    pub since: u64,
    /// The first edition in which the name means it: 2015, unless its doc says "From edition".
    pub edition: u16,
    /// What its doc says after "Only for", if it serves less than std's.
    pub limit: Option<String>,
}

#[derive(Debug, PartialEq)]
pub enum Kind {
    Method,
    Constant,
    /// Its doc starts with its path in std.
    Function {
        std_path: String,
    },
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
        if suffix == "_" {
            return NewerStd {
                code: CODE.to_string(),
                suffix,
            };
        }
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
        let Method { item, name, .. } = method;
        if let Kind::Function { .. } = method.kind {
            module.keep(item);
        } else {
            module.import(at.0, at.1, &format!("{item} as _"));
            module.keep(&format!("{item}::{name}{}", self.suffix));
        }
    }
}

fn methods_of(item: &Item) -> Option<Vec<Method>> {
    let (attributes, item_name) = match item {
        Item::Trait(whole) => (&whole.attrs, &whole.ident),
        Item::Fn(function) => (&function.attrs, &function.sig.ident),
        _ => return None,
    };
    let doc = string_literal(&attributes.first()?.meta.require_name_value().ok()?.value)?.value();
    let after = |words: &str| doc.split_once(words)?.1.split('.').next();
    let since = after("From Rust 1.")?.parse().ok()?;
    let method = |name: &syn::Ident, kind| Method {
        name: name.to_string().trim_end_matches('_').to_string(),
        item: item_name.to_string(),
        kind,
        since,
        edition: after("From edition ").map_or(2015, |year| year.parse().expect("it is a year")),
        limit: after("Only for ").map(String::from),
    };
    let Item::Trait(whole) = item else {
        let std_path = doc.split('`').nth(1)?.to_string();
        return Some(vec![method(item_name, Kind::Function { std_path })]);
    };
    let member = |member: &TraitItem| match member {
        TraitItem::Fn(function) => Some(method(&function.sig.ident, Kind::Method)),
        TraitItem::Const(constant) => Some(method(&constant.ident, Kind::Constant)),
        _ => None,
    };
    Some(whole.items.iter().filter_map(member).collect())
}
