//! What cannot be bundled is refused at the user's own `file:line`.

use crate::fixture::{Fixture, is_refused};

/// Puts `code` on the third line of a nested module of `common`.
fn in_common(code: &str) -> String {
    format!(
        "--- demo/src/main.rs
        fn main() {{ common::a::b::f() }}
        --- common/src/lib.rs
        pub mod a;
        --- common/src/a/mod.rs
        #[cfg(test)]
        mod tests {{}}
        pub mod b;
        --- common/src/a/b.rs
        #[cfg(test)] mod tests {{}}
        pub fn f() {{ let _ = (\"马\", crate::a::b::f); }}
        {code} // here
        pub fn last() {{}}"
    )
}

fn in_solution(code: &str) -> String {
    format!("--- demo/src/main.rs\n#[test]\nfn gone() {{}}\n\n{code} // here\nfn main() {{}}")
}

#[track_caller]
fn is_refused_anywhere(code: &str, phrase: &str) {
    for files in [in_common(code), in_solution(code)] {
        let run = is_refused(&files, phrase);
        assert!(!run.stderr.contains("--keep-crates"), "{}", run.stderr);
    }
}

#[test]
fn path_attributes() {
    is_refused_anywhere("#[path = \"x.rs\"] mod other;", "`#[path]`");
    is_refused_anywhere("#[cfg_attr(unix, path = \"x.rs\")] mod other;", "`#[path]`");
}

#[test]
fn macros_that_read_the_machine() {
    for name in ["include", "include_str", "include_bytes", "env"] {
        let code = format!("fn g() {{ println!(\"{{:?}}\", std::{name}!(\"PATH\")); }}");
        is_refused_anywhere(&code, &format!("`{name}!` cannot be bundled"));
    }
}

#[test]
fn another_dependency() {
    let manifests =
        "+++ demo/Cargo.toml\nnum-bigint = '0.4'\n+++ common/Cargo.toml\nnum-bigint = '0.4'";
    for code in [
        "use num_bigint::BigInt;",
        "extern crate num_bigint;",
        "fn g() { dbg!(::num_bigint::BigInt::ZERO); }",
    ] {
        for files in [in_common(code), in_solution(code)] {
            let files = format!("{manifests}\n{files}");
            is_refused(&files, "the crate `num_bigint` cannot be bundled");
        }
    }
    let unused = Fixture::new(manifests);
    unused.bundler("").ends(0, &["compiled only"]);
}

#[test]
fn syntax_errors() {
    is_refused_anywhere("fn g() { let = 1; }", "syntax error");
    is_refused_anywhere("fn g() { (] }", "syntax error");
    is_refused_anywhere("fn g() {", "syntax error");
    is_refused_anywhere("const S: &str = \"open;", "syntax error");
    is_refused(
        "--- demo/src/main.rs\nfn main() {}\nfn // here",
        "syntax error",
    );
}

#[test]
fn compile_errors() {
    is_refused_anywhere("fn g() -> u8 { \"马\" }", "mismatched types");
    is_refused_anywhere("use crate::missing::Thing;", "unresolved import");
    is_refused_anywhere("fn g() { println!(\"{}\", nothing); }", "`nothing`");
    is_refused_anywhere("fn g() { proconio::input!(v: [u8; n]); }", "`n`");
    is_refused_anywhere("fn g() { proconio::input!(v: Vec<u8>); }", "Vec<u8>");
}

#[test]
fn a_missing_module() {
    is_refused_anywhere("mod absent;", "absent.rs and absent/mod.rs");
}

#[test]
fn a_module_declared_by_a_macro() {
    is_refused_anywhere("macro_rules! m { () => { mod made; } }", "inside a macro");
}

#[test]
fn a_root_module_with_the_name_of_a_crate_in_use() {
    is_refused(
        "--- common/src/lib.rs
        pub fn f() {}
        --- demo/src/main.rs
        fn main() { ::common::f() }
        mod common {} // here",
        "rename this",
    );
}

#[test]
fn a_plain_crate_in_a_macro_that_both_crates_call() {
    is_refused(
        "--- common/src/lib.rs
        #[macro_export] macro_rules! n { () => { crate::N } } // here
        const N: u8 = 1;
        pub fn f() -> u8 { n!() }
        --- demo/src/main.rs
        const N: u8 = 2;
        fn main() { assert_ne!(common::f(), common::n!()); }",
        "write `$crate`",
    );
}

#[test]
fn a_feature_that_only_cargo_turns_on() {
    let files = in_solution("#[cfg(feature = \"fast\")] fn g() {}");
    let manifest = "+++ demo/Cargo.toml\n[features]\ndefault = ['fast']\nfast = []";
    is_refused(&format!("{manifest}\n{files}"), "the feature `fast`");
}

#[test]
fn a_build_script() {
    is_refused("--- demo/build.rs\nfn main() {} // here", "build script");
}

#[test]
fn a_source_file_that_is_not_utf8() {
    let fixture = Fixture::new("");
    fixture.write("demo/src/main.rs", b"fn main() {}\n// \xc2\xed\n");
    let message = "demo/src/main.rs:2: this file is not UTF-8";
    fixture.bundler("").ends(1, &[message]);
}
