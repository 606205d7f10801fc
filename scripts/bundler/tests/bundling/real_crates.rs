//! Libraries beyond `common` and the stand-ins, against Cargo's own build.

use crate::bundler::{bundles_faithfully, is_refused};
use crate::fixture::{BUNDLE, Fixture, itertools, old_rustc};
use testkit::outcome::run;

fn with_derive(files: &str) -> Fixture {
    let fixture = Fixture::new(files);
    let derive = "proconio = { version = '=0.5.0', features = ['derive'] }";
    fixture.replace("demo/Cargo.toml", "proconio = '=0.5.0'", derive);
    fixture
}

const QUEENS: &str = "
    --- demo/src/main.rs
    use itertools::Itertools;
    fn main() {
        proconio::input! { n: usize }
        let apart = |p: &Vec<usize>| (0..n).tuple_combinations().all(|(i, j)| p[i] + j != p[j] + i && p[i] + i != p[j] + j);
        println!(\"{}\", (0..n).permutations(n).filter(apart).count());
    }
    --- demo/samples/six.in
    6
    --- demo/samples/six.out
    4";

#[test]
#[ignore = "slow; .ci/run runs it"]
fn n_queens_is_small_credited_and_the_same_unchecked() {
    let fixture = Fixture::new(QUEENS);
    let report = [
        "1 sample passed",
        "inlined itertools 0.14.0; needs Rust 1.63",
    ];
    fixture.bundler("").ends(0, &report);
    let bundle = fixture.read(BUNDLE);
    assert!(bundle.len() <= 48 << 10, "{}", bundle.len());
    for wanted in [
        "// itertools 0.14.0",
        "// Copyright (c) 2015",
        "// Permission is hereby granted",
        "stand-in for the proconio",
    ] {
        assert!(bundle.contains(wanted), "{wanted}");
    }
    let (_, library) = bundle.split_once("mod itertools {").unwrap();
    let (library, _) = library.split_once("} // mod itertools").unwrap();
    assert!(!library.contains("//") && !library.contains("kmerge"));
    assert!(!bundle.contains('\t'));
    assert_eq!(fixture.bundler("--no-verify -o -").stdout, bundle);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn real_crates_build_in_editions_older_than_their_own() {
    let fixture = Fixture::new(QUEENS);
    let either = "let _: (Vec<u8>, Vec<u8>) = [itertools::Either::Left(1), itertools::Either::Right(2)].iter().cloned().partition_map(|e| e);";
    fixture.replace(
        "demo/src/main.rs",
        "fn main() {",
        &format!("fn main() {{ {either}"),
    );
    for flags in ["--judge hydro", "--edition 2018"] {
        fixture
            .bundler(flags)
            .ends(0, &["1 sample passed", "either 1."]);
    }
}

#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn a_compiler_that_is_too_old_for_a_real_crate_is_named() {
    let arguments = format!("--edition 2018 --rustc {}", old_rustc());
    let phrases = [
        "demo/src/main.rs:4: ",
        "`permutations` of itertools 0.14.0 needs Rust 1.",
        "the compiler is 1.41",
    ];
    Fixture::new(QUEENS).bundler(&arguments).ends(1, &phrases);
}

#[test]
fn what_a_crate_states_does_not_stop_a_part_that_is_old_enough() {
    let fixture = Fixture::new(QUEENS);
    let run = fixture.with_rustup("").bundler("--judge nowcoder");
    run.ends(0, &["inlined itertools 0.14.0\n"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn every_reading_form_of_proconio() {
    let fixture = with_derive(
        r#"
        --- input
        2 -1 5
        2 1 7 2 8 9
        3 ab cd 4 0
        1 2 x 3 4
        10 20 30 1 2 6
        7 8
        --- demo/src/main.rs
        use proconio::marker::{Bytes, Chars, Isize1, Usize1};
        use proconio::source::{Readable, RuntimeReadable, Source, auto::AutoSource, line::LineSource, once::OnceSource};
        use proconio::{derive_readable, input, input_interactive, is_stdin_empty, read_value};
        use std::io::BufRead;
        #[derive_readable]
        #[derive(Debug)]
        struct Edge { from: Usize1, pub to: proconio::marker::Usize1, name: char }
        #[derive(Debug)]
        #[proconio::derive_readable]
        struct Pair(Isize1, u8);
        #[derive_readable]
        #[derive(Debug)]
        struct Nothing;
        struct Sum(usize);
        impl RuntimeReadable for Sum {
            type Output = u32;
            fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> u32 { (0..self.0).map(|_| u32::read(source)).sum() }
        }
        fn main() {
            input! { a: [i64], mut jagged: [[u8]], (n, word): (usize, Chars), bytes: Bytes, one: Usize1, low: Isize1, }
            jagged.reverse();
            input! { edge: Edge, pair: Pair, nothing: Nothing, sum: with Sum(n) }
            println!("{:?}", (a, jagged, word, bytes, one, low, sum));
            println!("{:?}", (edge.from, edge.to, edge.name, pair.0, pair.1, nothing));
            println!("{:?}", (read_value!([u8]), read_value!(u8), is_stdin_empty()));
            input_interactive! { last: (u8, u8) }
            println!("{:?}", (last, is_stdin_empty()));
            input! { from AutoSource::from("1 2"), x: [u8] }
            input! { from LineSource::new("3\n4".as_bytes()), y: [u8; 2] }
            assert!(proconio::STDIN_SOURCE.get().is_some());
            let mut once = OnceSource::from("5 6 7");
            println!("{:?}", (x, y, read_value!(from &mut once, u8), read_value!(from &mut once, with Sum(2))));
        }"#,
    );
    let bundle = fixture.bundles_faithfully();
    assert!(bundle.contains("// Copyright 2019 statiolake"));
    assert_eq!(
        fixture.bundle_output("rustc", "2024"),
        fixture.cargo_output()
    );
}

const FASTOUT: &str = r#"
    --- common/src/lib.rs
    #[macro_export] macro_rules! answer { ($x:expr) => { println!("answer {}", $x) } }
    --- demo/src/main.rs
    use proconio::{fastout, fastout as fast};
    struct S(u8);
    impl S { #[fast] fn show(&self) -> u8 { print!("method "); println!(); self.0 } }
    fn plain(text: &str) { println!("plain {}", text); }
    #[fastout]
    fn early(stop: bool) -> Option<u8> {
        #![allow(clippy::all)]
        println!("early");
        plain("overtakes");
        if stop { return None; }
        None::<u8>?;
        Some(1)
    }
    #[proconio::fastout] fn panics() { println!("before the panic"); panic!() }
    #[fastout()] fn flushes() { println!("flushed"); std::io::Write::flush(&mut __proconio_stdout).unwrap(); plain("after") }
    #[cfg_attr(unix, fastout, inline)] #[cfg_attr(any(target_os = "none"), fastout)]
    fn chosen() { common::answer!(1); plain("chosen"); }
    macro_rules! made { ($name:ident: $($x:expr),*) => { #[fastout] fn $name() { $(println!("{}", $x);)* plain("made") } } }
    made!(by_macro: 1, 2);
    #[fastout]
    fn exits() { println!("lost"); std::process::exit(0) }
    fn main() {
        println!("{:?}", (S(7).show(), early(true), early(false)));
        println!("{}", std::panic::catch_unwind(panics).is_err());
        chosen();
        flushes();
        by_macro();
        many();
        exits();
    }
    #[fastout] fn many() { for i in 0..4000 { println!("{}", i); if i % 999 == 0 { plain("between") } } }"#;

#[test]
#[ignore = "slow; .ci/run runs it"]
fn fastout_buffers_and_flushes_as_the_real_one_does() {
    let bundle = with_derive(FASTOUT).bundles_faithfully();
    assert!(!bundle.contains("Permission"), "it needs no real crate");
}

#[test]
#[ignore = "needs the path of rustc 1.41 in OLD_RUSTC; .ci/run supplies it"]
fn fastout_on_old_rustc() {
    let fixture = with_derive(FASTOUT);
    fixture.bundles_faithfully();
    for edition in ["2015", "2018"] {
        let output = fixture.bundle_output(&old_rustc(), edition);
        assert_eq!(output, fixture.cargo_output());
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_union_find_from_ac_library_is_small() {
    let bundle = bundles_faithfully(
        r#"
        +++ demo/Cargo.toml
        ac-library-rs = '0.2'
        --- demo/src/main.rs
        use ac_library::*;
        fn main() {
            let mut sets = Dsu::new(4);
            sets.merge(0, 2);
            println!("{:?}", (sets.same(0, 2), sets.size(1), sets.groups()));
        }"#,
    );
    assert!(bundle.len() <= 8 << 10, "{}", bundle.len());
    assert!(
        bundle.contains("https://spdx.org/licenses/CC0-1.0.html") && !bundle.contains("ModInt")
    );
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn other_parts_of_ac_library_and_superslice() {
    let fixture = Fixture::new("+++ demo/Cargo.toml\nac-library-rs = '0.2'\nsuperslice = '1'");
    for (values, unused) in [
        ("(ModInt998244353::new(3).pow(99) / 7 + 1, [ModInt::new(2); 3].iter().product::<ModInt>(), pow_mod(2, 9, 7))", "Dsu"),
        ("(convolution_i64(&[1; 70], &[2; 70])[9], suffix_array(\"banana\"), z_algorithm(\"aab\"))", "Segtree"),
        ("{ let mut t = Segtree::<Max<i32>>::from(vec![1, 5, 2]); t.set(0, 9); let mut f = FenwickTree::new(3, 0); f.add(1, 4);
            let mut g = MfGraph::new(2); g.add_edge(0, 1, 3); let mut s = TwoSat::new(1); s.add_clause(0, true, 0, true);
            (t.prod(1..), f.sum(..), g.flow(0, 1), s.satisfiable()) }", "ModInt"),
        ("{ let mut a = [1, 2, 2, 3]; (a.lower_bound(&2), a.upper_bound(&2), a.next_permutation(), a) }", "prev_permutation"),
    ] {
        let main = format!("#![allow(unused)]\nuse {{ac_library::*, superslice::*}};\nfn main() {{ println!(\"{{:?}}\", {values}); }}");
        fixture.write("demo/src/main.rs", main);
        let bundle = fixture.bundles_faithfully();
        assert!(!bundle.contains(unused), "{unused} for {values}");
        assert_eq!(fixture.bundle_output("rustc", "2024"), fixture.cargo_output());
    }
    assert!(
        fixture
            .read(BUNDLE)
            .contains("// Copyright 2017 Alkis Evlogimenos\n// Licence: Apache-2.0")
    );
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn another_version_is_not_served_by_the_stand_in() {
    let fixture = Fixture::new(
        "--- common/src/lib.rs
        pub fn f() -> String { format!(\"{:?}\", itertools::iproduct!(0..2).next()) }
        --- demo/src/main.rs
        fn main() { println!(\"{:?} {}\", itertools::iproduct!(0..2).next(), common::f()); }",
    );
    fixture.replace("demo/Cargo.toml", "=0.14.0", "0.11");
    assert!(fixture.bundles_faithfully().contains("// itertools 0.11.0"));
    assert_eq!(fixture.cargo_output(), "Some(0) Some((0,))\n");
}

#[test]
fn a_patch_is_inlined_even_where_crates_are_kept() {
    let fixture = Fixture::new(
        "+++ Cargo.toml
        exclude = ['fork']
        [patch.crates-io]
        itertools.path = 'fork'
        --- fork/Cargo.toml
        package = { name = 'itertools', version = '0.14.0', license = 'ISC', authors = ['The fork'] }
        --- fork/LICENSE
        A short notice.
        --- fork/src/lib.rs
        #[macro_export] macro_rules! iproduct { ($x:expr) => { $crate::inner::twice($x) } } // aside
        pub mod inner { use other::TWO; pub fn twice(x: u8) -> u8 { x * TWO } }
        #[cfg_attr(feature = \"off\", path = \"absent.rs\")]
        #[cfg_attr(not(test), path = \"moved/file.rs\")]
        mod other;
        --- fork/src/moved/file.rs
        pub use self::inner::TWO;
        mod inner;
        --- fork/src/moved/inner.rs
        pub const TWO: u8 = 2;
        --- demo/src/main.rs
        fn main() { println!(\"{}\", itertools::iproduct!(4)); }",
    );
    let bundle = fixture.bundles_faithfully();
    assert!(bundle.contains("// A short notice.") && !bundle.contains("aside"));
    assert_eq!(fixture.bundler("--keep-crates -o -").stdout, bundle);
    // With no copyright line and no licence to quote, the manifest's authors are credited.
    std::fs::remove_file(fixture.path("fork/LICENSE")).unwrap();
    let bundle = fixture.bundler("--no-verify -o -").stdout;
    assert!(bundle.contains("// By The fork."), "{bundle}");
}

#[test]
fn path_crates_under_any_name_and_the_problems_own_library() {
    let bundle = bundles_faithfully(
        r#"
        +++ demo/Cargo.toml
        my-maths.path = '../maths'
        renamed = { package = 'gcd', path = '../gcd' }
        off = { package = 'superslice', version = '1', optional = true }
        --- maths/Cargo.toml
        package = { name = 'my-maths', version.workspace = true, edition = '2021' }
        lib.name = 'arithmetic'
        dependencies.gcd.path = '../gcd'
        --- maths/src/lib.rs
        #![no_std]
        #![deny(unused)]
        #[macro_use] extern crate alloc;
        pub use gcd;
        use gcd::gcd as common;
        /// Kept words.
        pub fn lcm(a: u32, b: u32) -> alloc::vec::Vec<u32> { vec![core::cmp::max(a * b / common(a, b), 0)] }
        --- gcd/Cargo.toml
        package = { name = 'gcd', version.workspace = true, edition = '2021' }
        --- gcd/src/lib.rs
        pub fn gcd(a: u32, b: u32) -> u32 { if b == 0 { a } else { gcd(b, a % b) } }
        --- demo/src/lib.rs
        pub fn six() -> u32 { renamed::gcd(12, 18) }
        --- demo/src/main.rs
        #[cfg(feature = "off")]
        use off::Ext;
        mod off { pub const FOUR: u32 = 4; }
        use arithmetic::gcd::gcd;
        fn main() { println!("{:?}", (arithmetic::lcm(off::FOUR, demo::six()), gcd(4, 6))); }"#,
    );
    assert!(bundle.contains("/// Kept words.") && !bundle.contains("superslice"));
}

const GENERATORS: &str = "
    +++ common/Cargo.toml
    made.path = '../made'
    shiny.path = '../shiny'
    --- made/Cargo.toml
    package = { name = 'made', version.workspace = true }
    --- made/build.rs
    fn main() { println!(\"cargo:rustc-link-lib=m\") }
    --- made/src/lib.rs
    pub fn f() {}
    --- shiny/Cargo.toml
    package = { name = 'shiny', version.workspace = true }
    lib.proc-macro = true
    --- shiny/src/lib.rs";

#[test]
#[ignore = "slow; .ci/run runs it"]
fn build_scripts_and_procedural_macros_are_refused_only_where_they_are_used() {
    for (code, reason) in [
        (
            "pub fn f() { made::f() }",
            "the crate `made` cannot be bundled: made/build.rs:1: a build script that links",
        ),
        (
            "#[shiny::polish] pub fn f() {}",
            "`shiny` is a procedural macro; write out in plain Rust",
        ),
    ] {
        let common = format!(
            "{GENERATORS}\n--- common/src/lib.rs\npub fn g() {{}}\n{code} // here\n--- demo/src/main.rs"
        );
        is_refused(&format!("{common}\nfn main() {{ common::f() }}"), reason);
        let unused = Fixture::new(&format!("{common}\nfn main() {{ common::g() }}"));
        unused.bundler("").ends(0, &["compiled only"]);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_glob_of_procedural_macros_is_an_obstacle_only_if_one_is_used_or_they_cannot_be_listed() {
    let derive = "extern crate proc_macro; use proc_macro::TokenStream as Code;
        #[proc_macro_derive(Shine)] pub fn shine(_: Code) -> Code { Code::new() }";
    for (more_macros, attribute, code) in [
        ("", "", 0),
        ("", "#[derive(Shine)]", 1),
        ("macro_rules! more { () => {} } more!();", "", 1),
    ] {
        let fixture = Fixture::new(&format!(
            "{GENERATORS}\n{derive}\n{more_macros}
            --- common/src/lib.rs\npub use shiny::*;\n{attribute} pub struct Point;
            --- demo/src/main.rs\nfn main() {{ let _ = common::Point; }}"
        ));
        let phrase = ["compiled only", "`shiny` is a procedural macro"][code];
        fixture.bundler("").ends(code as i32, &[phrase]);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_third_partys_code_that_an_old_compiler_refuses_is_blamed_on_the_users_line() {
    let fixture = Fixture::new(
        "+++ Cargo.toml\nexclude = ['fork']\n[patch.crates-io]\nitertools.path = 'fork'
        --- fork/Cargo.toml
        package = { name = 'itertools', version = '0.14.0', edition = '2018', license = 'MIT' }
        --- fork/src/lib.rs
        pub fn first(pair: (String, String)) -> usize { let (a, ref _b) = pair; a.len() }
        --- demo/src/main.rs
        fn main() { itertools::first(Default::default()); }",
    );
    let arguments = format!("--edition 2018 --rustc {}", old_rustc());
    let blame =
        "demo/src/main.rs:1: `first` of itertools 0.14.0 does not compile; the compiler is 1.41";
    fixture.bundler(&arguments).ends(1, &[blame, "by-move"]);

    // An allocator is kept though the user never writes its name.
    fixture.add(
        "--- fork/src/lib.rs
        #[global_allocator] static HEAP: std::alloc::System = const { std::alloc::System };
        --- demo/src/main.rs
        extern crate itertools;
        fn main() {}",
    );
    let blame = "demo/src/main.rs:1: what is inlined for itertools 0.14.0 needs Rust 1.79";
    fixture.bundler(&arguments).ends(1, &[blame]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn kept_crates_work_whatever_the_manifest_and_the_profile_say() {
    let fixture = with_derive(
        "+++ Cargo.toml
        [profile.release]
        panic = 'abort'
        lto = true
        --- common/src/lib.rs
        #[macro_use] extern crate proconio;
        pub fn read() -> u8 { input!(n: u8); n }
        --- demo/src/main.rs
        use tools::Itertools;
        #[proconio::fastout]
        fn main() { println!(\"{}\", (0..common::read()).join(\" \")); }
        --- demo/samples/one.in
        3
        --- demo/samples/one.out
        0 1 2",
    );
    fixture.replace(
        "demo/Cargo.toml",
        "itertools = '=0.14.0'",
        "tools = { package = 'itertools', version = '=0.14.0' }",
    );
    for (flags, title) in [
        ("--keep-crates", "// demo, "),
        ("--judge atcoder", "// demo, for atcoder, "),
    ] {
        let mut command = fixture
            .with_rustup("")
            .command(env!("CARGO_BIN_EXE_bundler"), flags);
        run(&mut command).ends(0, &["1 sample passed"]);
        let bundle = fixture.read(BUNDLE);
        assert!(bundle.starts_with(&format!("{title}keeps itertools 0.14.0, proconio 0.5.0\n")));
        assert!(bundle.contains("#[proconio::fastout]\n") && bundle.contains("mod common {"));
        assert_eq!(bundle.matches("\nmod ").count(), 1, "{bundle}");
    }
    fixture.write("demo/samples/one.out", "0 1");
    fixture.bundler("--keep-crates").ends(1, &["wrong answer"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_function_may_have_the_name_fastout() {
    let fixture = with_derive(
        "--- common/src/lib.rs\npub fn fastout() -> u8 { 1 }
        --- demo/src/main.rs\nuse common::fastout;\nfn main() { println!(\"{}\", fastout()); }",
    );
    fixture.bundles_faithfully();
}

#[test]
fn an_attribute_of_proconios_with_an_argument_is_refused_in_plain_words() {
    let fixture = with_derive("--- demo/src/main.rs\n#[proconio::fastout(size)]\nfn main() {}");
    let message = "demo/src/main.rs:1: `#[fastout]` goes on a function, and takes no arguments";
    fixture.bundler("").ends(1, &[message]);
    let valued = "#[proconio::derive_readable = \"x\"]\nstruct S;\nfn main() {}";
    fixture.write("demo/src/main.rs", valued);
    let message = "demo/src/main.rs:1: `#[derive_readable]` goes on a struct";
    fixture.bundler("").ends(1, &[message]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_cfgs_that_a_build_script_prints_are_settled() {
    let fixture = Fixture::new(
        r##"
        --- common/build.rs
        fn main() { println!("cargo:rustc-cfg=wide\ncargo:rustc-cfg=limb = \"8\"") }
        --- common/src/lib.rs
        #[cfg(all(wide, limb = "8"))] pub fn f() -> [bool; 3] { [cfg!(wide), cfg!(limb = "4"), cfg!(narrow)] }
        #[cfg(not(wide))] mod doomed;
        --- demo/build.rs
        fn main() { println!("cargo:rustc-cfg=narrow") }
        --- demo/src/main.rs
        fn main() { println!("{:?} {} {}", common::f(), cfg!(wide), cfg!(narrow)); }"##,
    );
    assert!(!fixture.bundles_faithfully().contains("doomed"));
    assert_eq!(
        fixture.output_of("main"),
        "[true, false, false] false true\n"
    );
    fixture.add("+++ demo/src/main.rs\ninclude!(concat!(env!(\"OUT_DIR\"), \"/made.rs\"));");
    fixture
        .bundler("")
        .ends(1, &["demo/build.rs:1: a build script that writes code"]);
}

#[test]
#[ignore = "leaves a clone in Cargo's home; .ci/run runs it"]
fn a_git_fork_is_inlined_beside_the_published_crate_with_its_repositorys_licence() {
    let fixture = Fixture::new(
        "+++ Cargo.toml\nexclude = ['repository']
        --- repository/LICENSE\nCopyright (c) 2026 The fork
        --- repository/crates/fork/Cargo.toml
        package = { name = 'superslice', version = '1.0.0', edition = '2021', license = 'MIT' }
        --- repository/crates/fork/src/lib.rs
        #![cfg_attr(unix, doc = env!(\"CARGO_PKG_VERSION\"))]
        macro_rules! def { (#[$m:meta] $f:ident) => { #[$m] pub fn $f() -> u8 { 1 } } }
        def! { #[doc = \"One.\"] one }
        #[cfg_attr(unix, doc = env!(\"CARGO_PKG_VERSION\"))] pub fn two() -> u8 { 2 }
        --- demo/src/main.rs
        use superslice::Ext;
        fn main() { println!(\"{} {}\", [1, 2].lower_bound(&fork::two()), fork::one()); }",
    );
    for arguments in [
        "init -q",
        "add .",
        "-c user.name=test -c user.email=test@example.invalid commit -qm fork",
    ] {
        run(fixture
            .command("git", arguments)
            .current_dir(fixture.path("repository")))
        .ends(0, &[]);
    }
    let address = format!("file://{}", fixture.path("repository").display());
    fixture.add(&format!("+++ demo/Cargo.toml\nsuperslice = '1'\nfork = {{ package = 'superslice', git = '{address}' }}"));
    let bundle = fixture.bundles_faithfully();
    assert_eq!(bundle.matches("// superslice 1.0.0, cut down").count(), 2);
    assert!(bundle.contains("// Copyright (c) 2026 The fork"));
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn all_of_itertools_at_once() {
    let (fixture, (main, expected)) = (Fixture::new(""), &itertools::programs(usize::MAX)[0]);
    fixture.write("demo/src/main.rs", main);
    let report = fixture
        .bundler("--no-verify --edition 2024")
        .ends(0, &[])
        .stderr;
    assert!(!report.contains("kept more"), "{report}");
    assert_eq!(fixture.bundle_output("rustc", "2024"), *expected);
}
