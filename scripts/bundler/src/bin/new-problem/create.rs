//! Adds a crate to a workspace, whole or not at all.

use anyhow::{Context, Result, bail};
use bundler::workspace::{Workspace, cargo};
use cargo_metadata::Metadata;
use process_runner::interrupts::uninterrupted;
use std::fs;

/// `files` are paths in the crate's folder, with their texts. The name must be free.
pub fn create(workspace: &mut Workspace, name: &str, files: &[(String, String)]) -> Result<()> {
    let root = &workspace.root;
    let manifest = fs::read_to_string(root.join("Cargo.toml"))?;
    let lock = fs::read(root.join("Cargo.lock"))?;
    workspace.metadata = uninterrupted(|| {
        fs::create_dir(root.join(name)).with_context(|| format!("cannot create {name}/"))?;
        fill(workspace, name, &manifest, files).or_else(|error| {
            fs::remove_dir_all(root.join(name))?;
            fs::write(root.join("Cargo.toml"), &manifest)?;
            fs::write(root.join("Cargo.lock"), lock)?;
            Err(error)
        })
    })?;
    Ok(())
}

/// `manifest` is the workspace's, as it was.
fn fill(
    workspace: &Workspace,
    name: &str,
    manifest: &str,
    files: &[(String, String)],
) -> Result<Metadata> {
    let (root, folder) = (&workspace.root, workspace.root.join(name));
    // Cargo refuses the names that it reserves, and adds the member unless a glob covers it.
    let init = ["init", "--quiet", "--vcs=none", "--edition=2021", name];
    if let Err(reason) = cargo::ask(root, &init) {
        let reason = cargo::first_line(reason.to_string().as_bytes());
        bail!("{name:?} is not a crate name that Cargo takes here: {reason}");
    }
    // But it lays the list out anew.
    let is_listed = fs::read_to_string(root.join("Cargo.toml"))? != manifest;
    if let Some(manifest) = with_member(manifest, name).filter(|_| is_listed) {
        fs::write(root.join("Cargo.toml"), manifest)?;
    }
    fs::create_dir(folder.join("samples"))?;
    for (file, text) in files {
        let file = folder.join(file);
        fs::create_dir_all(file.with_file_name(""))?;
        fs::write(file, text)?;
    }
    // This brings Cargo.lock up to date, and proves that the manifest is sound.
    workspace.cargo.metadata(root)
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
