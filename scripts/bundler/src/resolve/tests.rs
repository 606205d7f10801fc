//! What a name resolves to. Each case is a solution whose last path is the one asked about.

use super::{Program, Res};
use crate::tests::case::Case;

const COMMON: &str = "pub struct A; struct Private; pub mod inner { pub struct B; }
    #[macro_export] macro_rules! exported { () => {} }";

/// A definition is shown with its crate, and `?` says that the name may be unbound.
fn resolved(main: &str) -> String {
    Case::of(COMMON, main).inspect(|program| {
        let solution = program.root_expansion(program.units[0].id);
        let path = solution.scan.paths.last().unwrap();
        let mut shown = Vec::new();
        if path.call.is_some() {
            for found in program.resolve_macro(solution, path) {
                shown.push(format!(
                    "{} by {:?}",
                    show(program, &found.res),
                    found.scope
                ));
            }
        } else {
            let candidates = program.resolve_type(solution, path);
            shown.extend(candidates.found.iter().map(|res| show(program, res)));
            shown.extend(candidates.may_be_unbound.then(|| "?".to_string()));
        }
        shown.join(", ")
    })
}

fn show(program: &Program, res: &Res) -> String {
    match res {
        Res::Def(id) => {
            let (home, definition) = program.definition(*id);
            format!("{}'s {}", program.crates[home.owner].name, definition.name)
        }
        Res::Module(_) => "a module".to_string(),
        Res::TypeParameter => "a parameter".to_string(),
        Res::Std(path) => format!("std's {}", path.name()),
        Res::UnreadCrate(_) | Res::Unknown => "unknown".to_string(),
    }
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (main, expected) in cases {
        assert_eq!(resolved(main), *expected, "{main}");
    }
}

#[test]
#[rustfmt::skip]
fn types_and_modules() {
    check(&[
        ("type T = common::inner::B;", "common's B"),
        ("type T = common::Private;", "?"),
        ("use common::inner as other; use other::*;", "a module"),
        ("use common::A as B; use B as C; type T = C;", "common's A"),
        ("use common::*; type T = A;", "common's A"),
        ("use common::*; struct A; type T = A;", "demo's A"),
        ("struct A; fn f() { use common::*; let _: A; }", "common's A"),
        ("use std::fmt::*; use Write as A; use A as B; type T = B;", "std's Write, std's A, std's B, ?"),
        ("struct A; fn f<A>(_: A) {}", "a parameter"),
        ("struct A; impl<A> X { fn f() -> Y<{ 1 }> { let _: A; } }", "a parameter"),
        ("struct A; fn f<A>() -> Y<{ 1 }> { let _: A; }", "a parameter"),
        ("struct A; fn f<'A, const A: u8>(_: A) {}", "demo's A"),
        ("fn f<A>() { struct A; let _: A; }", "demo's A"),
        ("struct A; fn f<A>() {} type T = A;", "demo's A"),
        ("struct A; mod m { type T = A; }", "?"),
        ("use common::*; #[cfg(x)] struct A; type T = A;", "demo's A, common's A"),
        ("#[cfg(x)] struct A; type T = A;", "demo's A, ?"),
        ("#[cfg(x)] struct A; #[cfg(x)] type T = A;", "demo's A"),
        ("mod m { struct A; } unread!(); type T = A;", "unknown, ?"),
        ("macro_rules! make { ($t:ident) => { struct $t; } } make!(A); type T = A;", "demo's A"),
    ]);
}

#[test]
#[rustfmt::skip]
fn macros() {
    check(&[
        ("macro_rules! vec { () => {} } vec!();", "demo's vec by Textual"),
        ("mod m { macro_rules! own { () => {} } } own!();", ""),
        ("#[macro_use] mod m { macro_rules! own { () => {} } } own!();", "demo's own by Textual"),
        ("use common::exported; exported!();", "common's exported by PathBased"),
        ("#[macro_use] extern crate common; exported!();", "common's exported by MacroUsePrelude"),
        ("#[macro_use(other)] extern crate common; exported!();", ""),
        ("#[cfg(x)] macro_rules! vec { () => {} } vec!();", "demo's vec by Textual, std's vec by StdPrelude"),
        ("use std::write as put; use put as say; say!();", "std's write by PathBased"),
    ]);
}
