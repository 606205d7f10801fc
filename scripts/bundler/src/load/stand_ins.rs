//! The embedded stand-ins for proconio and itertools.

use crate::workspace::graph::Crate;

/// Each serves the one release that it imitates.
pub fn find(source: &Crate) -> Option<&'static str> {
    match &source.title()[..] {
        _ if !source.is_published() => None,
        "proconio 0.5.0" => Some(include_str!("../../stand-ins/proconio.rs")),
        "itertools 0.14.0" => Some(include_str!("../../stand-ins/itertools.rs")),
        _ => None,
    }
}
