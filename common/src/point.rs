use std::ops::{Add, Sub};

/// A square, a step or a board's size. Signed, so that it may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub row: i32,
    pub col: i32,
}

impl Point {
    pub const fn new(row: i32, col: i32) -> Point {
        Point { row, col }
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        Point::new(self.row + other.row, self.col + other.col)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        Point::new(self.row - other.row, self.col - other.col)
    }
}
