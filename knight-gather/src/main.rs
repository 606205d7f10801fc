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

use common::search::{distances, UNREACHABLE};
use common::{grid::Grid, moves::JUMPS, output::print, point::Point, reader::Tokens};
use proconio::input;

/// Printed when the knights cannot meet. Statements differ: 0 or -1.
const NO_MEETING: i32 = 0;

/// The exam stops at 25.
const MAX_SIDE: i32 = 250;

/// A board with a shorter side is too narrow for the table.
const MIN_SIDE_FOR_TABLE: i32 = 5;

pub struct Knight {
    pub at: Point,
    pub jumps: u32,
}

impl Knight {
    /// Its limit, cut down so that sums cannot overflow. That loses nothing: no shortest
    /// route has as many jumps as the board has squares.
    fn useful_jumps(&self, size: Point) -> i32 {
        let squares = size.row * size.col;
        self.jumps.min(squares as u32) as i32
    }
}

fn is_corner(size: Point, square: Point) -> bool {
    let is_in_outer_row = square.row == 0 || square.row == size.row - 1;
    is_in_outer_row && (square.col == 0 || square.col == size.col - 1)
}

/// One square diagonally is 2 jumps. At a corner both such routes leave the board, and it is 4.
fn diagonal_jumps(size: Point, from: Point, to: Point) -> i32 {
    if is_corner(size, from) || is_corner(size, to) {
        4
    } else {
        2
    }
}

/// A rectangle of squares, its four edges included.
struct Area {
    top: i32,
    bottom: i32,
    left: i32,
    right: i32,
}

/// The squares inside every knight's box of reach, if there are any.
fn meeting_area(size: Point, knights: &[Knight]) -> Option<Area> {
    let mut area = Area {
        top: 0,
        bottom: size.row - 1,
        left: 0,
        right: size.col - 1,
    };
    for knight in knights {
        let reach = 2 * knight.useful_jumps(size);
        area.top = area.top.max(knight.at.row - reach);
        area.bottom = area.bottom.min(knight.at.row + reach);
        area.left = area.left.max(knight.at.col - reach);
        area.right = area.right.min(knight.at.col + reach);
    }
    if area.top <= area.bottom && area.left <= area.right {
        Some(area)
    } else {
        None
    }
}

/// Adds one knight's distances to a row of totals. A square beyond its `limit` is ruled
/// out for good: later knights only raise that total, and by too little to overflow.
fn add_row(totals: &mut [i32], distances: &[i32], limit: i32) {
    for (total, &distance) in totals.iter_mut().zip(distances) {
        *total = if distance <= limit {
            *total + distance
        } else {
            UNREACHABLE
        };
    }
}

/// Adds a knight whose distance to a square of the board is `jumps[square + shift]`.
fn add_knight(totals: &mut [i32], area: &Area, jumps: &Grid<i32>, shift: Point, limit: i32) {
    let width = (area.right - area.left + 1) as usize;
    let mut row_start = Point::new(area.top, area.left) + shift;
    for row_of_totals in totals.chunks_mut(width) {
        add_row(row_of_totals, jumps.row_from(row_start), limit);
        row_start.row += 1;
    }
}

/// For a narrow board: one search from each knight.
fn add_by_search(totals: &mut [i32], area: &Area, size: Point, knights: &[Knight]) {
    for knight in knights {
        let from_knight = distances(size, knight.at, &JUMPS);
        let limit = knight.useful_jumps(size);
        add_knight(totals, area, &from_knight, Point::new(0, 0), limit);
    }
}

/// For any other board: one table, slid so that its centre lies on each knight in turn.
fn add_by_table(totals: &mut [i32], area: &Area, size: Point, knights: &[Knight]) {
    // Distances from the centre of a board just big enough for every displacement.
    let centre = size - Point::new(1, 1);
    let mut table = distances(size + centre, centre, &JUMPS);
    for knight in knights {
        let shift = centre - knight.at;
        for &(down, right) in &[(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let square = knight.at + Point::new(down, right);
            table[square + shift] = diagonal_jumps(size, knight.at, square);
        }
        add_knight(totals, area, &table, shift, knight.useful_jumps(size));
    }
}

/// The knights' total of jumps to each square of the meeting area, row after row.
pub fn totals(size: Point, knights: &[Knight]) -> Option<Vec<i32>> {
    let area = meeting_area(size, knights)?;
    let height = (area.bottom - area.top + 1) as usize;
    let width = (area.right - area.left + 1) as usize;
    let mut totals = vec![0; height * width];
    if size.row.min(size.col) < MIN_SIDE_FOR_TABLE {
        add_by_search(&mut totals, &area, size, knights);
    } else {
        add_by_table(&mut totals, &area, size, knights);
    }
    Some(totals)
}

/// The least total of jumps, or `None` if the knights cannot meet.
pub fn solve(size: Point, knights: &[Knight]) -> Option<i32> {
    let totals = totals(size, knights)?;
    totals.into_iter().filter(|&sum| sum < UNREACHABLE).min()
}

/// Reads `width` cells, spaced as in `4 7 . 4 8` or packed as in `47.48`.
fn read_row(tokens: &mut Tokens, width: usize, is_spaced: bool) -> Vec<String> {
    let line = tokens.take_line();
    // One cell too many is enough to refuse a row, however long it is.
    let (form, cells): (_, Vec<_>) = if is_spaced {
        let words = line.split_whitespace().take(width + 1);
        ("spaced", words.map(String::from).collect())
    } else {
        let letters = line.chars().take(width + 1);
        ("packed", letters.map(|c| c.to_string()).collect())
    };
    if cells.len() != width {
        tokens.refuse(&format!("a {} row of {} cells", form, width), &line);
    }
    cells
}

fn read_knights(tokens: &mut Tokens, size: Point) -> Vec<Knight> {
    if !tokens.at_line_end() {
        let rest = tokens.take_line();
        tokens.refuse("a line break", &rest);
    }
    // The first row decides for all, or a short spaced row "10" would pass as packed.
    let is_spaced = size.col == 1 || tokens.peek_line().contains(char::is_whitespace);
    let mut knights = Vec::new();
    for row in 0..size.row {
        for (col, cell) in (0..).zip(read_row(tokens, size.col as usize, is_spaced)) {
            let at = Point::new(row, col);
            match cell.parse() {
                Ok(jumps) => knights.push(Knight { at, jumps }),
                Err(_) if cell == "." => {}
                Err(_) => tokens.refuse("\".\" or a jump limit below 2^32", &cell),
            }
        }
    }
    knights
}

fn main() {
    let mut tokens = Tokens::from_stdin();
    input! { from tokens.bounded("a side", 1..=MAX_SIDE), rows: i32, cols: i32 }
    let size = Point::new(rows, cols);
    let knights = read_knights(&mut tokens, size);
    let total = solve(size, &knights).unwrap_or(NO_MEETING);
    print(&format!("{}\n", total));
}
