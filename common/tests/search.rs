//! The searches against repeated relaxation, which has no queue and no grid.

use common::point::Point;
use common::search::{distances, fewest_moves, least_cost, UNREACHABLE};
use std::collections::BTreeMap;

type Square = (i32, i32);

fn relax(open: &[Square], starts: &[Square], moves: &[Square]) -> BTreeMap<Square, i32> {
    let mut best: BTreeMap<_, _> = starts.iter().map(|&start| (start, 0)).collect();
    loop {
        let before = best.clone();
        for (from, count) in &before {
            for step in moves {
                let to = (from.0 + step.0, from.1 + step.1);
                if open.contains(&to) {
                    let known = best.entry(to).or_insert(count + 1);
                    *known = (count + 1).min(*known);
                }
            }
        }
        if best == before {
            return best;
        }
    }
}

fn point(square: &Square) -> Point {
    Point::new(square.0, square.1)
}

#[test]
fn seeded_boards_with_walls_starts_and_one_way_moves() {
    let mut random = fastrand::Rng::with_seed(1002);
    let (mut far, mut cut_off) = (0, 0);
    for _ in 0..2000 {
        let size = (random.i32(1..=8), random.i32(1..=8));
        let all: Vec<_> = (0..size.0 * size.1)
            .map(|n| (n / size.1, n % size.1))
            .collect();
        let open: Vec<_> = all.iter().copied().filter(|_| random.u8(..4) > 0).collect();
        let starts: Vec<_> = (0..random.u8(..4))
            .map(|_| all[random.usize(..all.len())])
            .collect();
        let moves: Vec<_> = (0..random.u8(..9))
            .map(|_| (random.i32(-2..=2), random.i32(-2..=2)))
            .collect();
        let steps: Vec<_> = moves.iter().map(point).collect();

        let from: Vec<_> = starts.iter().map(point).collect();
        // It is asked only about squares on the board.
        let is_open = |at: Point| {
            assert!(all.contains(&(at.row, at.col)));
            open.contains(&(at.row, at.col))
        };
        let walled = fewest_moves(point(&size), &from, &steps, is_open);
        let plain = distances(point(&size), point(&all[0]), &steps);
        let (with_walls, without) = (
            relax(&open, &starts, &moves),
            relax(&all, &all[..1], &moves),
        );
        for square in &all {
            let expected = with_walls.get(square).copied();
            assert_eq!(
                walled[point(square)],
                expected,
                "{:?}",
                (size, &open, &starts, &moves)
            );
            assert_eq!(
                plain[point(square)],
                *without.get(square).unwrap_or(&UNREACHABLE)
            );
            far += usize::from(expected > Some(3));
            cut_off += usize::from(expected.is_none());
        }
    }
    assert!(far > 1000 && cut_off > 1000, "{} and {}", far, cut_off);
}

#[test]
fn only_the_squares_that_a_move_leads_to_are_asked_about_and_each_once() {
    let asked = std::cell::RefCell::new(Vec::new());
    let is_open = |at: Point| {
        asked.borrow_mut().push((at.row, at.col));
        at.row + at.col == 1
    };
    let (size, start) = (Point::new(1000, 1000), Point::new(0, 0));
    fewest_moves(size, &[start], &common::moves::FOUR_WAYS, is_open);
    assert_eq!(asked.into_inner(), [(0, 1), (1, 0), (0, 2), (1, 1), (2, 0)]);
}

#[test]
fn a_wall_cuts_off_the_rest_of_a_row() {
    let maze = common::grid::Grid::from_rows(vec![vec!['S', '.', '#', '.']]);
    let (start, moves) = (Point::new(0, 0), common::moves::FOUR_WAYS);
    let steps = fewest_moves(maze.size(), &[start], &moves, |at| maze[at] != '#');
    assert_eq!(steps.row_from(start), [Some(0), Some(1), None, None]);
}

/// Floyd and Warshall's method, on a matrix of the costs of single moves.
fn all_pairs(mut cost: Vec<Vec<Option<i64>>>) -> Vec<Vec<Option<i64>>> {
    let count = cost.len();
    for (square, row) in cost.iter_mut().enumerate() {
        row[square] = Some(0);
    }
    for via in 0..count {
        for (from, to) in (0..count * count).map(|pair| (pair / count, pair % count)) {
            if let (Some(first), Some(second)) = (cost[from][via], cost[via][to]) {
                cost[from][to] = Some(cost[from][to].unwrap_or(first + second).min(first + second));
            }
        }
    }
    cost
}

#[test]
fn seeded_boards_with_a_cost_for_each_move() {
    let mut random = fastrand::Rng::with_seed(27);
    let (mut reached, mut cut_off) = (0, 0);
    for _ in 0..1000 {
        let (rows, cols) = (random.i32(1..=5), random.i32(1..=5));
        let all: Vec<_> = (0..rows * cols).map(|n| (n / cols, n % cols)).collect();
        let moves: Vec<_> = (0..random.u8(..12))
            .map(|_| (random.i32(-2..=2), random.i32(-2..=2)))
            .collect();
        let dearest = [1, 9, 1 << 55][random.usize(..3)];
        let mut price = |from: &Square, to: &Square| {
            let is_open = moves.contains(&(to.0 - from.0, to.1 - from.1)) && random.u8(..5) > 0;
            Some(random.i64(0..=dearest)).filter(|_| is_open)
        };
        let prices: Vec<Vec<_>> = (all.iter())
            .map(|from| all.iter().map(|to| price(from, to)).collect())
            .collect();
        let starts: Vec<_> = (0..random.u8(..4))
            .map(|_| random.usize(..all.len()))
            .collect();

        // It is asked only about squares on the board.
        let index = |at: Point| all.iter().position(|square| point(square) == at).unwrap();
        let from: Vec<_> = starts.iter().map(|&start| point(&all[start])).collect();
        let steps: Vec<_> = moves.iter().map(point).collect();
        let cost = |from, to| prices[index(from)][index(to)];
        let least = least_cost(Point::new(rows, cols), &from, &steps, cost);
        let between = all_pairs(prices.clone());
        for (goal, square) in all.iter().enumerate() {
            let expected = starts
                .iter()
                .filter_map(|&start| between[start][goal])
                .min();
            assert_eq!(least[point(square)], expected, "{:?}", (&prices, &starts));
            reached += usize::from(expected > Some(0));
            cut_off += usize::from(expected.is_none());
        }
    }
    assert!(
        reached > 1000 && cut_off > 1000,
        "{} and {}",
        reached,
        cut_off
    );
}

fn along_a_row(price: i64) {
    let (start, right) = (Point::new(0, 0), Point::new(0, 1));
    least_cost(Point::new(1, 3), &[start], &[right], |_, _| Some(price));
}

#[test]
#[should_panic(expected = "costs -1")]
fn a_negative_cost_is_refused() {
    along_a_row(-1);
}

#[test]
#[should_panic(expected = "beyond i64")]
fn a_total_does_not_wrap() {
    along_a_row(1 << 62);
}
