//! The contracts of points, grids and steps.

use common::grid::Grid;
use common::moves::{EIGHT_WAYS, FOUR_WAYS, JUMPS};
use common::point::Point;
use std::collections::HashSet;

fn pairs(points: impl IntoIterator<Item = Point>) -> Vec<(i32, i32)> {
    points.into_iter().map(|at| (at.row, at.col)).collect()
}

#[test]
fn points_add_scale_sort_and_hash() {
    let mut at = -Point::new(1, -2) * 3 + Point::default();
    assert_eq!(at, Point::new(-3, 6));
    at += Point::new(10, 20);
    at -= Point::new(1, 2);
    assert_eq!(at - Point::new(6, 0), Point::new(0, 24));
    assert!(Point::new(0, 9) < Point::new(1, 0) && Point::new(1, 0) < Point::new(1, 1));
    let set: HashSet<_> = vec![at, -at, at].into_iter().collect();
    assert_eq!(set.len(), 2);
}

#[test]
fn each_list_of_steps_is_all_those_of_its_lengths() {
    let with_squared_length = |lengths: &[i32]| {
        let all = (-2..=2).flat_map(|row| (-2..=2).map(move |col| (row, col)));
        all.filter(|(row, col)| lengths.contains(&(row * row + col * col)))
            .collect::<Vec<_>>()
    };
    assert_eq!(pairs(FOUR_WAYS.to_vec()), with_squared_length(&[1]));
    assert_eq!(pairs(EIGHT_WAYS.to_vec()), with_squared_length(&[1, 2]));
    assert_eq!(pairs(JUMPS.to_vec()), with_squared_length(&[5]));
}

#[test]
fn a_grid_is_read_in_reading_order() {
    let grid = Grid::from_rows(vec![vec![1, 2, 3], vec![3, 5, 6]]);
    assert_eq!(
        pairs(grid.points()),
        [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)]
    );
    assert_eq!(
        (grid.find(&3), grid.find(&4)),
        (Some(Point::new(0, 2)), None)
    );
    assert_eq!(grid.get(Point::new(1, 1)), Some(&5));
    for &(row, col) in &[(-1, 0), (1, -1), (2, 0), (0, 3)] {
        assert_eq!(grid.get(Point::new(row, col)), None);
    }
    assert!(format!("{:?}", grid).contains("[1, 2, 3, 3, 5, 6]"));
}

#[test]
fn a_grid_may_have_no_cells() {
    for count in 0..3 {
        let grid = Grid::from_rows(vec![Vec::<u8>::new(); count]);
        assert_eq!(grid.size(), Point::new(count as i32, 0));
        assert_eq!((grid.points().count(), grid.find(&0)), (0, None));
    }
}

#[test]
#[should_panic(expected = "row 2 has 1 cells, not 2")]
fn ragged_rows_are_refused_even_when_the_total_is_right() {
    Grid::from_rows(vec![vec![0; 2], vec![0; 1], vec![0; 3]]);
}

#[test]
#[should_panic(expected = "row: 0, col: 2 } is off a grid of Point { row: 2, col: 2 }")]
fn a_column_past_the_edge_does_not_wrap_to_the_next_row() {
    Grid::new(Point::new(2, 2), 0)[Point::new(0, 2)] = 1;
}

#[test]
fn a_point_is_made_from_two_usizes() {
    assert_eq!(
        Point::from_usize(3, (1 << 31) - 1),
        Point::new(3, 0x7fff_ffff)
    );
}

#[test]
#[should_panic(expected = "(2147483648, 0) is too large")]
fn a_usize_does_not_wrap_into_a_point() {
    Point::from_usize(1 << 31, 0);
}

#[test]
fn a_mapped_grid_keeps_its_shape() {
    let grid = Grid::from_rows(vec![vec![1, 2, 3], vec![4, 5, 6]]).map(|n| n % 2 == 0);
    assert_eq!(grid.size(), Point::new(2, 3));
    assert_eq!(grid.row_from(Point::new(1, 0)), [true, false, true]);
}

#[test]
fn neighbours_are_those_on_the_grid_in_the_order_of_the_moves() {
    let grid = Grid::new(Point::new(2, 3), ());
    let around = |row, col| pairs(grid.neighbours(Point::new(row, col), &FOUR_WAYS));
    assert_eq!(around(0, 1), [(0, 0), (0, 2), (1, 1)]);
    assert_eq!(around(1, 2), [(0, 2), (1, 1)]);
    assert_eq!(around(-1, 0), [(0, 0)]);
    assert_eq!(pairs(grid.neighbours(Point::new(0, 0), &JUMPS)), [(1, 2)]);
}

#[test]
fn grids_of_the_same_cells_in_another_shape_differ() {
    assert_ne!(
        Grid::new(Point::new(2, 3), 0),
        Grid::new(Point::new(3, 2), 0)
    );
    assert_eq!(
        Grid::<u8>::from_rows(vec![vec![], vec![]]).to_text(" "),
        "\n\n"
    );
}
