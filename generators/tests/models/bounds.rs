//! The largest size holds as much as the description allows, and says so where it does not.

use crate::*;

/// Each list's name, its elements, and the most that it may have.
fn volumes(model: &Described, input: &[u8], subtask: Option<usize>) -> Vec<(String, u64, u64)> {
    assert_eq!(model.validate(input, Rules { subtask, strict: true }), Ok(()), "{}", model.summary());
    let counts = model.volumes(input, subtask).into_iter().map(|volume| volume.count);
    counts.map(|count| (count.name, count.largest, count.bound.unwrap())).collect()
}

#[test]
fn counts_that_multiply_reach_their_full_product() {
    let rows = [
        ("N, M: 1..2100; repeat N { S: string(M, \".#\") }", "N*M", 4_410_000),
        ("N: 1..2100; repeat N { S: string(N, \"01\") }", "N*N", 4_410_000),
        ("N, M: 1..10^5; repeat N { S: string(M, \"ab\") }; require N*M <= 4410000", "N*M", 4_410_000),
        ("N: 1..10^4, M: 1..3; repeat N { A[M]: 1..9 }", "N*M", 30_000),
        ("N, M, K: 1..200; repeat N { A[K]: 0..1 }; repeat K { B[M]: 0..1 }", "N*K", 40_000),
        ("N, M: 1..200; repeat I in 1..N { A[M]: 0..1 }; require N + M <= 200", "N*M", 10_000),
        ("N, M: 1..10^7; repeat N { A[M]: 0..1 }; require N*M <= 10^6", "N*M", 1_000_000),
        ("T: 1..30; repeat T { N, M: 1..20; repeat N { A[M]: 0..1 } }", "sum(N*M)", 12_000),
        ("T: 1..1000; repeat T { N: 1..50; A[N]: 0..1 }; require sum(N) <= 2000", "sum(N)", 2000),
        ("repeat 1..10^4 { S: string(1..3, \"ab\") }", "characters of S", 30_000),
    ];
    for (description, name, full) in rows {
        let model = described(description);
        for number in 0..2 {
            let (known, found, bound) = volumes(&model, &drawn(&model, Size::Max, number), None).remove(0);
            assert_eq!(known, name);
            assert!(found.min(bound) >= full - full / 100 && bound <= full, "{found} of {bound} in {description}");
        }
    }
}

#[test]
fn the_other_families_fill_nested_counts_too() {
    let model = described("T: 1..5; repeat T { N: 1..30, M: 1..4; repeat N { A[M]: 0..9 } }");
    for (family, known) in model.families().iter().enumerate().filter(|(_, it)| it.takes_turns() && it.name != "low") {
        let input = model.draw(&Case { family: Some(family), ..Case::new(Seed(7), Size::Max, 0) }).unwrap();
        assert_eq!(volumes(&model, &input, None)[0].1, if known.name == "one-huge" { 120 } else { 600 });
    }
}

#[test]
fn a_grid_over_the_limit_fills_the_limit_and_keeps_its_own_bound() {
    let model = described("N, M: 1..5000; repeat N { S: string(M, \".\") }");
    let volumes = model.volumes(&drawn(&model, Size::Max, 0), None);
    assert_eq!((volumes[0].count.largest, volumes[0].count.bound), (4472 * 4472, Some(25_000_000)));
    assert!(volumes[0].is_product && volumes[0].is_short());
}

#[test]
fn a_subtask_has_its_own_full_product() {
    let model = Described::new("N, M: 1..3000; repeat N { A[M]: 0..1 }", &["M <= 2"]).unwrap();
    let input = model.draw(&Case { subtask: Some(1), ..Case::new(Seed(7), Size::Max, 0) }).unwrap();
    assert_eq!(volumes(&model, &input, Some(1)), [("N*M".into(), 6000, 6000)]);
}

