use super::{grid::Grid, point::Point};
use std::collections::VecDeque;

/// The fewest `moves` from any of `starts` to each square of a board of this `size`, landing
/// only where `is_open`; `None` where there is no way. A move jumps over whatever is between.
/// A start is 0 even on a wall, and panics off the board. Breadth first: O(squares * moves).
pub fn fewest_moves(
    size: Point,
    starts: &[Point],
    moves: &[Point],
    is_open: impl Fn(Point) -> bool,
) -> Grid<Option<i32>> {
    let mut fewest = Grid::new(size, None);
    // The squares that have been reached but not yet left, each with its count of moves.
    let mut queue = VecDeque::new();
    for &start in starts {
        fewest[start] = Some(0);
        queue.push_back((start, 0));
    }
    while let Some((here, count)) = queue.pop_front() {
        for &step in moves {
            let next = here + step;
            if fewest.contains(next) && fewest[next].is_none() && is_open(next) {
                fewest[next] = Some(count + 1);
                queue.push_back((next, count + 1));
            }
        }
    }
    fewest
}

/// Stands for the distance to a square that cannot be reached. A real distance may be added
/// to it, but the sum of two of these overflows.
pub const UNREACHABLE: i32 = 1 << 30;

/// The fewest `moves` from `start`, which must be on the board, to every square.
pub fn distances(size: Point, start: Point, moves: &[Point]) -> Grid<i32> {
    let fewest = fewest_moves(size, &[start], moves, |_| true);
    fewest.map(|count| count.unwrap_or(UNREACHABLE))
}
