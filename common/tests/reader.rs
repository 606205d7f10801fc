//! The reader takes standard input, so this program runs itself on each case.

use common::{output::print, reader::Tokens};
use proconio::{input, marker::Chars};
use std::env;
use std::io::Write;
use std::process::{Command, Output, Stdio};
use testkit::child::{Child, TIME_LIMIT};

fn bounded() {
    let mut tokens = Tokens::from_stdin();
    input! { from tokens.bounded("a count", 1..=3), count: usize }
    input! { from tokens.bounded("a share", -0.5..=0.5), shares: [f64; count] }
    input! { from &mut tokens, word: Chars }
    print(&format!("{:?}", (shares, word)));
}

/// Each input, with all that is printed.
#[rustfmt::skip]
const BOUNDED: &[(&str, &str)] = &[
    ("2 -.5\n0 ab", "([-0.5, 0.0], ['a', 'b'])"),
    ("1 0 a\n\nb", "([0.0], ['a'])line 3: warning: ignored text after the complete input\n"),
    ("1 0 a\r\n\r\rb", "([0.0], ['a'])line 4: warning: ignored text after the complete input\n"),
    ("\n\n4\n0", "line 3: expected a count from 1 to 3, found \"4\"\n"),
    ("-1", "line 1: expected a count from 1 to 3, found \"-1\"\n"),
    ("1\nNaN", "line 2: expected a share from -0.5 to 0.5, found \"NaN\"\n"),
    ("3 0\n0,1\n0", "line 2: expected a share from -0.5 to 0.5, found \"0,1\"\n"),
    ("1\n", "line 1: expected a share from -0.5 to 0.5, found the end of input\n"),
    ("1\n0\n", "line 2: expected more input, found the end of input\n"),
];

fn rows() {
    let mut tokens = Tokens::from_stdin();
    input! { from &mut tokens, name: String }
    let shares = tokens.numbers::<f64>();
    let rows: Vec<Vec<u8>> = std::iter::from_fn(|| tokens.numbers()).collect();
    print(&format!("{:?}", (name, shares, rows)));
}

#[rustfmt::skip]
const ROWS: &[(&str, &str)] = &[
    ("a", "(\"a\", None, [])"),
    ("a [1.5,-2e1]\n1 2,3\n \n[[4],[5, 6],]", "(\"a\", Some([1.5, -20.0]), [[1, 2, 3], [4, 5, 6]])"),
    ("\u{feff}a\r\n[]\r\n［1，2］\u{3000}【3】\r\n\x1a", "(\"a\", Some([]), [[1, 2, 3]])"),
    ("a\nNaN", "line 2: expected a number (f64), found \"NaN\"\n"),
    ("a\n0\n\n1.5", "line 4: expected a number (u8), found \"1.5\"\n"),
    ("a\n0\n[1,256]\n2", "line 3: expected a number (u8), found \"256\"\n"),
    ("a\n0\n1:2", "line 3: expected a number (u8), found \"1:2\"\n"),
    ("a\n0\n1,2\r3,4", "(\"a\", Some([0.0]), [[1, 2], [3, 4]])"),
    ("a\r0\r\n\rx", "line 4: expected a number (u8), found \"x\"\n"),
    ("a 0\n(7,2),(8,3)\n1,2;3,4\n（5）；6", "(\"a\", Some([0.0]), [[7, 2, 8, 3], [1, 2, 3, 4], [5, 6]])"),
];

fn lines() {
    let mut tokens = Tokens::from_stdin();
    let first = tokens.next_line();
    let word = tokens.take_token().to_string();
    let rest: Vec<String> = std::iter::from_fn(|| tokens.next_line()).collect();
    print(&format!("{:?}", (first, word, rest)));
}

#[rustfmt::skip]
const LINES: &[(&str, &str)] = &[
    ("", r#"(None, "", [])"#),
    ("\u{feff}", r#"(None, "", [])"#),
    ("\n", r#"(Some(""), "", [])"#),
    ("\n2\n\nabc", r#"(Some(""), "2", ["", "abc"])"#),
    (" a \n2 \n \n\tb\n\n", r#"(Some(" a "), "2", [" ", "\tb", ""])"#),
    ("a\n2  the rest \nb\n", r#"(Some("a"), "2", ["the rest ", "b"])"#),
    ("\u{feff}\r\n2\r\n\r\nabc\r\n\x1a", r#"(Some(""), "2", ["", "abc"])"#),
    ("a b\rcd\r\re\r\nf\r", r#"(Some("a b"), "cd", ["", "e", "f"])"#),
    ("a\x1a", r#"(Some("a"), "", [])"#),
];

fn words() {
    let mut tokens = Tokens::from_stdin();
    let mut words = Vec::new();
    while let Some(word) = tokens.next_token() {
        words.push(word.to_string());
    }
    print(&format!("{:?}", (words.len(), words.concat())));
}

fn unbounded() {
    let mut tokens = Tokens::from_stdin();
    input! { from &mut tokens, _n: usize }
}

/// As the docs say.
fn check_that_a_bad_token_panics_unless_it_is_bounded() {
    let output = run("--unbounded", "x");
    assert_eq!(output.status.code(), Some(101));
    assert!(String::from_utf8(output.stderr).unwrap().contains("`x`"));
}

fn sum() {
    let values = Tokens::from_stdin().numbers::<u128>().unwrap();
    print(&format!("({})", values.iter().sum::<u128>()));
}

fn run(program: &str, input: &str) -> Output {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg(program).stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = Child::start(&mut command, TIME_LIMIT);
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    drop(stdin);
    child.finish()
}

fn check(program: &str, cases: &[(&str, &str)]) {
    for (input, expected) in cases {
        let output = run(program, input);
        assert_eq!(
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
            *expected
        );
        assert_eq!(output.status.success(), expected.starts_with('('));
    }
    eprintln!("reader {}: {} cases passed", program, cases.len());
}

fn main() {
    match env::args().nth(1).as_deref() {
        Some("--bounded") => bounded(),
        Some("--rows") => rows(),
        Some("--lines") => lines(),
        Some("--words") => words(),
        Some("--unbounded") => unbounded(),
        Some("--sum") => sum(),
        _ => {
            let long_line = "1000000000000000000 ".repeat(1_000_000);
            check("--sum", &[(&long_line, "(1000000000000000000000000)")]);
            check("--bounded", BOUNDED);
            check("--rows", ROWS);
            check("--lines", LINES);
            check(
                "--words",
                &[("a b\n\nc\n", "(3, \"abc\")"), ("", "(0, \"\")")],
            );
            check_that_a_bad_token_panics_unless_it_is_bounded();
        }
    }
}
