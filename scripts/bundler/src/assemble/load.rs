//! Loads a crate as one text, with each `mod name;` replaced by its file.

use crate::source::test_code;
use crate::source::text::{Edit, Text, range};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};

/// Loads the crate whose root file is `file`, without its tests.
/// Locations are given relative to `workspace`.
pub fn load(workspace: &Path, file: &Path) -> Result<Text> {
    let folder = file.parent().unwrap_or(workspace);
    // A file that opens with `#![cfg(test)]` can only go once it is inside its `mod`.
    test_code::strip(&inline(workspace, file, folder.to_path_buf())?)
}

/// `folder` is where the modules that `file` declares are kept.
fn inline(workspace: &Path, file: &Path, folder: PathBuf) -> Result<Text> {
    let text = test_code::strip(&read(workspace, file)?)?;
    let mut inliner = Inliner {
        workspace,
        text: &text,
        folder,
        edits: Vec::new(),
    };
    inliner.visit_file(&text.parse()?);
    Ok(text.splice(inliner.edits.into_iter().collect::<Result<_>>()?))
}

fn read(workspace: &Path, file: &Path) -> Result<Text> {
    let name = file
        .strip_prefix(workspace)
        .unwrap_or(file)
        .display()
        .to_string();
    let bytes = fs::read(file).with_context(|| format!("cannot read {name}"))?;
    let code = std::str::from_utf8(&bytes).map_err(|error| {
        let lossy = Text::from_file(&name, &String::from_utf8_lossy(&bytes));
        lossy.error(error.valid_up_to(), "this file is not UTF-8")
    })?;
    // A byte-order mark and a `#!` line are only legal at the very start of a file.
    let mut code = code.strip_prefix('\u{feff}').unwrap_or(code);
    if code.starts_with("#!/") || code.starts_with("#! /") {
        code = code.trim_start_matches(|c| c != '\n');
    }
    Ok(Text::from_file(&name, code))
}

struct Inliner<'a> {
    workspace: &'a Path,
    text: &'a Text,
    folder: PathBuf,
    edits: Vec<Result<Edit>>,
}

impl Inliner<'_> {
    /// Loads the module whose own modules are kept in `self.folder`.
    fn body(&self, module: &syn::ItemMod) -> Result<Text> {
        let name = module.ident.unraw();
        let mut files = vec![self.folder.with_extension("rs"), self.folder.join("mod.rs")];
        files.retain(|file| file.is_file());
        let [file] = &files[..] else {
            let message = format!("`mod {name};` needs exactly one of {name}.rs and {name}/mod.rs");
            return Err(self.text.error(range(&module.ident).start, message));
        };
        inline(self.workspace, file, self.folder.clone())
    }
}

impl Visit<'_> for Inliner<'_> {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        self.folder.push(module.ident.unraw().to_string());
        if let Some(attribute) = module.attrs.iter().find(|a| sets_path(a)) {
            let message = "`#[path]` cannot be bundled; keep the file where `mod` looks for it";
            self.edits
                .push(Err(self.text.error(range(attribute).start, message)));
        } else if let Some(semicolon) = &module.semi {
            let edit = |body: Text| (range(semicolon), body.wrapped(" {", "}\n"));
            self.edits.push(self.body(module).map(edit));
        } else {
            visit::visit_item_mod(self, module);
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
