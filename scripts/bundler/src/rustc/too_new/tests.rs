//! The syntax that is known to be too new for a release, without its compiler.

use crate::tests::case::Case;
use crate::workspace::release::Release;

fn found(body: &str, minor: u64) -> String {
    let case = Case::of("", &format!("fn main() {{ {body} }}"));
    case.inspect(|program| {
        let found = super::syntax(program, Release::new(1, minor));
        String::from_iter(found.iter().map(ToString::to_string))
    })
}

#[test]
fn each_kind_is_refused_up_to_the_release_that_brought_it() {
    for (body, since) in [
        ("fn f<const N: usize>() {}", 51),
        ("struct S<T, const N: usize>(T);", 51),
        ("for x in [1, 2] {}", 53),
        ("println!(\"{a}\");", 58),
        ("writeln!(out, \"{:>w$.2}\", 1.0);", 58),
        ("assert_eq!(a, b, \"{{{a:?}}}\");", 58),
        (
            "macro_rules! say { ($s:literal) => { print!($s) } } say!(\"{a}\");",
            58,
        ),
        ("assert_eq!(f::<u8, u8>(), 1, \"{a}\");", 58),
        ("assert!((|a, b| a < b)(1, 2), \"{a} {}\", 1);", 58),
        ("use std::println as say; say!(\"{a}\");", 58),
        ("let Some(a) = b else { return };", 65),
        ("if let Some(a) = b && a > 0 {}", 88),
        ("while a && let Some(b) = c {}", 88),
    ] {
        let finding = found(body, since - 1);
        let is_right =
            finding.starts_with("demo/src/main.rs:1: ") && finding.ends_with(&format!("1.{since}"));
        assert!(is_right, "{body}: {finding}");
        assert_eq!(found(body, since), "", "{body}");
    }
}

#[test]
fn old_code_that_looks_alike_passes() {
    for body in [
        "let p: *const u8; const N: u8 = 1;",
        "println!(\"{a} {{b}} {0:1$} {:w$} {:.*}\", a = 1, w = 2);",
        "assert_eq!(a, \"{b}\"); let s = \"{c}\"; panic!(\"{d}\");",
        "assert_eq!(f::<u8, u8>(), \"{x}\"); assert_ne!(|a, b| a, \"{x}\");",
        "println!(concat!(\"{}\"), \"{a}\"); println!(\"{a}\", a = f::<u8, u8>());",
        "use std::stringify as format; format!(\"{a}\");",
        "#[cfg(debug_assertions)] eprintln!(\"{a}\");",
        "macro_rules! println { ($s:expr) => {} } println!(\"{a}\");",
        "let a = if b { 1 } else { 2 }; for x in &[1] {} for x in [1].iter() {}",
        "macro_rules! m { ($b:block) => { let a = if true $b else { 2 }; } }",
        "if let Some(a) = &&b { a && c; } let d = e && f;",
    ] {
        assert_eq!(found(body, 44), "", "{body}");
    }
}
