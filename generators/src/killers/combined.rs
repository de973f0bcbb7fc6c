//! A shape, a labelling, an order, the rows' branches and each variable's values, all chosen apart.

use super::network::{EdgeOrder, Labels, Weight, rebuild};
use super::recipe::Recipe;
use crate::SizeHints;
use crate::editable::{Column, ColumnKind, EditableInput};
use crate::model::DrawError;
use crate::random::{Draws, Random, simplest};
use crate::shapes::tree::TreeShape;
use crate::size_hints::Branches;
use rand::seq::IndexedRandom;
use std::collections::HashMap;
use strum::VariantArray;

pub const AT_THE_BOUNDS: u64 = 6;

#[derive(Clone, Copy, VariantArray)]
enum Pattern {
    AsDrawn,
    High,
    Low,
    Simplest,
    /// The values rise by one, just below the top.
    Rising,
    Falling,
    /// The values rise by one, from the simplest value on.
    Counting,
    CountingDown,
    /// The values rise over the whole range.
    RisingWidely,
    FallingWidely,
    /// The values come from the two ends in turn, closing in.
    ZigZag,
    Alternating,
    Hill,
    Valley,
    /// The first half has one end of the range, and the second half the other.
    Step,
    OneHigh,
    OneLow,
}

pub fn combined<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let random = &mut recipe.random;
    let looks = (
        random.pick(&[Labels::InOrder, Labels::ShuffledBetween, Labels::Reversed, Labels::Shuffled]),
        random.pick(&[EdgeOrder::AsBuilt, EdgeOrder::Reversed, EdgeOrder::Shuffled]),
    );
    let shape = TreeShape::any(random);
    let edges_per_vertex = random.pick(&[None, Some(1), Some(2)]);
    let branches = [None, Some(Branches::InOrder), Some(Branches::Reversed), Some(Branches::Repeated(vec![0, 1, 2]))];
    let branches = branches.choose(random).cloned().flatten();
    let size_hints = SizeHints { edges_per_vertex, branches, has_one_test: !random.one_in(4), ..SizeHints::default() };
    let mut patterns: HashMap<usize, Pattern> = HashMap::new();
    // Drawn before anything whose draws depend on the size.
    let mut choices =
        std::iter::repeat_with(|| random.pick(Pattern::VARIANTS)).take(16).collect::<Vec<_>>().into_iter().cycle();
    let mut editable = recipe.editable(&size_hints)?;
    if editable.has_a_graph() {
        rebuild(&mut editable, looks, &mut recipe.random, &|network, random| {
            for (parent, _) in shape.draw(random, network.room_for(1, 1) + 1) {
                network.sink = network.grow(parent as usize, Weight::Any);
            }
        });
    }
    editable.set_columns(|column| {
        let pattern = *patterns.entry(column.variable).or_insert_with(|| choices.next().unwrap_or(Pattern::AsDrawn));
        if column.kind == ColumnKind::Vertex { None } else { pattern.values(column, &mut recipe.random) }
    });
    Ok(editable)
}

impl Pattern {
    fn values(self, column: &Column, random: &mut Random) -> Option<Vec<i128>> {
        let Column { low, high, .. } = *column;
        let length = column.len() as i128;
        let spread = |at: i128| match high.checked_sub(low).and_then(|span| span.checked_mul(at)) {
            Some(product) => low + product / (length - 1).max(1),
            None => low + at,
        };
        let close = |at: i128| if high.saturating_sub(low) < length { spread(at) } else { high - (length - 1 - at) };
        let first = simplest(low, high);
        let counting = |at: i128| if high.saturating_sub(first) < length { spread(at) } else { first + at };
        let anywhere = random.uniform(0, length - 1);
        let odd_one = random.pick(&[0, length - 1, anywhere]);
        let end = |is_high: bool| if is_high { high } else { low };
        let value = |at: i128| {
            Some(match self {
                Pattern::AsDrawn => return None,
                Pattern::High => high,
                Pattern::Low => low,
                Pattern::Simplest => first,
                Pattern::Rising => close(at),
                Pattern::Falling => close(length - 1 - at),
                Pattern::Counting => counting(at),
                Pattern::CountingDown => counting(length - 1 - at),
                Pattern::RisingWidely => spread(at),
                Pattern::FallingWidely => spread(length - 1 - at),
                Pattern::ZigZag => spread(if at % 2 == 0 { at / 2 } else { length - 1 - at / 2 }),
                Pattern::Alternating => end(at % 2 == 0),
                Pattern::Hill => spread((2 * at).min(2 * (length - at) - 1)),
                Pattern::Valley => spread(length - 1 - (2 * at).min(2 * (length - at) - 1)),
                Pattern::Step => end(2 * at >= length),
                Pattern::OneHigh => end(at == odd_one),
                Pattern::OneLow => end(at != odd_one),
            })
        };
        (0..length).map(value).collect()
    }
}
