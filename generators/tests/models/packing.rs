//! Many tests go into one input, as far as its rules allow.

use crate::*;
use generators::steer::Pattern;

fn tiny_cases(count: u64) -> Vec<Case> {
    (0..count).map(|number| Case::new(Seed(7), Size::Tiny, number)).collect()
}

#[test]
fn tests_are_packed_up_to_their_bound_and_their_total() {
    let rows = [
        ("T: 1..100; repeat T { N: 1..9; A[N]: 1..10^9 }", 40),
        ("T: 1..5; repeat T { X, Y: 1..10^9 }", 5),
        ("Id: 1..20, Q: 1..100; repeat Q { N: 4..4; A[N]: 1..Id }; require sum(N) <= 70", 16),
    ];
    for (description, parts) in rows {
        let model = described(description);
        let packed = model.tests(None).unwrap().drawn(&tiny_cases(40)).unwrap();
        assert_eq!((packed.parts, model.validate(&packed.input, STRICT)), (parts, Ok(())), "{description}");
        assert_eq!(model.counts(&packed.input)[0].largest, parts as u64, "{description}");
    }
}

#[test]
fn other_lists_are_no_tests() {
    for description in
        ["N: 1..9; repeat N { X, Y: 1..9 }", "T: 1..9; repeat T { X: 1..9 }; K: 1..9", "T: 1..1; A[T]: 1..9"]
    {
        assert!(described(description).tests(None).is_none(), "{description}");
    }
}

#[test]
fn the_slowest_test_is_repeated_unless_a_total_forbids_it() {
    for (total, tests) in [("", 10), ("require sum(N) <= 1000", 1)] {
        let model = described(&format!("T: 1..10; repeat T {{ N: 1..1000; A[N]: 1..9 }}; {total}"));
        let (pattern, input) = Pattern::of(Case::new(Seed(7), Size::Max, 1)).filled(&model).unwrap();
        assert_eq!(numbers(&input).len(), 1 + 1001 * tests);
        assert_eq!(numbers(&pattern.input(&model, Some(50)).unwrap()).len(), 1 + 51 * tests);
    }
}

#[test]
fn tests_are_cut_apart_only_where_each_part_is_valid_by_itself() {
    let parts = |description: &str, input: &str, most| {
        let model = Described::new(description, &[""]).unwrap();
        let parts = model.tests(None).unwrap().split(input.as_bytes(), most)?;
        Some(Vec::from_iter(parts.into_iter().map(|part| (part.tests_before, String::from_utf8(part.input).unwrap()))))
    };
    let (lists, input) = ("T: 1..9; repeat T { N: 1..9; A[N]: 1..9 }", "3\n1\n5\n2\n6 7\n1\n8\n");
    assert_eq!(parts(lists, input, 2).unwrap(), [(0, "1\n1\n5\n".into()), (1, "2\n2\n6 7\n1\n8\n".into())]);
    assert_eq!(parts(lists, input, 8).unwrap().len(), 3);
    assert_eq!(parts(lists, "1\n1\n5\n", 8), None);
    assert_eq!(parts("T: 2..9; repeat T { X: 1..9 }", "2\n1\n2\n", 8), None);
}
