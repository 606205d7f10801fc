//! What loading makes of a text: conditions, and the rules of macros.

use crate::tests::{case::Case, fixture::squeezed};
use crate::workspace::graph::SOLUTION;

/// The crate has the feature `on`.
fn loaded(code: &str) -> String {
    let mut case = Case::of("", code);
    case.crates[SOLUTION].features.push("on".to_string());
    case.inspect(|program| squeezed(program.units[0].code.text.code()))
}

#[test]
fn what_cargo_decides_is_settled() {
    for (code, expected) in [
        (
            "#[cfg(test)] fn a() {} #[test] fn b() {} fn c() {}",
            "fn c() {}",
        ),
        ("#[cfg(not(test))] fn a() {}", "fn a() {}"),
        ("const T: X = (#[cfg(test)] 1, 2);", "const T: X = ( 2,);"),
        (
            "const T: X = (#[cfg(test)] 1 /* one */, 2);",
            "const T: X = ( 2,);",
        ),
        ("const T: X = (1, #[cfg(test)] 2);", "const T: X = (1, );"),
        (
            "const T: X = (#[cfg(test)] 1, #[cfg(not(test))] 2,);",
            "const T: X = ( 2,);",
        ),
        (
            "const T: X = (#[cfg(test)] 1, #[cfg(test)] 2);",
            "const T: X = ( );",
        ),
        (
            "const T: X = (#[cfg(test)] 1, 2, 3);",
            "const T: X = ( 2, 3);",
        ),
        (
            "#[cfg(feature = \"on\")] fn a() {} #[cfg(feature = \"off\")] mod absent;",
            "fn a() {}",
        ),
        (
            "#[cfg(all(unix, doc))] fn a() {} #[cfg(any(unix, feature = \"on\"))] fn b() {}",
            "fn b() {}",
        ),
        (
            "#[cfg_attr(test, derive(Debug))] struct S { #[cfg(test)] a: u8, b: u8 }",
            "struct S { b: u8 }",
        ),
        (
            "fn f() { #[cfg(test)] g(); match 1 { #[cfg(test)] 1 => {} _ => {} } }",
            "fn f() { match 1 { _ => {} } }",
        ),
    ] {
        assert_eq!(loaded(code), expected, "{code}");
    }
}

#[test]
fn what_the_judge_decides_is_left() {
    for code in [
        "#[cfg(ONLINE_JUDGE)] fn a() {}",
        "#[cfg(any(test, target_os = \"linux\"))] fn a() {}",
        "#[cfg_attr(unix, inline)] fn a() {}",
    ] {
        assert_eq!(loaded(code), code);
    }
}

#[test]
fn the_rules_of_a_macro() {
    for (code, expected) in [
        (
            "macro_rules! m { ($t:ident) => { fn f() {} #[cfg(test)] mod $t { fn g() {} } } }",
            "macro_rules! m { ($t:ident) => { fn f() {} } }",
        ),
        (
            "#[macro_export(local_inner_macros)] macro_rules! m { () => { a!(b::c!(), $d!()) } }",
            "#[macro_export(local_inner_macros)] macro_rules! m { () => { $crate::a!(b::c!(), $d!()) } }",
        ),
    ] {
        assert_eq!(loaded(code), expected);
    }
}
