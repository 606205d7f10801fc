//! Reading numbers. The reader takes standard input, so this program runs itself on each case.

use common::program::{run, Output};
use common::reader::{Checked, Error, Tokens};
use proconio::input;
use std::env;
use std::io::Write;
use std::process::{Command, Stdio};

fn solution(tokens: &mut Tokens, out: &mut Output) -> Result<(), Error> {
    let count: usize = tokens.within("a count", 1..=3)?;
    let share = tokens.within("a share", -0.5..=0.5)?;
    input! { from &mut *tokens, big: Checked<i64> }
    let big = big?;
    input! { from &mut *tokens, small: Checked<u8>, real: Checked<f64> }
    Ok(write!(out, "{:?}", (count, share, big, small?, real?))?)
}

const CASES: [(&str, &str); 8] = [
    (
        "3 -.5\n-9000000000 255 1e3",
        "(3, -0.5, -9000000000, 255, 1000.0)",
    ),
    (
        "\n\n4\n0",
        "line 3: expected a count from 1 to 3, found \"4\"\n",
    ),
    ("-1", "line 1: expected a count from 1 to 3, found \"-1\"\n"),
    (
        "1\nNaN",
        "line 2: expected a share from -0.5 to 0.5, found \"NaN\"\n",
    ),
    (
        "1\n",
        "line 1: expected a share from -0.5 to 0.5, found the end of input\n",
    ),
    (
        "1 0\n1.5\n1",
        "line 2: expected a number of type i64, found \"1.5\"\n",
    ),
    (
        "1 0 1 256 1",
        "line 1: expected a number of type u8, found \"256\"\n",
    ),
    (
        "1 0 1 2 1,5",
        "line 1: expected a number of type f64, found \"1,5\"\n",
    ),
];

fn main() {
    if env::args().any(|word| word == "--solve") {
        return run(solution);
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
