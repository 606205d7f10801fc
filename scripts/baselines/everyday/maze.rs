use common::{grid::Grid, moves::FOUR_WAYS, point::Point, search::fewest_moves};
use proconio::{input, marker::Chars};

fn main() {
    input! { h: usize, w: usize, rows: [Chars; h] }
    let grid = Grid::from_rows(rows);
    let starts = [Point::new(0, 0)];
    let steps = fewest_moves(grid.size(), &starts, &FOUR_WAYS, |at| grid[at] != '#');
    println!("{}", steps[Point::from_usize(h - 1, w - 1)].unwrap_or(-1));
}
