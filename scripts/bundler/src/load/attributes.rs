//! Writes out the few procedural macros that are simple enough: proconio's `#[fastout]` and
//! `#[derive_readable]`, and cargo-snippet's `#[snippet]`, which does nothing.

use crate::syntax::scan::{Detail, Path};
use crate::syntax::text::{Edit, Text, insert, range, replace};
use crate::syntax::tokens::{attribute, each_position, ends_item, is_punct, list};
use crate::syntax::{Parsed, imports};
use crate::workspace::graph::{Graph, Supplier};
use anyhow::Result;
use proc_macro2::{Group, TokenTree};
use syn::Meta;
use syn::punctuated::Punctuated;

/// Each crate, the start of the titles of the releases that are imitated, and its attributes.
const IMITATED: [(&str, &str, &[&str]); 2] = [
    (
        "proconio_derive",
        "proconio-derive 0.2.",
        &["fastout", "derive_readable"],
    ),
    ("cargo_snippet", "cargo-snippet 0.", &["snippet"]),
];

pub fn expand(parsed: &Parsed, crates: &Graph) -> Result<Vec<Edit>> {
    let mut edits = Vec::new();
    for (name, release, attributes) in IMITATED {
        // The judge has the macros if it has their crate, or has whatever leads to it.
        let is_needed = crates.ids().any(|id| {
            crates[id].title().starts_with(release)
                && crates[id].is_published()
                && crates[id].supplier != Supplier::Judge
                && crates.inlined_users(id).next().is_some()
        });
        let mut words = attributes.iter().chain([&name]);
        if is_needed && words.any(|word| parsed.text.code().contains(word)) {
            edits.extend(expand_from(parsed, name, attributes)?);
        }
    }
    Ok(edits)
}

fn expand_from(parsed: &Parsed, crate_name: &str, names: &[&'static str]) -> Result<Vec<Edit>> {
    let scan = parsed.scan();
    let is_theirs = |path: &&Path| {
        let is_own = || scan.definitions.iter().any(|own| own.name == path.name());
        path.first() == crate_name
            || names.contains(&path.name()) && (path.first() == "proconio" || !is_own())
    };
    let imports = scan.paths.iter().filter(|path| path.is_import());
    let imports = Vec::from_iter(imports.filter(is_theirs));
    let mut edits = imports::remove(parsed, &|leaf| imports.iter().any(|i| i.offset == leaf));
    let name_of = |written: &syn::Path| {
        let written = written.segments.last()?.ident.to_string();
        let alias = imports.iter().find(|import| import.bound() == written);
        let name = alias.map_or(&written[..], |import| import.name());
        names.iter().copied().find(|known| *known == name)
    };
    let mut uses = Vec::new();
    each_position(parsed.tokens.clone(), &mut |_, tokens| {
        if let Some((inside, follows)) = attribute(tokens) {
            let (condition, terms) = terms(inside).unwrap_or_default();
            for (name, term) in terms.iter().filter_map(|t| Some((name_of(t.path())?, t))) {
                let whole = range(&tokens[0]).start..range(inside).end;
                let found = Use {
                    whole,
                    term,
                    condition: condition.as_ref(),
                };
                uses.push(found.expand(parsed, name, follows));
            }
        }
    });
    for more in uses {
        edits.extend(more?);
    }
    Ok(edits)
}

/// The condition of a `cfg_attr` and its attributes, or else the one attribute.
fn terms(inside: &Group) -> Option<(Option<Meta>, Vec<Meta>)> {
    match syn::parse2(inside.stream()).ok()? {
        Meta::List(list) if list.path.is_ident("cfg_attr") => {
            let parser = Punctuated::<Meta, syn::Token![,]>::parse_terminated;
            let mut terms = list.parse_args_with(parser).ok()?.into_iter();
            Some((terms.next(), terms.collect()))
        }
        only => Some((None, vec![only])),
    }
}

/// One use of an imitated attribute.
struct Use<'a> {
    whole: std::ops::Range<usize>,
    term: &'a Meta,
    condition: Option<&'a Meta>,
}

