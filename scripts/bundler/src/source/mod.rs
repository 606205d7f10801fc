//! Text that remembers its origin, and what is found in it.

pub mod exported_macros;
pub mod scan;
pub mod test_code;
pub mod text;

/// A crate that becomes a module of the bundle.
#[derive(Clone)]
pub struct Library {
    pub name: &'static str,
    pub text: text::Text,
}
