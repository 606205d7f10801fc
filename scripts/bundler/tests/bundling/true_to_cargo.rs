//! A bundle behaves as Cargo's build does. `same_meaning` has the cases of editions and stand-ins.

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

#[test]
fn code_is_carried_to_a_newer_edition_with_only_the_changes_that_it_needs() {
    let fixture = Fixture::new(
        "--- common/src/lib.rs
        pub fn size() -> usize { [1u8].into_iter().map(|x| std::mem::size_of_val(&x)).sum() }
        --- demo/src/main.rs
        fn main() { if let Some(gen) = Some(common::size()).into_iter().next() { println!(\"{gen}\") } else {} }",
    );
    fixture.set_editions("2018", "2021");
    let solution = fixture.read("demo/src/main.rs");
    for (flags, expected) in [
        ("", solution.clone()),
        ("--edition 2024", solution.replace("(gen)", "(r#gen)")),
    ] {
        assert_eq!(
            fixture.bundler(flags).ends(0, &[]).stderr.lines().count(),
            1
        );
        let bundle = fixture.read(BUNDLE);
        assert!(
            bundle.contains(&expected) && bundle.contains("[1u8].iter()"),
            "{bundle}"
        );
    }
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
    fixture.bundler("--edition 2021").ends(
        0,
        &["1 sample passed", "a let chain, at demo/src/main.rs:3"],
    );
}

#[test]
fn an_error_that_arises_only_in_the_judges_edition_says_so() {
    let fixture = Fixture::new("--- demo/src/main.rs\nfn main() { let _ = async {}; }");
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
        pub trait Pick<T> { fn pick() -> usize { std::mem::size_of::<T>() } }
        pub struct Only(pub u32);
        impl Pick<Only> for () {}
        --- demo/src/main.rs
        use common::Pick;
        fn main() { println!("{}", <() as Pick<_>>::pick()); }"#,
    );
    let reason =
        "kept more library code than seems to be used, since without it: demo/src/main.rs:2: ";
    let report = fixture.bundler("").ends(0, &[reason, "Pick<_>"]).stderr;
    assert_eq!(report.lines().count(), 2);
    assert!(!fixture.read(BUNDLE).contains("spare"));
    assert_eq!(
        fixture.bundle_output("rustc", "2021"),
        fixture.cargo_output()
    );
}

#[test]
fn a_change_of_meaning_is_refused_even_with_no_verify() {
    let fixture = Fixture::new(
        "--- common/src/lib.rs
        pub fn fill(cell: &std::cell::RefCell<Vec<u8>>) {
            if let Some(x) = cell.borrow().get(0) { println!(\"{x}\") } else { cell.borrow_mut().push(1) }
        }
        --- demo/src/main.rs
        fn main() { common::fill(&Default::default()) }",
    );
    fixture.set_editions("2024", "2018");
    fixture.bundler("--no-verify").ends(
        1,
        &[
            "common/src/lib.rs:2: this `if let`",
            "edition 2018",
            "help: ",
        ],
    );
    fixture.bundler("--no-verify --edition 2024").ends(0, &[]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_build_scripts_cfg_in_a_macro_that_cannot_be_followed_is_refused() {
    let fixture = Fixture::new(
        "--- common/build.rs
        fn main() { println!(\"cargo::rustc-cfg=fast\"); }
        --- common/src/lib.rs
        macro_rules! when { ($c:meta; $($s:stmt;)*) => { if cfg!($c) { $($s;)* } } }
        pub fn f() { when! { fast; println!(\"true\"); } }
        --- demo/src/main.rs
        fn main() { common::f() }",
    );
    assert_eq!(fixture.cargo_output(), "true\n");
    fixture.bundler("").ends(
        1,
        &["common/src/lib.rs:2: ", "write the `cfg` outside the macro"],
    );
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
