//! How the linker spells things. Each case has a library, a solution, and a part of the bundle.

use crate::tests::{case::Case, fixture::squeezed};

#[track_caller]
fn check(edition: u16, cases: &[(&str, &str, &str)]) {
    for (common, main, expected) in cases {
        let bundle = squeezed(&Case::of(common, main).bundle(edition).unwrap());
        assert!(bundle.contains(expected), "no `{expected}` in {bundle}");
    }
}

const F: &str = "pub fn f() {}";
const CALL: &str = "fn main() { common::f() }";

#[test]
fn paths() {
    check(
        2021,
        &[
            (F, CALL, "// demo fn main() { common::f() } // The"),
            (
                F,
                "mod m { fn g() { common::f() } }",
                "fn g() { crate::common::f() }",
            ),
            (
                F,
                "use common; use ::common::f;",
                "// demo use crate::common::f;",
            ),
            (
                F,
                "mod common {} mod m { use common::{self, f}; }",
                "use crate::common_::{self as common, f};",
            ),
            (
                F,
                "extern crate common as c; mod m { use c::f; }",
                "use common as c; mod m { use crate::common::f; }",
            ),
            (
                "pub fn f() { crate::f(); core::mem::drop(0) }",
                CALL,
                "{ crate::common::f(); std::mem::drop(0) }",
            ),
            (
                "pub fn f() { g() } pub(crate) fn g() {}",
                CALL,
                "pub(in crate::common) fn g",
            ),
            (
                "pub fn f() { stringify!(crate::f); }",
                CALL,
                "stringify!(crate::f)",
            ),
            (
                "pub fn f() { cfg!(any(feature = \"x\", unix)); }",
                CALL,
                "cfg!(any(any(), unix))",
            ),
        ],
    );
}

#[test]
fn macros() {
    let exported = "#[macro_export] macro_rules! m { () => { $crate::f() } } pub fn f() { m!() }";
    let passed = format!(
        "{exported} macro_rules! via {{ ($m:ident) => {{ $m!() }} }} pub fn g() {{ via!(m) }}"
    );
    check(
        2021,
        &[
            (
                exported,
                CALL,
                "macro_rules! __common_m { () => { $crate::common::f() } }",
            ),
            (
                exported,
                CALL,
                "pub fn f() { crate::common::m!() } pub use crate::__common_m as m; }",
            ),
            (
                exported,
                "use common::m; fn main() { m!() }",
                "use common::m; fn main() { m!() }",
            ),
            (
                exported,
                "#[macro_use] extern crate common; fn main() { m!() }",
                "// demo fn main() { crate::common::m!() }",
            ),
            (&passed, "fn main() { common::g() }", "via!(__common_m)"),
            (
                "pub fn f() { vec![]; }",
                "macro_rules! vec { () => {} } fn main() { common::f() }",
                "{ ::std::vec! {",
            ),
        ],
    );
}

#[test]
fn lints_and_editions() {
    check(
        2021,
        &[
            (
                "#![no_std] #[deny(unused)] pub fn f() {}",
                CALL,
                "mod common { #[allow(unused)] pub fn f",
            ),
            (
                F,
                "#![forbid(unsafe_code)] fn main() { common::f() }",
                "#[allow(unsafe_code, unused)] mod common",
            ),
        ],
    );
    check(
        2015,
        &[
            (
                "mod m { pub fn f() {} } pub use m::f;",
                CALL,
                "pub use self::m::f;",
            ),
            (
                "pub fn f() { 1.try_into(); }",
                CALL,
                "use std::convert::TryInto; }",
            ),
        ],
    );
}
