//! Writes one case: three modules that share a few names, and a function that uses some of it.
//! Every macro and `impl` prints a number of its own, so taking the wrong one shows.

use fastrand::Rng;

pub struct Case {
    pub library: String,
    pub solution: String,
}

/// In the templates, `#` is the case's number, which keeps its names from those of other cases.
const TYPES: [&str; 6] = ["P#", "E#", "Out#", "low#", "Range", "RangeTo"];
const MACROS: [&str; 3] = ["add#", "val#", "concat"];

struct Writer<'a> {
    random: &'a mut Rng,
    /// The items of the case's module, and then of each of its three modules.
    top: String,
    modules: [String; 3],
    /// The solution's items, and the statements of its function.
    items: String,
    body: String,
    serial: u32,
}

impl Case {
    pub fn new(number: usize, random: &mut Rng) -> Case {
        let mut writer = Writer {
            random,
            top: "pub trait Show# { fn show(&self) -> u32; } impl<T> Show# for &T { fn show(&self) -> u32 { 0 } }".into(),
            modules: Default::default(),
            items: String::new(),
            body: "use common::c#::Show#;".into(),
            serial: 0,
        };
        for _ in 0..writer.random.u8(2..6) {
            match writer.random.u8(..15) {
                0 | 1 => writer.used_type(),
                2 => writer.std_type(),
                3 | 4 => writer.unused_type(),
                5 | 6 => writer.macro_definition(),
                7 | 8 => writer.macro_call(),
                9 => writer.renamed_module(),
                10 | 11 => writer.renamed_trait(),
                12 | 13 => writer.code_that_an_edition_changes(),
                _ => writer.parameter_named_after_a_crate(),
            }
        }
        let mut library = format!("pub mod c# {{ {}", writer.top);
        for (index, items) in writer.modules.iter().enumerate() {
            let attribute =
                ["", "", "@[macro_use]", "@[cfg(not(debug_assertions))]"][writer.random.usize(..4)];
            library += &format!(" {attribute} pub mod m{index} {{ {items} }}");
        }
        let solution = format!("{} fn case#() {{ {} }}", writer.items, writer.body);
        let finish = |code: String| code.replace('#', &number.to_string()).replace('@', "#");
        Case {
            library: finish(library + " }"),
            solution: finish(solution),
        }
    }
}

