//! What the scanner finds in some tokens.

use super::{Definition, Detail, Path, PathKind, Place, Scan, ScanMode};

fn scan(code: &str, mode: ScanMode) -> Scan {
    Scan::new(
        code.parse().unwrap(),
        Place {
            mode,
            ..Place::default()
        },
    )
}

fn paths(code: &str, mode: ScanMode) -> String {
    let show = |path: &Path| {
        let start = match path.kind {
            PathKind::Plain => "",
            PathKind::Use => "use ",
            PathKind::ExternCrate => "crate ",
            PathKind::Method => ".",
        };
        let colons = if path.is_global() { "::" } else { "" };
        let alias = path.alias.as_ref().map(|alias| format!(" as {alias}"));
        let bang = if path.call.is_some() { "!" } else { "" };
        format!(
            "{start}{colons}{}{}{bang}",
            path.segments.join("::"),
            alias.unwrap_or_default()
        )
    };
    Vec::from_iter(scan(code, mode).paths.iter().map(show)).join(", ")
}

#[test]
fn paths_in_code() {
    for (code, expected) in [
        ("a::b(c.d, e.f::<G>())", "a::b, c, e, .f, G"),
        (
            "use a::{self, b::{c as d, *},};",
            "use a::self, use a::b::c as d, use a::b::*",
        ),
        ("use ::{a::b, c};", "use ::a::b, use ::c"),
        ("extern crate a as b;", "crate a as b"),
        ("0..n; r#type; 'a: loop {}", "n, type"),
        ("m!(hidden); a::m![hidden]; if !(x) {}", "m!, a::m!, x"),
        ("macro_rules! m { () => { hidden } }", ""),
        (
            "#[cfg(unix)] #[cfg_attr(hidden, derive(A))] struct S;",
            "derive, A",
        ),
        ("\"{hidden}\"", ""),
    ] {
        assert_eq!(paths(code, ScanMode::Code), expected, "{code}");
    }
}

#[test]
fn paths_in_a_macros_arguments() {
    let arguments = "\"{A:0W$} {} {1}\", x.field";
    assert_eq!(paths(arguments, ScanMode::StdMacroArguments), "A, W, x");
    assert_eq!(paths(arguments, ScanMode::Unexpanded), "A, W, x, .field");
    assert_eq!(
        paths("$t::f(); $crate::m!()", ScanMode::Unexpanded),
        "$t::f, $crate::m!"
    );
}

#[test]
fn definitions_and_their_conditions() {
    for (code, expected) in [
        (
            "fn f<const N: usize>(p: *const T) {} const C: u8 = 0;",
            "f C",
        ),
        (
            "pub const unsafe fn f() {} static mut S: u8 = 0; union U {}",
            "f S U",
        ),
        (
            "trait T { fn a(&self); fn b<F: Fn(u8)>(f: F); type X; }",
            "T .a b X",
        ),
        (
            "#[cfg(a)] mod m { #![cfg(b)] #[cfg(c)] struct S; } enum E {}",
            "a,m a,b,c,S E",
        ),
    ] {
        let show = |definition: &Definition| {
            let dot = if matches!(definition.detail, Detail::TakesSelf) {
                "."
            } else {
                ""
            };
            format!("{}{dot}{}", definition.place.conditions, definition.name)
        };
        let found = Vec::from_iter(scan(code, ScanMode::Code).definitions.iter().map(show));
        assert_eq!(found.join(" "), expected, "{code}");
    }
}

#[test]
fn the_names_in_a_header_that_are_types() {
    for (code, expected) in [
        (
            "impl<'a, T: Bound, const N: usize> A<T> for B<N> where T: Other {}",
            "A B",
        ),
        ("impl<F: Fn(X) -> Y> A for fn(B) -> C {}", "A B C"),
        ("impl A for dyn B<Item = C> {}", "A B C"),
        ("impl A<<X as Y>::Z> for [B; N] {}", "A B"),
        ("impl A<{ X::N }> {} fn f(_: impl Y) -> impl Z {}", "A"),
    ] {
        let scan = scan(code, ScanMode::Code);
        let [header] = &scan.impls[..] else {
            panic!("{code}")
        };
        let mut names = Vec::from_iter(
            scan.paths[header.paths.clone()]
                .iter()
                .map(|path| path.first()),
        );
        names.retain(|name| !header.non_types.iter().any(|other| other == name));
        assert_eq!(names.join(" "), expected, "{code}");
    }
}

#[test]
fn operators() {
    for (code, expected) in [
        ("a - b; c -= 1; fn f() -> u8 {}", "Sub SubAssign"),
        ("(-2, a % b)", "Sub Rem"),
        ("return -a", "Sub Neg"),
        ("x = -2.of()", "Sub Neg"),
        ("*a = f(*b, &*c); *d *= 2", "MulAssign"),
        ("a? * b; None::<T> * c; { d } * e", "Mul Mul Mul"),
    ] {
        let found = Vec::from_iter(
            scan(code, ScanMode::Code)
                .operators
                .iter()
                .map(|found| found.trait_name),
        );
        assert_eq!(found.join(" "), expected, "{code}");
    }
}
