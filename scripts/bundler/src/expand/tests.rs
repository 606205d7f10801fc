//! Which rule a call takes, and what it expands to. Each expectation is checked with rustc too.

use crate::syntax::scan::ScanMode;
use crate::tests::case::Case;

/// The rules, the arguments, and the constants that the expansion names.
const CALLS: [(&str, &str, &str); 17] = [
    ("(a) => { A }; (b) => { B }", "b", "B"),
    ("($x:ident) => { A }; ($x:tt) => { B }", "_", "B"),
    ("($x:tt) => { A }; ($($x:tt)*) => { B }", "<<=", "A"),
    ("($x:tt) => { A }; ($($x:tt)*) => { B }", "+ =", "B"),
    ("($x:lifetime) => { A }; ($x:tt) => { B }", "'a", "A"),
    ("($x:literal) => { A }; ($x:expr) => { B }", "-1", "A"),
    ("($x:literal) => { A }; ($x:expr) => { B }", "1 + 1", "B"),
    ("($x:expr) => { A }; (@ $x:expr) => { B }", "@ 1", "B"),
    (
        "($x:ty) => { A }; ($x:ty, $y:ty) => { B }",
        "Map<K, Vec<V>>",
        "A",
    ),
    ("($($x:ty)+) => { A }; () => { B }", "", "B"),
    ("($(a)* a b) => { A }; ($($x:tt)*) => { B }", "a a a b", "A"),
    ("($v:vis $x:ident) => { $x }", "pub(crate) C", "C"),
    ("($($x:ident),* $(,)?) => { 0 $(+ $x)* }", "A, C,", "A C"),
    (
        "($($x:ident [$($y:ident)*])*) => { 0 $($(+ $x + $y)*)* }",
        "A [B C] B []",
        "A B A C",
    ),
    (
        "($(#[$m:meta])* fn $f:ident $($r:tt)*) => { A }",
        "/** Doc. */ #[a(b)] fn f() {}",
        "A",
    ),
    // A parsed fragment cannot be taken apart again.
    (
        "(@ u8) => { A }; (@ $t:ty) => { B }; ($t:ty) => { m!(@ $t) }",
        "u8",
        "B",
    ),
    (
        "(@ u8) => { A }; (@ $t:ty) => { B }; ($t:tt) => { m!(@ $t) }",
        "u8",
        "A",
    ),
];

/// `None` if the expansion is not certain.
fn constants(rules: &str, arguments: &str) -> Option<String> {
    let case = Case::of(
        "",
        &format!("macro_rules! m {{ {rules} }} fn main() {{ m!({arguments}); }}"),
    );
    case.inspect(|program| {
        let names = program.paths().filter(|(_, path)| path.call.is_none());
        let names = Vec::from_iter(names.map(|(_, path)| path.first()));
        let is_sure = program
            .expansions
            .iter()
            .all(|expansion| expansion.mode != ScanMode::Unexpanded);
        is_sure.then(|| names.join(" "))
    })
}

#[test]
fn a_call_takes_the_rule_that_rustc_takes() {
    let mut checks = String::new();
    for (rules, arguments, expected) in CALLS {
        assert_eq!(
            constants(rules, arguments).as_deref(),
            Some(expected),
            "{rules} on {arguments}"
        );
        let sum = expected.replace(' ', " + ");
        checks +=
            &format!("{{ macro_rules! m {{ {rules} }} assert_eq!(m!({arguments}), {sum}); }}\n");
    }
    let constants = "const A: u32 = 1; const B: u32 = 10; const C: u32 = 100;";
    let main = format!("{constants} fn main() {{ {checks} print!(\"agreed\") }}");
    assert_eq!(Case::of("", &main).unbundled_output(), "agreed");
}

#[test]
fn where_there_is_doubt_nothing_is_taken_for_certain() {
    for (rules, arguments) in [
        ("($s:stmt) => { A }; ($($t:tt)*) => { B }", "let x = 1"),
        ("($p:pat) => { A }; ($($t:tt)*) => { B }", "1 | 2"),
        ("($e:expr) => { A }; (_) => { B }", "_"),
        ("(a) => { A }", "b"),
        ("() => { m!() }", ""),
        ("($($t:tt)*) => { m!($($t)* $($t)*) }", "a"),
    ] {
        assert_eq!(constants(rules, arguments), None, "{rules} on {arguments}");
    }
}
