//! The search against repeated relaxation, which has no queue and no grid.

use common::point::Point;
use common::search::{distances, fewest_moves, UNREACHABLE};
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
fn a_wall_cuts_off_the_rest_of_a_row() {
    let maze = common::grid::Grid::from_rows(vec![vec!['S', '.', '#', '.']]);
    let (start, moves) = (Point::new(0, 0), common::moves::FOUR_WAYS);
    let steps = fewest_moves(maze.size(), &[start], &moves, |at| maze[at] != '#');
    assert_eq!(steps.row_from(start), [Some(0), Some(1), None, None]);
}
