use common::{grid::Grid, moves::FOUR_WAYS, point::Point, search::least_cost};
use proconio::{input, marker::Chars};

fn main() {
    input! { h: usize, w: usize, rows: [Chars; h] }
    let grid = Grid::from_rows(rows);
    let toll = |_, to| grid[to].to_digit(10).map(i64::from);
    let least = least_cost(grid.size(), &[Point::new(0, 0)], &FOUR_WAYS, toll);
    println!("{}", least[Point::from_usize(h - 1, w - 1)].unwrap_or(-1));
}
