//! Inputs that touch one bound, and are small otherwise.

use crate::{Bound, Case, Model, Rules, Size};

/// A list with both of its ends is richer than one of equal values, so the model's own small cases come first.
/// Each row has whether the variable is pinned, the size, and how many cases are tried.
const TRIES: [(bool, Size, u64); 5] = [
    (false, Size::Tiny, 24),
    (true, Size::Tiny, 3),
    (true, Size::Min, 3),
    (false, Size::Min, 6),
    (false, Size::Max, 2),
];

/// `like` has the seed and the subtask. The inputs are drawn only as they are asked for.
pub fn inputs_at<'m>(model: &'m dyn Model, bound: &'m Bound, like: Case) -> impl Iterator<Item = Vec<u8>> + 'm {
    let pinned = model.pinned_at(bound);
    let cases = TRIES.into_iter().flat_map(move |(is_pinned, size, count)| {
        (0..count).map(move |number| (is_pinned, Case { size, number, ..like }))
    });
    let drawn = cases.filter_map(move |(is_pinned, case)| match is_pinned {
        true => pinned.as_ref()?.draw(&case).ok(),
        false => model.draw(&case).ok(),
    });
    drawn.filter(move |input| {
        bound.is_touched_in(&model.spreads(input, like.subtask))
            && model.validate(input, Rules::of(like.subtask)).is_ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Described, Seed};

    #[test]
    fn a_moved_bound_is_touched_and_every_other_rule_still_holds() {
        let text = "N, M: 2..900\nK: 1..min(50, M)\nA[N]: -7..10^9 distinct\nS: string(1..80, \"ab\")\nL: 1..N";
        let model = Described::new(text, &[]).unwrap();
        let bound = |name: &str, is_upper, value| Bound { name: name.into(), is_upper, value };
        let like = Case::new(Seed(1), Size::Tiny, 0);
        for moved in [
            bound("M", true, 901),
            bound("N", false, 1),
            bound("K", true, 51),
            bound("A", false, -8),
            bound("len(S)", true, 81),
        ] {
            let wider = model.with_bound(&moved).unwrap();
            let input = inputs_at(&wider, &moved, like).next().unwrap_or_else(|| panic!("none for {moved:?}"));
            assert!(
                model.validate(&input, Rules::default()).is_err() && wider.validate(&input, Rules::default()).is_ok()
            );
        }
        let only_m = model.with_bound(&bound("M", true, 901)).unwrap();
        assert!(inputs_at(&only_m, &bound("N", true, 901), like).next().is_none());
        assert!(model.with_bound(&bound("L", true, 901)).is_none());
    }
}
