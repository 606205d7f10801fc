//! Tells, without resolving paths, which names surely mean a library's type or trait.

use super::outline::{Kind, Outline};
use super::{Input, Inputs};
use crate::source::path::Path;
use crate::source::scan::{Definition, ImplHeader};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The traits of std that must be imported for their many methods.
const STD_TRAITS: &str = "Any BufRead BuildHasher Error Future GlobalAlloc Hash Hasher IntoFuture \
    IsTerminal RangeBounds Read Seek Termination ToSocketAddrs Wake Write";

/// Those with one method, each followed by it.
const ONE_METHOD: &str = "Add add AddAssign add_assign Binary fmt BitAnd bitand BitAndAssign \
    bitand_assign BitOr bitor BitOrAssign bitor_assign BitXor bitxor BitXorAssign bitxor_assign \
    Borrow borrow BorrowMut borrow_mut Debug fmt Deref deref DerefMut deref_mut Display fmt Div div \
    DivAssign div_assign FromIterator from_iter FromStr from_str Index index IndexMut index_mut \
    LowerExp fmt LowerHex fmt Mul mul MulAssign mul_assign Neg neg Not not Octal fmt Pointer fmt \
    Product product Rem rem RemAssign rem_assign Shl shl ShlAssign shl_assign Shr shr ShrAssign \
    shr_assign Sub sub SubAssign sub_assign Sum sum TryFrom try_from TryInto try_into UpperExp fmt \
    UpperHex fmt";

const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq \
    ExactSizeIterator Extend Fn FnMut FnOnce From Into IntoIterator Iterator Option Ord \
    PartialEq PartialOrd Result Self Send Sized String Sync ToOwned ToString Unpin Vec";

pub fn std_traits() -> impl Iterator<Item = &'static str> {
    STD_TRAITS.split(' ')
}

pub fn one_method_traits() -> impl Iterator<Item = (&'static str, &'static str)> {
    let words = || ONE_METHOD.split(' ');
    words().step_by(2).zip(words().skip(1).step_by(2))
}

pub fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

pub fn is_type(definition: &Definition) -> bool {
    ["struct", "enum", "union", "trait"].contains(&definition.keyword)
}

/// What one crate calls things.
pub struct Names<'a> {
    outline: &'a Outline,
    /// The types and traits of this crate and of those below it.
    types: HashSet<&'a str>,
    /// This crate's own, each with its module.
    local: HashSet<(usize, &'a str)>,
    /// Names that may well mean something else.
    doubtful: HashSet<&'a str>,
    aliases: HashMap<&'a str, Vec<&'a Range<usize>>>,
    /// Each trait's name, with each of its functions.
    methods: HashSet<(&'a str, &'a str)>,
    pub modules: HashSet<&'a str>,
    functions: HashSet<&'a str>,
    macros: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    /// `generated` holds the types that each crate's macro calls may define.
    pub fn new(inputs: &'a Inputs, id: usize, generated: &[Vec<&'a str>]) -> Names<'a> {
        let input = inputs.get(id);
        let mut names = Names {
            outline: &input.outline,
            types: HashSet::new(),
            local: HashSet::new(),
            doubtful: PRELUDE.split(' ').chain(std_traits()).collect(),
            aliases: HashMap::new(),
            methods: HashSet::new(),
            modules: HashSet::new(),
            functions: HashSet::new(),
            macros: HashSet::new(),
        };
        names
            .doubtful
            .extend(one_method_traits().map(|(name, _)| name));
        for other in inputs.below(id) {
            names.types.extend(&generated[other]);
            names.add_parts(&inputs.get(other).outline, other == id);
        }
        names.add_imports(inputs, input);
        names
    }

    fn add_parts(&mut self, outline: &'a Outline, is_own: bool) {
        self.macros
            .extend(outline.scan.macros().map(|own| &own.name[..]));
        for part in &outline.parts {
            match (&part.kind, &outline.parts[part.parent].kind) {
                (Kind::Type(name) | Kind::Trait { name, .. }, _) => {
                    self.types.insert(name);
                    self.local
                        .extend(is_own.then_some((part.module, &name[..])));
                }
                (Kind::Member(method), Kind::Trait { name, .. }) => {
                    self.methods.insert((name, method));
                }
                (Kind::Alias(name), _) if is_own => {
                    self.aliases.entry(name).or_default().push(&part.range);
                }
                (Kind::Alias(name), _) => self.doubtful.extend([&name[..]]),
                (Kind::Module(name), _) if is_own => self.modules.extend([&name[..]]),
                (Kind::Values(names), _) => self.functions.extend(names.iter().map(String::as_str)),
                _ => {}
            }
        }
    }

    fn add_imports(&mut self, inputs: &Inputs, input: &'a Input) {
        let scan = &input.outline.scan;
        for import in scan.paths.iter().filter(|path| path.is_import()) {
            let is_foreign = scan.enters_std(import) || inputs.enters_unread(input, import);
            if is_foreign || import.alias.is_some() || self.doubtful.contains(import.first()) {
                self.doubtful.insert(import.bound());
            }
        }
    }

    /// The library types and traits in the header of an `impl` that stands in `module`.
    pub fn in_header(&self, module: usize, header: &ImplHeader) -> Vec<&'a str> {
        let paths = self.outline.scan.paths_in(&header.range).iter();
        let is_generic = |path: &&Path| header.generics.iter().any(|name| name == path.first());
        self.among(module, paths.filter(|path| !is_generic(path)).collect())
    }

    /// The library types and traits among some paths, and behind any alias among them.
    pub fn among(&self, module: usize, mut paths: Vec<&'a Path>) -> Vec<&'a str> {
        let mut found = Vec::new();
        let mut followed = HashSet::new();
        let mut module = Some(module);
        while !paths.is_empty() {
            for path in std::mem::take(&mut paths) {
                let name = path.last();
                let is_local = module.is_some_and(|module| self.local.contains(&(module, name)));
                if is_local && path.segments.len() == 1 {
                    found.push(name);
                } else if !self.outline.scan.enters_std(path)
                    && !self.doubtful.contains(path.first())
                    && !self.doubtful.contains(name)
                {
                    match (
                        self.types.contains(name),
                        self.aliases.get(name).map(Vec::as_slice),
                    ) {
                        (true, None) => found.push(name),
                        (false, Some([alias])) if followed.insert(name) => {
                            paths.extend(self.outline.scan.paths_in(alias));
                        }
                        _ => {}
                    }
                }
            }
            // An alias may stand in any module.
            module = None;
        }
        found
    }

    /// Only the name of a function that is no macro's is beyond doubt.
    pub fn may_be_macro(&self, name: &str) -> bool {
        !self.functions.contains(name) || self.macros.contains(name) || self.doubtful.contains(name)
    }

    pub fn is_method_of(&self, of_trait: &str, method: &str) -> bool {
        self.methods.contains(&(of_trait, method))
    }
}
