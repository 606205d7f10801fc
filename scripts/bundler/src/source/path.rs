//! A path as it is written, and where it stands.

use proc_macro2::TokenStream;
use std::ops::Range;

/// The crates that every judge has.
pub const STANDARD: [&str; 3] = ["std", "core", "alloc"];

/// A path, with import groups spelled out: `use a::{b, c};` holds `a::b` and `a::c`.
#[derive(Clone, Default)]
pub struct Path {
    /// A glob is `*`, and a macro variable keeps its `$`. No name keeps its `r#`.
    pub segments: Vec<String>,
    /// Where the path starts, which is before `head` if it has a leading `::`.
    pub start: usize,
    pub head: Range<usize>,
    /// The last segment, with its `as` clause.
    pub leaf: Range<usize>,
    pub alias: Option<String>,
    pub form: Form,
    /// The arguments, if this is a macro call.
    pub call: Option<TokenStream>,
    pub place: Place,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    #[default]
    Plain,
    Use,
    ExternCrate,
    /// After a dot, and called.
    Method,
}

#[derive(Clone, Default)]
pub struct Place {
    /// Where the enclosing module starts; `None` in the crate's root.
    pub module: Option<usize>,
    /// The enclosing brackets; `None` at the top level.
    pub scope: Option<Range<usize>>,
    /// Inside braces that are known to be code, not a module.
    pub in_block: bool,
    pub in_impl: bool,
    pub in_trait: bool,
    pub in_attribute: bool,
    pub in_cfg: bool,
    pub in_macro_rules: bool,
    /// In the arguments of a macro that may make anything of them.
    pub in_arguments: bool,
}

impl Place {
    /// Whether a name that is bound here is in scope at `path`.
    pub fn covers(&self, path: &Path) -> bool {
        self.module == path.place.module && self.surrounds(path)
    }

    pub fn surrounds(&self, path: &Path) -> bool {
        (self.scope.as_ref()).is_none_or(|scope| scope.contains(&path.start))
    }

    pub fn in_macro(&self) -> bool {
        self.in_macro_rules || self.in_arguments
    }
}

impl Path {
    pub fn first(&self) -> &str {
        &self.segments[0]
    }

    pub fn last(&self) -> &str {
        &self.segments[self.segments.len() - 1]
    }

    /// The segments without a closing `self`, which adds nothing.
    pub fn target(&self) -> &[String] {
        match &self.segments[..] {
            [target @ .., last] if last == "self" && !target.is_empty() => target,
            segments => segments,
        }
    }

    /// What the thing at the end of the path is called at home.
    pub fn name(&self) -> &str {
        &self.target()[self.target().len() - 1]
    }

    /// The name that an import brings into scope.
    pub fn bound(&self) -> &str {
        self.alias.as_deref().unwrap_or(self.name())
    }

    pub fn is_import(&self) -> bool {
        matches!(self.form, Form::Use | Form::ExternCrate)
    }

    pub fn is_glob(&self) -> bool {
        self.is_import() && self.last() == "*"
    }

    /// Whether the first segment stands where a module or a crate can.
    pub fn has_root(&self) -> bool {
        self.is_import() || self.segments.len() > 1
    }

    pub fn is_global(&self) -> bool {
        self.start < self.head.start
    }

    /// Whether this is `name!(…)` or `use name`, which can both name a macro.
    pub fn is_bare_macro(&self) -> bool {
        self.segments.len() == 1 && (self.call.is_some() || self.form == Form::Use)
    }
}
