use crate::point::Point;
use std::ops::{Index, IndexMut};

/// A rectangle of cells, stored row by row. Access is O(1) and panics off the grid.
#[derive(Clone)]
pub struct Grid<T> {
    size: Point,
    cells: Vec<T>,
}

impl<T: Clone> Grid<T> {
    /// Both sides must be positive.
    pub fn new(size: Point, fill: T) -> Grid<T> {
        let cells = vec![fill; size.row as usize * size.col as usize];
        Grid { size, cells }
    }
}

impl<T> Grid<T> {
    pub fn contains(&self, at: Point) -> bool {
        0 <= at.row && at.row < self.size.row && 0 <= at.col && at.col < self.size.col
    }

    /// The cells from `at` to the end of its row.
    pub fn row_from(&self, at: Point) -> &[T] {
        &self.cells[self.offset(at)..][..(self.size.col - at.col) as usize]
    }

    fn offset(&self, at: Point) -> usize {
        assert!(self.contains(at));
        at.row as usize * self.size.col as usize + at.col as usize
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;
    fn index(&self, at: Point) -> &T {
        &self.cells[self.offset(at)]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    fn index_mut(&mut self, at: Point) -> &mut T {
        let offset = self.offset(at);
        &mut self.cells[offset]
    }
}
