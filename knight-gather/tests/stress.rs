//! The solution against plain searches that know nothing of tables, corners or boxes.

#![allow(clippy::incompatible_msrv, reason = "tests are never submitted")]

#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;

use common::point::Point;
use fastrand::Rng;
use testkit::outcome::Outcome;
use testkit::solver::{build_bundle, run_alone};

/// Squares are numbered row by row.
#[derive(Debug)]
struct Board {
    rows: usize,
    cols: usize,
    /// Each knight's square and limit.
    knights: Vec<(usize, u32)>,
}

/// The jumps from `start` to each square.
fn search(rows: usize, cols: usize, start: usize) -> Vec<Option<u32>> {
    let mut jumps = vec![None; rows * cols];
    let (mut wave, mut count) = (vec![start], 0);
    while !wave.is_empty() {
        for square in std::mem::take(&mut wave) {
            if jumps[square].is_some() {
                continue;
            }
            jumps[square] = Some(count);
            let (row, col) = (square / cols, square % cols);
            for r in row.saturating_sub(2)..rows.min(row + 3) {
                for c in col.saturating_sub(2)..cols.min(col + 3) {
                    if r.abs_diff(row) * c.abs_diff(col) == 2 {
                        wave.push(r * cols + c);
                    }
                }
            }
        }
        count += 1;
    }
    jumps
}

impl Board {
    /// Often narrow, with knights in corners, and with limits at or just under what is needed.
    fn random(random: &mut Rng, longest: usize) -> Board {
        let short = [4, 6, longest][random.usize(..3)];
        let mut sides = [random.usize(1..=short), random.usize(1..=longest)];
        random.shuffle(&mut sides);
        let [rows, cols] = sides;
        let needs = search(rows, cols, random.usize(..rows * cols));
        let crowd = [2, 4, 12][random.usize(..3)];
        let mut knights = Vec::new();
        for _ in 0..random.usize(1..=crowd) {
            let cornered = random.bool();
            let [row, col] = sides.map(|side| match random.usize(..side.min(2)) {
                _ if !cornered => random.usize(..side),
                inset if random.bool() => inset,
                inset => side - 1 - inset,
            });
            let square = row * cols + col;
            let limit = match (random.u8(..8), needs[square]) {
                (0, _) => u32::MAX,
                (1, _) | (_, None) => random.u32(..=9),
                (2, Some(need)) => need.saturating_sub(1),
                (_, Some(need)) => need,
            };
            if knights.iter().all(|&(taken, _)| taken != square) {
                knights.push((square, limit));
            }
        }
        Board {
            rows,
            cols,
            knights,
        }
    }

    fn expected(&self) -> Option<i32> {
        let mut totals = vec![Some(0); self.rows * self.cols];
        for &(start, limit) in &self.knights {
            for (total, need) in totals.iter_mut().zip(search(self.rows, self.cols, start)) {
                let need = need.filter(|&need| need <= limit);
                *total = total.zip(need).map(|(total, need)| total + need as i32);
            }
        }
        totals.into_iter().flatten().min()
    }

    fn actual(&self) -> Option<i32> {
        let knight = |&(square, jumps): &(usize, u32)| solution::Knight {
            at: point(square / self.cols, square % self.cols),
            jumps,
        };
        let knights: Vec<_> = self.knights.iter().map(knight).collect();
        solution::solve(point(self.rows, self.cols), &knights)
    }

    /// Packed wherever every limit is one digit.
    fn input(&self) -> String {
        let mut cells = vec![".".to_string(); self.rows * self.cols];
        for &(square, limit) in &self.knights {
            cells[square] = limit.to_string();
        }
        let packed = cells.iter().all(|cell| cell.len() == 1);
        let gap = if packed { "" } else { " " };
        let rows: Vec<_> = cells.chunks(self.cols).map(|row| row.join(gap)).collect();
        format!("{} {}\n{}\n", self.rows, self.cols, rows.join("\n"))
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
fn seeded_boards_as_text_in_both_dialects() {
    let huawei = build_bundle("knight-gather", "huawei-od", env!("CARGO_TARGET_TMPDIR"));
    let mut random = Rng::with_seed(4);
    for _ in 0..300 {
        let board = Board::random(&mut random, 25);
        for (executable, no_meeting) in [(testkit::executable!(), 0), (&huawei, -1)] {
            let answer = format!("{}\n", board.expected().unwrap_or(no_meeting));
            let outcome = run_alone(executable, board.input().as_bytes());
            assert_eq!(outcome, Outcome::new(0, &answer, ""), "{board:?}");
        }
    }
}

#[test]
fn every_distance_on_every_board_up_to_12_by_12() {
    for (rows, cols) in (1..=12).flat_map(|rows| (1..=12).map(move |cols| (rows, cols))) {
        let atlas = solution::Atlas::new(point(rows, cols));
        for start in 0..rows * cols {
            let (map, shift) = atlas.map_from(point(start / cols, start % cols));
            for (goal, jumps) in search(rows, cols, start).into_iter().enumerate() {
                let expected = jumps.map_or(common::search::UNREACHABLE, |jumps| jumps as i32);
                let actual = map[point(goal / cols, goal % cols) + shift];
                assert_eq!(actual, expected, "{rows}x{cols}, {start} to {goal}");
            }
        }
    }
}
