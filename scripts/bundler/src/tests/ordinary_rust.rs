//! Each kind of ordinary Rust must print the same from a bundle as from its crates.

use super::case::{Case, bundles_faithfully};

#[test]
fn modules_in_every_layout() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        pub mod a;
        pub mod c;
        pub mod inline { pub mod deep; }
        pub mod r#type;
        --- common/src/a.rs
        //! Inner docs and attributes stay legal.
        #![allow(clippy::all)]
        pub mod b;
        pub mod within { pub mod file; }
        --- common/src/a/b.rs
        pub const B: u8 = 1;
        --- common/src/a/within/file.rs
        pub const F: u8 = super::super::b::B + 1;
        --- common/src/c/mod.rs
        pub mod d;
        --- common/src/c/d.rs
        pub const D: u8 = 3;
        --- common/src/inline/deep.rs
        pub const E: u8 = 4;
        --- common/src/type.rs
        pub const T: u8 = 5;
        --- demo/src/own.rs
        pub mod leaf;
        --- demo/src/own/leaf.rs
        pub const L: u8 = common::r#type::T + crate::ROOT;
        --- demo/src/main.rs
        #![allow(non_snake_case)]
        mod own;
        const ROOT: u8 = 1;
        fn main() {
            let A = (common::a::b::B, common::a::within::file::F, common::c::d::D);
            println!("{:?}", (A, common::inline::deep::E, own::leaf::L));
        }"#,
    );
}

#[test]
fn re_exports() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        mod hidden { pub fn one() -> u8 { 1 } pub fn two() -> u8 { 2 } }
        mod globbed { pub fn three() -> u8 { 3 } }
        mod nested { pub mod inner { pub fn four() -> u8 { 4 } } }
        pub use hidden::{one, two as second};
        pub use self::globbed::*;
        pub use crate::nested::inner;
        pub use proconio::{input, marker::Chars};
        pub mod prelude { pub use crate::one as first; pub use itertools::Itertools; }
        --- input
        abc
        --- demo/src/main.rs
        use common::prelude::*;
        fn main() {
            common::input!(word: common::Chars);
            println!("{}", word.iter().join("-"));
            println!("{:?}", (first(), common::second(), common::three(), common::inner::four()));
        }"#,
    );
}

#[test]
fn re_exports_of_whole_crates() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        pub use proconio;
        pub use itertools as tools;
        --- demo/src/main.rs
        mod prelude { pub use common; }
        use prelude::common::{proconio::source::line::LineSource, tools::Itertools};
        fn main() {
            common::proconio::input!(from LineSource::from("3"), n: u8);
            println!("{}", (0..n).join(" "));
        }"#,
    );
}

#[test]
fn what_is_private_to_common_stays_private() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        pub struct S;
        pub(crate) type Result<T> = Option<T>;
        impl S { pub(crate) fn who(&self) -> Result<u8> { Some(1) } }
        pub fn inside() -> Option<u8> { S.who() }
        --- demo/src/main.rs
        use common::*;
        trait Who { fn who(&self) -> Result<u8, ()> { Ok(2) } }
        impl Who for S {}
        fn main() { println!("{:?} {:?}", S.who(), inside()); }"#,
    );
}

