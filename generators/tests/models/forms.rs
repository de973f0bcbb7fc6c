//! The forms that tie values to each other: what they refuse, how large they are drawn, and how far they shrink.

use crate::*;
use generators::Family;

const STACK: &str = "let Size = 0; repeat 3 { either { 1, X: 1..9, Size += 1 } or { 2, require Size > 0, Size -= 1 } }";

const SQUARE: &str = "0 0 2 0 2 2 0 2";
const SIMPLE: &str = "repeat 0..9 { X, Y: -10^19..10^19 } polygon (X, Y)";
const CONVEX: &str = "repeat 3..9 { X, Y: -9..9 } polygon (X, Y) convex strict counterclockwise";

/// A description, an input that it takes, one that it refuses, and the complaint.
const READINGS: &[(&str, &str, &str, &str)] = &[
    ("N, M: 1..3; A[N], B[M]: 4..5", "1 2\n4 5 5", "1 2\n4 5 6", "line 2: expected B, an integer from 4 to 5"),
    ("A[2]: {-1, 1}", "1 -1", "1\n0", "line 2: expected `{-1, 1}`, found A = 0"),
    ("N: 1..9; P: {-1, 2..N}", "3 3", "3 1", "expected `{-1, 2..N}`, found N = 3, P = 1"),
    ("C: {\"left\", \"R\"}", "left", "L", "expected C, one of `R`, `left`, found `L`"),
    ("C: {\"add\", \"ask\"}, X: 0..9, require C == \"add\" or X > 0", "add 0", "ask 0", "found C = ask, X = 0"),
    ("glue { C: {\"a\", \"ab\"}, X: 1..9 }", "ab3", "b3", "one of `a`, `ab`"),
    ("P: 1..10^18 prime", "999999999999999989", "3215031751", "expected `prime`, found P = 3215031751"),
    ("X: -9..9, require not prime(X) and X not in {0, 6..9}", "-7", "8", "found X = 8"),
    ("A, B: -9..9, require gcd(A, B) == 2", "-4 6", "4 8", "`gcd(A, B) == 2`, found A = 4, B = 8"),
    ("A[3]: 1..30; require gcd(A) == 1", "6 10 15", "6 10 14", "found a total of 2"),
    ("A[3]: 0..9; require count(A, 0) == 1 and count(A > 5) < 2", "0 6 1", "0 0 1", "found a total of"),
    ("P[I in 1..3]: permutation where P[I] != I", "2 3 1", "3\n2\n1", "line 2: expected `P[I] != I`, found I = 2"),
    ("repeat 3 { T: prev(T, 0)+1..9 }", "1 2 9", "1\n5\n5", "line 3: expected T, an integer from 6 to 9"),
    ("A[3]: -9..9 where A < prev(A) and A != 0", "9 1 -1", "9 1 1", "found A = 1, prev(A) = 1"),
    ("repeat 2 { A[2]: 1..9 where A > prev(A) }", "8 9 1 2", "8 9\n2 1", "line 2: expected `A > prev(A)`"),
    ("repeat 2 { L: prev(R, 0)+1..9, R: L..9 }", "1 4 5 5", "1 4\n4 5", "line 2: expected L, an integer from 5 to 9"),
    (STACK, "1 7 2 1 7", "1 7\n2\n2", "line 3: expected `Size > 0`, found Size = 0"),
    ("let K = 0; repeat 2 { either { 1, K += 1 } or { 2, X: 1..K } }", "1 2 1", "2 1 1", "the empty range 1..0"),
    ("let S = set; repeat 2 { X: 1..9, add X to S }; Y: 1..9, remove Y from S", "1 2 2", "1 2 3", "found Y = 3"),
    ("let S = set; repeat 2 { X: 1..9, add X to S }; require len(S) == 2", "1 2", "1 1", "found len(S) = 1"),
    (
        "let S = multiset; repeat 2 { X: 1..9, add X to S }; repeat 2 { Y: 1..9, remove Y from S }",
        "1 1 1 1",
        "1 2 1 1",
        "there for `remove Y from S`",
    ),
    (
        "let S = set; repeat 2 { X, Y: 1..9, require (X, Y) not in S, add (Y, X) to S }",
        "1 2 1 2",
        "1 2 2 1",
        "found X = 2, Y = 1",
    ),
    ("let K = 0; either { K += 1, 1, 1 } or { 1, 2 }; require K == 0", "1 2", "1 1", "found K = 1"),
    ("graph(3, 2) directed route 1 to 3", "2 3 1 2", "1 2\n3 2", "line 2: expected a route from 1 to 3, found none"),
    ("graph(10^9, 2) from 0 route 0 to 77", "5 0 77 5", "5 0 77 6", "a route from 0 to 77"),
    ("graph(10^9, 1) directed route 1 to 1", "5 6", "5 5", "a loop"),
    ("graph(3, 2) directed route 2 to all", "2 3 3 1", "2 3 1 3", "a route from 2 to 1"),
    ("graph(3, 2) directed route all to 3", "2 3 1 3", "2 3 2 1", "a route from 1 to 3"),
    ("graph(3, 3) directed route all to all", "1 2 2 3 3 1", "1 2 2 3 1 3", "a route from 2 to 1"),
    ("S: 1..9; graph(2, 1) route S to 2", "1 1 2", "3 1 2", "an end that is none"),
    ("graph(4, 4) bipartite", "1 2 2 3 3 4 4 1", "1 2\n2 3\n3 1\n4 1", "line 3: expected a bipartite graph"),
    ("graph(4, 3) forest", "1 2 2 3 3 4", "1 2 2 3 3 1", "no cycle"),
    ("tree(3) ascending", "1 3 2 3", "1 3\n3 2", "line 2: expected the lower end first"),
    (
        "repeat 2 { A[2]: 1..9 } symmetric",
        "1 2 2 3",
        "1 2\n4 3",
        "line 2: expected 2 in row 2, column 1 of the symmetric A",
    ),
    (
        "repeat 2 { A[2]: {5, 7} } symmetric diagonal 0",
        "0 5 5 0",
        "0 5\n5 7",
        "line 2: expected 0 on the diagonal of A",
    ),
    ("repeat 2 { A[2]: 1..9 } symmetric diagonal 0", "0 5 5 0", "0 0\n0 0", "line 1: expected A, an integer from 1"),
    ("repeat 2 { A[2]: -9..9 } antisymmetric diagonal 0", "0 5 -5 0", "0 5\n5 0", "line 2: expected -5 in row 2"),
    ("repeat 2 { A[2]: {\"no\", \"yes\"} } symmetric diagonal \"no\"", "no yes yes no", "no yes no no", "found no"),
    ("repeat 2 { S: string(2, \"NY\") } symmetric diagonal \"-\"", "-Y Y-", "-Y\nN-", "line 2: expected `Y` in row 2"),
    ("repeat 2 { S: string(2, \"NY\") } symmetric diagonal \"-\"", "-N N-", "--\n--", "line 1: expected S, a word"),
    ("repeat 3 { S: string(3, \"WDL\") } antisymmetric diagonal \"-\"", "-WD L-L DW-", "-WD W-L DW-", "expected `L`"),
    ("N: 1..9; repeat N { A[2*N-1]: 1..9 } symmetric", "1 1", "2 1 1 1 1 1 1", "a square matrix, found 2 rows of 3"),
    (
        "repeat 3 { L: 1..9, R: L..9 } disjoint L..R",
        "7 9 1 3 4 4",
        "7 9\n1 3\n4 7",
        "line 3: expected disjoint intervals",
    ),
    ("repeat 3 { L: 1..9, R: L..9 } disjoint L..R-1", "4 9 1 4 2 2", "1 9 9 9 2 3", "number 3 overlaps number 1"),
    ("repeat 2 { X, R: 1..9 } disjoint X-R..X+R", "2 1 5 1", "2 1 5 2", "number 2 overlaps number 1"),
    (r#"S: string(3, 'a-z,"')"#, "a,\"", "a,'", "found the character"),
    ("glue { N: 1..9, \"x\", M: 1..9 }; repeat N { A[M]: 1..N }", "2x1\n1\n2", "2x1\n1\n3", "an integer from 1 to 2"),
    ("glue { H: 1..9 }, glue { H: 1..9 }, X: H..9", "9 2 2", "1 3 2", "an integer from 3 to 9"),
    ("glue { H: 1..9 }; repeat 1 { H: 1..9, require sum(H) == 2 }", "9\n2", "1\n1", "a total of 1"),
    ("glue { S: string(2, \"ab\"), 0 }; require count(S, \"a\") == 1", "ab0", "aa0", "expected `count"),
    (
        "repeat 2 { glue { H: 1..9, \":\", M: 1..9 } } distinct (H, M)",
        "1:1\n1:2",
        "1:2\n1:2",
        "distinct values of H, M",
    ),
    ("repeat 1..3 { X, Y: 1..9 } inline; Z: 0..0", "1 2 3 4\n0", "1 2 3\n0", "expected Y"),
    ("S: string(3, \"a-z\") distinct", "cab", "cac", "expected distinct letters in S, found `c` twice"),
    ("S: string(3, \"a-z\") sorted", "aab", "aba", "sorted order, found `a` after `b`"),
    ("S: string(3, \"a-z\") sorted descending distinct", "cba", "cbb", "`b` twice"),
    ("W[2]: string(2, \"ab\") distinct", "aa bb", "ab ab", "distinct values of W"),
    ("S, W[2]: string(2, \"ab\") sorted", "ba aa ba", "ab ba aa", "W in sorted order"),
    ("repeat 2 { S: string(2, \"ab\") } distinct S", "aa bb", "ab ab", "distinct values of S"),
    ("S: string(1..3, \"ab\") where len(S) % 2 == 1", "aba", "ab", "found len(S) = 2"),
    ("W[2]: string(1..3, \"ab\") where W[1] != \"a\" distinct", "b ba", "b ab", "expected `W[1] != \"a\"`"),
    ("W[I in 1..2]: string(3, \"ab\") where count(W, \"a\") == I", "abb aab", "abb abb", "found I = 2"),
    ("K: 1..9; A[4]: 1..K covering", "3 3 1 2 1", "3 3 1 3 1", "expected every value to occur in A, found no 2"),
    ("K: 1..10^18; A[2]: 1..K covering", "2 2 1", "1000000000000000000 2 1", "found no 3"),
    ("A[3]: {\"up\", \"down\"} covering", "up down up", "up up up", "found no down"),
    ("A[3]: {-1, 5..6} covering", "6 -1 5", "6 -1 6", "found no 5"),
    ("S: string(4, \"a-c\") covering", "cabc", "caac", "expected every letter to occur in S, found no `b`"),
    ("A[3]: 1..3; repeat V in 1..2 { require count(A, V) >= 1 }", "2 1 1", "1 3 1", "found V = 2"),
    ("A[4]: 1..9; repeat I in 1..4 { require count(A, A[I]) == 2 }", "7 1 1 7", "7 7 1 2", "found I = 3"),
    ("A[2]: 0..9 decimals 1; X: 1..9, require count(A, X) == 1", "0.2 2.0 2", "0.2 3.0 2", "found X = 2"),
    ("S: string(2, \"a-z\"); C: {\"a\", \"b\"}, require count(S, C) > 0", "xa a", "xa b", "found C = b"),
    (SIMPLE, SQUARE, "0 0 1 1", "at least 3 vertices, found 2"),
    (SIMPLE, SQUARE, "", "at least 3 vertices, found 0"),
    (SIMPLE, "0 0 1 0 2 0 1 1", "0 0\n2 0\n1 0\n1 1", "line 2: expected a simple polygon, found that it doubles back"),
    (
        SIMPLE,
        "0 0 0 4 1 1 4 0",
        "0 0\n2 2\n2 0\n0 2",
        "line 3: expected a simple polygon, found that the edge from vertex 3",
    ),
    (SIMPLE, "0 0 4 0 4 4 2 1 0 4", "0 0 4 0 4 4 2 0 0 4", "meets that from vertex 1 to 2"),
    (SIMPLE, SQUARE, "0 0 1 1 2 0 2 2 1 1 0 2", "vertex 5 repeats vertex 2"),
    (
        SIMPLE,
        "-1000000000000000000 -1000000000000000000 1000000000000000000 999999999999999999 0 0",
        "0 0 1 0 0 1000000000000000001",
        "within 10^18",
    ),
    (CONVEX, SQUARE, "0 0 0 2 2 0", "expected a counterclockwise polygon"),
    (CONVEX, SQUARE, "0 0\n4 0\n1 1\n0 4", "line 3: expected a convex polygon"),
    (CONVEX, SQUARE, "0 0\n1 0\n2 0\n0 4", "line 2: expected a strict polygon"),
    (CONVEX, SQUARE, "0 3 -2 -3 3 1 -3 1 2 -3", "a simple polygon"),
];

#[test]
fn a_breach_is_refused_with_its_line_and_its_rule() {
    for (description, valid, invalid, complaint) in READINGS {
        let model = described(description);
        assert_eq!(model.validate(valid.as_bytes(), Rules::default()), Ok(()), "{description}");
        let error = model.validate(invalid.as_bytes(), Rules::default()).expect_err(description).to_string();
        assert!(error.contains(complaint), "{description}: {error}");
    }
}

/// A description, and words of its error.
const MISTAKES: &[(&str, &str)] = &[
    ("N, M", "`N` needs a `:`"),
    ("N, N: 1..9", "defined already"),
    ("X: {}", "expected a number"),
    ("X: {1, \"a\"}", "put all in quotes"),
    ("X: {\"a b\"}", "hold blanks"),
    ("X: {\"add\"}, require X == \"ad\"", "only if an earlier set has it"),
    ("A[3]: {\"up\", \"down\"} sorted", "no order"),
    ("X, Y: 1..9 where X > 1", "says nothing about `Y`"),
    ("A[3]: 1..9 where sum(A) < 9", "before it is complete"),
    ("X: 0..9 decimals 1 prime", "only an integer"),
    ("A[3]: 1..9; require count(A) == 1", "expected a condition"),
    ("X: 1..9, require X > prev(X)", "no previous row"),
    ("repeat 3 { X: prev(X)..9 }", "no value in the first row"),
    ("repeat 3 { X: prev(Y, 0)..9 }", "not a number of these rows"),
    ("repeat 3 { X: 1..9, Y: prev(Y, X)..9 }", "not known before the first row"),
    ("repeat 3 { X: prev(X, 0)..9 decimals 2 }", "comes after its range"),
    ("N: 1..9, N += 1", "not a running number"),
    ("let K = 0; X: 1..9, add X to K", "not a set or a multiset"),
    ("let S = set; X: 1..S", "is a collection"),
    ("let S = set; X: 1..9, add X to S, add (X, X) to S", "another number of values"),
    ("let K = 0; X: 1..9; require sum(K) > 0", "nothing to total"),
    (r#"S: string(3, "a-z,\"")"#, "in single quotes"),
    ("repeat 2 { glue { H: 1..9 } }; X: 1..H", "closing brace"),
    ("either { glue { H: 1..9 } } or { X: 1..H }", "closing brace"),
    ("repeat 2 { X: 1..9 }; glue { H: 1..9 }; require count(X, H) == 1", "unknown name `H`"),
    ("repeat 3 { X: 1..9; Y: 1..9 } inline", "this block has several"),
    ("repeat 3 { X: 1..9, Y: 1..9 },", "} inline`"),
    ("A[3]: { X: 1..9, Y: 1..9 }", "} inline`"),
    ("A[3]: (1..9, 1..9)", "} inline`"),
    ("(X, Y)[3]: 1..9", "} inline`"),
    ("S: string(4, \"abc\") distinct", "4 letters cannot be distinct in an alphabet of 3"),
    ("S: string(4, \"()\") balanced sorted", "does not apply here"),
    ("N: 1..9; S: string(N, \"ab\") where N > 1", "says nothing about `S`"),
    ("W[3]: string(2, \"ab\"); require len(W) > 1", "as in `where len(W) > 1`"),
    ("A[I in 1..3]: 1..I covering", "one range for all elements"),
    ("W[3]: string(2, \"ab\") covering", "for the letters of each word"),
    ("X: 1..9 covering", "does not apply here"),
    ("graph(3, 2) route 1 3", "expected `to`"),
    ("graph(3, 2) route 1 to 3 route 3 to 1", "given twice"),
    ("graph(3, 3) directed acyclic route all to all", "do not go together"),
    ("graph(3, 2) bipartite loops", "do not go together"),
    ("N, M: 1..9; repeat N { A[M]: 1..9 } symmetric", "not square"),
    ("repeat 3 { X: 1..9 } symmetric", "one array or one word"),
    ("repeat 3 { A[3]: 0..1 } antisymmetric", "must say its diagonal"),
    ("repeat 3 { S: string(3, \"01\") } symmetric diagonal 0", "a character in quotes"),
    ("repeat I in 1..3 { A[3]: 0..1 } symmetric diagonal I", "not known before the first row"),
    ("repeat 3 { L, R: 1..9 } disjoint L", "expected `..`"),
    ("N: 1..9; repeat 3 { L, R: 1..9 } disjoint 1..N", "one or two numbers of its row"),
    ("repeat 3 { X, Y, Z: 1..9 } polygon (X, Y, Z)", "two numbers of its row"),
    ("repeat 3 { X: 1..9, Y: 1..X } polygon (X, Y)", "the same range in every row"),
    ("repeat 3 { X, Y: 1..9 } polygon (X, Y) clockwise counterclockwise", "given twice"),
    ("repeat 3 { X, Y: 1..9 } polygon (X, Y) convx", "did you mean `convex`"),
    ("repeat 3 { X, Y: 1..9 } convex polygon (X, Y)", "`polygon` comes first"),
    ("repeat 3 { L, R: 1..9 } disjoint (L, R)", "written as a range"),
];

#[test]
fn a_misused_form_is_explained() {
    for (description, words) in MISTAKES {
        let error = Described::new(description, &[]).err().map(|error| error.to_string());
        assert!(error.as_ref().is_some_and(|error| error.contains(words)), "{description}: {error:?}");
    }
}

#[test]
fn names_that_share_a_range_draw_as_if_each_had_its_own() {
    let shared = described("N, M: 1..50; A[N], B[I in 1..M]: 1..99 distinct; repeat M { X, Y: 1..N }");
    let apart = described(
        "N: 1..50, M: 1..50; A[N]: 1..99 distinct, B[I in 1..M]: 1..99 distinct; repeat M { X: 1..N, Y: 1..N }",
    );
    for number in 0..40 {
        assert_eq!(drawn(&shared, Size::Small, number), drawn(&apart, Size::Small, number));
    }
}

/// Each follows `N: 3..LARGEST;`.
pub const SIZED: &[&str] = &[
    "A[N]: {-1, 1}; require sum(A) >= 0",
    "A[N]: {-1, 1..N}; repeat N { C: {\"L\", \"R\", \"stay\"}, D: {1, 10^9} }",
    "A[N]: 2..10^9 prime",
    "A[N]: 2..3*10^6 prime distinct sorted",
    "A[N]: 1..10^18 distinct where A % 10^6 == 7",
    "repeat N { A, B: 1..10^9, require gcd(A, B) == 1 }",
    "A[N]: 1..10^9; require gcd(A) == 1000",
    "K: 0..N; A[N]: 0..10^9; require count(A, 0) == K",
    "A[N]: {0, 5, 7}; require count(A > 0) <= N/2 and count(A, 7) >= 1",
    "A[N]: -10^9..10^9 where abs(A) >= 10^8 and A % 2 == 1 sorted",
    "P[I in 1..N]: permutation where P != I",
    "repeat N { X, Y: 1..10^9 } distinct (X, Y) inline sorted X; repeat N { L: 1..N, R: L..N }, K: 1..9",
    "repeat N { T: prev(T, 0)+1..10^9, X: 1..9 }",
    "S: string(N, \"a-z\") sorted descending; repeat N { W: string(1..9, \"a-e\") distinct } inline",
    "W[N]: string(1..6, \"a-z\") where W[1] != \"a\" and count(W, \"a\") >= 1 and len(W) % 2 == 1",
    "W[N]: string(1..8, \"a-z\") distinct where W[3] == \"x\"",
    "S: string(N, \"ab\") where count(S, \"a\") == N/2",
    "repeat N { T: prev(T, 0)+1..N }",
    "K: 1..N; A[N]: 1..K covering; B[N]: 0..K-1 covering sorted descending; C[N]: {-1, 7, 10^9} covering",
    "K: 1..N; A[N]: 1..K; repeat V in 1..K { require count(A, V) >= 1 }",
    "A[2*N]: 1..N; repeat V in 1..N { require count(A, V) == 2 }",
    "S: string(N, \"xyz\") covering; T: string(N, \"a-z\"); repeat C in \"a\"..\"c\" { require count(T, C) > 0 }",
    "A[N]: -10^9..10^9 where A <= prev(A) - 1000",
    "A[N]: 1..3 where A != prev(A)",
    "M: 1..10^9; repeat N { L: prev(R, 0)+1..M, R: L+1..M }",
    "repeat N { X, Y: 1..10^9, require abs(X - prev(X)) + abs(Y - prev(Y)) == 1 }",
    "let Size = 0; repeat N { either { 1, X: 1..9, Size += 1 } or { 2, K: 1..Size, Size -= K } or { 3, require Size > 0 } }",
    "let Depth = 0; repeat I in 1..2*N { either { 1, X: 1..9, Depth += 1 } or { 2, Depth -= 1 }; require 0 <= Depth <= 2*N - I }",
    "let Sum = 0; repeat N { X: -10^9..10^9, Sum += X, require 0 <= Sum <= 10^9 }",
    "let Left = 10^9; repeat N { X: 1..Left, Left -= X }",
    "let S = set; repeat N { either { 1, X: 1..10^9 where X not in S, add X to S } or { 2, X: 1..10^9, remove X from S } }",
    "let E = multiset; repeat N { either { 1, U, V: 1..N, add (U, V) to E } or { 2, U, V: 1..N, remove (U, V) from E } }",
    "M: 0..2*N; graph(N, M) directed route 1 to N, W: 1..10^9",
    "M: 0..N/2, S, T: 1..N; graph(N, M) forest route S to T",
    "M: 0..2*N; graph(N, M) directed acyclic route 1 to all",
    "M: 0..2*N; graph(N, M) directed ascending route all to N",
    "M: 0..2*N; graph(N, M) directed ascending connected route 2 to N-1",
    "M: 0..N+9; graph(N, M) directed route all to all",
    "M: 0..3*N; graph(N, M) bipartite connected ascending",
    "M: 0..3*N; graph(N, M) bipartite directed from 0 route N-1 to 0",
    "tree(N) ascending; tree(N) rooted ascending",
    "M: 1..10^9; repeat N { L: 1..M, R: L..M, W: 1..9 } disjoint L..R",
    "repeat N { L, R: 1..9*N, require L < R } disjoint L..R sorted L descending",
    "repeat N { D: 1..1000, S: 0..10^9-D } disjoint S..S+D-1",
    "repeat N { R: 1..10^9, L: 0..R-1 } disjoint L..R-1",
    "repeat N { X: -10^9..10^9, R: 1..10^9 } disjoint X-R..X+R",
    "repeat N { X: 1..10^9 } disjoint X..X+999",
    "repeat N { X, Y: -10^9..10^9 } polygon (X, Y) convex strict counterclockwise",
    "repeat N { X, Y: 0..10^7 } polygon (X, Y) convex clockwise",
    "repeat N { X, Y: -10^18..10^18 } polygon (X, Y) strict",
    "repeat N { X, Y: 0..500, C: 1..9 } polygon (X, Y) counterclockwise",
];

/// Each follows `N: 3..LARGEST;` too, and has N lines of N entries.
pub const MATRICES: &[&str] = &[
    "repeat N { A[N]: 1..10^9 } symmetric diagonal 0",
    "repeat I in 1..N { C: 1..9, A[J in 1..N]: {-1, 1..N} } symmetric",
    "repeat N { A[N]: -1.0..1.0 decimals 2 } antisymmetric diagonal 0",
    "repeat N { S: string(N, \"01\") } symmetric diagonal \"0\"",
    "repeat 2 { repeat N { S: string(N, \"WDL\") } antisymmetric diagonal \"-\" }",
];

pub fn sized(form: &str, largest: usize) -> String {
    format!("N: 3..{largest}; {form}")
}

#[test]
fn the_largest_size_is_reached_in_every_family() {
    let lists = SIZED.iter().map(|form| (form, 1000));
    for (form, largest) in lists.chain(MATRICES.iter().map(|form| (form, 100))) {
        let model = described(&sized(form, largest));
        for family in 0..model.families().len() {
            let case = Case { family: Some(family), ..Case::new(Seed(7), Size::Max, 0) };
            let input = model.draw(&case).unwrap_or_else(|error| panic!("{error}"));
            let Family { name, killer, .. } = model.families()[family];
            assert_eq!(model.validate(&input, STRICT), Ok(()), "{form} in {name}");
            let chooses_its_size = killer.is_some() || matches!(name, "dense" | "one-huge" | "many-small" | "apart");
            let count = numbers(&input)[0];
            assert!(chooses_its_size || count == largest as i128, "{count} for {form} in {name}");
        }
    }
}

#[test]
fn two_hundred_thousand_rows_are_drawn() {
    for form in SIZED {
        let model = described(&sized(form, 200_000));
        let input = drawn(&model, Size::Max, 1);
        assert_eq!(model.validate(&input, STRICT), Ok(()), "{form}");
        assert_eq!(numbers(&input)[0], 200_000, "{form}");
    }
}

type Trait = fn(&[i128]) -> bool;

/// A description, a trait of its numbers, and the smallest input with that trait.
const SHRINKINGS: &[(&str, Trait, &str)] = &[
    ("N: 1..99; A[N]: 2..10^9 prime", |v| v[1..].iter().any(|&a| a > 1000), "1 1009"),
    ("N: 1..99; A[N]: {-1, 5, 100..10^9}", |v| v[1..].iter().any(|&a| a > 5), "1 100"),
    ("A, B: 1..10^9, require gcd(A, B) == 1", |v| v[0] > 1 && v[1] > 1, "2 3"),
    ("N: 1..99; A[N]: 0..99; require count(A, 0) == 1", |v| v[0] > 1, "2 0 1"),
    ("N: 1..99; repeat N { T: prev(T, 0)+1..10^9 }", |v| v[0] > 2, "3 1 2 3"),
    ("N: 1..99; repeat N { X, Y: 1..99, require abs(X - prev(X)) + abs(Y - prev(Y)) == 1 }", |v| v[0] > 1, "2 1 1 1 2"),
    (
        "N: 1..99; let K = 0; repeat N { either { 1, K += 1 } or { 2, require K > 0, K -= 1 } }",
        |v| v[1..].ends_with(&[2, 2]),
        "4 1 1 2 2",
    ),
    (
        "N: 1..99; let S = set; repeat N { either { 1, X: 5..10^9, add X to S } or { 2, X: 5..10^9, remove X from S } }",
        |v| v[1..].contains(&2),
        "2 1 5 2 5",
    ),
    ("N: 1..99; repeat N { X, Y: 1..99 } inline", |v| v[1..].chunks(2).any(|pair| pair[0] > pair[1]), "1 2 1"),
    ("N: 1..99, K: 1..N; A[N]: 1..K covering", |v| v[1] > 2 && v[2] == v[1], "3 3 3 1 2"),
    ("N: 1..99, K: 1..N; A[N]: 1..K; repeat V in 1..K { require count(A, V) > 0 }", |v| v[0] > v[1], "2 1 1 1"),
    ("N: 2..99, M: 1..99; graph(N, M) directed route 1 to N", |v| v[1] > 0, "2 1 1 2"),
    ("N: 2..99, M: 1..99; graph(N, M) directed route all to all", |v| v[1] > 0, "2 2 1 2 2 1"),
    ("N: 2..99, M: 1..99; graph(N, M) bipartite connected ascending", |v| v[0] > 2, "3 2 1 2 1 3"),
    ("N: 1..99; repeat N { A[N]: 1..10^9 } symmetric diagonal 0", |v| v[1..].iter().any(|&a| a > 6), "2 0 7 7 0"),
    ("N: 1..9; repeat N { S: string(N, \"12\") } antisymmetric diagonal \"3\"", |v| v[0] > 2, "3 311 231 223"),
    ("N: 1..99; repeat N { L: 1..10^9, R: L+1..10^9 } disjoint L..R", |v| v[0] > 2, "3 1 2 3 4 5 6"),
    ("N: 1..99; repeat N { L: 1..10^9, R: L..10^9 } disjoint L..R", |v| v[0] > 1 && v[1] > v[3], "2 2 2 1 1"),
];

#[test]
fn shrinking_keeps_the_rules_on_the_way_to_the_smallest() {
    for (description, fails, smallest) in SHRINKINGS {
        let model = described(description);
        let inputs = (0..200).map(|number| drawn(&model, Size::Small, number));
        let starts: Vec<Vec<u8>> = inputs.filter(|input| fails(&numbers(input))).take(8).collect();
        assert_eq!(starts.len(), 8, "{description}");
        for start in starts {
            let result = minimized(&model, &start, |input| fails(&numbers(input)));
            assert_eq!(numbers(&result.input), numbers(smallest.as_bytes()), "{description} from {}", text(&start));
        }
    }
}

/// A description, and a trait that some of its small inputs have and some lack.
const VARIETIES: &[(&str, Trait)] = &[
    ("A[9]: {-1, 1..10^9}", |v| v.contains(&-1)),
    ("A[9]: {1, 2, 10^9}", |v| v.contains(&1) && v.contains(&2) && v.contains(&1_000_000_000)),
    ("A[9]: 2..10^9 prime", |v| v.contains(&2)),
    ("A[9]: 2..10^9 prime", |v| v.contains(&999_999_937)),
    ("A[9]: 0..10^9; require count(A, 0) == 1", |v| v[0] == 0),
    ("A[9]: 0..10^9; require count(A, 0) == 1", |v| v[8] == 0),
    ("repeat 50 { T: prev(T, 0)+1..10^9 }", |v| v[49] < 1000),
    ("repeat 50 { T: prev(T, 0)..10^9 }", |v| (10_i128.pow(8)..9 * 10_i128.pow(8)).contains(&v[25])),
    ("let K = 0; repeat 40 { either { 1, K += 1 } or { 2, require K > 0, K -= 1 } }", |v| {
        v[..20] == [1; 20] && v[20..] == [2; 20]
    }),
    ("graph(20, 25) directed route 1 to 20", |v| v.chunks(2).any(|edge| edge == [1, 20])),
    ("graph(20, 25) directed route all to all", |v| {
        (1..=20).any(|hub| v.iter().filter(|&&end| end == hub).count() > 6)
    }),
    ("repeat 9 { L: 1..10^9, R: L..10^9 } disjoint L..R", |v| v.is_sorted()),
    ("repeat 9 { L: 1..10^9, R: L..10^9 } disjoint L..R sorted L", |v| v[1] + 1 == v[2] && v[1] - v[0] > 1000),
    ("repeat 9 { X, Y: -10^9..10^9 } polygon (X, Y) convex", |v| turns(v).contains(&0)),
    ("repeat 9 { X, Y: -10^9..10^9 } polygon (X, Y) convex", |v| turns(v).contains(&1)),
    ("repeat 9 { X, Y: -10^9..10^9 } polygon (X, Y) convex", |v| v.contains(&1_000_000_000)),
    ("repeat 9 { X, Y: -10^9..10^9 } polygon (X, Y) counterclockwise", |v| turns(v).contains(&-1)),
];

/// 1, 0 or -1 where a list of coordinates turns left, goes straight on or turns right.
fn turns(coordinates: &[i128]) -> Vec<i128> {
    let corners = coordinates.as_chunks::<2>().0.windows(3).map(|corner| [corner[0], corner[1], corner[2]]);
    corners.map(|[a, b, c]| ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).signum()).collect()
}

#[test]
fn a_polygon_shrinks_to_single_digits() {
    for options in ["", "strict clockwise", "convex", "convex strict counterclockwise"] {
        let model = described(&format!("N: 3..99; repeat N {{ X, Y: -10^9..10^9 }} polygon (X, Y) {options}"));
        for number in 0..20 {
            let start = drawn(&model, Size::Medium, number);
            let result = minimized(&model, &start, |input| numbers(input)[0] >= 6).input;
            assert_eq!(model.validate(&result, STRICT), Ok(()), "{options}");
            assert!(numbers(&result).iter().all(|value| value.abs() < 10), "{options}: {}", text(&result));
            assert_eq!(numbers(&result)[0], 6, "{options}");
        }
    }
}

/// Rows after `N: 3..10^5;` whose ranges hold fewer, and how many the largest size must still reach.
const CRAMPED: &[(&str, i128)] = &[
    ("repeat N { L: 1..1000, R: L+1..1000 } disjoint L..R", 500),
    ("repeat N { X, Y: 0..3 } polygon (X, Y) convex strict", 8),
    ("repeat N { X, Y: -10^4..10^4 } polygon (X, Y) convex strict", 2590),
    ("repeat N { X: 0..10^9, Y: 0..1 } polygon (X, Y) convex strict", 4),
    ("repeat N { X, Y: 0..100 } polygon (X, Y) convex", 400),
    ("repeat N { X, Y: 0..1 } polygon (X, Y) strict", 4),
    ("repeat N { X, Y: 1..30 } polygon (X, Y)", 900),
    ("repeat N { X, Y: 1..100 } polygon (X, Y) strict", 1000),
];

#[test]
fn narrow_ranges_are_filled() {
    for (form, least) in CRAMPED {
        let model = described(&sized(form, 100_000));
        for number in 0..4 {
            let count = numbers(&drawn(&model, Size::Max, number))[0];
            assert!(count >= *least, "{count} for {form}");
        }
    }
}

#[test]
fn a_count_that_is_not_written_fills_its_ranges_too() {
    let model = described("repeat 3..99 { X, Y: 0..3 } polygon (X, Y) convex strict");
    assert_eq!(numbers(&drawn(&model, Size::Max, 0)).len(), 2 * 8);
}

#[test]
fn draws_vary() {
    for (row, (description, has_trait)) in VARIETIES.iter().enumerate() {
        let model = described(description);
        let with = (0..200).filter(|&number| has_trait(&numbers(&drawn(&model, Size::Small, number)))).count();
        assert!((4..=196).contains(&with), "row {row}: {with} of 200 for {description}");
    }
}

#[test]
fn the_words_of_forms_are_free_as_names() {
    let names = [
        "where",
        "prime",
        "gcd",
        "let",
        "add",
        "remove",
        "set",
        "prev",
        "all",
        "route",
        "symmetric",
        "polygon",
        "disjoint",
    ];
    for name in names {
        let model = described(&format!("{name}: 2..2, X: {name}..{name}; A[{name}]: 1..1; require {name} == X"));
        assert_eq!(text(&drawn(&model, Size::Tiny, 0)), "2 2\n1 1\n");
    }
}

#[test]
fn a_cover_is_left_room_wherever_its_length_is_decided() {
    let descriptions = [
        "K: 1..10^9, N: 1..300; A[N]: 1..K covering",
        "N: 1..300; A[N]: 1..40 covering",
        "K: 1..40; A[1..300]: 1..K covering",
        "S: string(1..300, \"a-z\") covering",
        "T: 1..30; repeat T { N: 1..300, K: 1..300; A[N]: 1..K covering }; require sum(N) <= 300",
    ];
    for description in descriptions {
        let model = described(description);
        for number in 0..8 {
            assert_eq!(model.validate(&drawn(&model, Size::Tiny, number), STRICT), Ok(()), "{description}");
            assert!(drawn(&model, Size::Max, number).len() > 300, "{description}");
        }
    }
}
