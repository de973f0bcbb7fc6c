use super::*;
use proptest::prelude::*;

pub(super) const DOGS: [(&str, &str); 5] = [
    ("c", include_str!("../../../examples/dogs/right.c")),
    ("cpp", include_str!("../../../examples/dogs/right.cpp")),
    ("py", include_str!("../../../examples/dogs/right.py")),
    ("java", include_str!("../../../examples/dogs/Right.java")),
    ("rs", include_str!("../../../examples/dogs/right.rs")),
];

fn parse(source: &str, ending: &str) -> anyhow::Result<Syntax> {
    Syntax::parse(source, Grammar::of(format!("right.{ending}").as_ref()).unwrap())
}

fn changes(ending: &str, source: &str) -> Vec<String> {
    let mutants = mutants_of(&parse(source, ending).unwrap());
    mutants.iter().map(|mutant| format!("{} => {}", mutant.was, mutant.becomes)).collect()
}

fn sharing(mutants: &[Mutant]) -> Vec<&Change> {
    mutants.iter().map(|mutant| &mutant.change).filter(|change| change.can_share_a_build()).collect()
}

fn assert_makes(ending: &str, source: &str, expected: &[&str]) {
    let made = changes(ending, source);
    for change in expected {
        assert!(made.iter().any(|made| made == change), "no `{change}` among {made:#?}");
    }
}

#[test]
fn every_kind_of_mistake_is_made_in_cpp() {
    let source = "typedef long long ll;\n#define rep(i, n) for (int i = 0; i < (n); i++)\n\
        const ll INF = 1e18;\nint a[200005];\n\
        int main() {\n ll sum = 0, best = LLONG_MIN;\n if (n == 1) return 0;\n seen.clear();\n\
        for (int i = 0; i < n; i++) sum += 1LL * a[i] * b % MOD;\n rep(j, m) { best = max(best, sum); }\n\
        while (k > 0 && ok) k = up[k - 1];\n}\n";
    let expected = [
        "typedef long long ll; => typedef int ll;",
        "INF = 1e18 => INF = 1000000000",
        "a[200005] => a[100002]",
        "best = LLONG_MIN => best = 0LL",
        "if (n == 1) => if (false)",
        "seen.clear(); => ",
        "i = 0 => i = 1",
        "i < n => i <= n",
        "i < n => i < n - 1",
        "1LL * a[i] * b % MOD => 1LL * a[i] * b",
        "1LL * a[i] => 1 * a[i]",
        "sum += 1LL * a[i] * b % MOD => sum = (int)(sum + (1LL * a[i] * b % MOD))",
        "rep(j, m) => rep(j, m - 1)",
        "max(best, sum) => min(best, sum)",
        "while (k > 0 && ok) => if (k > 0 && ok)",
        "k > 0 && ok => ok",
        "k - 1 => k",
    ];
    assert_makes("cpp", source, &expected);
}

#[test]
fn the_other_languages_get_them_in_their_own_words() {
    let python = "best = float('inf')\nfor i in range(n):\n    seen = 0\n    seen = 0\n    for j in row:\n        \
        best = min(best, j // 2) % M\n";
    let expected = [
        "best = float('inf') => best = 1000000000",
        "range(n) => range(n - 1)",
        "seen = 0 => ",
        "for j in row: => for j in row: … break",
        "j // 2 => int(j / 2)",
    ];
    assert_makes("py", python, &expected);
    let java = "class A { void f() { long s = Long.MAX_VALUE; s = Math.max(s, a + b); if (s <= 0) return; } }";
    let expected = [
        "s = Long.MAX_VALUE => s = 1000000000L",
        "Math.max(s, a + b) => Math.min(s, a + b)",
        "s = Math.max(s, a + b) => s = (int)(Math.max(s, a + b))",
        "s <= 0 => s < 0",
    ];
    assert_makes("java", java, &expected);
    let rust = "fn f() { let mut s = 0i64; for i in 0..n { s += a[i]; b = b.min(s); } }";
    let expected = ["0..n => 0..n - 1", "s += a[i] => s = (s + a[i]) as i32 as i64", "b.min(s) => b.max(s)"];
    assert_makes("rs", rust, &expected);
}

#[test]
fn what_a_judge_never_runs_and_what_only_reads_or_prints_is_left_alone() {
    let source = "int main() {\n#ifdef LOCAL\n x = a < b;\n#endif\n // a < b\n assert(a < b);\n puts(\"a < b\");\n \
        scanf(\"%d\", &n);\n cerr << a + 1;\n}";
    assert_eq!(changes("cpp", source), [""; 0]);
}

#[test]
fn a_source_with_other_line_ends_gives_the_same_mutants() {
    for (ending, source) in DOGS {
        for line_end in ["\r\n", "\r"] {
            assert_eq!(changes(ending, &source.replace('\n', line_end)), changes(ending, source));
        }
    }
}

#[test]
fn every_changed_source_still_parses() {
    for (ending, source) in DOGS {
        let syntax = parse(source, ending).unwrap();
        let mutants = mutants_of(&syntax);
        let sharing = sharing(&mutants);
        assert!(ending == "py" || sharing.len() * 2 > mutants.len(), "{ending:?}");
        let copies = [switched(&syntax, &sharing).text, with_marks(&syntax).0];
        for text in mutants.iter().map(|mutant| mutant.change.source(&syntax)).chain(copies) {
            assert!(!parse(&text, ending).unwrap().root().has_error(), "{text}");
        }
    }
}

#[test]
fn deep_nesting_is_passed_over_and_a_huge_source_refused() {
    let nested = format!("int main() {{ x = {}a < b{}; }}", "(".repeat(50_000), ")".repeat(50_000));
    assert!(changes("c", &nested).iter().all(|change| !change.starts_with("a < b")));
    assert!(parse(&"int x;".repeat(200_000), "c").is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn a_broken_source_is_no_reason_to_panic(which in 0..DOGS.len(), at in 0..800_usize, gone in 0..40_usize, typed in "[(){};:é \n#]{0,3}") {
        let (ending, source) = DOGS[which];
        let at = at % (source.len() - gone);
        let syntax = parse(&[&source[..at], &typed, &source[at + gone..]].concat(), ending).unwrap();
        let mutants = mutants_of(&syntax);
        let sharing = sharing(&mutants);
        let Switched { text, lines } = switched(&syntax, &sharing);
        if syntax.grammar.is_script {
            // A script's mutants are data for its shim, and have no lines.
            let as_data = |it: &Change| serde_json::json!([it.span.start, it.span.end, it.replacement]).to_string();
            prop_assert!(sharing.iter().all(|change| text.contains(&as_data(change))));
        } else {
            prop_assert!(lines.iter().all(|lines| *lines.start() > 0));
        }
        prop_assert!(with_marks(&syntax).0.len() > syntax.text.len());
    }
}