const GUARANTEES: &[&str] = &[
    "P[N]: permutation; repeat I in 1..N { require P[P[I]] == I }",
    "P[N]: 1..N; repeat I in 1..N { require P[P[I]] == I and P[I] != I }",
    "P[N]: permutation; Q[N]: permutation; repeat I in 1..N { require Q[P[I]] == I }",
    "K: 1..N; let S = set; repeat N { X: 1..K, add X to S }; require len(S) == K",
    "K: 1..N; A[N]: 1..K; let S = set; repeat I in 1..N { add A[I] to S }; repeat V in 1..K { require V in S }",
    "P[N]: permutation; let At = 1; repeat N - 1 { At = P[At], require At != 1 }",
    "A[N]: 1..N/2; let S = set; let T = set; repeat I in 1..N {
         either { require A[I] not in S, add A[I] to S } or { require A[I] not in T, add A[I] to T } }",
    "A[N], B[N]: 1..10^9; require sum(A) == sum(B)",
    "A[N]: 1..10^9 sorted; B[N]: 1..10^9 distinct; require sum(A) == sum(B)",
    "A[N]: 1..10^9; require sum(A) % N == 0",
    "S: string(N, \"ab\"); require count(S, \"a\") == count(S, \"b\")",
    "S: string(N, \"abc\"); require count(S, \"a\") == count(S, \"b\") == count(S, \"c\")",
    "A[N], B[N]: 1..10^9; let S = multiset; repeat I in 1..N { add A[I] to S }; repeat I in 1..N { remove B[I] from S }",
];

#[test]
fn a_condition_on_whole_lists_is_met_at_the_bounds() {
    for guarantee in GUARANTEES {
        let model = described(&format!("N: 1..1000; {guarantee}"));
        for number in 0..4 {
            let (_, found, _) = volumes(&model, &drawn(&model, Size::Max, number), None).remove(0);
            assert!(found >= 995, "{found} in case {number} of {guarantee}");
        }
    }
}

/// A description whose largest counts leave its equation no solution, and the counts of its `high` case.
const UNBALANCED: &[(&str, &[i128])] = &[
    ("N: 1..2000; A[N]: 0..2; require count(A, 0) == count(A, 1) == count(A, 2)", &[1998]),
    ("N: 1..1999; A[N]: {-1, 1}; require sum(A) == 0", &[1998]),
    ("N: 1..1999; S: string(N, \"abc\") where count(S, \"a\") == count(S, \"bc\")", &[1998]),
    ("N, M: 1..2000; A[N]: 1..5; B[M]: 10..20; require sum(A) == sum(B)", &[2000, 1000]),
    ("N, M: 1..2000; A[N]: 10..20; B[M]: 1..5; require sum(A) - sum(B) == 0", &[1000, 2000]),
];

#[test]
fn counts_move_to_where_an_equation_has_a_solution() {
    for (description, counts) in UNBALANCED {
        let input = drawn(&described(description), Size::Max, 0);
        assert_eq!(&numbers(&input)[..counts.len()], *counts, "{description}");
    }
}

#[test]
fn counts_move_within_each_share_of_a_total() {
    let test = "N, M: 1..600; A[N]: 7..9; B[M]: 1..5; require sum(A) == sum(B)";
    let model = described(&format!("T: 1..30; repeat T {{ {test} }}; require sum(N) <= 600 and sum(M) <= 600"));
    for number in 0..4 {
        let values = numbers(&drawn(&model, Size::Max, number)).len();
        assert!(values > 800, "{values} in case {number}");
    }
}

#[test]
fn each_of_many_tests_is_mended() {
    let test = "N: 1..2000; A[N], B[N]: 1..10^9; require sum(A) == sum(B)";
    let model = described(&format!("T: 1..100; repeat T {{ {test} }}; require sum(N) <= 2000"));
    for number in 0..4 {
        assert_eq!(volumes(&model, &drawn(&model, Size::Max, number), None)[0].1, 2000);
    }
}

#[test]
fn where_only_small_inputs_exist_a_large_case_is_one_of_them() {
    let model = described("N: 1..10^5; S: string(N, \"ab\"); require count(S, \"a\") * count(S, \"b\") == 6");
    let input = drawn(&model, Size::Max, 0);
    assert_eq!(model.validate(&input, STRICT), Ok(()));
    assert!(model.volumes(&input, None)[0].is_short());
}
