//! The notice that a third party's licence asks for.

use crate::plain_text::comment;
use crate::workspace::graph::Crate;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const MIT: &str = include_str!("../../licences/MIT.txt");

/// A longer licence is named and linked instead of quoted.
const LONGEST_QUOTED: usize = 2500;

/// Writes the notices of one bundle, in order.
#[derive(Default)]
pub struct Notices {
    /// MIT's terms are given once, above the first crate that needs them.
    has_quoted_mit: bool,
}

impl Notices {
    /// The comment above a crate's module.
    pub fn next(&mut self, source: &Crate) -> String {
        let expression = source.package.license.as_deref().unwrap_or_default();
        let licences = files(source, &["LICEN", "COPYING", "UNLICEN"]);
        let mut lines = vec![format!("{}, cut down to what is used.", source.title())];
        if licence_ids(expression).contains(&"MIT") && !expression.contains(" AND ") {
            lines.extend(copyrights(source, &licences));
            lines.push(self.mit_terms());
        } else {
            lines.extend(other_terms(source, expression, licences));
        }
        lines.extend(files(source, &["NOTICE"]));
        comment(&lines.join("\n"))
    }

    fn mit_terms(&mut self) -> String {
        if self.has_quoted_mit {
            return "Used under the MIT licence, whose terms are above.".to_string();
        }
        self.has_quoted_mit = true;
        format!("Used under the MIT licence:\n{MIT}")
    }
}

/// The licences in an SPDX expression such as `MIT OR Apache-2.0`.
fn licence_ids(expression: &str) -> Vec<&str> {
    let words = expression.split([' ', '/', '(', ')']);
    (words.filter(|word| !["", "OR", "AND", "WITH"].contains(word))).collect()
}

/// Names and links each licence, and quotes those of the `licences` that are short.
fn other_terms(source: &Crate, expression: &str, licences: Vec<String>) -> Vec<String> {
    let (short, long): (Vec<_>, Vec<_>) =
        (licences.into_iter()).partition(|text| text.len() <= LONGEST_QUOTED);
    let mut lines = Vec::new();
    if short.is_empty() {
        lines.extend(copyrights(source, &long));
    }
    lines.push(match expression {
        "" => "Its manifest names no licence.".to_string(),
        _ => format!("Licence: {expression}"),
    });
    for id in licence_ids(expression) {
        lines.push(format!("https://spdx.org/licenses/{id}.html"));
    }
    lines.extend(short);
    lines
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
