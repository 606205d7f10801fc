//! Knights Gather (跳马, Huawei OD): each knight may jump at most k times. Find
//! the fewest jumps in all that bring every knight to one square.
//!
//! Add up each knight's distance to each square, and take the least sum.
//! - k jumps cross at most 2k rows and 2k columns, so only the squares inside
//!   every knight's box of reach are tried.
//! - With both sides 5 or more, a distance depends on the displacement alone,
//!   except between a corner and its diagonal neighbour. So one table, slid over
//!   the board and added a row at a time, replaces a search per knight.
//!   Narrower boards have more exceptions, and are searched.
//!
//! O(knights * squares) time, O(squares) memory.

use common::program::{run, Output};
use common::reader::{parse_as, quote, Error, Tokens};
use common::search::{distances, UNREACHABLE};
use common::{grid::Grid, knight::JUMPS, point::Point};
use proconio::input;
use std::borrow::Cow;
use std::io::Write;

/// Printed when the knights cannot meet. Statements differ: 0 or -1.
const NO_MEETING: i32 = 0;

/// The exam stops at 25.
const MAX_SIDE: i32 = 250;

pub struct Knight {
    pub at: Point,
    pub jumps: u32,
}

fn parse_knights(tokens: &mut Tokens, size: Point) -> Result<Vec<Knight>, Error> {
    // The first row decides for all, or a short spaced row "10" would pass as packed.
    let packed = size.col > 1 && !tokens.peek_line().contains(char::is_whitespace);
    let mut knights = Vec::new();
    for row in 0..size.row {
        let line = tokens.take_line();
        let (form, cells): (_, Box<dyn Iterator<Item = &str>>) = if packed {
            ("packed", Box::new(line.matches(|_| true)))
        } else {
            ("spaced", Box::new(line.split_whitespace()))
        };
        let mut count = 0;
        for cell in cells {
            if count < size.col && cell != "." {
                let jumps = parse_as("\".\" or a jump limit below 2^32", cell)?;
                let at = Point::new(row, count);
                knights.push(Knight { at, jumps });
            }
            count += 1;
        }
        if count != size.col {
            let expected = format!("a {} row of {} cells", form, size.col);
            return Err(match count {
                0 => Error::expected(&expected, line),
                _ => Error::Input(expected, format!("{}: {}", count, quote(line))),
            });
        }
    }
    Ok(knights)
}

/// Knight distances on one board.
pub struct Atlas {
    size: Point,
    /// Distances from the centre of a board just big enough for every displacement.
    table: Grid<i32>,
}

impl Atlas {
    pub fn new(size: Point) -> Atlas {
        let centre = size - Point::new(1, 1);
        let table = distances(size + centre, centre, &JUMPS);
        Atlas { size, table }
    }

    /// A map and a shift: `start` is `map[square + shift]` jumps from `square`.
    pub fn map_from(&self, start: Point) -> (Cow<'_, Grid<i32>>, Point) {
        if self.size.row.min(self.size.col) < 5 {
            let map = distances(self.size, start, &JUMPS);
            return (Cow::Owned(map), Point::new(0, 0));
        }
        let last = self.size - Point::new(1, 1);
        let shift = last - start;
        let mut map = Cow::Borrowed(&self.table);
        // Between a corner and its diagonal neighbour, both 2-jump routes leave the board.
        for &(edge_row, next_row) in &[(0, 1), (last.row, last.row - 1)] {
            for &(edge_col, next_col) in &[(0, 1), (last.col, last.col - 1)] {
                let corner = Point::new(edge_row, edge_col);
                let neighbour = Point::new(next_row, next_col);
                if start == corner || start == neighbour {
                    map.to_mut()[corner + neighbour - start + shift] = 4;
                }
            }
        }
        (map, shift)
    }
}

/// The least total of jumps, or `None` if the knights cannot meet.
pub fn solve(size: Point, knights: &[Knight]) -> Option<i32> {
    // No shortest route is as long as the board has squares.
    let limit = |knight: &Knight| knight.jumps.min((size.row * size.col) as u32) as i32;

    let (mut top, mut left, mut bottom, mut right) = (0, 0, size.row - 1, size.col - 1);
    for knight in knights {
        let reach = 2 * limit(knight);
        top = top.max(knight.at.row - reach);
        left = left.max(knight.at.col - reach);
        bottom = bottom.min(knight.at.row + reach);
        right = right.min(knight.at.col + reach);
    }
    if top > bottom || left > right {
        return None;
    }

    let atlas = Atlas::new(size);
    let width = (right - left + 1) as usize;
    let mut totals = vec![0; width * (bottom - top + 1) as usize];
    for knight in knights {
        let (map, shift) = atlas.map_from(knight.at);
        let limit = limit(knight);
        for (row, totals) in (top..).zip(totals.chunks_mut(width)) {
            let needs = map.row_from(Point::new(row, left) + shift);
            for (total, &need) in totals.iter_mut().zip(needs) {
                // All real distances together stay far below UNREACHABLE.
                *total = if need <= limit {
                    *total + need
                } else {
                    UNREACHABLE
                };
            }
        }
    }
    totals.into_iter().filter(|&sum| sum < UNREACHABLE).min()
}

fn answer(tokens: &mut Tokens, out: &mut Output) -> Result<(), Error> {
    input! { from tokens.bounded("a side", 1..=MAX_SIDE), rows: i32, cols: i32 }
    tokens.check()?;
    if !tokens.at_line_end() {
        return Err(Error::expected("a line break", tokens.peek_line()));
    }
    let size = Point::new(rows, cols);
    let knights = parse_knights(tokens, size)?;
    let total = solve(size, &knights).unwrap_or(NO_MEETING);
    Ok(writeln!(out, "{}", total)?)
}

fn main() {
    run(answer);
}
