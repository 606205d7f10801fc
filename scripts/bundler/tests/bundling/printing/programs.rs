//! Writes small programs from the ways of reading, printing and ending. `@` stands for a text.

use super::readers::READERS;
use fastrand::Rng;

pub const INPUT: &str = "3\n10\n20\n30\n40\n50\n60\n70\n80\n90\n11\n";

pub const COMMON: &str = "
    pub fn say(text: &str) { print!(\"{}\", text); }
    pub fn quit(code: i32) -> ! { std::process::exit(code) }";

/// A statement, and the items that it needs.
type Way = (&'static str, &'static str);

#[rustfmt::skip]
const MACROS: &[Way] = &[
    ("print!(@);", ""),
    ("println!(@);", ""),
    ("println!();", ""),
    ("for n in 0..3 { print!(\"{n} \"); }", ""),
    ("for n in 0..3 { println!(\"{} {}\", n, @); }", ""),
    ("for n in 0..30_000 { print!(\"{}{}\", n, @); }", ""),
    ("for _ in 0..2 { print!(\"{}\", @.repeat(50_000)); }", ""),
    ("(0..2).for_each(|n| print!(\"{}{}\", n, @));", ""),
    ("for _ in 0..2 { common::say(@); }", ""),
    ("count_down(2);", "fn count_down(n: u8) { print!(\"{}\", n); if n > 0 { count_down(n - 1) } }"),
    ("inner::show(@);", "mod inner { use super::*; pub fn show(text: &str) { for c in text.chars() { print!(\"{}\", c); } } }"),
    ("twice!(@);", "macro_rules! twice { ($text:expr) => { for _ in 0..2 { println!(\"{}\", $text); } } }"),
    ("println!(\"<{}>\", Chatty);", "struct Chatty; impl Display for Chatty { fn fmt(&self, f: &mut Formatter) -> fmt::Result { print!(\"nested\"); f.write_str(\"own\") } }"),
    ("let _last = Last(@);", "struct Last(&'static str); impl Drop for Last { fn drop(&mut self) { print!(\"{}\", self.0); } }"),
    ("eprintln!(@);", ""),
    ("for _ in 0..2 { print!(\"{}\", _flush()); }", "fn _flush() -> u8 { 7 }"),
    ("let mut n = 9u8; n.clamp_(0, 5); print!(\"{}\", n);", "trait InPlace { fn clamp_(&mut self, least: u8, most: u8); } impl InPlace for u8 { fn clamp_(&mut self, least: u8, most: u8) { *self = (*self).clamp(least, most) } }"),
    ("print!(\"{}{}\", apply!(String::from, @), 1u8.abs_diff(3));", "macro_rules! apply { ($f:path, $x:expr) => { $f($x) } }"),
    ("let mut set = std::collections::BTreeSet::from([@.to_string(), String::new()]); while let Some(text) = set.pop_last() { print!(\"{}\", text); }", ""),
    ("print!(\"{}\", Wrapped(3).max(Wrapped(((1, 4), 0).0.1)));", "struct Wrapped(u8); macro_rules! forward { ($m:ident) => { impl Wrapped { fn $m(self, other: Self) -> u8 { self.0.$m(other.0) } } } } forward!(max);"),
    ("strict();", "#[forbid(unused_qualifications)] fn strict() { if !yes() { std::process::exit(9) } } // Monsters respawn."),
];

/// It would wait for a lock that the caller keeps.
const IN_A_THREAD: Way = (
    "thread::spawn(|| for _ in 0..2 { print!(@); }).join().unwrap();",
    "",
);

#[rustfmt::skip]
const HANDLES: &[Way] = &[
    ("write!(io::stdout(), @).unwrap();", ""),
    ("write!(io::stdout().lock(), @).unwrap();", ""),
    ("io::stdout().flush().unwrap();", ""),
    ("let mut out = io::stdout(); write!(out, @).unwrap();", ""),
    ("let mut out = BufWriter::new(io::stdout()); write!(out, @).unwrap();", ""),
    ("let mut out: Box<dyn Write> = Box::new(io::stdout()); write!(out, @).unwrap();", ""),
    ("let out = Box::leak(Box::new(io::stdout())); write!(out, @).unwrap();", ""),
];

#[rustfmt::skip]
const KEPT_LOCKS: &[Way] = &[
    ("let mut out = io::stdout().lock(); write!(out, @).unwrap();", ""),
    ("let handle = io::stdout(); let mut out = handle.lock(); write!(out, @).unwrap();", ""),
    ("let mut out = BufWriter::new(io::stdout().lock()); write!(out, @).unwrap();", ""),
    ("let out = Box::leak(Box::new(io::stdout().lock())); write!(out, @).unwrap();", ""),
    ("write!(locked(), @).unwrap();", "fn locked() -> io::StdoutLock<'static> { io::stdout().lock() }"),
    ("OUT.with(|out| write!(out.borrow_mut(), @).unwrap());", "thread_local!(static OUT: RefCell<BufWriter<io::StdoutLock<'static>>> = RefCell::new(BufWriter::new(io::stdout().lock())));"),
];

/// The body is that of a function that returns `Result<(), u8>`.
#[rustfmt::skip]
const ENDINGS: &[Way] = &[
    ("", ""),
    ("", ""),
    ("if yes() { return Ok(()); }", ""),
    ("if yes() { return Err(1); }", ""),
    ("if yes() { std::process::exit(0); }", ""),
    ("if yes() { leave({ print!(@); 3 },); }", "use std::process::exit as leave;"),
    ("if yes() { common::quit(4); }", ""),
    ("thread::spawn(|| std::process::exit(5)).join().unwrap();", ""),
    ("if yes() { panic!(@); }", ""),
    ("std::panic::set_hook(Box::new(|_| std::process::exit(7))); if yes() { panic!(); }", ""),
    ("if yes() { quoted!(std::process::exit(8)); }", "macro_rules! quoted { ($e:expr) => { println!(\"{}\", stringify!($e).replace(' ', \"\")); $e } }"),
    ("if is_first_run() { let _ = main(); }", "fn is_first_run() -> bool { use std::sync::atomic::*; static IS_FIRST: AtomicBool = AtomicBool::new(true); IS_FIRST.swap(false, Ordering::SeqCst) }"),
    ("println!(\"cut {}\", Fatal);", "struct Fatal; impl Display for Fatal { fn fmt(&self, _: &mut Formatter) -> fmt::Result { std::process::exit(6) } }"),
    ("println!(\"cut {}\", Faulty);", "struct Faulty; impl Display for Faulty { fn fmt(&self, _: &mut Formatter) -> fmt::Result { panic!() } }"),
];

const MAINS: &[&str] = &[
    "fn main() -> Result<(), u8> {\nBODY\n}",
    "fn solve() -> Result<(), u8> {\nBODY\n}\nfn main() { solve().unwrap() }",
    "fn main() { thread::Builder::new().stack_size(8 << 20).spawn(|| -> Result<(), u8> {\nBODY\n}).unwrap().join().unwrap().unwrap(); }",
];

const PRELUDE: &str = "#![allow(unused)]
use std::fmt::{self, Display, Formatter};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::{cell::RefCell, thread};
fn yes() -> bool { std::env::args().count() > 0 }";

pub fn program(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let pick = |random: &mut Rng, ways: &[Way]| *random.choice(ways).unwrap();
    let has_handles = random.u8(..3) == 0;
    // A program keeps to one, since each has a buffer of its own.
    let reader = random.choice(READERS).unwrap();
    let reading = format!("let n: u32 = {}; print!(\"{{}}\", n);", reader.number);
    let (mut ways, mut keeps_a_lock) = (vec![(reader.setup, reader.items)], false);
    for _ in 0..random.usize(1..=5) {
        ways.push(match random.u8(..10) {
            0 | 1 | 8 => (&reading, ""),
            2 if !keeps_a_lock => IN_A_THREAD,
            3..=4 if has_handles => pick(random, HANDLES),
            5..=7 if has_handles => {
                keeps_a_lock = true;
                pick(random, KEPT_LOCKS)
            }
            _ => pick(random, MACROS),
        });
    }
    // A second `main` may run in a thread of its own, and would wait for a lock that is kept.
    let mut endings = ENDINGS.to_vec();
    let is_free = !keeps_a_lock && reader.setup.is_empty();
    endings.retain(|(statement, _)| is_free || !statement.contains("main()"));
    ways.push(pick(random, &endings));

    let (mut body, mut items) = (String::new(), String::new());
    for (number, (statement, needs)) in ways.into_iter().enumerate() {
        let end = random.choice(["", " ", "\\n", "\\nand more"]).unwrap();
        body += &(statement.replace('@', &format!("\"step {number}{end}\"")) + "\n");
        if !items.contains(needs) {
            items += &format!("{needs}\n");
        }
    }
    let main = random
        .choice(MAINS)
        .unwrap()
        .replace("BODY", &(body + "Ok(())"));
    format!("{PRELUDE}\n{items}{main}\n")
}
