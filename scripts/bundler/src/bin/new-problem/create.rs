//! Adds a crate to a workspace, whole or not at all.
//!
//! Cargo may read the workspace at any moment, as when it starts another `scripts/new`. So the
//! folder is whole before it becomes a member, and the list of members changes in one step.

use anyhow::{Context, Result};
use bundler::workspace::Workspace;
use fd_lock::RwLock;
use process_runner::interrupts::uninterrupted;
use std::fs::{self, File};
use std::path::Path;

/// Gives `change` the workspace as it is now. No other run changes that in the meantime.
pub fn with_lock<T>(root: &Path, change: impl FnOnce(&mut Workspace) -> Result<T>) -> Result<T> {
    let file = root.join("target/new-problem.lock");
    let opened = fs::create_dir_all(root.join("target")).and_then(|()| File::create(&file));
    let mut lock = RwLock::new(opened.with_context(|| format!("cannot write {}", file.display()))?);
    let _held = lock.write()?;
    change(&mut Workspace::find(root)?)
}

/// `files` are paths in the crate's folder, with their texts. The name must be free.
pub fn create(workspace: &mut Workspace, name: &str, files: &[(String, String)]) -> Result<()> {
    let root = workspace.root.clone();
    let manifest = fs::read_to_string(root.join("Cargo.toml"))?;
    let lock = fs::read(root.join("Cargo.lock"))?;
    uninterrupted(|| {
        fs::create_dir(root.join(name)).with_context(|| format!("cannot create {name}/"))?;
        fill(workspace, name, &manifest, files).or_else(|error| {
            replace_manifest(&root, &manifest)?;
            fs::remove_dir_all(root.join(name))?;
            fs::write(root.join("Cargo.lock"), lock)?;
            Err(error)
        })
    })
}

/// `manifest` is the workspace's, as it was.
fn fill(
    workspace: &mut Workspace,
    name: &str,
    manifest: &str,
    files: &[(String, String)],
) -> Result<()> {
    let (root, folder) = (&workspace.root, workspace.root.join(name));
    fs::create_dir(folder.join("samples"))?;
    for (file, text) in files {
        let file = folder.join(file);
        fs::create_dir_all(file.with_file_name(""))?;
        fs::write(file, text)?;
    }
    // A glob among the members may cover it.
    let members = workspace.cargo.members(root)?.packages;
    if !members.iter().any(|member| member.name == name) {
        let listed =
            with_member(manifest, name).context("the workspace's Cargo.toml lists no `members`")?;
        replace_manifest(root, &listed)?;
    }
    // This also brings Cargo.lock up to date, and proves that the manifests are sound.
    workspace.metadata = workspace.cargo.metadata(root)?;
    Ok(())
}

fn replace_manifest(root: &Path, text: &str) -> std::io::Result<()> {
    let manifest = root.join("Cargo.toml").canonicalize()?;
    let draft = manifest.with_file_name(".Cargo.toml.new");
    // The copy has its permissions.
    fs::copy(&manifest, &draft)?;
    let written = fs::write(&draft, text).and_then(|()| fs::rename(&draft, manifest));
    written.inspect_err(|_| drop(fs::remove_file(draft)))
}

/// The manifest with one more member: before the first that sorts after it, or else the last.
fn with_member(manifest: &str, name: &str) -> Option<String> {
    let table = toml::de::DeTable::parse(manifest).ok()?;
    let workspace = table.get_ref().get("workspace")?.get_ref();
    let members = workspace.get("members")?.get_ref().as_array()?;
    let mut later = (members.iter()).filter(|member| member.get_ref().as_str() > Some(name));
    let (before, after) = manifest.split_at(later.next().or(members.last())?.span().start);
    // The new one is followed by whatever line break and indent the next one has before it.
    let gap = &before[before.trim_end().len()..];
    let line_break = gap.rfind("\r\n").or(gap.rfind('\n'));
    let gap = line_break.map_or(" ", |at| &gap[at..]);
    Some(format!("{before}\"{name}\",{gap}{after}"))
}
