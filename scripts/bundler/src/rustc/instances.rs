//! What rustc instantiates for a bundle, read from its unoptimised LLVM IR. That has the types
//! that only inference knows: which `impl` a call reaches, and what a temporary's drop does.

use std::collections::{HashMap, HashSet};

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

/// An index into `Instances::functions`.
pub type FunctionId = usize;

pub struct Instances {
    pub functions: Vec<Function>,
}

/// A function, or a constant such as a vtable, which has no name.
#[derive(Default)]
pub struct Function {
    /// Without the modules of std, as in `<Vec<u8> as Drop>::drop`.
    pub name: String,
    /// The start of its first line, if that is in the bundle.
    pub offset: Option<usize>,
    pub uses: Vec<Use>,
    /// What it drops when nothing panics.
    pub drops: Vec<Dropped>,
}

/// A call, or another mention of a function.
pub struct Use {
    pub target: FunctionId,
    /// Where it stands, if that is in the bundle: at a method's name, or else at the expression.
    pub offset: Option<usize>,
}

pub struct Dropped {
    /// The function that drops it.
    pub glue: FunctionId,
    /// For a temporary, the offsets at which it is made and used. A variable has `None`.
    pub temporary_at: Option<Vec<usize>>,
}

impl Function {
    pub fn is_drop_glue(&self) -> bool {
        is_drop_glue(&self.name)
    }
}

fn is_drop_glue(name: &str) -> bool {
    name.starts_with("drop_in_place::") || name.starts_with("drop_glue::")
}

impl Instances {
    /// `ir` is for the file `main.rs`, whose text is `code`.
    pub fn read(ir: &str, code: &str) -> Instances {
        let reader = Reader::new(ir, code);
        let functions = reader.items.iter().map(|item| reader.function(item));
        Instances {
            functions: functions.collect(),
        }
    }

    pub fn uses(&self) -> impl Iterator<Item = &Use> {
        self.functions.iter().flat_map(|function| &function.uses)
    }

    /// Whether the code at this offset calls a function whose name `fits` the pattern `callee`.
    pub fn calls_at(&self, offset: usize, callee: &str) -> bool {
        let mut here = self.uses().filter(|found| found.offset == Some(offset));
        here.any(|found| fits(callee, &self.functions[found.target].name))
    }

    /// By function, each one that mentions it, with the mention.
    pub fn users(&self) -> Vec<Vec<(FunctionId, &Use)>> {
        let mut users = vec![Vec::new(); self.functions.len()];
        for (user, function) in self.functions.iter().enumerate() {
            for mention in &function.uses {
                users[mention.target].push((user, mention));
            }
        }
        users
    }

    /// The functions that are `wanted`, and all that lead to them.
    pub fn leading_to(&self, wanted: impl Fn(&Function) -> bool) -> HashSet<FunctionId> {
        let users = self.users();
        let all = 0..self.functions.len();
        let mut pending = Vec::from_iter(all.filter(|&id| wanted(&self.functions[id])));
        let mut found = HashSet::new();
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(users[id].iter().map(|(user, _)| user));
            }
        }
        found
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
    line_starts: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn new(ir: &'a str, code: &str) -> Reader<'a> {
        let breaks = code.match_indices('\n').map(|(offset, _)| offset + 1);
        let mut reader = Reader {
            items: Vec::new(),
            ids: HashMap::new(),
            metadata: HashMap::new(),
            cold_groups: Vec::new(),
            line_starts: [0].into_iter().chain(breaks).collect(),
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
        let number = |name| field(node, name)?.parse::<usize>().ok()?.checked_sub(1);
        Some(self.line_starts.get(number("line")?)? + number("column").unwrap_or(0))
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

/// Whether a type or a name fits a pattern. There `*` stands for any text whose brackets are
/// balanced and that has no `;` outside them, and `#` for a length over 32.
pub fn fits(pattern: &str, text: &str) -> bool {
    let Some(wildcard) = pattern.find(['*', '#']) else {
        return pattern == text;
    };
    let Some(text) = text.strip_prefix(&pattern[..wildcard]) else {
        return false;
    };
    let rest = &pattern[wildcard + 1..];
    if pattern[wildcard..].starts_with('#') {
        let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let length = text[..text.len() - after.len()].parse::<u64>();
        return length.is_ok_and(|length| length > 32) && fits(rest, after);
    }
    let mut ends = balanced_ends(text).take_while(|&end| !text[..end].ends_with(';'));
    ends.any(|end| fits(rest, &text[end..]))
}

/// Each length at which the start of `text` has closed all the brackets that it has opened.
pub fn balanced_ends(text: &str) -> impl Iterator<Item = usize> {
    let depths = text.char_indices().scan(0, |depth, (at, c)| {
        match c {
            '(' | '[' | '<' | '{' => *depth += 1,
            '>' if text[..at].ends_with('-') => {}
            ')' | ']' | '>' | '}' => *depth -= 1,
            _ => {}
        }
        (*depth >= 0).then_some((at + c.len_utf8(), *depth))
    });
    let closed = depths.filter(|&(_, depth)| depth == 0);
    [0].into_iter().chain(closed.map(|(end, _)| end))
}
