//! Distance on Chessboard (棋盘上的距离, POJ 1657): the fewest moves between two
//! squares of an empty board for the king, queen, rook and bishop.
//!
//! Only the gap in ranks and the gap in files matter. The king closes both at
//! once, so he needs the larger. The others need one move along a line of their
//! own and two otherwise, except that the bishop never leaves its colour, which
//! is the parity of the two gaps together.
//!
//! There are just 64 pairs of gaps, so their answer lines are made up front.
//! O(1) time a pair, O(1) memory.

use common::program::{run, Output};
use common::reader::{parse_as, Error, Tokens};
use common::{grid::Grid, point::Point};
use itertools::iproduct;
use proconio::input;
use proconio::source::{Readable, Source};
use std::io::{BufRead, Write};

const SIDE: i32 = 8;

/// The fewest moves that each piece needs.
struct Moves {
    king: i32,
    queen: i32,
    rook: i32,
    /// `None` if the squares differ in colour.
    bishop: Option<i32>,
}

/// `gap` holds the ranks and the files between two squares. Neither is negative.
fn solve(gap: Point) -> Moves {
    let is_straight = gap.row == 0 || gap.col == 0;
    let is_diagonal = gap.row == gap.col;
    let is_same_colour = (gap.row + gap.col) % 2 == 0;
    Moves {
        king: gap.row.max(gap.col),
        queen: slides(gap, is_straight || is_diagonal),
        rook: slides(gap, is_straight),
        bishop: if is_same_colour {
            Some(slides(gap, is_diagonal))
        } else {
            None
        },
    }
}

/// The moves of a piece that slides any distance along its lines.
fn slides(gap: Point, is_on_its_line: bool) -> i32 {
    if gap == Point::new(0, 0) {
        0
    } else if is_on_its_line {
        1
    } else {
        2
    }
}

/// The line to print for each gap.
fn answer_lines() -> Grid<String> {
    let mut lines = Grid::new(Point::new(SIDE, SIDE), String::new());
    for (ranks, files) in iproduct!(0..SIDE, 0..SIDE) {
        let gap = Point::new(ranks, files);
        let moves = solve(gap);
        let bishop = match moves.bishop {
            Some(count) => count.to_string(),
            None => "Inf".to_string(),
        };
        lines[gap] = format!("{} {} {} {}\n", moves.king, moves.queen, moves.rook, bishop);
    }
    lines
}

/// Tells `input!` how to read a square such as `e4`. It is only a name, and has no values.
enum Square {}

impl Readable for Square {
    type Output = Result<Point, Error>;
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output {
        let token = source.next_token().unwrap_or("");
        if let [letter, digit] = *token.as_bytes() {
            let file = i32::from(letter.to_ascii_lowercase()) - i32::from(b'a');
            let rank = i32::from(digit) - i32::from(b'1');
            if (0..SIDE).contains(&file) && (0..SIDE).contains(&rank) {
                return Ok(Point::new(rank, file));
            }
        }
        Err(Error::expected("a square from a1 to h8", token))
    }
}

/// Reads two squares and returns the gap between them.
fn read_gap(tokens: &mut Tokens) -> Result<Point, Error> {
    // `&mut *tokens` lends the reader to `input!`, which would otherwise keep it.
    input! { from &mut *tokens, start: Square }
    let start = start?;
    // Half a pair must not borrow a square from the whole pair below it.
    if tokens.at_line_end() && tokens.peek_line().contains(char::is_whitespace) {
        let what = "one square to complete the pair above";
        return Err(Error::expected(what, tokens.peek_line()));
    }
    input! { from &mut *tokens, goal: Square }
    let goal = goal?;
    let step = goal - start;
    Ok(Point::new(step.row.abs(), step.col.abs()))
}

fn answer_pair(lines: &Grid<String>, tokens: &mut Tokens, out: &mut Output) -> Result<(), Error> {
    let gap = read_gap(tokens)?;
    out.write_all(lines[gap].as_bytes())?;
    // Someone who is typing sees each answer at once.
    if tokens.is_drained() {
        out.flush()?;
    }
    Ok(())
}

fn answer(tokens: &mut Tokens, out: &mut Output) -> Result<(), Error> {
    let lines = answer_lines();
    if tokens.peek_line().starts_with(char::is_alphabetic) {
        // Nowcoder's input opens with a square, and has pairs up to its end.
        while !tokens.is_empty() {
            answer_pair(&lines, tokens, out)?;
        }
    } else {
        // POJ's input opens with the number of pairs.
        let token = tokens.next_token().unwrap_or("");
        let count: u64 = parse_as("a square or a count of pairs below 2^64", token)?;
        for _ in 0..count {
            answer_pair(&lines, tokens, out)?;
        }
    }
    Ok(())
}

fn main() {
    run(answer);
}
