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

use common::{output::print, point::Point, reader::Tokens};
use itertools::Itertools;
use proconio::{input, source::Source};

const SIDE: i32 = 8;

/// The fewest moves of the king, queen, rook and bishop, with `None` for no way at all.
/// `gap` holds the ranks and the files between two squares. Neither is negative.
fn solve(gap: Point) -> [Option<i32>; 4] {
    let is_straight = gap.row == 0 || gap.col == 0;
    let is_diagonal = gap.row == gap.col;
    let is_same_colour = (gap.row + gap.col) % 2 == 0;

    let king = gap.row.max(gap.col);
    let queen = slides(gap, is_straight || is_diagonal);
    let rook = slides(gap, is_straight);
    let bishop = if is_same_colour {
        Some(slides(gap, is_diagonal))
    } else {
        None
    };
    [Some(king), Some(queen), Some(rook), bishop]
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

fn answer_line(gap: Point) -> String {
    let show = |moves: &Option<i32>| match moves {
        Some(count) => count.to_string(),
        None => "Inf".to_string(),
    };
    solve(gap).iter().map(show).join(" ") + "\n"
}

/// Answers are saved up, because printing them one by one is slow.
struct Answers {
    /// The line for each gap, by ranks and then by files.
    lines: Vec<Vec<String>>,
    unprinted: String,
}

impl Answers {
    fn new() -> Answers {
        let row = |ranks| (0..SIDE).map(move |files| answer_line(Point::new(ranks, files)));
        Answers {
            lines: (0..SIDE).map(|ranks| row(ranks).collect()).collect(),
            unprinted: String::new(),
        }
    }

    fn add(&mut self, start: Point, goal: Point) {
        let (ranks, files) = ((goal.row - start.row).abs(), (goal.col - start.col).abs());
        self.unprinted += &self.lines[ranks as usize][files as usize];
    }

    fn flush(&mut self) {
        print(&self.unprinted);
        self.unprinted.clear();
    }
}

/// The rank and the file of a square such as `e4`.
fn parse_square(token: &str) -> Option<Point> {
    if let [letter, digit] = *token.as_bytes() {
        let file = i32::from(letter.to_ascii_lowercase()) - i32::from(b'a');
        let rank = i32::from(digit) - i32::from(b'1');
        if (0..SIDE).contains(&file) && (0..SIDE).contains(&rank) {
            return Some(Point::new(rank, file));
        }
    }
    None
}

/// A bad square stops the program, once the answers before it are printed.
fn read_square(tokens: &mut Tokens, answers: &mut Answers) -> Point {
    let token = tokens.take_token();
    if let Some(square) = parse_square(token) {
        return square;
    }
    let found = token.to_string();
    answers.flush();
    tokens.refuse("a square from a1 to h8", &found)
}

fn answer_pair(tokens: &mut Tokens, answers: &mut Answers) {
    let start = read_square(tokens, answers);
    if tokens.at_line_end() {
        // Half a pair must not borrow a square from the whole pair below it.
        answers.flush();
        let below = tokens.peek_line().to_string();
        if below.contains(char::is_whitespace) {
            tokens.refuse("one square to complete the pair above", &below);
        }
    }
    let goal = read_square(tokens, answers);
    answers.add(start, goal);
    // Someone who is typing sees each answer at once.
    if tokens.is_drained() {
        answers.flush();
    }
}

fn main() {
    let mut tokens = Tokens::from_stdin();
    let mut answers = Answers::new();
    if tokens.peek_line().starts_with(char::is_alphabetic) {
        // Nowcoder's input opens with a square, and has pairs up to its end.
        while !tokens.is_empty() {
            answer_pair(&mut tokens, &mut answers);
        }
    } else {
        // POJ's input opens with the number of pairs.
        input! { from tokens.bounded("a square, or a count", 0..=std::u64::MAX), count: u64 }
        for _ in 0..count {
            answer_pair(&mut tokens, &mut answers);
        }
    }
    answers.flush();
}
