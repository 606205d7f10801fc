//! Reads LLVM IR as rustc writes it. Nothing promises that form, so each compile includes a known
//! function, and the IR is trusted only if that is read as expected.

use super::instances::{Dropped, Function, FunctionId, Instances, Use, fits, is_drop_glue};
use std::collections::HashMap;

/// They make rustc write the IR of every function, with whole names and with positions. A position
/// in a macro's body becomes that of the outermost call.
pub const FLAGS: [&str; 8] = [
    "--emit=llvm-ir",
    "-Copt-level=0",
    "-Cdebuginfo=1",
    "-Cdebug-assertions=off",
    "-Clink-dead-code",
    "-Cno-prepopulate-passes",
    "-Csymbol-mangling-version=v0",
    "-Ccollapse-macro-debuginfo=yes",
];

/// It has one of each thing that a check looks for.
pub const KNOWN: &str = "
fn __known(float: f32) {
    let _sum = float + float;
    let cell = ::std::cell::RefCell::new(0u8);
    let _variable = cell.borrow_mut();
    for _ in [*cell.borrow()] {}
}
";
const FLOAT_OPERATIONS: [&str; 7] = ["fadd", "fcmp", "fdiv", "fmul", "fneg", "frem", "fsub"];
const TEMPORARY: &str = "cell.borrow()";

/// `ir` is for the file `main.rs`, whose lines stand for these offsets of the bundle. `KNOWN`
/// follows the bundle, from the offset `known_at`. The error says what could not be seen.
pub fn read(ir: &str, line_offsets: &[usize], known_at: usize) -> Result<Instances, &'static str> {
    let reader = Reader::new(ir, line_offsets);
    let functions = reader.items.iter().map(|item| reader.function(item));
    let mut instances = Instances {
        functions: functions.collect(),
    };
    let known = instances
        .functions
        .iter()
        .position(|function| function.name == "main::__known");
    let known = known.ok_or("its LLVM IR does not name functions as expected")?;
    check_known(&instances, &instances.functions[known], known_at)?;
    instances.functions[known] = Function::default();
    Ok(instances)
}

fn check_known(
    instances: &Instances,
    known: &Function,
    known_at: usize,
) -> Result<(), &'static str> {
    let call_of = |callee| {
        (known.uses.iter()).find(|call| fits(callee, &instances.functions[call.target].name))
    };
    let (Some(borrow), Some(_)) = (
        call_of("<RefCell<u8>>::borrow"),
        call_of("<[u8; 1] as IntoIterator>::into_iter"),
    ) else {
        return Err("its LLVM IR does not name methods as expected");
    };
    let start = known_at + KNOWN.find(TEMPORARY).expect("it is there");
    let is_at_temporary = |offset: &usize| (start..start + TEMPORARY.len()).contains(offset);
    if known.offset < Some(known_at) || !borrow.offset.as_ref().is_some_and(is_at_temporary) {
        return Err("its LLVM IR does not give lines as expected");
    }
    if !known.computes_floats {
        return Err("its LLVM IR does not show arithmetic as expected");
    }
    let drop_of = |guard: &str| {
        let glue =
            instances.leading_to(|function| function.name == format!("<{guard} as Drop>::drop"));
        known
            .drops
            .iter()
            .find(|dropped| glue.contains(&dropped.glue))
    };
    let places = |guard| drop_of(guard).map(|dropped| &dropped.temporary_at);
    match (places("BorrowRef"), places("BorrowRefMut")) {
        (Some(Some(places)), Some(None)) if places.iter().any(is_at_temporary) => Ok(()),
        _ => Err("its LLVM IR does not show drops as expected"),
    }
}

/// The text of one function or constant.
struct Item<'a> {
    name: String,
    header: &'a str,
    instructions: Vec<String>,
}

struct Reader<'a> {
    items: Vec<Item<'a>>,
    ids: HashMap<&'a str, FunctionId>,
    /// The debug information, by number.
    metadata: HashMap<&'a str, &'a str>,
    /// The attribute groups, such as `#3`, that mark a call as made only while unwinding.
    cold_groups: Vec<&'a str>,
    line_offsets: &'a [usize],
}

