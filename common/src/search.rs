use super::{grid::Grid, point::Point};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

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

/// `fewest_moves` with weights: the least total cost from any of `starts` to each square, or
/// `None` where there is no way. `cost(from, to)` is what one move between two squares of the
/// board costs, or `None` for a wall. A start costs 0, and panics off the board. So does a
/// negative cost, or a total beyond `i64`. Dijkstra's algorithm: O(n log n) for n = squares * moves.
///
/// ```
/// use common::{grid::Grid, moves::FOUR_WAYS, point::Point, search::least_cost};
/// let tolls = Grid::from_rows(vec![
///     vec![Some(0), Some(9), Some(1), None],
///     vec![Some(1), Some(1), Some(1), None],
/// ]);
/// let least = least_cost(tolls.size(), &[Point::new(0, 0)], &FOUR_WAYS, |_, to| tolls[to]);
/// assert_eq!(least.row_from(Point::new(0, 0)), [Some(0), Some(9), Some(4), None]);
/// ```
pub fn least_cost(
    size: Point,
    starts: &[Point],
    moves: &[Point],
    cost: impl Fn(Point, Point) -> Option<i64>,
) -> Grid<Option<i64>> {
    let mut least = Grid::new(size, None);
    // The squares that have been reached but not yet left, the cheapest first.
    let mut queue = BinaryHeap::new();
    for &start in starts {
        least[start] = Some(0_i64);
        queue.push(Reverse((0, start)));
    }
    while let Some(Reverse((spent, here))) = queue.pop() {
        // A cheaper way here has been found since this one was queued.
        if least[here] != Some(spent) {
            continue;
        }
        for next in least.neighbours(here, moves) {
            if let Some(price) = cost(here, next) {
                assert!(price >= 0, "the move to {:?} costs {}", next, price);
                let total = spent
                    .checked_add(price)
                    .expect("a total cost is beyond i64");
                if least[next].map_or(true, |known| total < known) {
                    least[next] = Some(total);
                    queue.push(Reverse((total, next)));
                }
            }
        }
    }
    least
}

/// Stands for the distance to a square that cannot be reached. A real distance may be added
/// to it, but the sum of two of these overflows.
pub const UNREACHABLE: i32 = 1 << 30;

/// The fewest `moves` from `start`, which must be on the board, to every square.
pub fn distances(size: Point, start: Point, moves: &[Point]) -> Grid<i32> {
    let fewest = fewest_moves(size, &[start], moves, |_| true);
    fewest.map(|count| count.unwrap_or(UNREACHABLE))
}
