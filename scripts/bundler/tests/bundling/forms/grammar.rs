//! Writes the body of a function of `k`. Each value says when it is made and when it is dropped.
//!
//! In a piece, `#` stands for a random number, `BLOCK` for more statements, `JUMP` for a way out,
//! and `CHAIN` for a condition.

use fastrand::Rng;

pub const ITEMS: &str = r#"
use std::{cell::RefCell, cmp::Ordering::*};
const ONE: u8 = 1;
const two: u8 = 2;
struct Loud(u8);
impl Drop for Loud { fn drop(&mut self) { print!("-{} ", self.0) } }
impl Loud { fn small(&self) -> Option<u8> { Some(self.0 % 3).filter(|&n| n > 0) } fn part(&self) -> Option<&u8> { Some(&self.0).filter(|&n| n % 2 == 0) } }
fn loud(n: u8) -> Loud { print!("+{} ", n); Loud(n) }
fn maybe(n: u8) -> Option<Loud> { if n % 3 > 0 { Some(loud(n)) } else { None } }
fn either(n: u8) -> Result<Loud, Loud> { if n % 3 > 0 { Ok(loud(n)) } else { Err(loud(n)) } }
fn said(n: u8) -> u8 { print!("{} ", n); n }
fn state(cell: &RefCell<Option<u8>>) { print!("{} ", if cell.try_borrow_mut().is_ok() { "free" } else { "held" }) }
macro_rules! or_return { ($name:ident = $value:expr) => { let Some($name) = $value else { said(99); return }; } }
macro_rules! swap { ($a:expr, $b:expr) => { ($a, $b) = ($b, $a); } }
"#;

const VARIABLES: &str = "let cell = RefCell::new(Some(k).filter(|&k| k > 0)); \
    let (mut a, mut b, mut i, mut list) = (loud(200), loud(201), 0, vec![0u8; 3]);";

#[rustfmt::skip]
const FORMS: &[&str] = &[
    "let Some(x) = maybe(# + k) else { BLOCK JUMP }; said(x.0);",
    "let Ok(mut x) = either(# + k) else { BLOCK JUMP }; x.0 += 1;",
    "let (Some(x), _, Ok(y)) = (maybe(# + k), loud(#), either(#)) else { BLOCK JUMP };",
    "let Some(ONE) = loud(# + k).small() else { BLOCK JUMP };",
    "let (two, Less, None, N) = (k, k.cmp(&9), maybe(#), loud(#)) else { BLOCK JUMP }; said(N.0);",
    "let Some(n @ 1..=2) = *cell.borrow() else { state(&cell); JUMP }; state(&cell); said(n);",
    "let Some(&n) = loud(# + k).part() else { BLOCK JUMP }; said(n);",
    "let mut held = maybe(# + k); let Some(ref mut x) = held else { BLOCK JUMP }; x.0 += 1;",
    "let held = either(# + k); let Ok(x) = held else { drop(held); JUMP };",
    "let [x, _] = &list[k as usize % 2..] else { BLOCK JUMP }; said(*x);",
    "let Some(x): Option<Loud> = maybe(# + k) else { BLOCK JUMP };",
    "or_return!(x = maybe(# + k)); said(x.0);",
    "(a, b) = (loud(#), loud(#));",
    "(b, a) = (a, b);",
    "(a, _, b) = (loud(#), loud(#), loud(#));",
    "[b, a] = [loud(loud(#).0), loud(#)];",
    "(i, list[i], (_, a)) = (said(k) as usize, said(#), (loud(#), loud(#))); said(list[1]);",
    "(list[said(0) as usize], ..) = (said(#), loud(#));",
    "_ = loud(#);",
    "swap!(a.0, b.0);",
    "'block#: { let x = loud(#); if k == 1 { break 'block#; } BLOCK }",
    "let x = 'block#: { let y = loud(#); if k == 0 { break 'block# loud(#); } BLOCK loud(#) };",
    "(a, b) = 'block#: { for n in 0..k { if n == 1 { break 'block# (b, a) } } (a, b) };",
    "for n in 0..2 { let x = loud(#); BLOCK }",
    "{ BLOCK }",
];

