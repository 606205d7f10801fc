//! What a problem does not need is left out, and whatever it might need stays.

use crate::fixture::bundles_faithfully;

#[test]
fn a_solution_that_needs_nothing_is_its_own_bundle() {
    let main = "// common, proconio\nfn main() { println!(\"itertools::iproduct\"); }\n";
    let files = format!("--- common/src/lib.rs\npub fn f() {{}}\n--- demo/src/main.rs\n{main}");
    assert_eq!(bundles_faithfully(&files), main);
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
