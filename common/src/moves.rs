//! The steps to a square's neighbours, each list in reading order.

use super::point::Point;

/// Up, left, right and down.
///
/// ```
/// use common::{moves::FOUR_WAYS, point::Point};
/// assert_eq!(Point::new(5, 5) + FOUR_WAYS[0], Point::new(4, 5));
/// ```
pub const FOUR_WAYS: [Point; 4] = [
    Point::new(-1, 0),
    Point::new(0, -1),
    Point::new(0, 1),
    Point::new(1, 0),
];

/// A king's moves: the four ways and the diagonals.
pub const EIGHT_WAYS: [Point; 8] = [
    Point::new(-1, -1),
    Point::new(-1, 0),
    Point::new(-1, 1),
    Point::new(0, -1),
    Point::new(0, 1),
    Point::new(1, -1),
    Point::new(1, 0),
    Point::new(1, 1),
];

/// The eight moves of a knight.
pub const JUMPS: [Point; 8] = [
    Point::new(-2, -1),
    Point::new(-2, 1),
    Point::new(-1, -2),
    Point::new(-1, 2),
    Point::new(1, -2),
    Point::new(1, 2),
    Point::new(2, -1),
    Point::new(2, 1),
];
