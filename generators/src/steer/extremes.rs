//! The plainest inputs, on which sums, products and counts of pairs reach their peaks. The families come near those, but
//! leave something to chance, and an infinity may be too small by one part in a billion.

use super::Suggested;
use crate::editable::{Column, ColumnKind};
use crate::{Case, Model, SizeHints};

/// It gives the value at a place of a column.
type Shape = fn(&Column, i128) -> i128;

const SHAPES: [(&str, Shape); 6] = [
    ("the highest values throughout", |column, _| column.high),
    ("values that count up from the lowest", |column, place| column.low + place % width(column)),
    ("the lowest values, and then the highest", |column, place| end(column, 2 * (place + 1) > column.len() as i128)),
    ("the lowest values in every list", |column, _| end(column, column.len() == 1)),
    ("the highest and the lowest values in turn", |column, place| end(column, place % 2 == 0)),
    ("the highest values in every list", |column, _| end(column, column.len() > 1)),
];

pub const EXTREMES: usize = SHAPES.len();

fn width(column: &Column) -> i128 {
    column.high.saturating_sub(column.low).saturating_add(1)
}

fn end(column: &Column, is_high: bool) -> i128 {
    if is_high { column.high } else { column.low }
}

/// The case's number picks the shape. A graph stays as it is drawn.
pub fn extreme(model: &dyn Model, case: &Case) -> Option<Suggested> {
    let (how, shape) = SHAPES[case.number as usize % EXTREMES];
    let mut editable = model.draw_editable(case, &SizeHints::default()).ok()?;
    editable.set_columns(|column| {
        let values = (0..column.len() as i128).map(|place| shape(column, place));
        (column.kind != ColumnKind::Vertex).then(|| values.collect())
    });
    Some(Suggested { input: editable.into_text(), how: how.into() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Described, Seed, Size};

    #[test]
    fn each_shape_is_exact_and_keeps_the_rules() {
        let drawn = |description: &str, number| {
            let model = Described::new(description, &[]).unwrap();
            let family = model.families().iter().position(|family| family.name == "uniform");
            let input = extreme(&model, &Case { family, ..Case::new(Seed(1), Size::Max, number) }).unwrap().input;
            assert_eq!(model.validate(&input, crate::Rules::of(None)), Ok(()));
            String::from_utf8(input).unwrap()
        };
        let shapes = [0, 1, 2, 3, 4, 5].map(|number| drawn("N: 1..4, X: 1..99; A[N]: 1..N", number));
        let expected = ["99\n4 4 4 4", "1\n1 2 3 4", "99\n1 1 4 4", "99\n1 1 1 1", "99\n4 1 4 1", "1\n4 4 4 4"];
        assert_eq!(shapes, expected.map(|rest| format!("4 {rest}\n")));
        assert_eq!(drawn("N: 1..4; A[N]: 1..9 distinct", 1), "4\n1 2 3 4\n");
        drawn("N: 1..4; A[N]: 1..9 distinct", 0);
    }
}
