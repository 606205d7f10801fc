//! A bundle behaves as Cargo's build does, or the report says where it may not.

use crate::fixture::{Fixture, bundles_faithfully, is_refused};
use testkit::outcome::run;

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

const FEATURES: &str = "
    +++ common/Cargo.toml
    [features]
    fast = ['implied']
    implied = []
    slow = []
    +++ demo/Cargo.toml
    [dev-dependencies]
    common = { path = '../common', features = ['slow'] }
    [features]
    default = ['common/fast', 'mine']
    mine = []
    fast = []";

#[test]
fn features_are_those_that_cargo_turns_on_for_the_problem() {
    let fixture = Fixture::new(&format!(
        r#"{FEATURES}
        --- common/src/lib.rs
        #[cfg(feature = "slow")] mod absent;
        #[cfg(target_os = "none")] mod absent_too;
        #[cfg_attr(feature = "implied", derive(Debug))] pub struct S;
        #[cfg(all(feature = "fast", not(target_os = "none")))]
        pub fn f() -> [bool; 3] {{ [cfg!(feature = "fast"), cfg!(feature = "slow"), cfg!(any(feature = "implied"))] }}
        #[macro_export] macro_rules! callers {{ () => {{ cfg!(feature = "fast") }} }}
        --- demo/src/main.rs
        #[cfg(feature = "mine")]
        fn main() {{ println!("{{:?}}", (common::S, common::f(), cfg!(feature = "mine"), common::callers!())); }}"#
    ));
    fixture.bundles_faithfully();
    assert_eq!(
        fixture.cargo_output(),
        "(S, [true, false, true], true, false)\n"
    );
}

#[test]
fn a_macro_that_would_see_two_sets_of_features_is_refused() {
    is_refused(
        &format!(
            "{FEATURES}
            --- common/src/lib.rs
            #[macro_export] macro_rules! on {{ () => {{ cfg!(feature = \"fast\") }} }} // here
            pub fn f() -> bool {{ on!() }}
            --- demo/src/main.rs
            fn main() {{ assert_ne!(common::f(), common::on!()); }}"
        ),
        "the feature `fast` differs",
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

fn in_editions(common: &str, demo: &str, files: &str) -> Fixture {
    let fixture = Fixture::new(files);
    for (manifest, edition) in [("common/Cargo.toml", common), ("demo/Cargo.toml", demo)] {
        fixture.replace(
            manifest,
            "edition.workspace = true",
            &format!("edition = '{edition}'"),
        );
    }
    fixture
}

#[test]
fn a_library_built_in_a_newer_edition_is_reported_with_what_changes() {
    let files = "--- common/src/lib.rs
        pub fn unused() { [1u8].into_iter(); }
        pub fn quiet() {}
        pub fn size() -> usize { [1u8].into_iter().map(|x| std::mem::size_of_val(&x)).sum() }
        --- demo/src/main.rs";
    let words = "built in edition 2021, which can change meaning (common is 2018)";
    let fixture = in_editions(
        "2018",
        "2021",
        &format!("{files}\nfn main() {{ common::size(); }}"),
    );
    let report = fixture
        .bundler("")
        .ends(0, &[words, "common/src/lib.rs:3: ", "into_iter"]);
    assert!(!report.stderr.contains("lib.rs:1"));

    fixture.write("demo/src/main.rs", "fn main() { common::quiet() }");
    assert!(
        fixture
            .bundler("")
            .ends(0, &[])
            .stderr
            .ends_with(&format!("{words}\n"))
    );
    fixture.write("demo/src/main.rs", "fn main() {}");
    assert_eq!(fixture.bundler("").ends(0, &[]).stderr.lines().count(), 1);
}

#[test]
fn a_solution_built_in_another_edition_is_reported_either_way() {
    let fixture = in_editions(
        "2021",
        "2021",
        "--- demo/src/main.rs
        struct Loud; impl Drop for Loud { fn drop(&mut self) { println!(\"dropped\") } }
        impl Loud { fn get(&self) -> Option<u8> { None } }
        fn main() {
            if let Some(_) = Loud.get() {} else { println!(\"else\") }
            println!(\"{}\", [1u8].into_iter().count());
        }",
    );
    let newer = [
        "edition 2024, which can change meaning (demo is 2021)",
        "demo/src/main.rs:4: ",
    ];
    fixture.bundler("--edition 2024").ends(0, &newer);
    fixture
        .bundler("--edition 2015")
        .ends(0, &["edition 2015", "demo/src/main.rs:5: "]);
}

#[test]
fn option_env_and_debug_assert_are_as_on_a_judge() {
    let fixture = Fixture::new(
        r#"
        --- demo/src/main.rs
        fn main() { debug_assert!(false); println!("{:?}", (option_env!("LOCAL"), option_env!("CARGO_PKG_NAME"))); }
        --- demo/samples/one.in
        --- demo/samples/one.out
        (None, None)"#,
    );
    let mut command = fixture.command(env!("CARGO_BIN_EXE_bundler"), "");
    run(command.env("LOCAL", "1")).ends(0, &["1 sample passed"]);
}
