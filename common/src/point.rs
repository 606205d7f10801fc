use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A square, a step or a board's size. Signed, so that it may lie off the board.
/// Points sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub row: i32,
    pub col: i32,
}

impl Point {
    pub const fn new(row: i32, col: i32) -> Point {
        Point { row, col }
    }

    /// For sizes and indices as `input!` reads them. Panics if either is 2^31 or more.
    pub fn from_usize(row: usize, col: usize) -> Point {
        let fits = row.max(col) <= std::i32::MAX as usize;
        assert!(fits, "({}, {}) is too large for a Point", row, col);
        Point::new(row as i32, col as i32)
    }

    /// Whether it is a square of a board of this `size`.
    pub fn is_on_board(self, size: Point) -> bool {
        0 <= self.row && self.row < size.row && 0 <= self.col && self.col < size.col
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

impl Mul<i32> for Point {
    type Output = Point;
    fn mul(self, times: i32) -> Point {
        Point::new(self.row * times, self.col * times)
    }
}

impl Neg for Point {
    type Output = Point;
    fn neg(self) -> Point {
        self * -1
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Point) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    fn sub_assign(&mut self, other: Point) {
        *self = *self - other;
    }
}
