//! Programs that are built and run after shaking: what they do not need is left out, and
//! whatever they might need stays. `shake/tests.rs` has the table of single rules.

use super::case::Case;

/// Whatever is called doomed must go.
#[track_caller]
fn bundles_faithfully(files: &str) -> String {
    let case = Case::new(&format!(
        "{files}\n+++ common/src/lib.rs\npub fn doomed_canary() {{}}"
    ));
    let bundle = case.bundles_faithfully();
    let has_doomed = bundle.to_lowercase().contains("doomed");
    assert!(!has_doomed, "{bundle}\n{}", why_doomed_items_stay(&case));
    bundle
}

fn why_doomed_items_stay(case: &Case) -> String {
    let common = case.inspect(|program| {
        let unit = program.unit(case.id("common")).unwrap();
        unit.code.text.code().to_ascii_lowercase()
    });
    Vec::from_iter(
        common
            .match_indices("doomed")
            .map(|(at, _)| case.why_kept(at)),
    )
    .join("\n")
}

#[test]
fn a_solution_that_needs_nothing_is_its_own_bundle() {
    let main = "// common, proconio\nfn main() { println!(\"itertools::iproduct\"); }\n";
    let files = format!(
        "--- common/src/lib.rs\npub fn f() {{}}\n--- demo/src/main.rs\n{}",
        main.trim_end()
    );
    assert_eq!(bundles_faithfully(&files), format!("// demo\n{main}"));
}

#[test]
fn unused_modules_go_with_whatever_only_they_use() {
    let bundle = bundles_faithfully(
        r#"
        --- common/src/lib.rs
        pub mod direct { pub fn f() -> u8 { crate::indirect::g() } }
        pub mod indirect { pub fn g() -> u8 { 1 } }
        /// Spare docs.
        pub mod spare { pub struct Spare; pub fn h() { proconio::input!(_n: u8); crate::spare_too::i() } }
        pub mod spare_too { pub fn i() {} }
        pub use spare::Spare;
        --- demo/src/main.rs
        use itertools::Itertools;
        fn main() { println!("{}", (0..common::direct::f()).join(" ")); }"#,
    );
    for gone in ["spare", "proconio", "iproduct"] {
        assert!(!bundle.to_lowercase().contains(gone), "{gone} in {bundle}");
    }
}

#[test]
fn modules_that_work_without_being_named_stay() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        pub mod point { pub struct Point(pub u8); pub trait Half { fn half(self) -> u8; } }
        mod methods { impl crate::point::Point { pub fn get(&self) -> u8 { self.0 } } }
        mod traits { use crate::point::Half; impl Half for u8 { fn half(self) -> u8 { self / 2 } } }
        mod generated {
            macro_rules! make { () => { impl crate::point::Point { pub const ZERO: u8 = 0; } } }
            make!();
        }
        mod macros { #[macro_export] macro_rules! pick { ($m:ident) => { $crate::$m::VALUE } } }
        pub mod picked { pub const VALUE: u8 = 9; }
        --- demo/src/main.rs
        use common::point::{Half, Point};
        fn main() { println!("{} {} {}", Point(8).get().half(), Point::ZERO, common::pick!(picked)); }"#,
    );
}

#[test]
fn modules_reached_through_a_glob_or_an_alias_stay() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        pub mod a { use super::*; pub fn f() -> u8 { b::g() + renamed::h() + 1.triple() } }
        pub mod b { pub fn g() -> u8 { 1 } }
        pub mod c { pub fn h() -> u8 { 2 } }
        mod d { pub trait Triple { fn triple(self) -> u8; } impl Triple for u8 { fn triple(self) -> u8 { self * 3 } } }
        pub use c as renamed;
        pub use d::Triple;
        --- demo/src/main.rs
        use common as helpers;
        fn main() { println!("{}", helpers::a::f()); }"#,
    );
}

#[test]
fn every_kind_of_item_goes_with_its_comments() {
    let bundle = bundles_faithfully(
        r#"
        --- common/src/lib.rs
        // Kept: the head of the file.

        // Doomed, directly above.
        pub const DOOMED: u8 = 0; // Doomed, behind.
        use std::collections::{BTreeMap as Doomed, BTreeSet};
        pub use self::{doomed_module::*, shapes::*};
        /// Doomed docs.
        pub mod doomed_module { //! Doomed too.
            pub struct DoomedType; impl Drop for DoomedType { fn drop(&mut self) {} } }
        pub mod shapes {
            pub struct Square(pub u8); // Kept, behind.
            /* Doomed /* nested */

               block. */
            pub enum DoomedEnum {}
            impl Square {
                // Kept, above.
                pub fn side(&self) -> u8 { self.0 }
                pub fn doomed_method(&self) -> DoomedEnum { loop {} }
                pub const DOOMED_CONSTANT: u8 = 0;
            }
            impl From<DoomedEnum> for Square { fn from(_: DoomedEnum) -> Square { Square(0) } }
            pub trait Area { fn area(&self) -> u8; fn doomed_required(&self); fn doomed_provided(&self) {} }
            impl Area for Square { fn area(&self) -> u8 { self.0 * self.0 } fn doomed_required(&self) {} }
            macro_rules! doomed_macro { ($t:ty) => { impl Clone for $t { fn clone(&self) -> $t { loop {} } } } }
            doomed_macro!(DoomedEnum);
            thread_local! { static DOOMED_LOCAL: u8 = 0; }
        }
        pub fn set() -> BTreeSet<u8> { BTreeSet::new() }
        --- demo/src/main.rs
        use common::*;
        #[allow(dead_code)] fn kept_although_unused() {}
        fn main() { println!("{:?}", (Square(3).side(), Square(3).area(), set())); }"#,
    );
    assert_eq!(bundle.to_lowercase().matches("kept").count(), 4, "{bundle}");
}