impl<'a> Reader<'a> {
    fn new(ir: &'a str, line_offsets: &'a [usize]) -> Reader<'a> {
        let mut reader = Reader {
            items: Vec::new(),
            ids: HashMap::new(),
            metadata: HashMap::new(),
            cold_groups: Vec::new(),
            line_offsets,
        };
        // rustc writes the readable name of a function in a comment above it.
        let mut comment = "";
        for line in ir.lines() {
            let (first_word, rest) = line.split_once(' ').unwrap_or((line, ""));
            match first_word {
                ";" if !rest.starts_with("Function Attrs:") => comment = rest,
                "define" | "declare" => reader.add_item(std::mem::take(&mut comment), line),
                "attributes" if rest.contains(" cold ") => {
                    reader.cold_groups.extend(rest.split(' ').next());
                }
                "}" => comment = "",
                "" => reader.add_instruction(line.trim()),
                _ if first_word.starts_with('@') => {
                    reader.add_item("", line);
                    reader.add_instruction(rest);
                }
                _ if first_word.starts_with('!') => {
                    reader.metadata.insert(first_word, rest);
                }
                _ => {}
            }
        }
        reader
    }

    fn add_item(&mut self, name: &str, header: &'a str) {
        if let Some(symbol) = words_after('@', header).next() {
            self.ids.insert(symbol, self.items.len());
        }
        self.items.push(Item {
            name: without_std_modules(name),
            header,
            instructions: Vec::new(),
        });
    }

    fn add_instruction(&mut self, line: &str) {
        let Some(item) = self.items.last_mut() else {
            return;
        };
        match item.instructions.last_mut() {
            // An `invoke` takes two lines.
            Some(first_half) if line.starts_with("to label") => *first_half += &format!(" {line}"),
            _ => item.instructions.push(line.to_string()),
        }
    }

    fn function(&self, item: &Item) -> Function {
        let mut function = Function {
            name: item.name.clone(),
            offset: self.offset(item.header),
            ..Function::default()
        };
        for instruction in &item.instructions {
            for target in self.targets(instruction) {
                let offset = self.offset(instruction);
                function.uses.push(Use { target, offset });
            }
            if function.offset.is_some() {
                function.drops.extend(self.dropped(item, instruction));
                // As in `%sum = fadd float %a, %b`.
                let operation = instruction.split(' ').nth(2).unwrap_or_default();
                function.computes_floats |= FLOAT_OPERATIONS.contains(&operation);
            }
        }
        function
    }

    fn targets(&self, instruction: &str) -> impl Iterator<Item = FunctionId> {
        words_after('@', instruction).filter_map(|symbol| self.ids.get(symbol).copied())
    }

    /// The function by which this instruction drops something, if it does.
    fn glue(&self, instruction: &str) -> Option<FunctionId> {
        (self.targets(instruction).next()).filter(|&id| is_drop_glue(&self.items[id].name))
    }

    fn dropped(&self, item: &Item, instruction: &str) -> Option<Dropped> {
        let glue = self.glue(instruction)?;
        let mut words = instruction.split([' ', ',']);
        if words.any(|word| self.cold_groups.contains(&word)) {
            return None;
        }
        // A variable has its own name, and a temporary a number, as in `%_6`.
        let value = words_after('%', instruction).next()?;
        let is_temporary = (value.strip_prefix('_'))
            .is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit()));
        let offsets = || {
            let mentions = item.instructions.iter().filter(|other| {
                words_after('%', other).any(|word| word == value) && self.glue(other).is_none()
            });
            mentions
                .filter_map(|mention| self.offset(mention))
                .collect()
        };
        Some(Dropped {
            glue,
            temporary_at: is_temporary.then(offsets),
        })
    }

    /// The position of a line of IR, if that is in the bundle.
    fn offset(&self, line: &str) -> Option<usize> {
        let (_, rest) = line.rsplit_once("!dbg ")?;
        let mut node = *self.metadata.get(rest.split([' ', ',']).next()?)?;
        let linked = |node: &str, name: &str| self.metadata.get(field(node, name)?).copied();
        // Even without optimisation, some of std is inlined.
        while let Some(caller) = linked(node, "inlinedAt") {
            node = caller;
        }
        let file = linked(node, "file").or_else(|| linked(linked(node, "scope")?, "file"))?;
        if field(file, "filename")? != "\"main.rs\"" {
            return None;
        }
        let line: usize = field(node, "line")?.parse().ok()?;
        self.line_offsets.get(line.checked_sub(1)?).copied()
    }
}

/// The value of `name: value` in a node of debug information.
fn field<'a>(node: &'a str, name: &str) -> Option<&'a str> {
    let mut fields = node.split(['(', ',', ')']);
    fields.find_map(|field| field.trim_start().strip_prefix(name)?.strip_prefix(": "))
}

/// The names that follow `@` or `%` in a line.
fn words_after(sigil: char, line: &str) -> impl Iterator<Item = &str> {
    let is_letter = |c: char| c.is_ascii_alphanumeric() || "_.$".contains(c);
    let rests = line.split(sigil).skip(1);
    rests.filter_map(move |rest| rest.trim_start_matches('"').split(|c| !is_letter(c)).next())
}

/// `<alloc::vec::Vec<main::Edge>>::new` becomes `<Vec<main::Edge>>::new`.
fn without_std_modules(name: &str) -> String {
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let shorten = |piece: &'_ str| -> String {
        if !["core::", "alloc::", "std::"]
            .iter()
            .any(|root| piece.starts_with(root))
        {
            return piece.to_string();
        }
        let mut rest = piece;
        while let Some((module, inner)) = rest.split_once("::")
            && module.starts_with(char::is_lowercase)
            && inner.starts_with(|c: char| c.is_alphabetic() || c == '_')
        {
            rest = inner;
        }
        rest.to_string()
    };
    name.split_inclusive(|c| !is_in_path(c))
        .map(shorten)
        .collect()
}
