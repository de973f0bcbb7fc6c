use super::*;
use crate::task::Overflow;

fn parsed(name: &str, source: &str) -> Syntax {
    Syntax::parse(source, Grammar::of(name.as_ref()).unwrap()).unwrap()
}

/// Leaves the shim out.
fn whole(name: &str, source: &str, rewrite: impl Fn(&Syntax) -> Option<Rewrite>) -> Option<String> {
    let syntax = parsed(name, source);
    Some(rewrite(&syntax)?.whole(&syntax).rsplit("#line 1\n").next().unwrap().into())
}

fn overflow(source: &str, code: &str, sign: &'static str) -> Overflow {
    let (line, text) = source.lines().enumerate().find(|(_, text)| text.contains(code)).unwrap();
    Overflow { file: String::new(), line: line + 1, column: text.find(code).unwrap() + 1, sign, bits: Some(32) }
}

#[test]
fn only_signed_narrow_integers_of_cpp_are_widened() {
    for (source, expected) in [
        ("int a; unsigned int b; long long int c; short int d;", "long a; unsigned int b; long long int c; long d;"),
        ("int main(int n, char **v) { int x = 1 << n; }", "int main(int n, char **v) { long x = 1L << n; }"),
        (
            "#define rep(i) for (int i = 0;;) // int\nchar *s = \"int 1\";",
            "#define rep(i) for (long i = 0L;;) // int\nchar *s = \"int 1\";",
        ),
        ("struct S { int x; S operator++(int); };", "struct S { long x; S operator++(int); };"),
        ("void f(int x) { std::printf(\"%d\", x); }", "void f(long x) { harness_printf(\"%d\", x); }"),
        ("int x = 0x3f3f3f3f; void f() { memset(); }", "long x = 0x3f3f3f3f3f3f3f3fL; void f() { memset(); }"),
    ] {
        assert_eq!(whole("a.cpp", source, |syntax| wider_integers(syntax, &[])).unwrap(), expected);
    }
    assert_eq!(whole("a.cpp", "#define int long long\nint x;", |syntax| wider_integers(syntax, &[])), None);
    let source = "#define int long long\nint x = -1LL; unsigned long long y; long double z; long long int w;";
    let expected = "#define int __int128\nint x = -((__int128)1LL); unsigned long long y; long double z; __int128 w;";
    assert_eq!(whole("a.cpp", source, widest_integers).unwrap(), expected);
}

#[test]
fn one_name_of_a_declaration_can_be_widened_alone() {
    let syntax = parsed("a.cpp", "static int n,\n  total = 0;");
    let rewrite = wider_integers(&syntax, &[]).unwrap();
    let total = &rewrite.sites[0].finer[1];
    assert_eq!((total.line, &total.names[..]), (2, &["total".to_string()][..]));
    assert!(rewrite.with_only(&[total], &syntax).ends_with("static int n; static long \ntotal = 0;"));
}

#[test]
fn java_is_widened_where_an_overflowing_value_flows() {
    let source = "class A { int f(int a, int b) { return a * b; }\n\
        void g(int n) { int[] t = new int[n]; int i = 0; t[i] = Math.max(0, f(n, n)); int x = t[0]; t[x] = 1; } }";
    let expected = "class A { long f(int a, int b) { return (long) (a) * b; }\n\
        void g(int n) { long[] t = new long[n]; int i = 0; t[i] = Math.max(0, f(n, n)); long x = t[0]; t[(int) (x)] = 1; } }";
    let twin = whole("A.java", source, |syntax| wider_integers(syntax, &[overflow(source, "* b", "*")]));
    assert_eq!(twin.unwrap(), expected);
}

#[test]
fn an_overflow_is_named_by_its_variable_or_else_its_expression() {
    let source = "int total, best[9];\nvoid f(int a, int b) {\n total += a * b;\n best[a] = best[b] + 1; }";
    let named = |code, sign| {
        let site = culprit(&parsed("a.cpp", source), &overflow(source, code, sign));
        (site.line, site.names.concat())
    };
    assert_eq!(named("+= a", "+"), (1, "total".into()));
    assert_eq!(named("* b", "*"), (3, "a * b".into()));
    assert_eq!(named("+ 1", "+"), (1, "best".into()));
    assert_eq!(named("total +=", "*"), (3, String::new()));
}

#[test]
fn a_constant_is_an_infinity_only_where_it_is_stored_as_one() {
    let names = |name, source| {
        let rewrite = larger_infinities(&parsed(name, source), Raise::Some).unwrap_or_default();
        Vec::from_iter(rewrite.sites.iter().flat_map(|site| site.names.clone())).join(",")
    };
    assert_eq!(names("a.py", "INF = 10 ** 9\ndist = [INF] * n\nMOD = 10 ** 9 + 7"), "INF");
    assert_eq!(names("a.py", "dp = [[-(1 << 40)] * n for _ in a]"), "-(1 << 40)");
    assert_eq!(names("a.cpp", "#define oo (1 << 30)\nvoid f() { vector<int> v(n, oo); }"), "oo");
    assert_eq!(names("A.java", "class A { void f() { Arrays.fill(dist, 1000000000); } }"), "1000000000");
    for source in [
        "INF = 10 ** 18\nif x > INF: print(-1)",
        "hi = 10 ** 9",
        "ans = min(ans, 10 ** 9)",
        "ans = x % 1000000007",
        "dp = [0] * 100005",
        "mx = 10 ** 9",
    ] {
        assert_eq!(names("a.py", source), "", "{source}");
    }
    let twin =
        whole("a.py", "ans = 99999\nif ans == 99999: x %= 99999", |syntax| larger_infinities(syntax, Raise::Some));
    assert_eq!(twin.unwrap(), "ans = (99999 * 10 ** 20)\nif ans == (99999 * 10 ** 20): x %= 99999");
}

#[test]
fn tables_and_the_sources_own_functions_stay_as_they_are() {
    let twin = whole("a.c", "int a[N][M], dx[4], p[20] = {2, 3};", larger_arrays);
    assert_eq!(twin.unwrap(), "int a[(N) * 2][(M) * 9 / 8 + 2], dx[4], p[20] = {2, 3};");
    let twin = whole("a.cpp", "int pow(int a); float x = std::sqrt(2) + pow(1) * .5f;", precise_floats);
    assert_eq!(twin.unwrap(), "int pow(int a); long double x = __builtin_sqrtl(2) + pow(1) * .5L;");
    let twin = whole("a.cpp", "int g; void f() { int a, b = 1, *p = new int[9]; static int s; }", |syntax| {
        Some(zeroed(syntax))
    });
    assert_eq!(twin.unwrap(), "int g; void f() { int a = {}, b = 1, *p = new int[9](); static int s; }");
}
