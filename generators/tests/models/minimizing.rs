//! The quality of results, and the effort, on failures that plain deletion cannot reduce.

use crate::*;

#[test]
fn structure_is_kept_on_the_way_to_the_smallest() {
    type Fails = fn(&[i128]) -> bool;
    let rows: &[(&str, &str, Fails, &str)] = &[
        // An index must follow its target.
        ("N: 1..9; A[N]: 0..9; I: 1..N", "6 1 2 3 7 5 6 4", |v| v[v[v.len() - 1] as usize] == 7, "1 7 1"),
        // One count governs two lists.
        (
            "N: 1..9; A[N]: 0..9; B[N]: 0..9",
            "3 1 5 2 4 8 3",
            |v| (1..=v[0] as usize).any(|i| v[i] >= 5 && v[i + v[0] as usize] >= 8),
            "1 5 8",
        ),
        // Columns of a grid go together.
        ("N: 1..9, M: 1..9; repeat N { A[M]: 0..9 }", "2 3 1 2 3 4 9 6", |v| v[2..].contains(&9), "1 1 9"),
        // A heavy edge in the middle of a path.
        ("N: 1..9; tree(N), W: 1..9", "4 1 2 1 2 3 8 3 4 1", |v| v[1..].chunks(3).any(|edge| edge[2] >= 8), "2 1 2 8"),
        // A cycle is shortened by merging vertices.
        ("N: 1..9, M: 0..20; graph(N, M) connected", "5 5 1 2 2 3 3 4 4 5 5 1", |v| v[1] >= v[0], "3 3 1 2 1 3 2 3"),
        ("N: 1..9; P[N]: permutation", "6 4 1 6 2 5 3", |v| !v[1..].is_sorted(), "2 2 1"),
        ("N: 1..9; A[N]: 1..100", "4 30 20 25 26", |v| v[1..].iter().sum::<i128>() >= 100, "1 100"),
        ("A: 1..10^9, B: 1..10^9", "700000001 700000000", |v| v[0] >= 10 && v[0] == v[1] + 1, "10 9"),
        ("N: 1..10^18", "987654321987654321", |v| v[0] > 1 << 31 && v[0] % 2 == 1, "2147483649"),
    ];
    for (description, start, fails, smallest) in rows {
        let result = minimized(&described(description), start.as_bytes(), |input| fails(&numbers(input)));
        assert_eq!(numbers(&result.input), numbers(smallest.as_bytes()), "{description}");
        assert!(result.runs < 400, "{description} took {} runs", result.runs);
    }
}

#[test]
fn two_needles_in_200_000_values_take_few_runs() {
    let values = (0..200_000).map(|at| if [777, 150_001].contains(&at) { "9" } else { "3" });
    let start = format!("200000\n{}\n", values.collect::<Vec<_>>().join(" "));
    let fails = |input: &[u8]| {
        input.rsplit(|&byte| byte == b'\n').nth(1).unwrap().iter().filter(|&&byte| byte == b'9').count() == 2
    };
    let result = minimized(&described("N: 1..10^6; A[N]: 0..9"), start.as_bytes(), fails);
    assert_eq!(text(&result.input), "2\n9 9\n");
    assert!(result.runs < 150 && !result.out_of_budget, "{} runs", result.runs);
}

#[test]
fn a_failure_that_needs_a_large_input_ends_within_the_budget_and_says_so() {
    let model = described("N: 1..10^6; A[N]: 0..10^9 distinct");
    let start = format!("9000\n{}\n", (0..9000).map(|at| (at * 7919 % 9001).to_string()).collect::<Vec<_>>().join(" "));
    let inversions = |input: &[u8]| numbers(input)[1..].windows(2).filter(|pair| pair[0] > pair[1]).count();
    let mut oracle = Predicate { fails: |input: &[u8]| inversions(input) >= 3000, width: 1 };
    let result = model.minimize(start.as_bytes(), &Search { budget: 300_000, ..SEARCH }, &mut oracle).unwrap();
    assert!(result.out_of_budget && result.runs <= 300 && result.input.len() < start.len());
}

#[test]
fn a_value_that_fails_here_and_there_ends_near_the_least() {
    let rows: [fn(i128) -> bool; 6] = [
        |n| ((n * n) as i32) < 0,
        |n| ((n * (n + 1) / 2) as i32) < 0,
        |n| n > 46_340 && n % 4 == 3,
        |n| n > 46_340 && n % 100 == 7,
        |n| n > 46_340 && (2..1000).all(|divisor| n % divisor != 0),
        |n| n > 46_340 && (n * n) as i32 % 3 == -1,
    ];
    let model = described("N: 1..10^6");
    for (row, fails) in rows.into_iter().enumerate() {
        let least = (1..).find(|&n| fails(n)).unwrap();
        for from in (100_000..1_000_000).step_by(45_679) {
            let start = (from..).find(|&n| fails(n)).unwrap();
            let result = minimized(&model, start.to_string().as_bytes(), |input| fails(numbers(input)[0]));
            let end = numbers(&result.input)[0];
            assert!(end - least < 100 && result.runs < 450, "row {row}: {start} to {end} in {} runs", result.runs);
        }
    }
}

#[test]
fn a_plain_threshold_costs_few_probes() {
    let result = minimized(&described("N: 1..10^6"), b"987654", |input| numbers(input)[0] >= 46_341);
    assert_eq!(text(&result.input), "46341\n");
    assert!(result.runs < 50, "{} runs", result.runs);
}

#[test]
fn a_search_goes_on_past_its_patience_only_while_the_input_halves() {
    let model = described("N: 1..10^6; A[N]: 0..9");
    let start = format!("4096\n{}\n", ["7"; 4096].join(" "));
    let search = Search { patience: 10_000, ..SEARCH };
    let down_to = |least: i128| {
        let mut oracle = Predicate { fails: |input: &[u8]| numbers(input)[0] >= least, width: 1 };
        model.minimize(start.as_bytes(), &search, &mut oracle).unwrap()
    };
    let (halving, stuck) = (down_to(1), down_to(4000));
    assert!(text(&halving.input) == "1\n0\n" && halving.runs > 10, "{halving:?}");
    assert!(stuck.out_of_budget && stuck.runs <= 10, "{} runs", stuck.runs);
}

#[test]
fn a_grid_shrinks_past_a_local_minimum() {
    let model = described("H, W: 1..50; repeat H { S: string(W, \".#\") }");
    let minimized = |start: &str, scope, fails: fn(usize, usize, usize) -> bool| {
        let fails = |input: &[u8]| {
            let sides = numbers(input);
            fails(sides[0] as usize, sides[1] as usize, text(input).matches('.').count())
        };
        let result = model.minimize(start.as_bytes(), &Search { scope, ..SEARCH }, &mut Predicate { fails, width: 1 });
        numbers(&result.unwrap().input)
    };
    let start = format!("6 6\n{}", "#.....\n".repeat(6));
    assert_eq!(minimized(&start, Scope::ThisInput, |height, width, _| height == width && height >= 4), [4, 4]);
    // No deletion leads to this one.
    let anywhere = Scope::AnyInput { seed: Seed(1), rarity: 1, magnitude: None };
    let fails = |height, width, free| [(6, 6, 30), (4, 4, 9)].contains(&(height, width, free));
    assert_eq!(minimized(&start, anywhere, fails), [4, 4]);
}
