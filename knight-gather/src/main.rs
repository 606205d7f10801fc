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
use common::{grid::Grid, moves::JUMPS, point::Point};
use proconio::input;
use std::borrow::Cow;
use std::io::Write;

/// Printed when the knights cannot meet. Statements differ: 0 or -1.
const NO_MEETING: i32 = 0;

/// The exam stops at 25.
const MAX_SIDE: i32 = 250;

/// A board with a shorter side is too narrow for the table.
const MIN_SIDE_FOR_TABLE: i32 = 5;

/// From a corner to its diagonal neighbour, both routes of 2 jumps leave the board.
const JUMPS_ACROSS_CORNER: i32 = 4;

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

/// Knight distances on one board.
pub struct Atlas {
    size: Point,
    /// The middle of the table.
    centre: Point,
    /// Distances from the centre of a board just big enough for every displacement.
    table: Grid<i32>,
}

/// The distances from one square to all others.
pub struct DistanceMap<'a> {
    /// A `Cow` borrows the atlas's table, and copies it only if it has to be changed.
    grid: Cow<'a, Grid<i32>>,
    /// Added to a square of the board, this gives its place in `grid`.
    shift: Point,
}

impl Atlas {
    pub fn new(size: Point) -> Atlas {
        let centre = size - Point::new(1, 1);
        Atlas {
            size,
            centre,
            table: distances(size + centre, centre, &JUMPS),
        }
    }

    pub fn map_from(&self, start: Point) -> DistanceMap<'_> {
        if self.size.row.min(self.size.col) < MIN_SIDE_FOR_TABLE {
            return DistanceMap {
                grid: Cow::Owned(distances(self.size, start, &JUMPS)),
                shift: Point::new(0, 0),
            };
        }
        // Slide the table until its centre lies on `start`.
        let shift = self.centre - start;
        let mut grid = Cow::Borrowed(&self.table);
        if let Some(square) = across_corner(self.size, start) {
            grid.to_mut()[square + shift] = JUMPS_ACROSS_CORNER;
        }
        DistanceMap { grid, shift }
    }
}

impl DistanceMap<'_> {
    /// The distances to `square` and to the squares on its right.
    pub fn row_from(&self, square: Point) -> &[i32] {
        self.grid.row_from(square + self.shift)
    }
}

/// For a corner, its diagonal neighbour; for such a neighbour, its corner.
fn across_corner(size: Point, square: Point) -> Option<Point> {
    let (bottom, right) = (size.row - 1, size.col - 1);
    let corners_and_neighbours = [
        (Point::new(0, 0), Point::new(1, 1)),
        (Point::new(0, right), Point::new(1, right - 1)),
        (Point::new(bottom, 0), Point::new(bottom - 1, 1)),
        (Point::new(bottom, right), Point::new(bottom - 1, right - 1)),
    ];
    for &(corner, neighbour) in &corners_and_neighbours {
        if square == corner {
            return Some(neighbour);
        }
        if square == neighbour {
            return Some(corner);
        }
    }
    None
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

/// The least total of jumps, or `None` if the knights cannot meet.
pub fn solve(size: Point, knights: &[Knight]) -> Option<i32> {
    let area = meeting_area(size, knights)?;
    let height = (area.bottom - area.top + 1) as usize;
    let width = (area.right - area.left + 1) as usize;
    // One total for each square of the area, row after row.
    let mut totals = vec![0; height * width];

    let atlas = Atlas::new(size);
    for knight in knights {
        let map = atlas.map_from(knight.at);
        let limit = knight.useful_jumps(size);
        let mut row_start = Point::new(area.top, area.left);
        for row_of_totals in totals.chunks_mut(width) {
            add_row(row_of_totals, map.row_from(row_start), limit);
            row_start.row += 1;
        }
    }
    totals.into_iter().filter(|&sum| sum < UNREACHABLE).min()
}

/// The two ways in which statements write a row.
#[derive(Clone, Copy)]
enum RowForm {
    /// `4 7 . 4 8`
    Spaced,
    /// `47.48`
    Packed,
}

impl RowForm {
    fn name(self) -> &'static str {
        match self {
            RowForm::Spaced => "spaced",
            RowForm::Packed => "packed",
        }
    }

    fn count_cells(self, line: &str) -> usize {
        match self {
            RowForm::Spaced => line.split_whitespace().count(),
            RowForm::Packed => line.chars().count(),
        }
    }

    /// Takes no more than `count` cells, however long the line is.
    fn first_cells(self, line: &str, count: usize) -> Vec<String> {
        match self {
            RowForm::Spaced => line
                .split_whitespace()
                .take(count)
                .map(String::from)
                .collect(),
            RowForm::Packed => line.chars().take(count).map(|c| c.to_string()).collect(),
        }
    }
}

fn read_knights(tokens: &mut Tokens, size: Point) -> Result<Vec<Knight>, Error> {
    // The first row decides for all, or a short spaced row "10" would pass as packed.
    let form = if size.col == 1 || tokens.peek_line().contains(char::is_whitespace) {
        RowForm::Spaced
    } else {
        RowForm::Packed
    };
    let width = size.col as usize;
    let mut knights = Vec::new();
    for row in 0..size.row {
        let line = tokens.take_line();
        for (col, cell) in form.first_cells(line, width).iter().enumerate() {
            if cell != "." {
                let at = Point::new(row, col as i32);
                let jumps = parse_as("\".\" or a jump limit below 2^32", cell)?;
                knights.push(Knight { at, jumps });
            }
        }
        check_width(line, form, width)?;
    }
    Ok(knights)
}

fn check_width(line: &str, form: RowForm, width: usize) -> Result<(), Error> {
    let count = form.count_cells(line);
    if count == width {
        return Ok(());
    }
    let what = format!("a {} row of {} cells", form.name(), width);
    if count == 0 {
        Err(Error::expected(&what, line))
    } else {
        Err(Error::Input(what, format!("{}: {}", count, quote(line))))
    }
}

fn answer(tokens: &mut Tokens, out: &mut Output) -> Result<(), Error> {
    input! { from tokens.bounded("a side", 1..=MAX_SIDE), rows: i32, cols: i32 }
    tokens.check()?;
    if !tokens.at_line_end() {
        return Err(Error::expected("a line break", tokens.peek_line()));
    }
    let size = Point::new(rows, cols);
    let knights = read_knights(tokens, size)?;
    let total = solve(size, &knights).unwrap_or(NO_MEETING);
    writeln!(out, "{}", total)?;
    Ok(())
}

fn main() {
    run(answer);
}
