//! The ways in which a solution reads standard input.

use crate::fixture::Fixture;

/// Each may count on `use std::io::{self, BufRead, BufReader, Read};`.
pub struct Reader {
    pub items: &'static str,
    /// It runs once, at the start.
    pub setup: &'static str,
    /// The number on the next line.
    pub number: &'static str,
}

const fn reader(items: &'static str, setup: &'static str, number: &'static str) -> Reader {
    Reader {
        items,
        setup,
        number,
    }
}

const NEXT_LINE: &str = "lines.next().unwrap().unwrap().parse().unwrap()";
const READ_LINE: &str = "{ let mut line = String::new(); input.read_line(&mut line).unwrap(); line.trim().parse().unwrap() }";
const READ_UNTIL: &str = "{ let mut line = Vec::new(); input.read_until(10, &mut line).unwrap(); String::from_utf8(line).unwrap().trim().parse().unwrap() }";
const BYTES: &str = "bytes.by_ref().map(Result::unwrap).take_while(|&byte| byte != 10).fold(0, |n, byte| 10 * n + u32::from(byte - 48))";

/// The last two read to the end at once, and so can hold no dialogue.
#[rustfmt::skip]
pub const READERS: &[Reader] = &[
    reader("", "", "{ proconio::input!(n: u32); n }"),
    reader("", "", "{ let mut line = String::new(); io::stdin().read_line(&mut line).unwrap(); line.trim().parse().unwrap() }"),
    reader("use std::io::stdin;", "let stdin = stdin(); let mut input = stdin.lock();", READ_LINE),
    reader("use std::io::stdin as keys;", "let open = keys; let input = open();", READ_LINE),
    reader("", "let mut input = BufReader::new(::std::io::stdin());", READ_LINE),
    reader("", "let mut input: Box<dyn BufRead> = Box::new(io::Stdin::lock(&io::stdin()));", READ_UNTIL),
    reader("", "let mut lines = io::stdin().lines();", NEXT_LINE),
    reader("", "let mut lines = std::io::stdin().lock().lines();", NEXT_LINE),
    reader("", "let mut bytes = io::stdin().bytes();", BYTES),
    reader("", "let mut bytes = io::stdin().lock().bytes();", BYTES),
    reader("mod scan { use std::io::*; pub struct Scanner<'a>(pub Lines<StdinLock<'a>>); pub fn new() -> Scanner<'static> { Scanner(stdin().lock().lines()) } }",
        "let mut lines = scan::new().0;", NEXT_LINE),
    reader("use std::io::{stdin, Stdin}; struct Scanner { input: BufReader<Stdin> }",
        "let Scanner { mut input } = Scanner { input: BufReader::with_capacity(2, stdin()) };", READ_LINE),
    reader("macro_rules! line { () => {{ use std::io::stdin; let mut line = String::new(); stdin().read_line(&mut line).unwrap(); line }} }",
        "", "line!().trim().parse().unwrap()"),
    reader("", "", "common::next_number()"),
    reader("", "let mut tokens = common::reader::Tokens::from_stdin();", "{ proconio::input!(from &mut tokens, n: u32); n }"),
    reader("", "", "std::thread::spawn(common::next_number).join().unwrap()"),
    reader("", "let (sender, receiver) = std::sync::mpsc::channel(); std::thread::spawn(move || for line in io::stdin().lines() { let _ = sender.send(line); }); let mut lines = receiver.iter();", NEXT_LINE),
    reader("", "let mut text = String::new(); io::stdin().read_to_string(&mut text).unwrap(); let mut lines = text.as_bytes().lines();", NEXT_LINE),
    reader("", "let text = io::read_to_string(io::stdin()).unwrap(); let mut lines = text.as_bytes().lines();", NEXT_LINE),
];

/// A workspace whose `common` has what the readers need, and these `items`.
pub fn fixture(items: &str) -> Fixture {
    let fixture = Fixture::new(&format!(
        "--- common/src/lib.rs
        pub mod reader;
        pub fn next_number() -> u32 {{
            let mut line = String::new();
            std::io::stdin().read_line(&mut line).unwrap();
            line.trim().parse().unwrap()
        }}
        {items}"
    ));
    let tokens = include_str!("../../../../../common/src/reader.rs");
    fixture.write("common/src/reader.rs", tokens);
    fixture
}
