//! The rules of square matrices, of tokens or of characters.

use crate::infer::column::SampleColumn;
use crate::infer::table::Rule;

pub struct Square<'a> {
    pub is_symmetric: bool,
    /// Every cell of the diagonal holds this.
    pub diagonal: Option<&'a [u8]>,
    /// No other cell holds that, as no distance between two places is 0.
    pub is_diagonal_unique: bool,
}

/// Reads rows that are arrays. Gives `None` unless they make square matrices, large and varied enough to tell.
pub fn of_arrays<'a>(column: &SampleColumn<'a>) -> Option<Square<'a>> {
    let mut sizes = Vec::new();
    let mut rows = &column.lists[..];
    while let Some(first) = rows.first() {
        let (own, later) = rows.split_at_checked(first.len())?;
        if own.iter().any(|row| row.len() != first.len()) {
            return None;
        }
        sizes.push((first.start, first.len()));
        rows = later;
    }
    square(&sizes, |(start, size), row, place| column.token(start + row * size + place))
}

/// Reads rows that are words. Gives `None` unless they make square matrices.
pub fn of_words<'a>(column: &SampleColumn<'a>) -> Option<Square<'a>> {
    let words: Vec<&[u8]> = column.tokens().collect();
    if column.lists.iter().any(|rows| words[rows.clone()].iter().any(|word| word.len() != rows.len())) {
        return None;
    }
    let sizes: Vec<_> = column.lists.iter().map(|rows| (rows.start, rows.len())).collect();
    square(&sizes, |(start, _), row, place| &words[start + row][place..=place])
}

/// A matrix is where it starts, and its size.
type Matrix = (usize, usize);

fn square<'a>(matrices: &[Matrix], cell: impl Fn(Matrix, usize, usize) -> &'a [u8]) -> Option<Square<'a>> {
    let corner = cell(*matrices.first()?, 0, 0);
    let everywhere = |holds: &dyn Fn(Matrix, usize, usize) -> bool| {
        matrices.iter().all(|&matrix| (0..matrix.1).all(|a| (0..matrix.1).all(|b| holds(matrix, a, b))))
    };
    if everywhere(&|matrix, a, b| cell(matrix, a, b) == corner) {
        return None;
    }
    let largest = matrices.iter().map(|&(_, size)| size).max()?;
    let has_diagonal = everywhere(&|matrix, a, b| a != b || cell(matrix, a, b) == corner);
    Some(Square {
        is_symmetric: Rule::Symmetric.is_shown_by(largest)
            && everywhere(&|matrix, a, b| cell(matrix, a, b) == cell(matrix, b, a)),
        diagonal: (Rule::FixedDiagonal.is_shown_by(largest) && has_diagonal).then_some(corner),
        is_diagonal_unique: everywhere(&|matrix, a, b| a == b || cell(matrix, a, b) != corner),
    })
}
