//! The notice that a third party's licence asks for.

use crate::workspace::graph::Crate;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const MIT: &str = include_str!("../../licences/MIT.txt");

/// A longer licence is named and linked instead of quoted.
const LONGEST_QUOTED: usize = 2500;

/// The comment above a crate's module. MIT's terms are given once, above the first that
/// needs them, which sets `has_mit`.
pub fn notice(source: &Crate, has_mit: &mut bool) -> String {
    let expression = source.package.license.as_deref().unwrap_or_default();
    let words = expression.split([' ', '/', '(', ')']);
    let ids: Vec<_> = words
        .filter(|word| !["", "OR", "AND", "WITH"].contains(word))
        .collect();
    let mut lines = vec![format!("{}, cut down to what is used.", source.title())];
    let files = files(source, &["LICEN", "COPYING", "UNLICEN"]);
    if ids.contains(&"MIT") && !expression.contains(" AND ") {
        lines.extend(copyrights(source, &files));
        lines.push(match std::mem::replace(has_mit, true) {
            true => "Used under the MIT licence, whose terms are above.".to_string(),
            false => format!("Used under the MIT licence:\n{MIT}"),
        });
    } else {
        let (short, long): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|text| text.len() <= LONGEST_QUOTED);
        if short.is_empty() {
            lines.extend(copyrights(source, &long));
        }
        lines.push(match expression {
            "" => "Its manifest names no licence.".to_string(),
            _ => format!("Licence: {expression}"),
        });
        lines.extend(
            ids.iter()
                .map(|id| format!("https://spdx.org/licenses/{id}.html")),
        );
        lines.extend(short);
    }
    lines.extend(self::files(source, &["NOTICE"]));
    comment(&lines.join("\n"))
}

/// Any text as comment lines. Nothing in it can end the comment or turn it round.
pub fn comment(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let line = |line: &str| {
        format!("// {}", line.replace(is_unsafe, " "))
            .trim_end()
            .to_string()
            + "\n"
    };
    text.lines().map(line).collect()
}

/// The texts of the crate's files whose names start in one of these ways. A git repository of
/// several crates may have them only further up.
fn files(source: &Crate, starts: &[&str]) -> Vec<String> {
    let is_git = (source.package.source.as_ref()).is_some_and(|s| s.repr.starts_with("git+"));
    let mut folders = source.folder().ancestors();
    let depth = folders.position(|folder| !is_git || folder.join(".git").exists());
    let wanted = |folder: &Path| {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let wanted = entries.filter(|entry| {
            let name = entry.file_name().to_string_lossy().to_uppercase();
            starts.iter().any(|start| name.starts_with(start))
        });
        let paths = BTreeSet::from_iter(wanted.map(|entry| entry.path()));
        Vec::from_iter(paths.iter().filter_map(|path| read(path)))
    };
    let folders = source.folder().ancestors().take(depth.unwrap_or(0) + 1);
    (folders.map(wanted).find(|texts| !texts.is_empty())).unwrap_or_default()
}

fn read(file: &Path) -> Option<String> {
    Some(
        String::from_utf8_lossy(&fs::read(file).ok()?)
            .trim()
            .to_string(),
    )
}

/// From the licence files and the head of the source, or else from the manifest's authors.
fn copyrights(source: &Crate, files: &[String]) -> Vec<String> {
    let code = read(&source.root_file).unwrap_or_default();
    let head = code.lines().map_while(|line| line.strip_prefix("//"));
    let mut found = Vec::new();
    for line in files
        .iter()
        .flat_map(|text| text.lines())
        .chain(head)
        .map(str::trim)
    {
        // A licence's own text speaks of copyright too, but with no year and no sign.
        let is_notice = line.starts_with("Copyright")
            && (line.contains(|c: char| c.is_ascii_digit() || c == '©')
                || line.to_lowercase().contains("(c)"));
        if is_notice && !found.iter().any(|known| known == line) {
            found.push(line.to_string());
        }
    }
    if found.is_empty() && !source.package.authors.is_empty() {
        found.push(format!("By {}.", source.package.authors.join(", ")));
    }
    found
}
