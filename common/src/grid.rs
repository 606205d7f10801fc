use super::point::Point;
use std::fmt::Display;
use std::ops::{Index, IndexMut, Range};

/// A rectangle of cells, stored row by row. Access is O(1) and panics off the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// Takes rows as `input! { rows: [Chars; h] }` gives them. O(cells).
    /// Panics if they differ in length.
    ///
    /// ```
    /// use common::{grid::Grid, point::Point};
    /// let grid = Grid::from_rows(vec![vec!['S', '.', '#'], vec!['.', '.', 'G']]);
    /// assert_eq!(grid.size(), Point::new(2, 3));
    /// assert_eq!(grid.find(&'G'), Some(Point::new(1, 2)));
    /// assert_eq!(grid.get(Point::new(0, -1)), None);
    /// ```
    pub fn from_rows(rows: Vec<Vec<T>>) -> Grid<T> {
        let cols = rows.first().map_or(0, Vec::len);
        for (number, row) in (1..).zip(&rows) {
            let count = row.len();
            assert!(
                count == cols,
                "row {} has {} cells, not {}",
                number,
                count,
                cols
            );
        }
        let size = Point::from_usize(rows.len(), cols);
        let mut cells = Vec::with_capacity(rows.len() * cols);
        rows.into_iter().for_each(|row| cells.extend(row));
        Grid { size, cells }
    }

    /// The numbers of rows and of columns.
    pub fn size(&self) -> Point {
        self.size
    }

    /// The cell at `at`, or `None` off the grid.
    pub fn get(&self, at: Point) -> Option<&T> {
        if self.contains(at) {
            Some(&self[at])
        } else {
            None
        }
    }

    /// Every point, in reading order. The grid is not borrowed, so a loop may change it.
    ///
    /// ```
    /// use common::{grid::Grid, point::Point};
    /// let mut grid = Grid::new(Point::new(2, 3), 0);
    /// for at in grid.points() {
    ///     grid[at] = at.row + at.col;
    /// }
    /// assert_eq!(grid.row_from(Point::new(1, 0)), [1, 2, 3]);
    /// ```
    pub fn points(&self) -> Points {
        let (cols, offsets) = (self.size.col as usize, 0..self.cells.len());
        Points { cols, offsets }
    }

    /// The points that `moves` lead to from `at`, if they are on the grid, in the order of the
    /// moves. The grid is not borrowed, so a loop may change it.
    ///
    /// ```
    /// use common::{grid::Grid, moves::FOUR_WAYS, point::Point};
    /// let mut grid = Grid::new(Point::new(2, 3), 0);
    /// for next in grid.neighbours(Point::new(0, 0), &FOUR_WAYS) {
    ///     grid[next] += 1;
    /// }
    /// assert_eq!(grid, Grid::from_rows(vec![vec![0, 1, 0], vec![1, 0, 0]]));
    /// ```
    pub fn neighbours<'a>(&self, at: Point, moves: &'a [Point]) -> Neighbours<'a> {
        Neighbours {
            size: self.size,
            at,
            moves: moves.iter(),
        }
    }

    /// The first point, in reading order, whose cell is `wanted`. O(cells).
    pub fn find(&self, wanted: &T) -> Option<Point>
    where
        T: PartialEq,
    {
        self.points().find(|&at| self[at] == *wanted)
    }

    /// A grid of the same size, with `convert` applied to each cell. O(cells).
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            size: self.size,
            cells: self.cells.iter().map(convert).collect(),
        }
    }

    /// A row to a line, with `separator` between its cells. Every line ends in a line break.
    ///
    /// ```
    /// let grid = common::grid::Grid::from_rows(vec![vec![1, 2], vec![3, 4]]);
    /// assert_eq!(grid.to_text(" "), "1 2\n3 4\n");
    /// assert_eq!(grid.to_text(""), "12\n34\n");
    /// ```
    pub fn to_text(&self, separator: &str) -> String
    where
        T: Display,
    {
        let mut text = String::new();
        for row in 0..self.size.row {
            for col in 0..self.size.col {
                text += if col > 0 { separator } else { "" };
                text += &self[Point::new(row, col)].to_string();
            }
            text += "\n";
        }
        text
    }

    pub fn contains(&self, at: Point) -> bool {
        at.is_on_board(self.size)
    }

    /// The cells from `at` to the end of its row.
    pub fn row_from(&self, at: Point) -> &[T] {
        let start = self.offset(at);
        let length = (self.size.col - at.col) as usize;
        &self.cells[start..start + length]
    }

    /// The index of a point in `cells`. In a test it stays a call, so that a backtrace can tell
    /// which of several accesses was off the grid.
    #[cfg_attr(debug_assertions, inline(never))]
    fn offset(&self, at: Point) -> usize {
        if !self.contains(at) {
            panic_off_grid(at, self.size);
        }
        at.row as usize * self.size.col as usize + at.col as usize
    }
}

#[cold]
fn panic_off_grid(at: Point, size: Point) -> ! {
    panic!("{:?} is off a grid of {:?}", at, size)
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

/// The points of a grid. It is a named type because `impl Iterator` would borrow the grid
/// in edition 2024, and not before.
#[derive(Clone, Debug)]
pub struct Points {
    cols: usize,
    offsets: Range<usize>,
}

impl Iterator for Points {
    type Item = Point;
    fn next(&mut self) -> Option<Point> {
        let offset = self.offsets.next()?;
        Some(Point::from_usize(offset / self.cols, offset % self.cols))
    }
}

/// The neighbours of a point. It is a named type so that it borrows the moves alone.
#[derive(Clone, Debug)]
pub struct Neighbours<'a> {
    size: Point,
    at: Point,
    moves: std::slice::Iter<'a, Point>,
}

impl Iterator for Neighbours<'_> {
    type Item = Point;
    fn next(&mut self) -> Option<Point> {
        let (at, size) = (self.at, self.size);
        let mut points = self.moves.by_ref().map(|&step| at + step);
        points.find(|next| next.is_on_board(size))
    }
}
