//! Conditions on each element of an earlier array.

use crate::*;
use sha2::{Digest, Sha256};

const RULES: &[&str] = &[
    "A[N]: -1..1; repeat I in 1..N { require A[I] != 0 }",
    "A[N]: -1..1; repeat I in 1..len(A) { require A[I] != 0 }; repeat I in 2..N { require A[I] != A[I-1] }",
    "A[N]: 1..3; repeat I in 1..N-1 { require A[I] != A[I+1] }; require sum(A) <= 2*N",
    "A[N]: 1..10^9; repeat I in 2..N { require A[I] > A[I-1] }",
    "A[N]: 1..N; repeat I in 2..N { require A[I] < A[I-1] }",
    "A[N]: 1..10^9; repeat I in 2..N { require abs(A[I] - A[I-1]) <= 1 }",
    "A[N]: 1..10^9; repeat I in 1..N { require A[I] == A[N+1-I] and A[I] % 7 == 3 }",
    "A[N]: 1..10^9; repeat I in 2..N { require A[I/2] <= A[I] }",
    "A[N]: 1..9; B[N]: 1..9; repeat I in 1..N { require A[I] < B[I] }",
    "P[N]: permutation; repeat I in 1..N { require P[I] != I }",
    "P[N]: permutation; repeat I in 1..N { require P[I] % 2 == I % 2 }",
    "P[N]: permutation; repeat I in 2..N { require abs(P[I] - P[I-1]) > N/10 }",
    "A[N]: 1..10^6 distinct; repeat I in 1..N { require A[I] % 2 == 1 }",
    "A[N]: 1..10^4 sorted; repeat I in 1..N { require A[I] % 3 != 0 }",
    "A[N]: 1..10^5 sorted descending distinct; repeat I in 2..N { require A[I-1] - A[I] >= 5 }",
    "P[I in 2..N]: 1..I-1; repeat I in 3..N { require P[I] != P[I-1] }",
    "S: string(N, \"abc\"); repeat I in 2..N { require S[I] != S[I-1] }",
];

#[test]
fn the_largest_size_is_reached_in_every_family() {
    for rule in RULES {
        let model = described(&format!("N: 1..2000; {rule}"));
        for family in (0..model.families().len()).filter(|&family| !model.families()[family].is_diverse) {
            let case = Case { family: Some(family), ..Case::new(Seed(7), Size::Max, 0) };
            let input = model.draw(&case).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(model.validate(&input, STRICT), Ok(()), "{rule}");
            assert_eq!(numbers(&input)[0], 2000, "{rule} in {}", model.families()[family].name);
        }
    }
}

#[test]
fn each_of_many_tests_is_repaired() {
    let model = described(&format!("T: 1..100; repeat T {{ N: 1..5000; {} }}; require sum(N) <= 5000", RULES[0]));
    for number in 0..8 {
        assert!(numbers(&drawn(&model, Size::Max, number)).len() > 4000);
    }
}

#[test]
fn repairs_keep_to_a_magnitude() {
    let model = described("N: 50..50; A[N]: -10^9..10^9; repeat I in 1..N { require A[I] != 0 }");
    for number in 0..30 {
        let input = model.draw(&Case { magnitude: Some(2), ..Case::new(Seed(7), Size::Small, number) }).unwrap();
        assert!(numbers(&input)[1..].iter().all(|value| value.abs() <= 2));
    }
}

#[test]
fn small_cases_are_pinned() {
    let mut hash = Sha256::new();
    for rule in [RULES[0], RULES[9]] {
        let model = described(&format!("N: 1..2000; {rule}"));
        for number in 0..40 {
            hash.update([drawn(&model, Size::Tiny, number), drawn(&model, Size::Small, number)].concat());
        }
    }
    assert_eq!(&format!("{:x}", hash.finalize())[..16], "399aa1ec050feeaa");
}