const NUMBERS: &str = "
    --- common/src/lib.rs
    pub mod n { pub fn one() -> u8 { 1 } pub fn two() -> u8 { 2 } pub struct S(pub u8); }
    pub trait Named { fn name() -> &'static str { \"named\" } }
    impl Named for u8 {}";

/// An import, and a value that needs it.
const IMPORTS: [(&str, &str); 14] = [
    ("use common::n::one;", "one()"),
    ("use ::common::n::one;", "one()"),
    ("use common::n::{self, two as t};", "n::one() + t()"),
    ("use common::{n::{one, two}};", "one() + two()"),
    ("use {common::n::one, std::cmp::max};", "max(one(), 0)"),
    ("use {::common::n::two};", "two()"),
    ("use common::*;", "n::one()"),
    ("use common as c;", "c::n::one()"),
    ("use common::{self as d};", "d::n::one()"),
    ("use common::{self, n::two};", "common::n::one() + two()"),
    ("use common::Named as _;", "u8::name()"),
    ("", "<u8 as common::Named>::name()"),
    ("", "::common :: n :: S(7).0"),
    ("", "Vec::<common::n::S>::new().len()"),
];

#[test]
fn imports_in_every_form_and_place() {
    let mut main = String::new();
    let mut calls = String::new();
    for (index, (import, value)) in IMPORTS.iter().enumerate() {
        let print = format!("println!(\"{{}}\", {value});");
        main += &format!("mod m{index} {{ {import} pub fn f() {{ {print} }} }}\n");
        main += &format!("mod b{index} {{ pub fn f() {{ {import} {print} }} }}\n");
        calls += &format!("m{index}::f(); b{index}::f(); {{ {import} {print} }}\n");
    }
    let fixture = Case::new(NUMBERS);
    fixture.write("demo/src/main.rs", format!("{main}fn main() {{ {calls} }}"));
    fixture.bundles_faithfully();
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn imports_in_every_form_at_the_root() {
    let fixture = Case::new(NUMBERS);
    for (import, value) in IMPORTS {
        let main = format!("{import}\nfn main() {{ println!(\"{{}}\", {value}); }}");
        fixture.write("demo/src/main.rs", main);
        fixture.bundles_faithfully();
    }
}

#[test]
fn a_crate_imported_by_its_bare_name() {
    bundles_faithfully(&format!(
        r#"{NUMBERS}
        --- demo/src/main.rs
        use common;
        use {{itertools, std::cmp::max}};
        mod inner {{ use super::*; pub fn f() -> u8 {{ max(common::n::two(), 0) }} }}
        fn main() {{
            println!("{{:?}}", (common::n::one(), inner::f(), itertools::iproduct!(0..2, 0..2).count()));
        }}"#
    ));
}

#[test]
fn extern_crate_and_macro_use() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        #[macro_use]
        extern crate itertools;
        #[macro_export]
        macro_rules! twice { ($x:expr) => { 2 * $x } }
        pub fn count() -> usize { iproduct!(0..2, 0..3).count() }
        --- input
        21
        --- demo/src/main.rs
        #[macro_use] extern crate proconio;
        #[macro_use]
        extern crate common as helpers;
        mod inner { pub fn f() -> usize { input!(n: usize); twice!(n) + helpers::count() } }
        fn main() { println!("{} {}", inner::f(), twice!(helpers::count())); }"#,
    );
}

#[test]
fn crate_paths_also_inside_macro_arguments() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        pub const NAME: &str = "common";
        pub mod a {
            use crate::{self as home, NAME};
            pub(crate) fn hidden() -> usize { NAME.len() + home::NAME.len() }
            pub mod b {
                pub(in crate::a) fn near() -> Vec<&'static str> { vec![crate::NAME; crate::a::hidden()] }
            }
            pub fn show() -> String { format!("{} {:?}", crate::NAME, b::near()) }
        }
        --- demo/src/main.rs
        const NAME: &str = "demo";
        mod inner { pub fn f() { println!("{} {}", crate::NAME, common::NAME); } }
        fn main() { inner::f(); println!("{} {}", crate::NAME, common::a::show()); }"#,
    );
}

#[test]
fn macros_that_use_dollar_crate() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        #[macro_use]
        mod macros;
        pub mod math { pub fn double(x: u32) -> u32 { private!(x) } }
        pub fn own_use() -> u32 { doubled!(5) + crate::doubled!(1) }
        --- common/src/macros.rs
        macro_rules! private { ($x:expr) => { $x * 2 } }
        /// Documented.
        #[macro_export]
        macro_rules! doubled { ($x:expr) => { $crate::math::double($x) } }
        #[macro_export]
        macro_rules! sum {
            () => { 0 };
            ($x:expr $(, $rest:expr)*) => { $crate::doubled!($x) + sum!($($rest),*) };
        }
        #[macro_export(local_inner_macros)]
        macro_rules! quadrupled { ($x:expr) => { doubled!(doubled!($x)) } }
        --- demo/src/main.rs
        use common::{doubled as twice, sum};
        macro_rules! mine { () => { $crate::base() + common::own_use() } }
        fn base() -> u32 { 100 }
        mod inner { pub fn f() -> u32 { mine!() + common::quadrupled!(1) } }
        fn main() { println!("{} {} {}", twice!(1), sum!(1, 2, 3), inner::f()); }"#,
    );
}

#[test]
fn a_plain_crate_in_a_macro_is_the_callers() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        pub const MODULUS: u32 = 1;
        #[macro_export]
        macro_rules! for_solutions { () => { crate::MODULUS } }
        #[macro_export]
        macro_rules! for_itself { () => { crate::MODULUS } }
        pub fn f() -> u32 { for_itself!() }
        --- demo/src/main.rs
        const MODULUS: u32 = 7;
        fn main() { println!("{} {}", common::for_solutions!(), common::f()); }"#,
    );
}

