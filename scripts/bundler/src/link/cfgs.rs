//! Settles the features and a build script's cfgs that loading left, such as those in macros.
//! A judge passes none of them, so each becomes `all()`, which is true, or `any()`, which is false.

use super::Linker;
use super::edits::{OnConflict, Rewrite};
use crate::resolve::Expansion;
use crate::syntax::Unit;
use crate::syntax::scan::{CfgOption, Place, Scan};
use crate::syntax::text::{Text, replace};
use anyhow::Result;

impl Linker<'_> {
    /// A macro asks about the features of whichever crate calls it.
    pub(super) fn settle_cfgs(&mut self, expansion: &Expansion) -> Result<()> {
        let Some(unit) = self.program.unit(expansion.owner) else {
            return Ok(());
        };
        for option in &expansion.scan.cfgs {
            let what = describe(option);
            let Some(span) = option.whole else {
                if unit.cfgs.contains(&option.text) {
                    let message = format!("{what} is put together by a macro; write it out");
                    return Err(self.program.error(option.name, message));
                }
                continue;
            };
            let rewrite = match settled(option, unit) {
                Some(condition) => Rewrite::Required(condition.to_string()),
                None => Rewrite::Forbidden,
            };
            let conflict = format!(
                "{what} differs between the crates that call this macro; ask about it outside the macro"
            );
            (self.edits).request(span, rewrite, OnConflict::Refuse(conflict));
        }
        Ok(())
    }
}

/// `None` if the option is for the judge's compiler to decide.
fn settled(option: &CfgOption, unit: &Unit) -> Option<&'static str> {
    if unit.cfgs.contains(&option.text) {
        Some("all()")
    } else {
        option.feature().map(|_| "any()")
    }
}

/// Settles a line that the linker writes, and that repeats some of a library's conditions.
pub fn settle_line(line: &str, library: &Unit) -> String {
    let text = Text::generated(line);
    let tokens = text.tokens().expect("the conditions were tokens before");
    let edit = |option: &CfgOption| {
        Some(replace(
            option.whole?.byte_range(),
            settled(option, library)?,
        ))
    };
    let options = Scan::new(tokens, Place::default()).cfgs;
    let settled = text.splice(options.iter().filter_map(edit).collect());
    settled.code().to_string()
}

fn describe(option: &CfgOption) -> String {
    match option.feature() {
        Some(name) => format!("the feature `{name}`"),
        None => format!("the cfg `{}`", option.text),
    }
}
