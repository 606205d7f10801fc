use crate::grid::Grid;
use crate::point::Point;
use std::collections::VecDeque;

/// The fewest `moves` from any of `starts` to each square of a board of this `size`, landing
/// only where `is_open`; `None` where there is no way. A move jumps over whatever is between.
/// A start is 0 even on a wall, and panics off the board. O(squares * moves).
///
/// ```
/// use common::{grid::Grid, moves::FOUR_WAYS, point::Point, search::fewest_moves};
/// let maze = Grid::from_rows(vec![vec!['S', '.', '#', '.']]);
/// let start = Point::new(0, 0);
/// let steps = fewest_moves(maze.size(), &[start], &FOUR_WAYS, |at| maze[at] != '#');
/// assert_eq!(steps.row_from(start), [Some(0), Some(1), None, None]);
/// ```
pub fn fewest_moves(
    size: Point,
    starts: &[Point],
    moves: &[Point],
    is_open: impl Fn(Point) -> bool,
) -> Grid<Option<i32>> {
    flood(size, None, starts, moves, is_open)
}

/// Never add this: two of them overflow.
pub const UNREACHABLE: i32 = 1 << 30;

/// The fewest `moves` from `start`, which must be on the board, to every square.
pub fn distances(size: Point, start: Point, moves: &[Point]) -> Grid<i32> {
    flood(size, UNREACHABLE, &[start], moves, |_| true)
}

/// A breadth-first search: O(squares * moves).
fn flood<T: Copy + PartialEq + From<i32>>(
    size: Point,
    unseen: T,
    starts: &[Point],
    moves: &[Point],
    is_open: impl Fn(Point) -> bool,
) -> Grid<T> {
    let mut grid = Grid::new(size, unseen);
    let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0)).collect();
    starts.iter().for_each(|&start| grid[start] = 0.into());
    while let Some((here, count)) = queue.pop_front() {
        for &step in moves {
            let next = here + step;
            if grid.contains(next) && grid[next] == unseen && is_open(next) {
                grid[next] = T::from(count + 1);
                queue.push_back((next, count + 1));
            }
        }
    }
    grid
}
