//! What a scan finds: scopes, paths, definitions and the headers of impls.

use proc_macro2::{Group, Span};
use std::ops::Range;
use std::rc::Rc;

/// A module or a pair of braces.
#[derive(Default)]
pub struct Scope {
    pub parent: usize,
    pub is_module: bool,
    /// Whether `#[macro_use]` lets its macros outlive it.
    pub macro_use: bool,
    pub closing_brace: Option<Span>,
}

/// Where something stands.
#[derive(Clone, Default)]
pub struct Place {
    /// An index into the scan's scopes.
    pub scope: usize,
    pub holder: Holder,
    pub reading: Reading,
    pub in_attribute: bool,
    /// The condition of each `#[cfg]` on it or around it, each followed by a comma.
    pub conditions: Rc<str>,
}

/// What a definition is an item of.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Holder {
    #[default]
    Scope,
    InherentImpl,
    TraitImpl,
    Trait,
}

/// How far the tokens can be taken for what they look like.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    #[default]
    Code,
    /// The arguments of a macro of std: code, in which a string may capture names.
    StdArguments,
    /// The arguments or the body of a macro whose expansion is unknown.
    Guess,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Visibility {
    #[default]
    Private,
    /// `pub(super)`, or `pub(in path)`.
    Restricted,
    Crate,
    Public,
}

/// A path, with import groups spelled out: `use a::{b, c};` holds `a::b` and `a::c`.
#[derive(Clone)]
pub struct Path {
    /// Its index among the scan's paths.
    pub order: usize,
    /// A glob is `*`, and a macro variable keeps its `$`. No name keeps its `r#`.
    pub segments: Vec<String>,
    /// The two colons of a leading `::`.
    pub colons: Vec<Span>,
    pub head: Span,
    /// Where the last segment starts, in the text in which it was written.
    pub offset: usize,
    /// The last token, which is the alias if there is one.
    pub end: Span,
    pub alias: Option<String>,
    pub form: Form,
    pub visibility: Visibility,
    /// The macros that `#[macro_use]` takes from an `extern crate`; empty for all of them.
    pub macro_use: Option<Vec<String>>,
    /// The arguments, if this is a macro call.
    pub call: Option<Group>,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Plain,
    Use,
    ExternCrate,
    /// After a dot, and called.
    Method,
}

impl Path {
    pub fn first(&self) -> &str {
        &self.segments[0]
    }

    pub fn last(&self) -> &str {
        &self.segments[self.segments.len() - 1]
    }

    /// The segments without a closing `self` or `*`.
    pub fn target(&self) -> &[String] {
        match &self.segments[..] {
            [target @ .., last] if !target.is_empty() && (last == "self" || last == "*") => target,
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

    /// Whether it has a leading `::`.
    pub fn is_global(&self) -> bool {
        !self.colons.is_empty()
    }

    /// Whether the first segment stands where a module or a crate can.
    pub fn has_root(&self) -> bool {
        self.is_import() || self.segments.len() > 1
    }

    /// Whether this is one word, which has to be looked up in the scopes around it.
    pub fn is_bare(&self) -> bool {
        self.segments.len() == 1 && !self.is_global()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Keyword {
    Const,
    Enum,
    Fn,
    MacroRules,
    Mod,
    Static,
    Struct,
    Trait,
    Type,
    Union,
}

impl Keyword {
    pub fn of(word: &str) -> Option<Keyword> {
        Some(match word {
            "const" => Keyword::Const,
            "enum" => Keyword::Enum,
            "fn" => Keyword::Fn,
            "macro_rules" => Keyword::MacroRules,
            "mod" => Keyword::Mod,
            "static" => Keyword::Static,
            "struct" => Keyword::Struct,
            "trait" => Keyword::Trait,
            "type" => Keyword::Type,
            "union" => Keyword::Union,
            _ => return None,
        })
    }

    pub fn is_value(self) -> bool {
        matches!(self, Keyword::Const | Keyword::Fn | Keyword::Static)
    }
}

pub struct Definition {
    pub keyword: Keyword,
    pub name: String,
    pub span: Span,
    pub offset: usize,
    /// How many of the scan's paths come before it.
    pub order: usize,
    /// A macro is public if it has `#[macro_export]`.
    pub visibility: Visibility,
    pub place: Place,
    pub detail: Detail,
}

impl Definition {
    /// Its name with any `r#`.
    pub fn written_name(&self) -> String {
        self.span.source_text().unwrap_or_default()
    }
}

pub enum Detail {
    None,
    /// A function that may be called after a dot.
    TakesSelf,
    /// The scope of a module that has a body.
    Module(usize),
    /// The rules of a macro.
    Macro(Group),
    /// What a type alias stands for.
    Alias(Header),
}

/// The trait and the type of an `impl`, without the bounds; or the right side of an alias.
pub struct Header {
    pub offset: usize,
    /// The names in it that need not be part of the type: its parameters, an array's length,
    /// `Item` in `Item = T`, and all of `<A as B>::C`.
    pub passed_over: Vec<String>,
    /// Whether it has no `<A as B>::C` and no macro, which may discard a parameter.
    pub is_plain: bool,
    /// Indices into the scan's paths. It is empty if the header is only a guess.
    pub paths: Range<usize>,
    pub holder: Holder,
}
