//! What the shaker leaves of `common`. In each case, `«…»` marks what must go.

pub mod explain;

use crate::tests::{case::Case, fixture::squeezed};

#[track_caller]
fn check(marked: &str, body: &str) {
    let (mut common, mut expected, mut doomed_offsets) = (String::new(), String::new(), Vec::new());
    let mut rest = marked;
    while let Some((stays, after)) = rest.split_once('«') {
        let (goes, after) = after.split_once('»').unwrap();
        doomed_offsets.push(common.len() + stays.len());
        common += &format!("{stays}{goes}");
        expected += stays;
        rest = after;
    }
    let case = Case::of(
        &(common + rest),
        &format!("use common::*; fn main() {{ {body} }}"),
    );
    let reasons = || Vec::from_iter(doomed_offsets.iter().map(|&at| case.why_kept(at))).join("\n");
    let (left, expected) = (
        squeezed(&case.shaken_common()),
        squeezed(&(expected + rest)),
    );
    assert_eq!(left, expected, "for `{body}`:\n{}", reasons());
}

#[test]
fn a_failure_shows_the_chain_of_facts_that_kept_an_item() {
    let case = Case::of("fn b() {} pub fn a() { b() }", "fn main() { common::a() }");
    let chain = [
        "Live(`fn b() {}`)",
        "Mentioned(Item, b)",
        "Live(`pub fn a() { b() }`)",
    ];
    let reason = case.why_kept(0);
    assert!(reason.starts_with(&chain.join("\n  because ")), "{reason}");
    assert!(reason.ends_with("because Reached(demo)"), "{reason}");
}

#[test]
fn the_example_of_the_code_map() {
    let map = include_str!("../../../README.md");
    let mut blocks = map
        .split("```rust\n")
        .skip(1)
        .map(|rest| rest.split_once("```").unwrap().0);
    let (main, common) = (blocks.next().unwrap(), blocks.next().unwrap());
    let case = Case::of(common, main);
    let bundle = case.bundles_faithfully();
    for line in common.lines().filter(|line| line.contains("//")) {
        let (code, verdict) = line.split_once("//").unwrap();
        assert_eq!(
            bundle.contains(code.trim()),
            !verdict.contains("goes"),
            "{line}"
        );
    }
}

#[test]
fn items_stay_when_mentioned_in_scope() {
    check("pub fn a() { b() } fn b() {} «pub fn c() {}»", "a()");
    check(
        "pub fn a() {} «fn b() {}» «pub mod m { pub fn a() {} }»",
        "a(); b()",
    );
    check(
        "pub const A: u8 = 0; «pub fn a() {}»",
        "println!(\"{A}\"); x.a()",
    );
    check(
        "pub struct S; impl S { pub fn a() {} «pub fn b() {}» } «impl S { fn a() {} }»",
        "S::a()",
    );
    check(
        "pub use m::*; «pub use n::*;» mod m { pub fn a() {} } «mod n { pub fn b() {} }»",
        "a()",
    );
}

#[test]
fn a_trait_stays_when_a_method_is_called_where_it_is_in_scope() {
    check(
        "pub trait T { fn a(&self); «fn b(&self);» } impl T for u8 { fn a(&self) {} «fn b(&self) {}» }",
        "1.a()",
    );
    check("«pub trait T { fn a(); }» pub fn f() {}", "f(); 1.a()");
    check(
        "pub mod m { «pub trait T { fn a(&self); }» pub fn f() {} }",
        "m::f(); 1.a()",
    );
}

#[test]
fn an_impl_goes_only_with_a_type_that_it_surely_names() {
    check(
        "pub struct A; «pub struct B; impl From<B> for A {}» impl Drop for A {}",
        "A",
    );
    check(
        "pub struct A; «mod m { pub struct A; impl Drop for A {} }»",
        "A",
    );
    check(
        "pub struct A; «mod m { pub struct T; }» impl<T> From<T> for A {}",
        "A",
    );
    check(
        "pub struct A; «pub struct B; type C = Vec<B>; impl From<C> for A {}»",
        "A",
    );
    check(
        "pub struct A; #[cfg(x)] pub struct B; impl From<B> for A {}",
        "A",
    );
}

#[test]
fn write_calls_a_method_without_naming_it() {
    let sink = "pub struct S; impl S { pub fn write_fmt(&self) {} «pub fn other(&self) {}» }";
    check(sink, "write!(S, \"\")");
    check(sink, "std::writeln!(S)");
}

#[test]
fn a_macro_call_stays_for_what_it_expands_to() {
    let make = "macro_rules! m { ($t:ident, $u:ty) => { pub struct $t; impl From<$u> for $t {} } }";
    check(&format!("{make} m!(A, u8); «m!(B, A);»"), "A");
    let methods = "macro_rules! m { ($f:ident) => { impl A { pub fn $f() {} } } }";
    check(
        &format!("pub struct A; {methods} m!(a); «m!(b);»"),
        "A::a()",
    );
    check("pub fn f() {} unknown::m!(B);", "f()");
    check(
        "«macro_rules! m { () => { 1 } }» macro_rules! m { () => { 2 } } pub fn f() { m!() }",
        "f()",
    );
}

#[test]
fn a_stand_in_keeps_only_the_rules_that_are_taken() {
    let bundle = |call| {
        Case::of("", &format!("fn main() {{ proconio::input!({call}); }}"))
            .bundle(2021)
            .unwrap()
    };
    assert!(!bundle("from s, n: u8").contains("stdin") && bundle("n: u8").contains("stdin"));
    assert!(!bundle("n: [u8; 2]").contains("@tuple") && bundle("n: (u8, u8)").contains("@tuple"));
}

#[test]
fn a_thousand_macros_of_one_name_are_apart() {
    let module = |n| {
        format!(
            "pub mod m{n} {{ macro_rules! md {{ () => {{ {n} }} }} pub fn f() -> u32 {{ md!() }} }}\n"
        )
    };
    let case = Case::of(
        &String::from_iter((0..1000).map(module)),
        "fn main() { common::m7::f(); }",
    );
    let bundle = case.bundle(2021).unwrap();
    assert_eq!(
        squeezed(bundle.split_once("mod common {").unwrap().1),
        squeezed(&(module(7) + "} // mod common"))
    );
}

#[test]
fn what_follows_a_module_is_an_item_and_what_follows_a_type_is_not() {
    check("pub mod m { pub fn f() {} } pub use m as M;", "M::f()");
    check(
        "pub struct s; «pub fn new() {}»",
        "s::new(); Vec::new(); u8::new()",
    );
    check(
        "«pub mod m { pub fn f() {} }» pub fn g() {}",
        "fn h<T>() { T::f() } g()",
    );
}

#[test]
fn an_import_stays_for_the_trait_that_it_resolves_to() {
    check(
        "pub trait t { fn a(&self); } «pub trait u { fn b(&self); }» pub use t as v; «pub use u as W;» pub use v as _;",
        "1.a()",
    );
}
