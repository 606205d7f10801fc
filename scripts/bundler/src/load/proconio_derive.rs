//! The code that `#[fastout]` and `#[derive_readable]` stand for. Each line that is added gets
//! the `cfg` of the attribute, if it has one.

use crate::syntax::text::{Edit, Text, insert, range, replace};
use crate::syntax::tokens::after_inner_attributes;
use proc_macro2::Group;

/// The name of the real one's buffer.
pub const FASTOUT_BUFFER: &str = "__proconio_stdout";

/// The buffer has the real one's size, so that it mixes with other output in the
/// same order. It is flushed at the end, or by being dropped on `return`, `?` or a panic.
pub fn fastout(text: &Text, body: &Group, cfg: &str, in_macro: bool) -> Vec<Edit> {
    let [stdout, result, helper] =
        ["__stdout", "__result", "__fastout"].map(|name| text.unused_name(name));
    let redirect = |name, write| {
        format!(
            "\n    {cfg}macro_rules! {name} {{ ($($words:tt)*) => {{{{ use ::std::io::Write as _; \
             ::std::{write}!({FASTOUT_BUFFER}, $($words)*).unwrap(); }}}} }}"
        )
    };
    let redirects = redirect("print", "write") + &redirect("println", "writeln");
    let (before, after) = match in_macro {
        false => (format!("{redirects}\n    let {result} = {{"), "}"),
        // A macro's body cannot hold another's `$(…)*`, so the dollar is passed in.
        true => {
            let redirects = redirects.replace('$', "$__dollar ");
            let rule = format!("($__body:block $__dollar:tt) => {{{{{redirects}\n    $__body }}}}");
            let call = format!("let {result} = {helper}!({{");
            (
                format!("\n    macro_rules! {helper} {{ {rule} }}\n    {call}"),
                "} $)",
            )
        }
    };
    let opening = format!(
        "\n    // fastout: what this function prints goes through one buffer.\
         \n    {cfg}let {stdout} = ::std::io::stdout();\
         \n    {cfg}let mut {FASTOUT_BUFFER} = ::std::io::BufWriter::new({stdout}.lock());{before}"
    );
    let closing = format!(
        "    {after};\n    {cfg}::std::io::Write::flush(&mut {FASTOUT_BUFFER}).unwrap();\n    return {result};\n"
    );
    let end = body.span_close().byte_range().start;
    vec![
        insert(after_inner_attributes(body), &opening),
        insert(end, &closing),
    ]
}

/// Each field gets the type that its marker reads, and the struct reads its fields in order.
pub fn readable(text: &Text, item: &syn::ItemStruct, cfg: &str) -> Vec<Edit> {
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
