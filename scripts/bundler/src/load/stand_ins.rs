//! The embedded stand-ins for proconio and itertools.

use crate::syntax::text::Text;
use crate::workspace::graph::Crate;

/// Each serves the one release that it imitates. It is indented by tabs, like any other third
/// party's code in a bundle.
pub fn find(source: &Crate) -> Option<Text> {
    let code = match &source.title()[..] {
        _ if !source.is_published() => return None,
        "proconio 0.5.0" => include_str!("../../stand-ins/proconio.rs"),
        "itertools 0.14.0" => include_str!("../../stand-ins/itertools.rs"),
        _ => return None,
    };
    Some(Text::generated(&code.replace("    ", "\t")))
}
