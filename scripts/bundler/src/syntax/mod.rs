//! Reads one text: it remembers its origin, is parsed once, and is scanned for what it holds.
//! Nothing here expands a macro or looks at another crate.

pub mod comments;
pub mod conditions;
pub mod format_strings;
pub mod imports;
pub mod minify;
pub mod nesting;
pub mod outline;
pub mod scan;
pub mod text;
pub mod tokens;

use crate::workspace::graph::{CrateId, Supplier};
use anyhow::Result;
use outline::Outline;
use proc_macro2::TokenStream;
use scan::Scan;
use std::cell::OnceCell;
use std::rc::Rc;
use text::{Edit, Text};

/// A text with its tokens and its syntax tree. The rest is worked out when first asked for.
pub struct Parsed {
    pub text: Text,
    pub tokens: TokenStream,
    pub file: syn::File,
    scan: OnceCell<Rc<Scan>>,
    outline: OnceCell<Outline>,
}

impl Parsed {
    pub fn new(text: Text) -> Result<Parsed> {
        let tokens = text.tokens()?;
        let file = text.parse(tokens.clone())?;
        Ok(Parsed {
            text,
            tokens,
            file,
            scan: OnceCell::new(),
            outline: OnceCell::new(),
        })
    }

    pub fn scan(&self) -> &Rc<Scan> {
        let scan = || Rc::new(Scan::new(self.tokens.clone(), Default::default()));
        self.scan.get_or_init(scan)
    }

    pub fn outline(&self) -> &Outline {
        (self.outline).get_or_init(|| Outline::new(&self.text, &self.file))
    }

    /// An edited text is a new one, which is parsed in its turn.
    pub fn edited(self, edits: Vec<Edit>) -> Result<Parsed> {
        match edits.is_empty() {
            true => Ok(self),
            false => Parsed::new(self.text.splice(edits)),
        }
    }
}

/// One crate on its way into a bundle: all of it when it is loaded, and less once it is shaken.
#[derive(Clone, Debug)]
pub struct Unit<Code = Rc<Parsed>> {
    pub id: CrateId,
    pub supplier: Supplier,
    /// What Cargo would pass as `--cfg`: its features, and what its build script prints.
    pub cfgs: Vec<String>,
    pub code: Code,
}

impl<Code> Unit<Code> {
    pub fn with<New>(&self, code: New) -> Unit<New> {
        Unit {
            id: self.id,
            supplier: self.supplier,
            cfgs: self.cfgs.clone(),
            code,
        }
    }
}
