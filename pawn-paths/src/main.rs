//! Pawn Crossing the River (过河卒, NOIP 2002, Luogu P1002): count a pawn's paths
//! from (0, 0) to (n, m) that touch no point controlled by an enemy knight.
//!
//! A path's last step comes from above or from the left, so
//! paths(i, j) = paths(i - 1, j) + paths(i, j - 1), and 0 on a controlled point.
//!
//! Counts run to 600 digits, and carrying is the slow part of adding them. So the
//! board is swept by diagonals, i + j = 0, 1, 2, ...: from one to the next a limb
//! at most doubles, and carries can wait for several diagonals.
//!
//! O(nm) additions of O(n + m) digits each; one number is kept per column.

use common::knight::JUMPS;
use common::point::Point;
use common::program::{run, Output};
use common::reader::{Error, Tokens};
use proconio::input;
use std::fmt;
use std::io::Write;

/// The judges stop at 20.
const MAX_COORDINATE: i32 = 1000;

const LIMB_DIGITS: usize = 15;
const BASE: u64 = 1_000_000_000_000_000;
/// BASE * 2^14 < 2^64, so a carried limb survives this many doublings.
const DIAGONALS_PER_CARRY: i32 = 14;

/// A whole number as limbs, lowest first. Zero has none.
#[derive(Clone, Default)]
pub struct Big(Vec<u64>);

impl Big {
    /// Adds limb to limb, and leaves the carrying for later.
    fn add(&mut self, other: &Big) {
        if self.0.len() < other.0.len() {
            self.0.resize(other.0.len(), 0);
        }
        for (limb, addend) in self.0.iter_mut().zip(&other.0) {
            *limb += addend;
        }
    }

    /// Brings every limb below BASE.
    fn carry(&mut self) {
        let mut carry = 0;
        for limb in &mut self.0 {
            let sum = *limb + carry;
            *limb = sum % BASE;
            carry = sum / BASE;
        }
        if carry > 0 {
            self.0.push(carry);
        }
    }
}

/// Prints a number that has been carried.
impl fmt::Display for Big {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut limbs = self.0.iter().rev();
        write!(f, "{}", limbs.next().unwrap_or(&0))?;
        limbs.try_for_each(|limb| write!(f, "{:01$}", limb, LIMB_DIGITS))
    }
}

/// The number of safe paths to `goal`. The knight may stand off the board.
pub fn solve(goal: Point, knight: Point) -> Big {
    let mut controlled = vec![knight];
    controlled.extend(JUMPS.iter().map(|&jump| knight + jump));
    controlled.retain(|at| (0..=goal.row).contains(&at.row) && (0..=goal.col).contains(&at.col));

    // paths[col] counts the paths to the current diagonal's point in that column.
    let mut paths = vec![Big::default(); goal.col as usize + 1];
    paths[0] = Big(vec![1]);
    for diagonal in 0..=goal.row + goal.col {
        let first = (diagonal - goal.row).max(0) as usize;
        let end = diagonal.min(goal.col) as usize + 1;
        // Right to left, so that each left neighbour still holds the last diagonal.
        for col in (first.max(1)..end).rev() {
            let (left, here) = paths.split_at_mut(col);
            here[0].add(&left[col - 1]);
        }
        for at in controlled.iter().filter(|at| at.row + at.col == diagonal) {
            paths[at.col as usize] = Big::default();
        }
        if diagonal % DIAGONALS_PER_CARRY == 0 {
            paths[first..end].iter_mut().for_each(Big::carry);
        }
    }
    let mut total = paths.swap_remove(goal.col as usize);
    total.carry();
    total
}

fn answer(tokens: &mut Tokens, out: &mut Output) -> Result<(), Error> {
    input! {
        from tokens.bounded("a whole number", 0..=MAX_COORDINATE),
        n: i32, m: i32, x: i32, y: i32,
    }
    tokens.check()?;
    let (goal, knight) = (Point::new(n, m), Point::new(x, y));
    Ok(writeln!(out, "{}", solve(goal, knight))?)
}

fn main() {
    run(answer);
}
