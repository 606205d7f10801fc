//! What the runner asks of a program, whoever has built it.

use std::process::Command;

/// A built solution.
pub trait Solution {
    fn command(&self) -> Command;

    /// Starts a build whose backtraces have lines, if one can be had.
    fn with_debug_info(&self) -> Option<Command>;

    /// Whether it saves up its output, and so loses some if it is killed.
    fn is_buffered(&self) -> bool {
        false
    }

    /// The `file:line` of a position, if that is in the solution and not in a library.
    fn own_line(&self, position: &Position) -> Option<String>;

    /// Where the code at a position was written, if that is not the position itself.
    fn written_at(&self, _: &Position) -> Option<String> {
        None
    }
}

/// A place in a source file, as a panic or a backtrace gives it.
pub struct Position<'a> {
    pub file: &'a str,
    pub line: usize,
    pub column: usize,
}
