use super::*;
use crate::build::Grammar;
use crate::search::mutants::tests::DOGS;
use crate::search::mutants::{switched, with_steps};
use proptest::prelude::*;

fn parse(source: &str, ending: &str) -> Syntax {
    Syntax::parse(source, Grammar::of(format!("a.{ending}").as_ref()).unwrap()).unwrap()
}

fn any_scale() -> Clues {
    Clues { may_lack_room: true, ..Clues::default() }
}

fn sources(syntax: &Syntax, clues: &Clues) -> Vec<String> {
    fixes_of(syntax, clues).iter().map(|fix| fix.source(syntax)).collect()
}

/// Each row is a part of the source, and what one edit makes of it.
fn assert_mends(ending: &str, source: &str, clues: &Clues, rows: &[(&str, &str)]) {
    let made = sources(&parse(source, ending), clues);
    for (was, becomes) in rows {
        assert_eq!(source.matches(was).count(), 1, "`{was}` must name one place");
        assert!(made.contains(&source.replace(was, becomes)), "nothing makes `{becomes}` of `{was}`");
    }
}

#[test]
fn every_family_edits_cpp() {
    let source = "#define rep(i, n) for (int i = 0; i < (n); i++)\nconst int MOD = 1e9 + 7, INF = 1e9;\n\
        int a[100005], g[9][9], n, m;\nvector<int> seen;\nint solve() {\n    int sum = 0;\n    \
        rep(k, n) sum += a[k] * a[m];\n    if (sum > m) sum = max(sum, 0) / 2;\n    seen.push_back(g[n][m]);\n    \
        //m--;\n    printf(\"%d\\n\", sum);\n    return lower_bound(a, a + n, n - m) - a;\n}\n";
    let rows = [
        ("sum > m", "sum >= m"),
        ("sum = 0", "sum = 1"),
        ("rep(k, n)", "rep(k, n + 1)"),
        ("a[m]", "a[k]"),
        ("g[n][m]", "g[m][n]"),
        ("lower_bound", "upper_bound"),
        ("a[k] * a[m]", "1LL * a[k] * a[m]"),
        ("100005", "1000050"),
        ("INF = 1e9;", "INF = 2147483647;"),
        ("sum += a[k] * a[m]", "sum = (sum + a[k] * a[m]) % MOD"),
        ("    int sum", "    seen.clear();\n    int sum"),
        ("n - m", "abs(n - m)"),
        ("    printf(\"%d\\n\", sum);\n", ""),
        ("if (sum", "while (sum"),
        ("max(sum, 0) / 2", "(max(sum, 0) + 1) / 2"),
        ("//m--;", "m--;"),
    ];
    assert_mends("cpp", source, &any_scale(), &rows);
    let widened = source.replace("int sum", "long long sum").replace("max(", "max<long long>(").replace("%d", "%lld");
    assert!(sources(&parse(source, "cpp"), &any_scale()).contains(&widened));
}

#[test]
fn python_is_edited_in_its_own_words_and_by_the_expected_output() {
    let source = "def f(a, b):\n    best = 10 ** 9\n    for i in range(b):\n        best = int(a / b)\n        a -= 1\n    \
        if a > 0 and best > 0:\n        print(\"YES\")\n    else:\n        print(\"NO\")\n";
    let wrong_tokens = [["YES", "Yes"], ["NO", "No"]].map(|pair| pair.map(String::from)).into();
    let rows = [
        ("10 ** 9", "10 ** 30"),
        ("range(b)", "range(b + 1)"),
        ("int(a / b)", "a // b"),
        ("int(a / b)", "min(best, int(a / b))"),
        ("        a -= 1", "    a -= 1"),
        ("a > 0 and best > 0", "a >= 0 and best >= 0"),
        ("best > 0:", "best > 0 or a == 0:"),
        ("YES\")\n    else:\n        print(\"NO", "Yes\")\n    else:\n        print(\"No"),
        ("def f", "import sys; sys.setrecursionlimit(10 ** 7)\ndef f"),
    ];
    assert_mends("py", source, &Clues { wrong_tokens, has_run_out_of_stack: true, ..any_scale() }, &rows);
}

#[test]
fn java_and_rust_are_edited_in_theirs() {
    let java = "class A { void f(List<Integer> a, Scanner in) { int n = in.nextInt(); int twice = n + n; \
        if (a.get(0) == a.get(1)) out.println(twice); } }";
    let rows = [
        ("int n = in.nextInt(); int twice", "long n = in.nextLong(); long twice"),
        ("a.get(0) == a.get(1)", "a.get(0).equals(a.get(1))"),
        ("(twice)", "(Math.abs(twice))"),
    ];
    assert_mends("java", java, &any_scale(), &rows);
    let rust = "fn f(n: usize, m: usize) { let mut s = 0i32; for i in 0..n { s = s.min(a[i]); } }";
    assert_mends("rs", rust, &any_scale(), &[("0..n", "0..m"), ("0..n", "0..n + 1"), ("min", "max"), ("i32", "i64")]);
}

#[test]
fn only_what_every_failing_case_reaches_is_likely_and_what_none_does_is_left_alone() {
    let syntax =
        parse("if a:\n    x = a + b\nif b:\n    y = a + b\nif c:\n    z = a + b\nw = a + b\na = b = 0\n", "py");
    let mut spectrum = Spectrum::default();
    spectrum.add(true, [2, 4, 7]);
    spectrum.add(true, [2, 7]);
    spectrum.add(false, [7]);
    assert_eq!(spectrum.only_in_failures(), [2]);
    let fixes = fixes_of(&syntax, &Clues { spectrum, ..Clues::default() });
    let is_a_minus = |fix: &&Fix| fix.change.replacement == "-";
    assert_eq!(Vec::from_iter(fixes.iter().filter(is_a_minus).map(|fix| fix.line)), [2, 7, 4]);
}

#[test]
fn other_line_ends_give_the_same_edits_and_the_shared_builds_parse() {
    for (ending, source) in DOGS {
        let syntax = parse(source, ending);
        assert_eq!(
            sources(&parse(&source.replace('\n', "\r\n"), ending), &any_scale()),
            sources(&syntax, &any_scale())
        );
        let fixes = fixes_of(&syntax, &any_scale());
        let changes: Vec<&Change> = fixes.iter().map(|fix| &fix.change).filter(|it| it.can_share_a_build()).collect();
        assert!(changes.len() * 10 > fixes.len() * 8, "{ending}");
        let text = with_steps(switched(&syntax, &changes[..200]).text, syntax.grammar);
        assert!(!parse(&text, ending).root().has_error(), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(40) })]

    #[test]
    fn a_broken_source_is_no_reason_to_panic(which in 0..DOGS.len(), at in 0..800_usize, gone in 0..40_usize, typed in "[(){};:é \n#\"'%]{0,3}") {
        let (ending, source) = DOGS[which];
        let at = at % (source.len() - gone);
        let syntax = parse(&[&source[..at], &typed, &source[at + gone..]].concat(), ending);
        prop_assert!(sources(&syntax, &any_scale()).iter().all(|edited| *edited != syntax.text));
    }
}
