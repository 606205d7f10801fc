use super::{grid::Grid, point::Point};
use std::{cmp::Ordering, collections::BinaryHeap};

/// The fewest `moves` from any of `starts` to each square of a board of this `size`, landing
/// only where `is_open`; `None` where there is no way. A move jumps over whatever is between.
/// A start is 0 even on a wall, and panics off the board. `is_open` is asked only about the
/// squares that a move leads to, once each. Breadth first: O(squares * moves).
pub fn fewest_moves(
    size: Point,
    starts: &[Point],
    moves: &[Point],
    is_open: impl Fn(Point) -> bool,
) -> Grid<Option<i32>> {
    let mut fewest = Grid::new(size, None);
    // The squares that the search has met, be they open or walls.
    let mut is_met = Grid::new(size, false);
    for &start in starts {
        is_met[start] = true;
    }
    // The front holds the squares that take just `count` moves.
    let mut front = starts.to_vec();
    let mut count = 0;
    while !front.is_empty() {
        let mut next_front = Vec::new();
        for here in front {
            fewest[here] = Some(count);
            for &step in moves {
                let next = here + step;
                if next.is_on_board(size) && !is_met[next] {
                    is_met[next] = true;
                    if is_open(next) {
                        next_front.push(next);
                    }
                }
            }
        }
        front = next_front;
        count += 1;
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
        queue.push(Reached {
            square: start,
            cost: 0,
        });
    }
    while let Some(cheapest) = queue.pop() {
        let (here, spent) = (cheapest.square, cheapest.cost);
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
                    queue.push(Reached {
                        square: next,
                        cost: total,
                    });
                }
            }
        }
    }
    least
}

/// A square and its cost. The cheapest counts as the greatest, which a heap gives first. To
/// compare the squares as well would take much longer.
struct Reached {
    square: Point,
    cost: i64,
}

impl Ord for Reached {
    fn cmp(&self, other: &Reached) -> Ordering {
        other.cost.cmp(&self.cost)
    }
}

impl PartialOrd for Reached {
    fn partial_cmp(&self, other: &Reached) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Reached {
    fn eq(&self, other: &Reached) -> bool {
        self.cost == other.cost
    }
}

impl Eq for Reached {}

/// Stands for the distance to a square that cannot be reached. A real distance may be added
/// to it, but the sum of two of these overflows.
pub const UNREACHABLE: i32 = 1 << 30;

/// The fewest `moves` from `start`, which must be on the board, to every square.
pub fn distances(size: Point, start: Point, moves: &[Point]) -> Grid<i32> {
    let fewest = fewest_moves(size, &[start], moves, |_| true);
    fewest.map(|count| count.unwrap_or(UNREACHABLE))
}
