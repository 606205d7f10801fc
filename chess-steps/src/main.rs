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
use proconio::{input, source::Readable, source::Source};
use std::io::{BufRead, Write};

const SIDE: i32 = 8;

enum Square {}

impl Readable for Square {
    type Output = Result<Point, Error>;
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output {
        let text = source.next_token().unwrap_or("");
        match *text.as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] | [file @ b'A'..=b'H', rank @ b'1'..=b'8'] => {
                let col = file.to_ascii_lowercase() - b'a';
                Ok(Point::new(i32::from(rank - b'1'), i32::from(col)))
            }
            _ => Err(Error::expected("a square from a1 to h8", text)),
        }
    }
}

/// POJ's input opens with a count. Nowcoder's opens with a square, and has none.
fn parse_count(tokens: &mut Tokens) -> Result<Option<u64>, Error> {
    if tokens.peek_line().starts_with(char::is_alphabetic) {
        return Ok(None);
    }
    let count = tokens.next_token().unwrap_or("");
    parse_as("a square or a count of pairs below 2^64", count).map(Some)
}

/// Reads two squares and returns the gaps between them.
fn parse_gap(tokens: &mut Tokens) -> Result<Point, Error> {
    input! { from &mut *tokens, start: Square }
    let start = start?;
    // Half a pair must not borrow a square from the whole pair below it.
    if tokens.at_line_end() && tokens.peek_line().contains(char::is_whitespace) {
        let expected = "one square to complete the pair above";
        return Err(Error::expected(expected, tokens.peek_line()));
    }
    input! { from &mut *tokens, goal: Square }
    let step = goal? - start;
    Ok(Point::new(step.row.abs(), step.col.abs()))
}

/// The moves that the king, queen, rook and bishop need. Neither gap is negative.
fn solve(gap: Point) -> (i32, i32, i32, Option<i32>) {
    let king = gap.row.max(gap.col);
    let slide = |on_line| if on_line { king.min(1) } else { 2 };
    let straight = gap.row == 0 || gap.col == 0;
    let diagonal = gap.row == gap.col;
    let same_colour = (gap.row + gap.col) % 2 == 0;
    let bishop = Some(slide(diagonal)).filter(|_| same_colour);
    (king, slide(straight || diagonal), slide(straight), bishop)
}

fn answer_lines() -> Grid<String> {
    let mut lines = Grid::new(Point::new(SIDE, SIDE), String::new());
    for (ranks, files) in iproduct!(0..SIDE, 0..SIDE) {
        let gap = Point::new(ranks, files);
        let (king, queen, rook, bishop) = solve(gap);
        let bishop = bishop.map_or("Inf".to_string(), |moves| moves.to_string());
        lines[gap] = format!("{} {} {} {}\n", king, queen, rook, bishop);
    }
    lines
}

fn answer(tokens: &mut Tokens, out: &mut Output) -> Result<(), Error> {
    let lines = answer_lines();
    let count = parse_count(tokens)?;
    for _ in 0..count.unwrap_or(std::u64::MAX) {
        if count.is_none() && tokens.is_empty() {
            break;
        }
        out.write_all(lines[parse_gap(tokens)?].as_bytes())?;
        // Someone who is typing sees each answer at once.
        if tokens.is_drained() {
            out.flush()?;
        }
    }
    Ok(())
}

fn main() {
    run(answer);
}
