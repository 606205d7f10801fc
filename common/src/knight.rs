use super::point::Point;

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
