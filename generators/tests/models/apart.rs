//! The family `apart` is valid for every description, and draws the kinds of input that the other styles miss.

use crate::properties::models;
use crate::*;

const COUNT: usize = 300;

fn apart(model: &dyn Model, size: Size, cap: Option<usize>, number: u64) -> Option<Vec<u8>> {
    let family = Some(model.families().iter().position(|family| family.name == "apart")?);
    Some(model.draw(&Case { family, cap, ..Case::new(Seed(7), size, number) }).unwrap())
}

/// Says whether one of the first so many cases has the shape.
fn draws(description: &str, cases: u64, has_the_shape: impl Fn(&[i128]) -> bool) -> bool {
    let model = described(description);
    (0..cases).any(|number| has_the_shape(&numbers(&apart(&model, Size::Max, Some(COUNT), number).unwrap())))
}

fn steps(values: &[i128]) -> Vec<i128> {
    values.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn every_case_is_valid() {
    let wide = described("N: 0..50; A[N]: -2^126..2^126; B[N]: 5..5; X: -2^126*2+1..2^126-1+2^126");
    for model in models().into_iter().chain([std::sync::Arc::new(wide) as _]) {
        for (size, cap) in [(Size::Min, None), (Size::Tiny, None), (Size::Small, None), (Size::Max, Some(100))] {
            for input in (0..24).filter_map(|number| apart(&*model, size, cap, number)) {
                assert_eq!(model.validate(&input, STRICT), Ok(()), "{size} of {}", model.summary());
            }
        }
    }
}

#[test]
fn lists_are_smooth_nearly_equal_or_just_below_the_top() {
    type Shape = fn(&[i128]) -> bool;
    let shapes: [(&str, Shape); 4] = [
        ("an extreme that is not round", |list| list.iter().all(|&value| value == 999_999_999)),
        ("a fractional slope", |list| {
            let steps = steps(list);
            steps.contains(&1) && steps.contains(&2) && steps.iter().all(|step| (1..=2).contains(step))
        }),
        ("a convex curve", |list| steps(&steps(list)).iter().all(|&bend| bend > 0)),
        ("one outlier", |list| list.iter().filter(|&&value| value.abs_diff(list[COUNT / 2]) > 3).count() == 1),
    ];
    for (name, shape) in shapes {
        assert!(
            draws("N: 1..10^5; A[N]: 1..10^9", 2000, |input| input[0] == COUNT as i128 && shape(&input[1..])),
            "{name}"
        );
    }
}

#[test]
fn each_parameter_has_its_own_extreme() {
    let equal_points = |input: &[i128]| input[3..].chunks(2).all(|point| point == &input[3..5]);
    let description = "N: 2..10^5, H: 1..10^9, R: 1..10^9; repeat N { X, Y: 1..10^9 }";
    assert!(draws(description, 5000, |input| input[1] > 999_999_990 && input[2] < 10 && equal_points(input)));
    let is_halfway = |input: &[i128]| input[0] == COUNT as i128 && input[1].abs_diff(input[0] / 2) <= 1;
    assert!(draws("N: 1..10^5, K: 1..N; A[N]: 1..9", 300, |input| is_halfway(input) && input[2..].is_sorted()));
}

#[test]
fn a_deep_tree_branches_under_shuffled_labels() {
    let has_two_deep_branches = |input: &[i128]| {
        let mut parents = vec![0; COUNT + 1];
        input[1..].chunks(2).for_each(|edge| parents[edge[1] as usize] = edge[0] as usize);
        let way_up = |vertex| std::iter::successors(Some(vertex), |&at| Some(parents[at]).filter(|&it| it > 0));
        let deepest: Vec<usize> = (1..=COUNT).map(|vertex| way_up(vertex).collect()).max_by_key(Vec::len).unwrap();
        let aside = (1..=COUNT).map(|vertex| way_up(vertex).take_while(|at| !deepest.contains(at)).count());
        deepest.len() > COUNT / 2 && aside.max() > Some(COUNT / 5) && !deepest.iter().rev().is_sorted()
    };
    assert!(draws("N: 1..10^5; tree(N) rooted", 100, has_two_deep_branches));
}

#[test]
fn operations_build_a_path_and_then_sweep_it() {
    let description = "N, Q: 1..10^5; repeat Q { either { 1, U: 1..N, V: 1..N } or { 2, U: 1..N, 0 } }";
    let builds_and_sweeps = |input: &[i128]| {
        let rows: Vec<&[i128]> = input[2..].chunks(3).collect();
        let links = rows.iter().take_while(|row| row[0] == 1 && row[1].abs_diff(row[2]) == 1).count();
        let is_a_sweep = |rows: &[&[i128]], kind| {
            let is_a_step = |pair: &&[&[i128]]| pair[1][0] == kind && pair[0][1].abs_diff(pair[1][1]) == 1;
            rows.windows(2).filter(is_a_step).count() > COUNT / 5
        };
        is_a_sweep(&rows[..links], 1) && is_a_sweep(&rows[links..], 2)
    };
    assert!(draws(description, 5000, builds_and_sweeps));
}

#[test]
fn a_small_case_has_the_shape_of_the_large_one_of_its_number() {
    let model = described("N: 1..10^5; A[N]: 1..10^9");
    let rises = |cap, number| {
        steps(&numbers(&apart(&model, Size::Max, Some(cap), number).unwrap())[1..]).iter().all(|&it| it > 9)
    };
    let rising: Vec<u64> = (0..600).filter(|&number| rises(100, number)).collect();
    let still_rising = rising.iter().filter(|&&number| rises(400, number)).count();
    assert!(rising.len() >= 3 && 2 * still_rising > rising.len(), "{still_rising} of {rising:?}");
}
