//! Notices that a problem was edited while it was being bundled.

use super::graph::Graph;
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The manifests and the Rust files of the user's crates, with their contents.
pub struct Snapshot(BTreeMap<PathBuf, Vec<u8>>);

impl Snapshot {
    pub fn take(crates: &Graph) -> Snapshot {
        let mut snapshot = Snapshot(BTreeMap::new());
        for source in crates.iter().filter(|source| source.is_own()) {
            snapshot.add_file(source.package.manifest_path.as_std_path());
            snapshot.add_folder(&source.root_file.with_file_name(""));
        }
        snapshot
    }

    fn add_file(&mut self, file: &Path) {
        self.0
            .extend(fs::read(file).map(|bytes| (file.into(), bytes)));
    }

    fn add_folder(&mut self, folder: &Path) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            if is_folder && !path.ends_with("target") {
                self.add_folder(&path);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                self.add_file(&path);
            }
        }
    }

    /// A bundle of the older text must not replace one that a later run has written.
    pub fn require_unchanged(&self) -> Result<()> {
        for (file, bytes) in &self.0 {
            if fs::read(file).ok().as_ref() != Some(bytes) {
                let file = file.display();
                bail!("{file} changed during this run, so nothing was written; bundle it again");
            }
        }
        Ok(())
    }
}
