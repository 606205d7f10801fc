//! What cannot be bundled is refused at the user's own `file:line`.

use crate::fixture::{Fixture, is_refused};

/// Puts `code` on the third line of a nested module of `common`.
fn in_common(code: &str) -> String {
    format!(
        "--- demo/src/main.rs
        fn main() {{ common::a::b::f(); common::a::b::g(); }}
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
        let code = format!("pub fn g() {{ println!(\"{{:?}}\", std::{name}!(\"PATH\")); }}");
        is_refused_anywhere(&code, &format!("`{name}!` cannot be bundled"));
    }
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
    is_refused_anywhere("pub fn g() -> u8 { \"马\" }", "mismatched types");
    is_refused_anywhere(
        "use crate::missing::Thing; pub fn g() { Thing; }",
        "unresolved import",
    );
    is_refused_anywhere("pub fn g() { println!(\"{}\", nothing); }", "`nothing`");
    is_refused_anywhere("pub fn g() { proconio::input!(v: [u8; n]); }", "`n`");
    is_refused_anywhere("pub fn g() { proconio::input!(v: Vec<u8>); }", "Vec<u8>");
}

#[test]
fn a_missing_module() {
    is_refused_anywhere("mod absent;", "absent.rs and absent/mod.rs");
}

#[test]
fn a_module_declared_by_a_macro() {
    is_refused_anywhere(
        "macro_rules! m { () => { mod made; } } pub fn g() { m!(); }",
        "inside a macro",
    );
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
fn a_crate_name_that_a_glob_may_hide() {
    is_refused(
        "--- common/src/lib.rs
        pub fn f() {}
        --- demo/src/main.rs
        mod a { pub mod common { pub fn f() {} } }
        mod b { use crate::a::*; pub fn g() { common::f() } } // here
        fn main() { b::g() }",
        "`common` may be the crate or a module from a glob import",
    );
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
