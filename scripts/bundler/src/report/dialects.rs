//! Says which dialect a bundle is in, by the values that tell it from the others.

use crate::plan::Plan;
use crate::syntax::Parsed;
use crate::syntax::text::range;

/// Such as `dialect default (NO_MEETING = 0)`. `None` for a problem without dialects.
pub fn in_force(plan: &Plan, solution: &Parsed) -> Option<String> {
    let constants = plan.dialects.constants();
    let mut values = Vec::new();
    for item in &solution.file.items {
        if let syn::Item::Const(item) = item
            && constants.contains(item.ident.to_string().as_str())
        {
            let lines = solution.text.code()[range(&item.expr)].lines();
            let value = Vec::from_iter(lines.map(str::trim)).join(" ");
            values.push(format!("{} = {value}", item.ident));
        }
    }
    let name = &plan.dialect.name;
    (plan.dialects.names().len() > 1).then(|| match values.is_empty() {
        true => format!("dialect {name}"),
        false => format!("dialect {name} ({})", values.join(", ")),
    })
}

/// A line for each other dialect, with the flag that chooses it.
pub fn on_offer(plan: &Plan) -> Vec<String> {
    let names = plan.dialects.names().into_iter();
    let others = names.filter(|&name| name != plan.dialect.name);
    let dialects = others.filter_map(|name| plan.dialects.get(name).ok());
    let lines = dialects.map(|dialect| {
        let values = (dialect.constants.iter()).map(|(name, value)| format!("{name} = {value}"));
        let values = match dialect.constants.is_empty() {
            true => "the constants as main.rs has them".to_string(),
            false => Vec::from_iter(values).join(", "),
        };
        format!("for {values}, bundle with --dialect {}", dialect.name)
    });
    lines.collect()
}