impl Writer<'_> {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn fresh(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    /// A name of the pool that is not this one.
    fn other_type(&mut self, name: &str) -> &'static str {
        let others = Vec::from_iter(TYPES.into_iter().filter(|other| *other != name));
        self.pick(&others)
    }

    /// Puts an item in a module: written out, or made by a macro that is handed the `word`.
    fn place(&mut self, module: usize, item: &str, word: &str) {
        let (id, with_hole) = (self.fresh(), item.replace(word, "$w"));
        let name = self.pick(&["make#".to_string(), format!("make#_{id}")]);
        let rule = format!("macro_rules! {name} {{ ($w:tt) => {{ {with_hole} }} }}");
        self.modules[module] += &match self.random.u8(..6) {
            0 => format!("{rule} {name}!({word});"),
            1 => format!("@[macro_export] {rule} {name}!({word});"),
            2 => format!(
                "macro_rules! {name} {{ ($($t:tt)*) => {{ $($t)* }} }} {name}! {{ {item} }}"
            ),
            _ => item.to_string(),
        };
    }

    fn unused_type(&mut self) {
        let (module, name, id) = (self.random.usize(..3), self.pick(&TYPES), self.fresh());
        let item = self.pick(&[
            format!("pub struct {name};"),
            format!("struct {name};"),
            format!("pub trait {name} {{}}"),
            format!("pub type {name} = u8;"),
            format!("pub struct {name}; impl Drop for {name} {{ fn drop(&mut self) {{ print!(\" {id}\") }} }}"),
        ]);
        self.place(module, &item, name);
    }

    /// A type that the solution makes, with an `impl` that acts without being named.
    fn used_type(&mut self) {
        let (home, away, name) = (
            self.random.usize(..3),
            self.random.usize(..3),
            self.pick(&TYPES),
        );
        let parameter = self.other_type(name);
        let (generics, fields, argument) = self.pick(&[
            (String::new(), ";", ""),
            (format!("<const {parameter}: usize>"), ";", "::<3>"),
            (
                format!("<{parameter}>"),
                "(pub Option<PARAMETER>);",
                "::<u8>",
            ),
        ]);
        let applied = generics.replace("const ", "").replace(": usize", "");
        let fields = fields.replace("PARAMETER", parameter);
        self.place(
            home,
            &format!("@[derive(Default)] pub struct {name}{generics}{fields}"),
            name,
        );

        let (path, alias) = (format!("super::m{home}::{name}"), self.other_type(name));
        let other = self.other_type(name);
        let renamed = |text: &str| text.replace(parameter, other);
        let (import, spelt) = self.pick(&[
            (String::new(), format!("crate::c#::m{home}::{name}")),
            (format!("use {path};"), name.to_string()),
            (format!("use super::m{home}::*;"), name.to_string()),
            (format!("use {path} as {alias};"), alias.to_string()),
            (
                format!(
                    "type {alias}{} = {path}{};",
                    renamed(&generics),
                    renamed(&applied)
                ),
                alias.to_string(),
            ),
        ]);
        self.modules[away] += if home == away && spelt == name {
            ""
        } else {
            &import
        };
        self.implement(away, &generics, &format!("{spelt}{applied}"), true);
        self.body += &format!(
            "print!(\" {{}}\", (&common::c#::m{home}::{name}{argument}::default()).show());"
        );
    }

    /// An `impl` for a type of std, whose name or whose alias's parameter is in the pool.
    fn std_type(&mut self) {
        let (module, parameter, id) = (self.random.usize(..3), self.pick(&TYPES), self.fresh());
        let alias = format!("type List#_{id}<{parameter}> = Vec<{parameter}>;");
        let (import, spelt, value) = self.pick(&[
            ("use std::ops::*;", "Range<u8>".to_string(), "(0..1u8)"),
            (
                "use std::ops::RangeTo;",
                "RangeTo<u8>".to_string(),
                "(..1u8)",
            ),
            (&alias, format!("List#_{id}<u8>"), "vec![1u8]"),
        ]);
        self.modules[module] += import;
        self.implement(module, "", &spelt, false);
        self.body += &format!("print!(\" {{}}\", (&{value}).show());");
    }

    fn implement(&mut self, module: usize, generics: &str, target: &str, may_drop: bool) {
        let id = self.fresh();
        let item = match may_drop && self.random.bool() {
            true => format!(
                "impl{generics} Drop for {target} {{ fn drop(&mut self) {{ print!(\" {id}\") }} }}"
            ),
            false => format!(
                "impl{generics} super::Show# for {target} {{ fn show(&self) -> u32 {{ {id} }} }}"
            ),
        };
        let wrapped = [
            format!("const _: () = {{ {item} }};"),
            format!("fn never{id}() {{ {item} }}"),
            item.clone(),
            item,
        ];
        let (item, word) = (
            self.pick(&wrapped),
            target.split([':', '<']).rfind(|part| !part.contains('>')),
        );
        self.place(module, &item, word.unwrap_or(target));
    }

    /// A new name, with a capital letter or without.
    fn fresh_name(&mut self) -> String {
        format!("{}#_{}", self.pick(&["n", "N"]), self.fresh())
    }

    /// Re-exports an item under up to three more names, each in some module. The paths start
    /// from the case's module.
    fn renamed(&mut self, mut path: String) -> String {
        for _ in 0..self.random.u8(..4) {
            let (module, name) = (self.random.usize(..3), self.fresh_name());
            self.modules[module] += &format!("pub use super::{path} as {name};");
            path = format!("m{module}::{name}");
        }
        path
    }

    /// A constant that hides a variant from a glob, reached through its module's other names.
    fn renamed_module(&mut self) {
        let (module, name, id) = (self.fresh_name(), self.fresh_name(), self.fresh());
        self.top += &format!(
            "pub mod {module} {{ @[derive(Debug)] pub enum Hidden {{ {name} }} pub use Hidden::*; pub const {name}: u32 = {id}; }}"
        );
        let (path, local) = (self.renamed(module), self.fresh_name());
        let statements = self.pick(&[
            format!("print!(\" {{:?}}\", common::c#::{path}::{name});"),
            format!("use common::c#::{path} as {local}; print!(\" {{:?}}\", {local}::{name});"),
        ]);
        self.body += &statements;
    }

    /// A trait whose method wins over another's only while one of its names is in scope.
    fn renamed_trait(&mut self) {
        let (name, id) = (self.fresh_name(), self.fresh());
        let (user, method) = (self.random.usize(..3), format!("pick#_{id}"));
        self.top += &format!(
            "pub trait {name}: Sized {{ fn {method}(self) -> u32 {{ {id} }} }} impl {name} for u8 {{}}"
        );
        let (path, local) = (self.renamed(name), self.fresh_name());
        let last = self.fresh_name();
        let inner_import = self.pick(&[
            "use super::*;".to_string(),
            format!("use super::{local} as _;"),
            format!("use super::{local} as {last};"),
        ]);
        let fallback =
            format!("trait Far {{ fn {method}(&self) -> u32 {{ 0 }} }} impl Far for u8 {{}}");
        self.modules[user] += &format!(
            "use super::{path} as {local}; pub mod u{id} {{ {inner_import} {fallback} pub fn f() {{ print!(\" {{}}\", 1u8.{method}()) }} }}"
        );
        self.body += &format!("common::c#::m{user}::u{id}::f();");
    }

    fn parameter_named_after_a_crate(&mut self) {
        let id = self.fresh();
        let name = self.pick(&["common", "itertools", "core"]);
        let code = format!(
            "pub mod g#_{id} {{ pub trait N {{ const V: u32 = {id}; }} impl N for u8 {{}} pub fn f<{name}: N>() {{ print!(\" {{}}\", {name}::V) }} }}"
        );
        if self.random.bool() {
            self.items += &code;
            self.body += &format!("g#_{id}::f::<u8>();");
        } else {
            self.top += &code;
            self.body += &format!("common::c#::g#_{id}::f::<u8>();");
        }
    }

    /// It stands in the library, in the solution, or in a macro of one that the other calls.
    fn code_that_an_edition_changes(&mut self) {
        const LOUD: &str = "struct L(u8); impl Drop for L { fn drop(&mut self) { print!(\" {}\", self.0) } } impl L { fn get(&self) -> Option<u8> { None } }";
        const SIZES: &str = "into_iter().map(|x| std::mem::size_of_val(&x)).sum::<usize>()";
        let (module, id) = (self.random.usize(..3), self.fresh());
        let code = self.pick(&[
            format!("print!(\" {{}}\", [1u8].{SIZES});"),
            format!("print!(\" {{}}\", vec![1u8].{SIZES});"),
            format!("let b: Box<[u8]> = Box::new([1]); print!(\" {{}}\", b.{SIZES});"),
            format!("{LOUD} if let Some(_) = L(1).get() {{}} else {{ print!(\" else\") }};"),
            format!("{LOUD} fn f() -> Option<u8> {{ let _l = L(1); L(2).get() }} f();"),
            format!(
                "{LOUD} let p = (L(1), L(2)); {{ let f = || drop(p.0); f(); }} print!(\" end\");"
            ),
            "print!(\" {}\", [1, 0].iter().enumerate().filter(|(_, &x)| x > 0).count());".into(),
            "print!(\" {:?}\", u8::try_from(300).ok());".into(),
            "let gen = 1; print!(\" {}\", gen);".into(),
        ]);
        match self.random.u8(..5) {
            0 | 1 => self.body += &format!("{{ {code} }}"),
            2 => {
                self.top +=
                    &format!("@[macro_export] macro_rules! e#_{id} {{ () => {{{{ {code} }}}} }}");
                self.body += &format!("common::e#_{id}!();");
            }
            _ => {
                self.modules[module] += &format!("pub fn e{id}() {{ {code} }}");
                self.body += &format!("common::c#::m{module}::e{id}();");
            }
        }
    }

    fn rule(&mut self, name: &str) -> String {
        format!("macro_rules! {name} {{ () => {{ {} }} }}", self.fresh())
    }

    /// One crate can export only one `concat`, so that stays private.
    fn macro_definition(&mut self) {
        let (module, name) = (self.random.usize(..3), self.pick(&MACROS));
        let rule = self.rule(name);
        match self.random.u8(..if name == "concat" { 2 } else { 6 }) {
            0 => self.modules[module] += &rule,
            1 => self.modules[module] += &format!("{rule} pub(crate) use {name};"),
            2 => self.items += &rule,
            3 => self.top += &rule,
            _ => self.modules[module] += &format!("@[macro_export] {rule}"),
        }
    }

    /// A call in the library or the solution, with one more macro of that name somewhere near.
    fn macro_call(&mut self) {
        let (module, near, name, id) = (
            self.random.usize(..3),
            self.random.usize(..3),
            self.pick(&MACROS),
            self.fresh(),
        );
        let (rule, mut before) = (self.rule(name), String::new());
        let exported = format!("@[macro_export] {rule}");
        match self.random.u8(..if name == "concat" { 3 } else { 7 }) {
            0 => before = rule,
            1 => self.modules[module] += &rule,
            2 => {
                self.modules[near] += &format!("{rule} pub(crate) use {name};");
                before = format!("use super::m{near}::{};", self.pick(&[name, "*"]));
            }
            3 => self.top += &exported,
            4 => self.modules[module] += &exported,
            5 => {
                self.modules[near] += &exported;
                before = format!("use crate::{name};");
            }
            _ => {
                self.modules[near] += &exported;
                let import = self.pick(&[format!("use common::{name};"), String::new()]);
                self.body += &format!("{{ {import} print!(\" {{}}\", {name}!()); }}");
                return;
            }
        }
        let (helper, call) = self.pick(&[
            (String::new(), format!("{name}!()")),
            (
                format!("macro_rules! via{id} {{ () => {{ {name}!() }} }}"),
                format!("via{id}!()"),
            ),
            (
                format!("macro_rules! via{id} {{ ($m:ident) => {{ $m!() }} }}"),
                format!("via{id}!({name})"),
            ),
        ]);
        self.modules[module] +=
            &format!("{helper} pub fn f{id}() {{ {before} print!(\" {{}}\", {call}) }}");
        self.body += &format!("common::c#::m{module}::f{id}();");
    }
}