#[test]
fn macros_re_exported_from_modules() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        pub mod macros {
            #[macro_export] macro_rules! __hidden { () => { 1 } }
            pub use crate::__hidden as shown;
            #[macro_export] macro_rules! plain { () => { 2 } }
            pub use plain;
            macro_rules! local { () => { 3 } }
            pub(crate) use local;
        }
        pub mod user { use crate::{macros::local, plain}; pub fn f() -> u8 { plain!() + local!() } }
        pub mod prelude { pub use crate::{macros::shown, plain}; }
        --- demo/src/main.rs
        use common::prelude::*;
        fn main() { println!("{} {} {}", shown!(), plain!(), common::user::f()); }"#,
    );
}

#[test]
fn namesakes_of_crates_and_macros_keep_their_meaning() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        pub fn who() -> &'static str { "crate" }
        #[macro_export]
        macro_rules! say { () => { "crate's macro" } }
        --- demo/src/main.rs
        macro_rules! say { () => { "own macro" } }
        struct Pair { common: u8 }
        mod inner {
            mod common { pub fn who() -> &'static str { "module" } }
            pub fn f() { println!("{} {}", common::who(), ::common::who()); }
        }
        fn main() {
            let common = Pair { common: 1 };
            let proconio: u8 = common.common;
            inner::f();
            println!("{} {} {} {}", proconio, common::who(), say!(), common::say!());
        }"#,
    );
}

