//! What cannot be bundled is refused at the user's own `file:line`.

use super::case::Case;
use super::fixture::{in_common, in_solution, main_with, marked_place};

#[track_caller]
fn is_refused(files: &str, phrase: &str) {
    let refusal = Case::new(files).bundle(2021).unwrap_err().to_string();
    let is_right = refusal.starts_with(&marked_place(files)) && refusal.contains(phrase);
    assert!(is_right, "{refusal}");
}

#[track_caller]
fn is_refused_anywhere(code: &str, phrase: &str) {
    for files in [in_common(code), in_solution(code)] {
        is_refused(&files, phrase);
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
fn a_source_file_that_is_not_utf8() {
    let fixture = Case::new("");
    fixture.write("demo/src/main.rs", b"fn main() {}\n// \xc2\xed\n");
    let message = "demo/src/main.rs:2: this file is not UTF-8";
    assert_eq!(fixture.bundle(2021).unwrap_err().to_string(), message);
}

#[test]
fn deeper_source_is_refused_with_the_limit() {
    for (opening, closing, count, limit) in [
        ("(", ")", 1000, "500 levels of brackets"),
        ("{", "}", 100_000, "500 levels of brackets"),
        ("!", "", 100_000, "20000 tokens"),
        ("x + ", "", 100_000, "20000 tokens"),
        ("|a, b| ", "", 100_000, "20000 tokens"),
        ("if true {} else ", "", 100_000, "20000 tokens"),
    ] {
        let value = format!("{}{{ x }}{}", opening.repeat(count), closing.repeat(count));
        let refusal = Case::new(&main_with(&value))
            .bundle(2021)
            .unwrap_err()
            .to_string();
        assert!(
            refusal.starts_with("demo/src/main.rs:3: ") && refusal.contains(limit),
            "{refusal}"
        );
    }
}
