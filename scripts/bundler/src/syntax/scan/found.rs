//! What a scan finds: scopes, paths, definitions and the headers of impls.

use crate::syntax::tokens::{Tokens, is_keyword, is_punct, unraw};
use proc_macro2::{Group, Span, TokenTree};
use std::ops::Range;
use std::rc::Rc;

/// A module, a pair of braces, or an item that has type parameters.
#[derive(Debug, Default)]
pub struct Scope {
    pub parent: usize,
    pub is_module: bool,
    /// Whether `#[macro_use]` lets its macros outlive it.
    pub macro_use: bool,
    pub closing_brace: Option<Span>,
    pub type_parameters: Vec<String>,
}

/// Where something stands.
#[derive(Clone, Debug, Default)]
pub struct Place {
    /// An index into the scan's scopes.
    pub scope: usize,
    pub container: Container,
    pub mode: ScanMode,
    pub in_attribute: bool,
    /// Whether it is in an `extern` block.
    pub is_foreign: bool,
    /// The condition of each `#[cfg]` on it or around it, each followed by a comma.
    pub conditions: Rc<str>,
}

impl Place {
    /// Whether it is in no module and no block of the tokens that were scanned.
    pub fn is_outermost(&self) -> bool {
        self.scope == 0
    }
}

/// What a definition is an item of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Container {
    #[default]
    ModuleOrBlock,
    InherentImpl,
    TraitImpl,
    Trait,
}

/// How far the tokens can be taken for what they look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScanMode {
    #[default]
    Code,
    /// The arguments of a macro of std: code, in which a string may capture names.
    StdMacroArguments,
    /// The arguments or the body of a macro that could not be expanded.
    Unexpanded,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Visibility {
    #[default]
    Private,
    /// `pub(super)`, or `pub(in path)`.
    Restricted,
    Crate,
    Public,
}

/// A path, with import groups spelled out: `use a::{b, c};` holds `a::b` and `a::c`.
#[derive(Clone, Debug)]
pub struct Path {
    /// Its index among the scan's paths.
    pub index: usize,
    /// A glob is `*`, and a macro variable keeps its `$`. No name keeps its `r#`.
    pub segments: Vec<String>,
    /// The `use`, or the `extern` and the `crate`, of an import.
    pub keywords: Vec<Span>,
    /// The two colons of a leading `::`.
    pub colons: Vec<Span>,
    pub head: Span,
    /// Where the last segment starts, in the text in which it was written.
    pub offset: usize,
    /// The last token, which is the alias if there is one.
    pub end: Span,
    pub alias: Option<String>,
    pub kind: PathKind,
    pub visibility: Visibility,
    /// What `#[macro_use]` takes from an `extern crate`.
    pub macro_use: Option<MacroUse>,
    /// The arguments, if this is a macro call.
    pub call: Option<Group>,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathKind {
    Plain,
    Use,
    ExternCrate,
    /// After a dot, and called.
    Method,
}

#[derive(Clone, Debug)]
pub enum MacroUse {
    All,
    Only(Vec<String>),
}

impl MacroUse {
    pub fn includes(&self, name: &str) -> bool {
        match self {
            MacroUse::All => true,
            MacroUse::Only(names) => names.iter().any(|listed| listed == name),
        }
    }
}

impl Path {
    pub fn first(&self) -> &str {
        &self.segments[0]
    }

    pub fn last(&self) -> &str {
        &self.segments[self.segments.len() - 1]
    }

    /// Its bytes, if it was written in one piece.
    pub fn range(&self) -> Range<usize> {
        self.colons.first().unwrap_or(&self.head).byte_range().start..self.end.byte_range().end
    }

    /// Its first few segments, as a path that stands in the same place.
    pub fn up_to(&self, length: usize) -> Path {
        let segments = self.segments[..length].to_vec();
        Path {
            segments,
            ..self.clone()
        }
    }

    /// The segments without a closing `self` or `*`.
    pub fn target(&self) -> &[String] {
        match &self.segments[..] {
            [target @ .., last] if !target.is_empty() && (last == "self" || last == "*") => target,
            segments => segments,
        }
    }

    /// The last name of the path, before any `as`.
    pub fn name(&self) -> &str {
        &self.target()[self.target().len() - 1]
    }

