//! The solution against the oracle.

#![allow(clippy::incompatible_msrv, reason = "tests are never submitted")]

#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;

mod oracle;

use common::{point::Point, search::UNREACHABLE};
use fastrand::Rng;
use oracle::{search, Board};
use testkit::outcome::Outcome;
use testkit::solver::run_alone;

impl Board {
    fn actual(&self) -> Option<i32> {
        let knight = |&(square, jumps): &(usize, u32)| solution::Knight {
            at: point(square / self.cols, square % self.cols),
            jumps,
        };
        let knights: Vec<_> = self.knights.iter().map(knight).collect();
        solution::solve(point(self.rows, self.cols), &knights)
    }
}

fn point(row: usize, col: usize) -> Point {
    Point::new(row as i32, col as i32)
}

fn check_boards(seed: u64, count: usize, longest: usize) {
    let mut random = Rng::with_seed(seed);
    let mut meetings = 0;
    for _ in 0..count {
        let board = Board::random(&mut random, longest);
        let expected = board.expected();
        assert_eq!(board.actual(), expected, "{board:?}");
        meetings += usize::from(expected > Some(0));
    }
    let share = meetings * 100 / count;
    assert!((25..75).contains(&share), "{}% of boards meet", share);
}

#[test]
fn seeded_small_boards() {
    check_boards(1, 20_000, 9);
}

#[test]
fn seeded_exam_boards() {
    check_boards(2, 5_000, 25);
}

#[test]
fn seeded_large_boards() {
    check_boards(3, 100, 250);
}

#[test]
fn seeded_boards_as_text() {
    let mut random = Rng::with_seed(4);
    for _ in 0..300 {
        let board = Board::random(&mut random, 25);
        let answer = format!("{}\n", board.expected().unwrap_or(0));
        let outcome = run_alone(testkit::executable!(), board.input().as_bytes());
        assert_eq!(outcome, Outcome::new(0, &answer, ""), "{board:?}");
    }
}

#[test]
fn every_distance_on_every_board_up_to_12_by_12() {
    for (rows, cols) in (1..=12).flat_map(|rows| (1..=12).map(move |cols| (rows, cols))) {
        for start in 0..rows * cols {
            // A lone knight with no limit may meet anywhere, so its totals are its distances.
            let knight = solution::Knight {
                at: point(start / cols, start % cols),
                jumps: u32::MAX,
            };
            let actual = solution::totals(point(rows, cols), &[knight]).unwrap();
            let expected = search(rows, cols, start).into_iter();
            let expected = expected.map(|jumps| jumps.map_or(UNREACHABLE, |jumps| jumps as i32));
            assert_eq!(
                actual,
                expected.collect::<Vec<_>>(),
                "{rows}x{cols}, {start}"
            );
        }
    }
}
