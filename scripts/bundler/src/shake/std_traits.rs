//! The traits of std that are not in the prelude, whose imports act without being mentioned.
//! Those in `std::os` are not listed; every import from there stays.

#[rustfmt::skip]
pub const WITH_MANY_METHODS: &[&str] = &[
    "Any", "AsciiExt", "BufRead", "BuildHasher", "Error", "Future", "GlobalAlloc", "Hash",
    "Hasher", "IntoFuture", "IsTerminal", "RangeBounds", "Read", "Seek", "Termination",
    "ToSocketAddrs", "Wake", "Write",
];

/// Each trait with its method.
#[rustfmt::skip]
pub const WITH_ONE_METHOD: &[(&str, &str)] = &[
    ("Add", "add"), ("AddAssign", "add_assign"), ("Binary", "fmt"), ("BitAnd", "bitand"),
    ("BitAndAssign", "bitand_assign"), ("BitOr", "bitor"), ("BitOrAssign", "bitor_assign"),
    ("BitXor", "bitxor"), ("BitXorAssign", "bitxor_assign"), ("Borrow", "borrow"),
    ("BorrowMut", "borrow_mut"), ("Debug", "fmt"), ("Deref", "deref"), ("DerefMut", "deref_mut"),
    ("Display", "fmt"), ("Div", "div"), ("DivAssign", "div_assign"), ("FromIterator", "from_iter"),
    ("FromStr", "from_str"), ("Index", "index"), ("IndexMut", "index_mut"), ("LowerExp", "fmt"),
    ("LowerHex", "fmt"), ("Mul", "mul"), ("MulAssign", "mul_assign"), ("Neg", "neg"),
    ("Not", "not"), ("Octal", "fmt"), ("Pointer", "fmt"), ("Product", "product"), ("Rem", "rem"),
    ("RemAssign", "rem_assign"), ("Shl", "shl"), ("ShlAssign", "shl_assign"), ("Shr", "shr"),
    ("ShrAssign", "shr_assign"), ("Sub", "sub"), ("SubAssign", "sub_assign"), ("Sum", "sum"),
    ("TryFrom", "try_from"), ("TryInto", "try_into"), ("UpperExp", "fmt"), ("UpperHex", "fmt"),
];

/// The name as these tables have it, if it is that of a trait.
pub fn find(name: &str) -> Option<&'static str> {
    let with_one = WITH_ONE_METHOD.iter().map(|(name, _)| name);
    (with_one.chain(WITH_MANY_METHODS).copied()).find(|known| *known == name)
}
