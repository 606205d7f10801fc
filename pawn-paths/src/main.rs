//! Pawn Crossing the River (过河卒, NOIP 2002, Luogu P1002): count a pawn's paths
//! from (0, 0) to (n, m) that touch no point controlled by an enemy knight.
//!
//! A path's last step comes from above or from the left, so
//! paths(i, j) = paths(i - 1, j) + paths(i, j - 1), and 0 on a controlled point.
//!
//! Counts run to 600 digits, and carrying is the slow part of adding them. So the
//! board is swept by diagonals, i + j = 0, 1, 2, ...: from one to the next a limb
//! (a group of digits) at most doubles, and carries can wait for several diagonals.
//!
//! O(nm) additions of O(n + m) digits each; one number is kept per column.

use common::{moves::JUMPS, output::print, point::Point, reader::Tokens};
use proconio::input;
use std::fmt;

/// The judges stop at 20.
const MAX_COORDINATE: i32 = 1000;

const LIMB_DIGITS: usize = 15;
/// 10 to the power of LIMB_DIGITS.
const BASE: u64 = 1_000_000_000_000_000;
/// BASE * 2^14 < 2^64, so a carried limb survives this many doublings.
const DIAGONALS_PER_CARRY: i32 = 14;

/// A whole number of any size.
#[derive(Clone)]
pub struct Big {
    /// Its digits in base BASE, lowest first. Zero has none.
    limbs: Vec<u64>,
}

impl Big {
    fn zero() -> Big {
        Big { limbs: Vec::new() }
    }

    fn one() -> Big {
        Big { limbs: vec![1] }
    }

    /// Adds limb to limb, and leaves the carrying for later.
    fn add(&mut self, other: &Big) {
        if self.limbs.len() < other.limbs.len() {
            self.limbs.resize(other.limbs.len(), 0);
        }
        for (limb, addend) in self.limbs.iter_mut().zip(&other.limbs) {
            *limb += addend;
        }
    }

    /// Brings every limb below BASE.
    fn carry(&mut self) {
        let mut carry = 0;
        for limb in &mut self.limbs {
            let sum = *limb + carry;
            *limb = sum % BASE;
            carry = sum / BASE;
        }
        if carry > 0 {
            self.limbs.push(carry);
        }
    }
}

/// Prints a number that has been carried.
impl fmt::Display for Big {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut highest_first = self.limbs.iter().rev();
        match highest_first.next() {
            Some(highest) => write!(f, "{}", highest)?,
            None => write!(f, "0")?,
        }
        // The other limbs keep their leading zeros.
        for limb in highest_first {
            write!(f, "{:0width$}", limb, width = LIMB_DIGITS)?;
        }
        Ok(())
    }
}

/// The points of the board that the knight stands on or can jump to.
fn controlled_points(goal: Point, knight: Point) -> Vec<Point> {
    let mut points = vec![knight];
    for &jump in &JUMPS {
        points.push(knight + jump);
    }
    let size = goal + Point::new(1, 1);
    points.retain(|at| at.is_on_board(size));
    points
}

/// The number of safe paths to `goal`. The knight may stand off the board.
pub fn solve(goal: Point, knight: Point) -> Big {
    let controlled = controlled_points(goal, knight);

    // paths[col] counts the paths to the current diagonal's point in that column.
    let mut paths = vec![Big::zero(); goal.col as usize + 1];
    paths[0] = Big::one();
    for diagonal in 0..=goal.row + goal.col {
        // The columns in which this diagonal is on the board.
        let first_col = (diagonal - goal.row).max(0) as usize;
        let end_col = diagonal.min(goal.col) as usize + 1;

        // A column already holds the paths from above, so add those from the left. Going
        // from right to left, the left neighbour still holds the last diagonal.
        for col in (first_col.max(1)..end_col).rev() {
            // This is paths[col] += paths[col - 1]. The split lets us borrow both.
            let (before, from_here) = paths.split_at_mut(col);
            from_here[0].add(&before[col - 1]);
        }
        for point in &controlled {
            if point.row + point.col == diagonal {
                paths[point.col as usize] = Big::zero();
            }
        }
        if diagonal % DIAGONALS_PER_CARRY == 0 {
            for count in &mut paths[first_col..end_col] {
                count.carry();
            }
        }
    }
    let mut total = paths[goal.col as usize].clone();
    total.carry();
    total
}

fn main() {
    let mut tokens = Tokens::from_stdin();
    input! {
        from tokens.bounded("a whole number", 0..=MAX_COORDINATE),
        n: i32, m: i32, x: i32, y: i32,
    }
    print(&format!("{}\n", solve(Point::new(n, m), Point::new(x, y))));
}
