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
    let mut queue = VecDeque::from(starts.to_vec());
    starts.iter().for_each(|&start| fewest[start] = Some(0));
    while let Some(here) = queue.pop_front() {
        for &step in moves {
            let next = here + step;
            if fewest.contains(next) && fewest[next].is_none() && is_open(next) {
                fewest[next] = fewest[here].map(|count| count + 1);
                queue.push_back(next);
            }
        }
    }
    fewest
}

/// Never add this: two of them overflow.
pub const UNREACHABLE: i32 = 1 << 30;

/// The fewest `moves` from `start`, which must be on the board, to every square.
pub fn distances(size: Point, start: Point, moves: &[Point]) -> Grid<i32> {
    let counts = fewest_moves(size, &[start], moves, |_| true).cells;
    let cells = counts.iter().map(|n| n.unwrap_or(UNREACHABLE)).collect();
    Grid { size, cells }
}
