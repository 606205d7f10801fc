//! A bundle behaves as Cargo's build does, or the report says where it may not.

use crate::bundler::is_refused;
use crate::fixture::{BUNDLE, Fixture, with_extra};
use testkit::outcome::run;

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

#[test]
fn todays_rust_is_checked_in_the_crates_own_edition() {
    let fixture = Fixture::new(
        r#"
        --- demo/src/main.rs
        fn main() {
            let Some(n) = [3].into_iter().max() else { return };
            if let Some(m) = Some(n) && m > 2 { println!("{m}"); }
        }
        --- demo/samples/one.in
        --- demo/samples/one.out
        3"#,
    );
    let manifest = fixture.read("Cargo.toml").replace("2021", "2024");
    fixture.write("Cargo.toml", manifest);
    fixture.bundler("").ends(0, &["1 sample passed"]);
    fixture
        .bundler("--edition 2021")
        .ends(1, &["demo/src/main.rs:3: "]);
}

#[test]
fn an_error_that_arises_only_in_the_judges_edition_says_so() {
    let fixture =
        Fixture::new("--- demo/src/main.rs\nfn main() { let _: u8 = 1u32.try_into().unwrap(); }");
    let note = "compiles in its own edition (demo is 2021), but hydro builds in edition 2015";
    fixture
        .bundler("--judge hydro")
        .ends(1, &["demo/src/main.rs:1: ", note]);
    fixture.write("demo/src/main.rs", "fn main() { let _: u8 = \"\"; }");
    let run = fixture
        .bundler("--judge hydro")
        .ends(1, &["mismatched types"]);
    assert!(!run.stderr.contains("edition"), "{}", run.stderr);
}

#[test]
fn where_shaking_takes_too_much_more_is_kept_and_the_report_says_why() {
    // Only inference leads to `Only`.
    let fixture = Fixture::new(
        r#"
        --- common/src/lib.rs
        pub mod spare { pub fn unused() {} }
        pub trait Pick<T> { fn pick(&self) -> usize { std::mem::size_of::<T>() } }
        pub struct Only(pub u32);
        impl Pick<Only> for () {}
        --- demo/src/main.rs
        use common::Pick;
        fn main() { println!("{}", ().pick()); }"#,
    );
    let reason =
        "kept more library code than seems to be used, since without it: demo/src/main.rs:2: ";
    let report = fixture.bundler("").ends(0, &[reason, "`pick`"]).stderr;
    assert_eq!(report.lines().count(), 2);
    assert!(!fixture.read(BUNDLE).contains("spare"));
    assert_eq!(
        fixture.bundle_output("rustc", "2021"),
        fixture.cargo_output()
    );
}

#[test]
fn own_2024_code_in_an_older_edition_is_named_in_the_reports_one_line() {
    let files = "--- common/src/lib.rs
        pub fn fill(cell: &std::cell::RefCell<Vec<u8>>) {
            if let Some(x) = cell.borrow().get(0) { println!(\"{x}\") } else { cell.borrow_mut().push(1) }
        }
        --- demo/src/main.rs
        fn main() { common::fill(&Default::default()) }";
    let fixture = in_editions("2024", "2018", files);
    let report = fixture.bundler("").ends(0, &[]).stderr;
    let fact = ", the 2024 code of common is built in edition 2018 -> ";
    assert!(report.lines().next().unwrap().contains(fact), "{report}");

    let is_silent = |flags| {
        !fixture
            .bundler(flags)
            .ends(0, &[])
            .stderr
            .contains("2024 code")
    };
    assert!(is_silent("--edition 2024"));
    fixture.write("demo/src/main.rs", "fn main() {}");
    assert!(is_silent(""));
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn an_allocator_in_a_crate_with_a_build_script_is_not_left_out() {
    let fixture = with_extra();
    fixture.add(
        "--- extra/build.rs\nfn main() {}
        --- extra/src/lib.rs\nmod inner;
        --- extra/src/inner.rs
        #[global_allocator] static ALLOCATOR: std::alloc::System = std::alloc::System;
        --- demo/src/main.rs\nextern crate extra;\nfn main() { println!(\"a\") }",
    );
    assert!(fixture.bundles_faithfully().contains("static ALLOCATOR"));
}
