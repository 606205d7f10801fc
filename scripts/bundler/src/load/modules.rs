//! Loads a crate as one text, with each `mod name;` replaced by its file, and without the
//! code that Cargo would not build.

use super::conditions;
use crate::syntax::text::{Edit, Text, range};
use crate::syntax::tokens::{ends_item, is_word, list};
use crate::syntax::{Parsed, nesting};
use crate::workspace::graph::Crate;
use anyhow::{Context, Result};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};

/// The user's files are named relative to `workspace`.
pub fn load(workspace: &Path, source: &Crate, cfgs: &[String]) -> Result<Parsed> {
    let loader = Loader {
        workspace,
        source,
        cfgs,
    };
    let folder = source.root_file.parent().unwrap_or(workspace);
    let text = loader.inline(&source.root_file, folder.to_path_buf())?;
    Parsed::new(text.unwrap_or_default())
}

/// A file of a crate, as a report names it.
pub fn file_name(workspace: &Path, source: &Crate, file: &Path) -> String {
    let around = source.folder().parent().filter(|_| !source.is_own());
    let name = file.strip_prefix(workspace).ok();
    let name = name.or(around.and_then(|folder| file.strip_prefix(folder).ok()));
    name.unwrap_or(file).display().to_string()
}

#[derive(Clone, Copy)]
struct Loader<'a> {
    workspace: &'a Path,
    source: &'a Crate,
    cfgs: &'a [String],
}

impl Loader<'_> {
    /// `folder` is where the modules that `file` declares are kept.
    /// `None` if the file switches itself off, as with `#![cfg(test)]`.
    fn inline(self, file: &Path, folder: PathBuf) -> Result<Option<Text>> {
        let text = self.read(file)?;
        let mut tokens = text.tokens()?;
        nesting::check(&text, tokens.clone())?;
        // Without conditions only the modules matter here. The rest is parsed with the crate.
        if !["cfg", "test]", "[path"]
            .iter()
            .any(|mark| text.code().contains(mark))
        {
            let all = list(tokens);
            let is_module = |item: &&[_]| item.iter().any(|token| is_word(token, "mod"));
            tokens = all
                .split_inclusive(ends_item)
                .filter(is_module)
                .flatten()
                .cloned()
                .collect();
        }
        let tree = text.parse(tokens)?;
        if conditions::are_off(&tree.attrs, self.cfgs) {
            return Ok(None);
        }
        let mut edits = conditions::settle(&text, &tree, self.cfgs);
        let mut inliner = Inliner {
            loader: self,
            text: &text,
            folder,
            base: file.with_file_name(""),
            gone: edits.iter().map(|(range, _)| range.clone()).collect(),
            edits: Vec::new(),
        };
        inliner.visit_file(&tree);
        for edit in inliner.edits {
            edits.push(edit?);
        }
        Ok(Some(text.splice(edits)))
    }

    fn read(self, file: &Path) -> Result<Text> {
        let name = file_name(self.workspace, self.source, file);
        let text = |code: &str| Text::from_file(&name, self.source.is_own(), code);
        let bytes = fs::read(file).with_context(|| format!("cannot read {name}"))?;
        let code = str::from_utf8(&bytes).map_err(|error| {
            text(&String::from_utf8_lossy(&bytes))
                .error(error.valid_up_to(), "this file is not UTF-8")
        })?;
        // A byte-order mark and a `#!` line are only legal at the very start of a file.
        let mut code = code.strip_prefix('\u{feff}').unwrap_or(code);
        if code.starts_with("#!/") || code.starts_with("#! /") {
            code = code.trim_start_matches(|c| c != '\n');
        }
        Ok(text(code))
    }
}

struct Inliner<'a> {
    loader: Loader<'a>,
    text: &'a Text,
    folder: PathBuf,
    /// Where a `#[path]` starts from.
    base: PathBuf,
    /// The code that is switched off.
    gone: Vec<Range<usize>>,
    edits: Vec<Result<Edit>>,
}

impl Inliner<'_> {
    fn is_gone(&self, node: Range<usize>) -> bool {
        self.gone.iter().any(|gone| gone.contains(&node.start))
    }

    /// The file of a module whose own modules are kept in `self.folder`.
    fn body(&self, module: &syn::ItemMod) -> Result<Option<Text>> {
        let name = module.ident.unraw();
        let mut files = vec![self.folder.with_extension("rs"), self.folder.join("mod.rs")];
        files.retain(|file| file.is_file());
        let message = format!("`mod {name};` needs exactly one of {name}.rs and {name}/mod.rs");
        let is_condition = |a: &syn::Attribute| a.path().is_ident("cfg") && !self.is_gone(range(a));
        match &files[..] {
            [file] => self.loader.inline(file, self.folder.clone()),
            // The judge's compiler may never ask for it.
            [] if module.attrs.iter().any(is_condition) => Ok(Some(Text::generated(&format!(
                "compile_error!({message:?});"
            )))),
            _ => Err(self.text.error(range(&module.ident).start, message)),
        }
    }

    /// The file that a `#[path]` names. Only a third party's is followed: the user's could lie
    /// outside the folders that `-o` knows to spare.
    fn moved_body(
        &self,
        attribute: &syn::Attribute,
        module: &syn::ItemMod,
    ) -> Result<Option<Text>> {
        let source = self.loader.source;
        let path = conditions::text_of("path", attribute, self.loader.cfgs);
        let Some(path) = path.filter(|_| !source.is_own() && module.semi.is_some()) else {
            let message = "`#[path]` cannot be bundled; keep the file where `mod` looks for it";
            return Err(self.text.error(range(attribute).start, message));
        };
        let file = self.base.join(path);
        self.loader.inline(&file, file.with_file_name(""))
    }

    fn fill(&mut self, module: &syn::ItemMod, body: Result<Option<Text>>) {
        let end = format!("}} // mod {}\n", module.ident);
        self.edits.push(body.map(|body| match body {
            Some(body) => (range(&module.semi), body.wrapped(" {", &end)),
            None => self.text.removal(range(module)),
        }));
    }
}

impl Visit<'_> for Inliner<'_> {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if self.is_gone(range(&module.ident)) {
            return;
        }
        self.folder.push(module.ident.unraw().to_string());
        let mut attributes = module.attrs.iter().filter(|a| sets_path(a));
        if let Some(attribute) = attributes.find(|a| !self.is_gone(range(a))) {
            self.fill(module, self.moved_body(attribute, module));
            self.edits.push(Ok(self.text.removal(range(attribute))));
        } else if module.semi.is_some() {
            self.fill(module, self.body(module));
        } else {
            let outer = std::mem::replace(&mut self.base, self.folder.clone());
            visit::visit_item_mod(self, module);
            self.base = outer;
        }
        self.folder.pop();
    }
}

fn sets_path(attribute: &syn::Attribute) -> bool {
    match &attribute.meta {
        syn::Meta::List(list) if list.path.is_ident("cfg_attr") => list
            .tokens
            .clone()
            .into_iter()
            .any(|token| token.to_string() == "path"),
        meta => meta.path().is_ident("path"),
    }
}