/// These keep a temporary for a time that no old form has, or may.
#[rustfmt::skip]
const TRAPS: &[&str] = &[
    "let &Some(Loud(n)) = &maybe(# + k) else { JUMP }; said(n);",
    "let Some(ref x) = maybe(# + k) else { JUMP };",
    "said('block#: { let x = loud(#); if k == 0 { break 'block# 0; } loud(#).0 });",
];

#[rustfmt::skip]
const CHAINS: &[&str] = &[
    "if CHAIN { state(&cell); BLOCK }",
    "if CHAIN { state(&cell); BLOCK } else { state(&cell); BLOCK }",
    "if CHAIN { BLOCK JUMP } else if CHAIN { BLOCK } else { BLOCK }",
    "if k == 1 { BLOCK } else if CHAIN { BLOCK } else { BLOCK JUMP }",
    "if CHAIN { BLOCK } else if CHAIN { JUMP }",
    "let x = if CHAIN { BLOCK loud(#) } else { loud(#) };",
    "let x; if CHAIN { x = a; a = loud(#); } else { x = b; b = loud(#); }",
    "let mut n = 0; while { n += 1; n < 3 } && CHAIN { state(&cell); BLOCK }",
    "let mut left = 0..2; while let Some(n) = left.next() && CHAIN { BLOCK if n == 0 { continue } said(n); }",
];

#[rustfmt::skip]
const TESTS: &[&str] = &[
    "let Some(x) = maybe(# + k)",
    "let Ok(mut y) = either(# + k)",
    "let Some(n) = loud(# + k).part()",
    "let Some(ONE) = *cell.borrow()",
    "let (Some(ref z), _) = (maybe(#), loud(#))",
];
const PLAIN_TESTS: &[&str] = &[
    "loud(# + k).0 % 4 > 0",
    "cell.borrow().is_some()",
    "(k > 0 || said(#) > 50)",
];

struct Writer<'a> {
    random: &'a mut Rng,
    has_chains: bool,
    labels: usize,
}

pub fn body(random: &mut Rng, has_chains: bool) -> String {
    let mut writer = Writer {
        random,
        has_chains,
        labels: 0,
    };
    let statements = writer.statement(2, false) + &writer.statement(1, false);
    format!("{VARIABLES} 'outer: for round in 0..2 {{ {statements} said(0); }}")
}

impl Writer<'_> {
    fn pick(&mut self, pieces: &[&'static str]) -> &'static str {
        pieces[self.random.usize(..pieces.len())]
    }

    /// In a labelled block, a jump needs a label.
    fn statement(&mut self, depth: usize, is_in_block: bool) -> String {
        let piece = match self.random.u8(..50) {
            0 => self.pick(TRAPS),
            1..20 if self.has_chains => self.pick(CHAINS),
            _ => self.pick(FORMS),
        };
        self.labels += 1;
        let mut text = piece.replace("'block#", &format!("'block{}", self.labels));
        let is_in_block = is_in_block || piece.contains("'block");
        let jumps: &[&str] = match is_in_block {
            true => &["return", "continue 'outer", "break 'outer"],
            false => &["return", "continue 'outer", "continue", "break"],
        };
        for _ in 0..piece.matches("JUMP").count() {
            text = text.replacen("JUMP", self.pick(jumps), 1);
        }
        for _ in 0..piece.matches("CHAIN").count() {
            let mut tests = vec![self.pick(TESTS)];
            for _ in 0..self.random.usize(1..=2) {
                let pieces = if self.random.bool() {
                    TESTS
                } else {
                    PLAIN_TESTS
                };
                tests.push(self.pick(pieces));
            }
            self.random.shuffle(&mut tests);
            text = text.replacen("CHAIN", &tests.join(" && "), 1);
        }
        for _ in 0..piece.matches("BLOCK").count() {
            let inner = match depth > 0 && self.random.bool() {
                true => self.statement(depth - 1, is_in_block),
                false => String::new(),
            };
            text = text.replacen("BLOCK", &format!("{inner} said(#);"), 1);
        }
        while text.contains('#') {
            text = text.replacen('#', &self.random.u8(1..100).to_string(), 1);
        }
        text + " "
    }
}
