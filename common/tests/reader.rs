//! The reader takes standard input, so this program runs itself on each case.

use common::{output::print, reader::Tokens};
use proconio::{input, marker::Chars};
use std::env;
use std::io::Write;
use std::process::{Command, Stdio};

fn solution() {
    let mut tokens = Tokens::from_stdin();
    input! { from tokens.bounded("a count", 1..=3), count: usize }
    input! { from tokens.bounded("a share", -0.5..=0.5), shares: [f64; count] }
    input! { from &mut tokens, word: Chars }
    print(&format!("{:?}", (shares, word)));
}

/// Each input, with all that is printed.
#[rustfmt::skip]
const CASES: &[(&str, &str)] = &[
    ("2 -.5\n0 ab", "([-0.5, 0.0], ['a', 'b'])"),
    ("1 0 a\n\nb", "([0.0], ['a'])line 3: warning: ignored text after the complete input\n"),
    ("\n\n4\n0", "line 3: expected a count from 1 to 3, found \"4\"\n"),
    ("-1", "line 1: expected a count from 1 to 3, found \"-1\"\n"),
    ("1\nNaN", "line 2: expected a share from -0.5 to 0.5, found \"NaN\"\n"),
    ("3 0\n0,1\n0", "line 2: expected a share from -0.5 to 0.5, found \"0,1\"\n"),
    ("1\n", "line 1: expected a share from -0.5 to 0.5, found the end of input\n"),
    ("1\n0\n", "line 2: expected more input, found the end of input\n"),
];

fn main() {
    if env::args().any(|word| word == "--solve") {
        return solution();
    }
    for (input, expected) in CASES.iter() {
        let mut command = Command::new(env::current_exe().unwrap());
        command.arg("--solve").stdin(Stdio::piped());
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
            *expected
        );
        assert_eq!(output.status.success(), expected.starts_with('('));
    }
    eprintln!("reader: {} cases passed", CASES.len());
}
