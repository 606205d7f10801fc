//! Writes out proconio's two attribute macros, `#[fastout]` and `#[derive_readable]`.

use crate::source::imports;
use crate::source::path::{Form, Path};
use crate::source::scan::{Scan, ends_header, is_punct};
use crate::source::text::{Edit, Text, insert, range, replace};
use crate::workspace::crates::Crate;
use anyhow::Result;
use proc_macro2::{Group, TokenStream, TokenTree};
use std::collections::HashSet;
use std::ops::Range;
use syn::Meta;
use syn::punctuated::Punctuated;

const FASTOUT: &str = "fastout";
const READABLE: &str = "derive_readable";
const CRATE: &str = "proconio_derive";

/// Whether this is the release of the macros that `expand` imitates.
pub fn is_imitated(source: &Crate) -> bool {
    let version = &source.package.version;
    source.name == CRATE && source.is_published() && (version.major, version.minor) == (0, 2)
}

pub fn expand(text: Text) -> Result<Text> {
    if ![FASTOUT, READABLE, CRATE]
        .iter()
        .any(|name| text.code().contains(name))
    {
        return Ok(text);
    }
    let tokens = text.tokens()?;
    let scan = Scan::of_tokens(tokens.clone());
    let is_macro = |path: &&Path| {
        [FASTOUT, READABLE].contains(&path.name())
            && (path.first().starts_with("proconio")
                || !scan.definitions.iter().any(|own| own.name == path.name()))
    };
    let imports = || scan.paths.iter().filter(|path| path.form == Form::Use);
    let mut expander = Expander {
        text: &text,
        aliases: imports().filter(is_macro).collect(),
        macros: scan.macros().map(|own| own.body.clone()).collect(),
        edits: Vec::new(),
    };
    expander.walk(tokens.clone());

    let file = text.parse_tokens(tokens)?;
    let gone = imports().filter(|path| is_macro(path) || scan.enters(path, CRATE));
    let gone: HashSet<_> = gone.map(|path| path.leaf.start).collect();
    let mut edits = imports::remove(&text, &file, &|leaf| gone.contains(&leaf));
    for item in &file.items {
        if matches!(item, syn::Item::ExternCrate(item) if item.ident == CRATE) {
            edits.push(text.removal(range(item)));
        }
    }
    edits.extend(expander.edits);
    Ok(text.splice(edits))
}

struct Expander<'a> {
    text: &'a Text,
    aliases: Vec<&'a Path>,
    /// The body of each `macro_rules!`.
    macros: Vec<Range<usize>>,
    edits: Vec<Edit>,
}

impl Expander<'_> {
    fn walk(&mut self, stream: TokenStream) {
        let tokens: Vec<_> = stream.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else {
                continue;
            };
            if index > 0 && is_punct(&tokens[index - 1], '#') {
                let attribute = range(&tokens[index - 1]).start..range(token).end;
                // Whatever is not understood is left for rustc to refuse.
                self.attribute(attribute, group, &tokens[index + 1..]);
            }
            self.walk(group.stream());
        }
    }

    /// Expands the attribute at `place`, if it is one of the two, on the item that `follows`.
    fn attribute(
        &mut self,
        place: Range<usize>,
        inside: &Group,
        follows: &[TokenTree],
    ) -> Option<()> {
        let (path, condition) = match syn::parse2(inside.stream()).ok()? {
            Meta::Path(path) => (path, String::new()),
            Meta::List(list) if list.path.is_ident("cfg_attr") => {
                let terms = Punctuated::<Meta, syn::Token![,]>::parse_terminated;
                let terms = Vec::from_iter(list.parse_args_with(terms).ok()?);
                let [condition, Meta::Path(path)] = &terms[..] else {
                    return None;
                };
                (
                    path.clone(),
                    format!("#[cfg({})] ", &self.text.code()[range(condition)]),
                )
            }
            _ => return None,
        };
        let written = path.segments.last()?.ident.to_string();
        let alias = self.aliases.iter().find(|import| import.bound() == written);
        let item = || Some(&follows[..=follows.iter().position(ends_header)?]);
        let edits = match alias.map_or(&written[..], |import| import.name()) {
            FASTOUT => {
                let TokenTree::Group(body) = item()?.last()? else {
                    return None;
                };
                let in_macro = self.macros.iter().any(|body| body.contains(&place.start));
                let mut edits = fastout(body, &condition, in_macro);
                edits.push(replace(place, "#[allow(unused)]"));
                edits
            }
            READABLE => {
                let item = syn::parse2(item()?.iter().cloned().collect()).ok()?;
                let mut edits = readable(self.text, &item, &condition);
                edits.push(self.text.removal(place));
                edits
            }
            _ => return None,
        };
        self.edits.extend(edits);
        Some(())
    }
}

/// The buffer has the real one's size, so that it mixes with other output in the same order.
/// It is flushed at the end, or by being dropped on `return`, `?` or a panic.
fn fastout(body: &Group, cfg: &str, in_macro: bool) -> Vec<Edit> {
    let tokens: Vec<_> = body.stream().into_iter().collect();
    let inner = tokens
        .chunks_exact(3)
        .take_while(|t| is_punct(&t[0], '#') && is_punct(&t[1], '!'));
    let start = inner
        .last()
        .map_or(body.span_open().byte_range(), |t| range(&t[2]));
    let redirect = |name, write| {
        format!(
            "\n    {cfg}macro_rules! {name} {{ ($($words:tt)*) => {{{{ use ::std::io::Write as _; \
             ::std::{write}!(__buffer, $($words)*).unwrap(); }}}} }}"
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
         \n    {cfg}let mut __buffer = ::std::io::BufWriter::new(__stdout.lock());{before}"
    );
    let closing = format!(
        "    {after};\n    {cfg}::std::io::Write::flush(&mut __buffer).unwrap();\n    return __result;\n"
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