#[test]
fn test_code_goes_wherever_it_stands() {
    let bundle = bundles_faithfully(
        r#"
        --- common/src/lib.rs
        #[cfg(test)]
        mod doomed_and_missing;
        mod whole_file;
        #[cfg(test)] use doomed_dependency::Thing;
        pub struct S { #[cfg(test)] pub doomed: u8, pub kept: u8 }
        pub enum E { Kept, #[cfg(test)] Doomed }
        impl S {
            /// Doomed docs.
            #[inline]
            #[cfg(all(test, unix))]
            fn doomed() {}
            pub fn new() -> S { S { #[cfg(test)] doomed: 0, kept: 1 } }
        }
        pub trait T { #[cfg(test)] fn doomed(); }
        #[cfg(not(test))]
        pub fn mode() -> &'static str { "real" }
        #[cfg(test)]
        pub fn mode() -> &'static str { "doomed" }
        #[cfg(any(test, not(target_os = "none")))]
        pub fn either() -> u8 { 2 }
        --- common/src/whole_file.rs
        #![cfg(test)]
        fn doomed() {}
        --- demo/src/main.rs
        #[cfg(test)]
        mod first { const BRACE: &str = "doomed }"; }
        fn main() {
            #[cfg(test)]
            let doomed = 1;
            #[cfg(test)]
            { println!("doomed"); }
            #[cfg(test)]
            println!("doomed");
            let n = match common::E::Kept { #[cfg(test)] Doomed => 0, _ => common::S::new().kept };
            println!("{} {} {} {}", n, common::mode(), common::either(), cfg!(test));
        }
        #[test]
        fn doomed() {}
        #[cfg(test)]
        mod last {
            #[test] fn doomed() {}
        }"#,
    );
    assert!(!bundle.to_lowercase().contains("doomed"), "{bundle}");
}

#[test]
fn literals_and_comments_survive_byte_for_byte() {
    let text = r###"// use crate::x; mod gone; #[cfg(test)] common::y
/* nested /* crate::z */ include_str!("x") */
/// `crate::doc` and $crate::doc
pub const TEXTS: [&str; 5] = [
    "crate::a common::b proconio::input! $crate::c",
    "first
        mod indented;

#[cfg(test)]
	mod tests { }   
last \
     joined",
    r##"raw "# } use crate::d; // no comment"##,
    stringify!(crate::e common::f),
    "\u{feff}\"过河卒",
];
pub const OTHERS: (char, char, u8, &[u8]) = ('"', '}', b'\'', br"crate::\");
"###;
    let fixture = Case::new(
        r#"
        --- common/src/lib.rs
        pub mod text;
        --- demo/src/main.rs
        mod own;
        fn main() {
            println!("{:?}", (common::text::TEXTS, common::text::OTHERS, own::TEXTS, own::OTHERS));
        }"#,
    );
    fixture.write("common/src/text.rs", text);
    fixture.write("demo/src/own.rs", text);
    assert_eq!(fixture.bundles_faithfully().matches(text).count(), 2);
}

#[test]
fn files_with_a_bom_crlf_chinese_and_a_last_line_comment() {
    let fixture = Case::new("");
    let files = [
        (
            "common/src/lib.rs",
            "pub mod 棋 { pub const 马: u8 = 8; } pub mod a;",
        ),
        (
            "common/src/a.rs",
            "pub fn f() -> String { /* 跳马 */ format!(\"卒\n{}\", crate::棋::马) }",
        ),
        (
            "demo/src/main.rs",
            "mod m { pub fn f() { println!(\"兵 {:?}\", common::a::f()); } }\nfn main() { m::f() }",
        ),
    ];
    for (name, code) in files {
        let text = format!("\u{feff}//! 棋盘上的距离\n{code}\n// 完");
        fixture.write(name, text.replace('\n', "\r\n"));
    }
    let bundle = fixture.bundles_faithfully();
    assert!(bundle.starts_with("// demo\n//! 棋盘上的距离\r\n") && !bundle.contains('\u{feff}'));
    assert_eq!(bundle.matches("// 完\n").count(), 3);
}

#[test]
fn the_solutions_macros_do_not_capture_calls_in_a_library() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        #[macro_export] macro_rules! say { ($x:expr) => { println!("said {}", $x) } }
        pub fn no() { println!("NO"); say!(format!("{:?}", vec![1])); }
        --- demo/src/main.rs
        macro_rules! println { ($($x:tt)*) => { std::println!("mine: {}", std::format!($($x)*)) } }
        #[macro_use]
        mod macros { macro_rules! vec { ($x:expr) => { $x } } }
        fn main() { common::no(); println!("{}", vec![2]); common::say!(3); }"#,
    );
}

#[test]
fn each_crate_uses_its_own_macro_of_one_name() {
    bundles_faithfully(
        r#"
        --- common/src/lib.rs
        mod macros {
            macro_rules! chmin { () => { "common's" } }
            pub(crate) use chmin;
            pub fn here() -> &'static str { chmin!() }
        }
        mod named { use crate::macros::chmin; pub fn f() -> &'static str { chmin!() } }
        mod globbed { use crate::macros::*; pub fn f() -> &'static str { chmin!() } }
        mod inner { pub fn f() -> &'static str { use super::macros::chmin; chmin!() } }
        mod other { use itertools::iproduct; pub fn f() -> usize { iproduct!(0..2, 0..2).count() } }
        macro_rules! print { ($($x:tt)*) => { () } }
        pub fn all() -> String { print!("hidden"); format!("{:?}", (macros::here(), named::f(), globbed::f(), inner::f(), other::f())) }
        --- demo/src/main.rs
        macro_rules! chmin { () => { "mine" } }
        macro_rules! iproduct { () => { 0 } }
        fn main() { print!("{} {} {}", chmin!(), iproduct!(), common::all()); }"#,
    );
}

#[test]
fn lint_levels_keep_to_their_crate_as_it_was_written() {
    bundles_faithfully(
        "--- input
        4
        --- common/src/lib.rs
        #[deny(unused)]
        pub mod strict { use std::io::Write; pub fn one() -> u8 { 1 } pub fn flush() { std::io::stdout().flush().unwrap() } }
        --- demo/src/main.rs
        #![forbid(unsafe_code, unused_must_use)]
        fn main() { proconio::input!(n: u8); println!(\"{}\", n + common::strict::one()); }",
    );
}

#[test]
fn the_users_constants_do_not_disturb_the_macros() {
    let bundle = bundles_faithfully(
        r#"
        --- input
        2
        --- demo/src/main.rs
        #![allow(non_upper_case_globals)]
        const x: u8 = 1;
        static source: u8 = 2;
        static stdin: u8 = 3;
        fn main() {
            proconio::input!(n: u8);
            println!("{:?}", itertools::iproduct!(x..n, source..stdin).last());
        }"#,
    );
    assert!(!bundle.contains("cut down to"));
}

#[test]
fn standard_input_is_shared_by_macros_and_threads() {
    let fixture = Case::new(
        r#"
        --- input
        3 4
        --- demo/src/main.rs
        use proconio::{marker::*, *};
        macro_rules! read { ($kind:ty) => {{ input! { x: $kind } x }} }
        fn main() {
            let first = read!(u8);
            let second = std::thread::spawn(|| read!(Usize1)).join().unwrap();
            println!("{} {}", first, second);
        }"#,
    );
    fixture.bundles_faithfully();
}
