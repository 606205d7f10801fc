//! Reads the files of a crate that is not loaded.

use crate::syntax::text::Text;
use crate::workspace::graph::Crate;
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

/// Every Rust file beside and below the crate's root, whatever its `cfg`.
pub fn rust_files(source: &Crate) -> Result<Vec<Text>> {
    in_folder(&source.root_file.with_file_name(""))
}

fn in_folder(folder: &Path) -> Result<Vec<Text>> {
    let unreadable = |path: &Path| format!("cannot read {}", path.display());
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| unreadable(folder))? {
        let (path, kind) = entry.and_then(|entry| Ok((entry.path(), entry.file_type()?)))?;
        if kind.is_dir() {
            texts.extend(in_folder(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let bytes = fs::read(&path).with_context(|| unreadable(&path))?;
            let name = path.display().to_string();
            texts.push(Text::from_file(
                &name,
                false,
                &String::from_utf8_lossy(&bytes),
            ));
        }
    }
    Ok(texts)
}
