use crate::grid::Grid;
use crate::point::Point;
use std::collections::VecDeque;

pub const UNREACHABLE: i32 = 1 << 30;

/// The fewest `moves` from `start`, which must be on the board, to every square.
/// A breadth-first search: O(squares * moves).
pub fn distances(size: Point, start: Point, moves: &[Point]) -> Grid<i32> {
    let mut distance = Grid::new(size, UNREACHABLE);
    distance[start] = 0;
    let mut queue = VecDeque::from(vec![start]);
    while let Some(here) = queue.pop_front() {
        for &step in moves {
            let next = here + step;
            if distance.contains(next) && distance[next] == UNREACHABLE {
                distance[next] = distance[here] + 1;
                queue.push_back(next);
            }
        }
    }
    distance
}
