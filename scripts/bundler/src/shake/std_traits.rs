//! The traits of std that are not in the prelude, whose imports act without being mentioned.

/// Those with many methods.
const MANY_METHODS: &str = "Any BufRead BuildHasher Error Future GlobalAlloc Hash Hasher IntoFuture \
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

pub fn with_many_methods() -> impl Iterator<Item = &'static str> {
    MANY_METHODS.split(' ')
}

pub fn with_one_method() -> impl Iterator<Item = (&'static str, &'static str)> {
    let words = || ONE_METHOD.split(' ');
    words().step_by(2).zip(words().skip(1).step_by(2))
}
