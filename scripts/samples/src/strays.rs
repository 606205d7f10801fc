//! The files among a problem's samples that are not named as samples.

use anyhow::{Result, bail};

const FORM: &str = "a sample is NAME.in with NAME.out or NAME.ans";

/// The endings of files that hold no sample.
const PROSE: &str = "doc docx htm html markdown md odt org pdf rst rtf tex typ";
const PICTURES: &str = "bmp gif ico jpeg jpg png svg webp";
const CODE: &str = "awk bash bat c cc cmd cpp cs cxx exe go h hpp hs ipynb java jl js kt lua nim \
                    pas php pl ps1 py pyc rb rs scala sh swift ts zig";

/// A sample takes two files. So one stray may be a note, and any two may be a sample under names
/// that we cannot pair, in whatever language.
pub fn refuse_possible_samples(strays: &[String], has_samples: bool) -> Result<()> {
    const SHOWN: usize = 6;
    let suspects = strays.iter().filter(|file| may_hold_data(file));
    let suspects = Vec::from_iter(suspects.map(String::as_str));
    if suspects.len() >= 2 {
        let mut names = suspects[..suspects.len().min(SHOWN)].join(", ");
        if suspects.len() > SHOWN {
            names += &format!(" and {} more", suspects.len() - SHOWN);
        }
        bail!("{names} may be samples, but cannot be paired; {FORM}, and notes can end in .md");
    }
    if let Some(file) = strays.first().filter(|_| !has_samples) {
        bail!("there is {file} but no sample; {FORM}");
    }
    Ok(())
}

fn may_hold_data(file: &str) -> bool {
    let name = without_txt(file.rsplit('/').next().unwrap_or(file)).to_lowercase();
    let mut endings = [PROSE, PICTURES, CODE]
        .into_iter()
        .flat_map(str::split_whitespace);
    match name.rsplit_once('.') {
        Some((_, ending)) => !endings.any(|known| known == ending),
        None => name != "readme",
    }
}

/// Notepad adds `.txt` to whatever name it is given, so that ending tells nothing.
pub fn without_txt(file: &str) -> &str {
    match file.rsplit_once('.') {
        Some((rest, extension)) if extension.eq_ignore_ascii_case("txt") => without_txt(rest),
        _ => file,
    }
}