#[test]
fn items_that_act_without_being_named_stay() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
        static COUNTED: AtomicBool = AtomicBool::new(false);
        pub fn counted() -> bool { drop(std::hint::black_box(Box::new(1))); COUNTED.load(SeqCst) }
        mod allocator {
            use std::alloc::*;
            struct Counter;
            unsafe impl GlobalAlloc for Counter {
                unsafe fn alloc(&self, layout: Layout) -> *mut u8 { crate::COUNTED.store(true, crate::SeqCst); System.alloc(layout) }
                unsafe fn dealloc(&self, at: *mut u8, layout: Layout) { System.dealloc(at, layout) }
            }
            #[global_allocator] static ALLOCATOR: Counter = Counter;
        }
        mod symbols { #[no_mangle] extern "C" fn exported() -> u8 { 5 } }
        pub struct A; pub struct B; pub struct C; pub struct D; pub struct E;
        mod drops {
            type Alias = crate::A;
            impl Drop for Alias { fn drop(&mut self) { println!("a") } }
            const _: () = { impl Drop for crate::B { fn drop(&mut self) { println!("b") } } };
            #[allow(non_local_definitions)] fn _never_called() { impl Drop for crate::C { fn drop(&mut self) { println!("c") } } }
            macro_rules! loud { ($t:ty) => { impl Drop for $t { fn drop(&mut self) { println!("d") } } } }
            loud!(crate::D);
            use crate::E as Renamed;
            impl Drop for Renamed { fn drop(&mut self) { println!("e") } }
        }
        --- demo/src/main.rs
        extern "C" { fn exported() -> u8; }
        fn main() {
            let _all = (common::A, common::B, common::C, common::D, common::E);
            println!("{} {}", common::counted(), unsafe { exported() });
        }"#,
    );
}

#[test]
fn what_only_changes_which_method_or_pattern_is_meant_stays() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        mod extension {
            pub trait Short: Sized { fn len(self) -> usize { 0 } }
            impl Short for Vec<u8> {}
        }
        pub mod user {
            use crate::extension::Short as _;
            use std::fmt::Write;
            use crate::limits::{LIMIT, WIDTH};
            pub fn f() -> String {
                let mut text = String::new();
                let kind = match 7 { LIMIT => "limit", _ => "other" };
                write!(text, "{:0WIDTH$} {kind}", vec![1u8].len()).unwrap();
                text
            }
        }
        mod limits { pub const LIMIT: u8 = 9; pub const WIDTH: usize = 3; }
        pub struct Sink;
        impl std::fmt::Write for Sink { fn write_str(&mut self, _: &str) -> std::fmt::Result { Err(std::fmt::Error) } }
        impl Sink { pub fn write_fmt(&mut self, _: std::fmt::Arguments) -> std::fmt::Result { Ok(()) } }
        pub struct Ones;
        impl Iterator for Ones {
            type Item = u8;
            fn next(&mut self) -> Option<u8> { None }
            fn fold<B, F: FnMut(B, u8) -> B>(self, start: B, mut f: F) -> B { f(start, 1) }
        }
        pub fn twice(x: u8) -> u8 { x * 2 }
        impl Ones { pub fn by_value(x: u8) -> u8 { x + 1 } pub fn by_macro(self) -> u8 { 4 } }
        #[macro_export] macro_rules! call { ($x:expr, $method:ident) => { $x.$method() } }
        macro_rules! constants { ($($name:ident = $value:expr),*) => { $(pub const $name: u8 = $value;)* } }
        constants!(FIRST = 1);
        constants!(DOOMED = 2);
        --- demo/src/main.rs
        use common::*;
        fn main() {
            #[allow(unused)] use std::fmt::Write;
            println!("{:?}", write!(Sink, "x"));
            let sum: u8 = Ones.map(twice).map(Ones::by_value).sum();
            println!("{} {sum} {FIRST} {}", user::f(), call!(Ones, by_macro));
        }"#,
    );
}

#[test]
fn a_namesake_of_a_type_of_std_does_not_cost_an_impl() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        pub mod doomed { pub struct Range; pub struct Product; }
        pub mod sized {
            use std::{iter::Product, ops::Range};
            #[derive(Debug)] pub struct Size(pub usize);
            impl From<Range<usize>> for Size { fn from(range: Range<usize>) -> Size { Size(range.len()) } }
            impl Product for Size { fn product<I: Iterator<Item = Size>>(all: I) -> Size { Size(all.count()) } }
        }
        --- demo/src/main.rs
        use common::sized::Size;
        fn main() { println!("{}", [Size::from(1..3)].into_iter().product::<Size>().0); }"#,
    );
}

#[test]
fn one_function_of_twelve_thousand() {
    let case = Case::of("", "fn main() { println!(\"{}\", common::f7(1)); }");
    let function = |n| format!("/// Adds {n}.\npub fn f{n}(x: u32) -> u32 {{\n    x + {n}\n}}\n\n");
    case.write(
        "common/src/lib.rs",
        String::from_iter((0..12_000).map(function)),
    );
    let bundle = case.bundle(2021).unwrap();
    assert!(
        bundle.ends_with(&format!("mod common {{\n{}}} // mod common\n", function(7))),
        "{bundle}"
    );
}