impl Use<'_> {
    fn expand(self, parsed: &Parsed, name: &str, follows: &[TokenTree]) -> Result<Vec<Edit>> {
        let (text, start) = (&parsed.text, self.whole.start);
        let misuse = |what| {
            text.error(
                start,
                format!("`#[{name}]` goes on {what}, and takes no arguments"),
            )
        };
        let is_bare = match self.term {
            Meta::List(list) => list.tokens.is_empty(),
            term => matches!(term, Meta::Path(_)),
        };
        let end = follows.iter().position(ends_item).filter(|_| is_bare);
        let item = end.map_or(&[][..], |end| &follows[..=end]);
        let cfg = (self.condition)
            .map(|condition| format!("#[cfg({})] ", &text.code()[range(condition)]));
        let cfg = cfg.unwrap_or_default();
        let mut edits = match (name, item) {
            ("snippet", _) => Vec::new(),
            ("fastout", [.., TokenTree::Group(body)]) => {
                let in_macro = parsed.scan().definitions.iter().any(|own| {
                    matches!(&own.detail, Detail::Macro(rules) if range(rules).contains(&start))
                });
                fastout(body, &cfg, in_macro)
            }
            ("fastout", _) => return Err(misuse("a function")),
            _ => {
                let item = syn::parse2(item.iter().cloned().collect());
                readable(text, &item.map_err(|_| misuse("a struct"))?, &cfg)
            }
        };
        let unused = replace(range(self.term), "allow(unused)");
        edits.extend(match (name, self.condition) {
            ("fastout", None) => vec![unused],
            ("fastout", Some(_)) => vec![insert(start, "#[allow(unused)] "), unused],
            (_, None) => vec![text.removal(self.whole)],
            (_, Some(_)) => vec![unused],
        });
        Ok(edits)
    }
}

/// The buffer has the real one's name, and its size, so that it mixes with other output in the
/// same order. It is flushed at the end, or by being dropped on `return`, `?` or a panic.
fn fastout(body: &Group, cfg: &str, in_macro: bool) -> Vec<Edit> {
    let tokens = list(body.stream());
    let inner = tokens
        .chunks_exact(3)
        .take_while(|t| is_punct(&t[0], '#') && is_punct(&t[1], '!'));
    let start = inner
        .last()
        .map_or(body.span_open().byte_range(), |t| range(&t[2]));
    let redirect = |name, write| {
        format!(
            "\n    {cfg}macro_rules! {name} {{ ($($words:tt)*) => {{{{ use ::std::io::Write as _; \
             ::std::{write}!(__proconio_stdout, $($words)*).unwrap(); }}}} }}"
        )
    };
    let redirects = redirect("print", "write") + &redirect("println", "writeln");
    let (before, after) = match in_macro {
        false => (format!("{redirects}\n    let __result = {{"), "}"),
        // A macro's body cannot hold another's `$(…)*`, so the dollar is passed in.
        true => {
            let redirects = redirects.replace('$', "$__dollar ");
            let rule = format!("($__body:block $__dollar:tt) => {{{{{redirects}\n    $__body }}}}");
            let call = "let __result = __fastout!({";
            (
                format!("\n    macro_rules! __fastout {{ {rule} }}\n    {call}"),
                "} $)",
            )
        }
    };
    let opening = format!(
        "\n    // fastout: what this function prints goes through one buffer.\
         \n    {cfg}let __stdout = ::std::io::stdout();\
         \n    {cfg}let mut __proconio_stdout = ::std::io::BufWriter::new(__stdout.lock());{before}"
    );
    let closing = format!(
        "    {after};\n    {cfg}::std::io::Write::flush(&mut __proconio_stdout).unwrap();\n    return __result;\n"
    );
    let end = body.span_close().byte_range().start;
    vec![insert(start.end, &opening), insert(end, &closing)]
}

/// Each field gets the type that its marker reads, and the struct reads its fields in order.
fn readable(text: &Text, item: &syn::ItemStruct, cfg: &str) -> Vec<Edit> {
    const TRAIT: &str = "::proconio::source::Readable";
    let mut edits = Vec::new();
    let mut reads = String::new();
    for (index, field) in item.fields.iter().enumerate() {
        let marker = &text.code()[range(&field.ty)];
        edits.push(replace(
            range(&field.ty),
            &format!("<{marker} as {TRAIT}>::Output"),
        ));
        let name = field
            .ident
            .as_ref()
            .map_or(index.to_string(), ToString::to_string);
        reads += &format!("            {name}: <{marker} as {TRAIT}>::read(source),\n");
    }
    let name = &item.ident;
    let source = if reads.is_empty() { "_" } else { "source" };
    let reader = format!(
        "\n\n{cfg}impl {TRAIT} for {name} {{\n    type Output = Self;\n    \
         fn read<R: ::std::io::BufRead, S: ::proconio::source::Source<R>>({source}: &mut S) -> Self {{\n        \
         Self {{\n{reads}        }}\n    }}\n}}"
    );
    edits.push(insert(range(item).end, &reader));
    edits
}