    /// The name that an import brings into scope.
    pub fn local_name(&self) -> &str {
        self.alias.as_deref().unwrap_or(self.name())
    }

    pub fn is_import(&self) -> bool {
        matches!(self.kind, PathKind::Use | PathKind::ExternCrate)
    }

    pub fn is_glob(&self) -> bool {
        self.is_import() && self.last() == "*"
    }

    /// Whether this is `use name;` or `extern crate name;`, in one of their spellings.
    pub fn imports_one_word(&self) -> bool {
        self.is_import() && !self.is_glob() && self.target().len() == 1
    }

    /// Whether this is the `deny` or the `forbid` of an attribute.
    pub fn denies_a_lint(&self) -> bool {
        self.place.in_attribute && (self.segments == ["deny"] || self.segments == ["forbid"])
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DefKind {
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

impl DefKind {
    pub fn of(word: &str) -> Option<DefKind> {
        Some(match word {
            "const" => DefKind::Const,
            "enum" => DefKind::Enum,
            "fn" => DefKind::Fn,
            "macro_rules" => DefKind::MacroRules,
            "mod" => DefKind::Mod,
            "static" => DefKind::Static,
            "struct" => DefKind::Struct,
            "trait" => DefKind::Trait,
            "type" => DefKind::Type,
            "union" => DefKind::Union,
            _ => return None,
        })
    }

    pub fn is_value(self) -> bool {
        matches!(self, DefKind::Const | DefKind::Fn | DefKind::Static)
    }
}

#[derive(Debug)]
pub struct Definition {
    pub kind: DefKind,
    pub name: String,
    pub span: Span,
    pub offset: usize,
    /// How many of the scan's paths come before it.
    pub paths_before: usize,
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

#[derive(Debug)]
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
#[derive(Debug)]
pub struct Header {
    pub offset: usize,
    /// The names in it that need not be part of the type: its parameters, an array's length,
    /// `Item` in `Item = T`, and all of `<A as B>::C`.
    pub non_types: Vec<String>,
    /// Whether it has an `<A as B>::C` or a macro, whose result need not hold its arguments.
    pub may_discard_parameter: bool,
    /// Indices into the scan's paths. It is empty in a macro that was not expanded.
    pub paths: Range<usize>,
    /// The index of the first of them that follows the `for`, if there is one.
    pub self_type: usize,
    pub container: Container,
}

impl Header {
    pub fn without_trait(&self) -> Header {
        Header {
            paths: self.self_type.min(self.paths.end)..self.paths.end,
            non_types: self.non_types.clone(),
            ..*self
        }
    }
}

/// A `name` or a `name = "value"` that a `cfg` asks about.
#[derive(Debug)]
pub struct CfgOption {
    /// As Cargo would pass it to `--cfg`.
    pub text: String,
    pub name: Span,
    /// All of it; `None` if it does not stand in one piece, because a macro puts it together.
    pub whole: Option<Span>,
}

impl CfgOption {
    /// The name of the feature, if it asks about one.
    pub fn feature(&self) -> Option<&str> {
        Some(self.text.strip_prefix("feature=")?.trim_matches('"'))
    }
}

/// An arithmetic operator, with one trait that it may call on.
#[derive(Debug)]
pub struct Operator {
    pub offset: usize,
    pub trait_name: &'static str,
}

/// One name of a path.
pub struct Segment {
    pub name: String,
    pub span: Span,
}

impl Segment {
    pub fn new(name: impl Into<String>, span: Span) -> Segment {
        let name = name.into();
        Segment { name, span }
    }
}

/// The name at the start of `tokens`, and the rest.
pub fn segment(tokens: Tokens<'_>) -> Option<(Segment, Tokens<'_>)> {
    match tokens {
        [dollar, TokenTree::Ident(name), rest @ ..] if is_punct(dollar, '$') => {
            Some((Segment::new(format!("${name}"), name.span()), rest))
        }
        [TokenTree::Ident(word), rest @ ..] => match word.to_string() {
            name if name == Path::DOLLAR_CRATE => Some((Segment::new("$crate", word.span()), rest)),
            name if is_keyword(&name) => None,
            name => Some((Segment::new(unraw(name), word.span()), rest)),
        },
        _ => None,
    }
}
