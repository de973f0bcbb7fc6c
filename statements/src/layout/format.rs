//! Reads a format that is shown and not told, as in `x_1 y_1 … x_N y_N`. Its line breaks are only a first guess, since a
//! copy may have lost them.

use super::{Block, Branch, Item, Layout, Shape, Sort};
use crate::grammar::formula::Parser;
use crate::grammar::lexer::{Kind, tokens_of_a_format};
use crate::grammar::term::{Name, Term};

/// Such a name stands for a block that is shown later.
const PLACEHOLDERS: [&str; 8] = ["query", "case", "test", "testcase", "event", "operation", "op", "action"];
const LONGEST_ROW: usize = 16;
const MOST_PIECES: usize = 300;

#[derive(Clone)]
pub struct Piece {
    kind: PieceKind,
    /// These are the indexes that no run of dots has explained yet.
    indexes: Vec<Term>,
    ends_line: bool,
    touches_the_last: bool,
}

#[derive(Clone)]
enum PieceKind {
    Value(String),
    Literal(String),
    Dots { are_vertical: bool },
    Run { first: i128, last: Term, row: Vec<Piece>, is_glued: bool },
}

impl Piece {
    fn new(kind: PieceKind, indexes: Vec<Term>) -> Piece {
        Piece { kind, indexes, ends_line: false, touches_the_last: false }
    }

    pub fn is_a_literal(&self) -> bool {
        matches!(self.kind, PieceKind::Literal(_))
    }

    fn is_dots(&self) -> bool {
        matches!(self.kind, PieceKind::Dots { .. })
    }

    fn is_like(&self, other: &Piece) -> bool {
        let bases = |term: &Term| Vec::from_iter(term.names().iter().map(|name| name.base.clone()));
        self.indexes.len() == other.indexes.len()
            && match (&self.kind, &other.kind) {
                (PieceKind::Value(own), PieceKind::Value(theirs)) => own == theirs,
                (
                    PieceKind::Run { first, last, row, .. },
                    PieceKind::Run { first: start, last: end, row: theirs, .. },
                ) => {
                    let are_alike = row.len() == theirs.len() && row.iter().zip(theirs).all(|(a, b)| a.is_like(b));
                    are_alike && first == start && (last == end || last.name().is_some() && bases(last) == bases(end))
                }
                _ => false,
            }
    }
}

pub fn of_text(text: &str) -> Option<Vec<Piece>> {
    let mut pieces: Vec<Piece> = Vec::new();
    let has_line_breaks = text.trim().contains('\n');
    for line in text.lines() {
        let tokens = tokens_of_a_format(line);
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let mut parser = Parser::new(&tokens, at);
            let piece = match (parser.name(), &token.kind) {
                (Some(Name { base, indexes }), _) => Piece::new(PieceKind::Value(base), indexes),
                (_, Kind::Sign(sign @ ('…' | '⋮' | ':' | '.' | '⋱'))) => {
                    Piece::new(PieceKind::Dots { are_vertical: *sign != '…' || tokens.len() == 1 }, Vec::new())
                }
                (_, Kind::Number(value, 0)) => Piece::new(PieceKind::Literal(value.to_string()), Vec::new()),
                (_, Kind::Sign(sign @ ('+' | '-' | '?' | '!'))) => {
                    Piece::new(PieceKind::Literal(sign.to_string()), Vec::new())
                }
                (_, Kind::Quote(text)) if !text.contains(' ') => {
                    Piece::new(PieceKind::Literal(text.clone()), Vec::new())
                }
                _ => return None,
            };
            at = parser.at.max(at + 1);
            if !(piece.is_dots() && pieces.last().is_some_and(Piece::is_dots)) {
                pieces.push(Piece { touches_the_last: !token.is_spaced, ..piece });
            }
        }
        pieces.last_mut().into_iter().for_each(|last| last.ends_line = true);
    }
    with_runs(with_indexes_apart(pieces), has_line_breaks).map(with_short_words)
}

/// A short word is spelt out with no dots, as in `c_{1,1}c_{1,2}c_{1,3}`.
fn with_short_words(pieces: Vec<Piece>) -> Vec<Piece> {
    let goes_on = |own: &Piece, next: &Piece| match (own.indexes.split_last(), next.indexes.split_last()) {
        (Some((Term::Number(place, 0), row)), Some((Term::Number(after, 0), theirs))) => {
            next.touches_the_last && own.is_like(next) && row == theirs && place + 1 == *after
        }
        _ => false,
    };
    let word = |letters: &[Piece]| {
        let (mut letter, ends_line) = (letters[0].clone(), letters[letters.len() - 1].ends_line);
        if letters.len() == 1 || letter.indexes.pop() != Some(1.into()) {
            return letters.to_vec();
        }
        let (indexes, last) = (letter.indexes.clone(), (letters.len() as i128).into());
        vec![Piece {
            ends_line,
            ..Piece::new(PieceKind::Run { first: 1, last, row: vec![letter], is_glued: true }, indexes)
        }]
    };
    pieces.chunk_by(goes_on).flat_map(word).collect()
}

pub fn of_list(members: &[Term]) -> Option<Vec<Piece>> {
    let piece = |member: &Term| match member.name().cloned() {
        Some(Name { base, indexes }) => Piece::new(PieceKind::Value(base), indexes),
        None => Piece::new(PieceKind::Dots { are_vertical: false }, Vec::new()),
    };
    with_runs(with_indexes_apart(members.iter().map(piece).collect()), true)
}

/// A query's form starts with its tag, which may look like a name.
pub fn of_a_form(text: &str) -> Option<Vec<Piece>> {
    let (tag, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    let is_a_tag = !tag.is_empty() && !tag.contains(['_', '\\']);
    let tag = Piece { ends_line: rest.is_empty(), ..Piece::new(PieceKind::Literal(tag.into()), Vec::new()) };
    let is_a_word = |piece: &Piece| matches!(&piece.kind, PieceKind::Value(name) if name.len() > 5);
    let rest = of_text(rest).filter(|rest| is_a_tag && !rest.iter().any(is_a_word))?;
    Some([vec![tag], rest].concat())
}

/// Older formats write `a_{11}` and `a_{HW}` for two indexes.
fn with_indexes_apart(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let base = |piece: &Piece| if let PieceKind::Value(base) = &piece.kind { Some(base.clone()) } else { None };
    let first_of =
        |own: &Piece| pieces.iter().find(|piece| base(piece) == base(own)).map(|first| first.indexes.clone());
    let are_joined = Vec::from_iter(pieces.iter().map(|piece| first_of(piece) == Some(vec![11.into()])));
    for (piece, _) in pieces.iter_mut().zip(are_joined).filter(|(_, is_joined)| *is_joined) {
        piece.indexes = match &piece.indexes[..] {
            [Term::Number(both, 0)] => vec![(both / 10).into(), (both % 10).into()],
            [Term::Operation(_, both)] => both.to_vec(),
            [Term::Name(Name { base, .. })] => base.chars().map(|c| Term::Name(Name::plain(&c.to_string()))).collect(),
            _ => continue,
        };
    }
    pieces
}

/// Replaces each row of dots, with the rows around it, by a run. The inner ones go first.
fn with_runs(mut pieces: Vec<Piece>, has_line_breaks: bool) -> Option<Vec<Piece>> {
    while pieces.iter().any(Piece::is_dots) {
        let dots = (0..pieces.len()).filter(|&at| pieces[at].is_dots() && pieces.len() <= MOST_PIECES);
        let (range, run) = dots
            .flat_map(|at| (1..=LONGEST_ROW).map(move |width| (at, width)))
            .find_map(|(at, width)| run_at(&pieces, at, width, has_line_breaks))?;
        if let Some(before) = range.start.checked_sub(1).filter(|_| !has_line_breaks) {
            pieces[before].ends_line = true;
        }
        pieces.splice(range, [run]);
    }
    Some(pieces)
}

fn run_at(
    pieces: &[Piece],
    dots: usize,
    width: usize,
    has_line_breaks: bool,
) -> Option<(std::ops::Range<usize>, Piece)> {
    let row = |start: usize| pieces.get(start..start + width);
    let (mut start, mut end) = (dots.checked_sub(width)?, dots + 1 + width);
    let (before, after) = (row(start)?, row(dots + 1)?);
    let place =
        (0..before[0].indexes.len()).find(|&place| before[0].indexes.get(place) != after[0].indexes.get(place))?;
    // Gives the index of a row that is like the one before the dots in all else.
    let index_of = |other: &[Piece]| {
        let index = other[0].indexes.get(place)?.clone();
        let is_like = |(own, theirs): (&Piece, &Piece)| {
            let are_the_others_equal =
                own.indexes.iter().zip(&theirs.indexes).enumerate().all(|(nth, (a, b))| nth == place || a == b);
            own.is_like(theirs) && theirs.indexes.get(place) == Some(&index) && are_the_others_equal
        };
        before.iter().zip(other).all(is_like).then_some(index)
    };
    let (mut first, mut last) = (index_of(before)?.constant()?, index_of(after)?);
    while start.checked_sub(width).and_then(row).and_then(index_of) == Some((first - 1).into()) {
        (start, first) = (start - width, first - 1);
    }
    while row(end).and_then(index_of) == Some(last.plus(1)) {
        (end, last) = (end + width, last.plus(1));
    }
    let mut row = pieces[end - width..end].to_vec();
    row.iter_mut().for_each(|piece| drop(piece.indexes.remove(place)));
    row[width - 1].ends_line =
        matches!(pieces[dots].kind, PieceKind::Dots { are_vertical: true }) || before[width - 1].ends_line;
    let is_glued = width == 1 && (pieces[dots].touches_the_last || pieces[start + 1].touches_the_last);
    let (indexes, ends_line) = (row[0].indexes.clone(), pieces[end - 1].ends_line || !has_line_breaks);
    Some((start..end, Piece { ends_line, ..Piece::new(PieceKind::Run { first, last, row, is_glued }, indexes) }))
}

impl Layout {
    /// Adds the pieces to a block. Gives the body that a placeholder leaves empty, if there is one.
    pub(super) fn add_pieces(
        &mut self,
        block: Block,
        pieces: &[Piece],
        sort: Option<Sort>,
        sentence: usize,
    ) -> Option<Branch> {
        self.add_nested(block, pieces, (sort, sentence), 0)
    }

    /// The first `inherited` indexes of each value are those of the runs around it.
    fn add_nested(
        &mut self,
        block: Block,
        pieces: &[Piece],
        told: (Option<Sort>, usize),
        inherited: usize,
    ) -> Option<Branch> {
        let (mut awaited, (sort, sentence)) = (None, told);
        for piece in pieces {
            match &piece.kind {
                PieceKind::Value(base) => {
                    let is_in_a_test = block.is_some_and(|it| self.repeats[it.repeat].are_tests);
                    let is_its_own = |index: &&Term| {
                        index.constant().is_some() || block.is_none() || is_in_a_test && !index.is_an_index()
                    };
                    let own = piece.indexes.iter().skip(inherited).filter(is_its_own);
                    self.add_value(block, Name { base: base.clone(), indexes: own.cloned().collect() }, sort, sentence);
                }
                PieceKind::Literal(text) => {
                    self.items_mut(block).push(Item { shape: Shape::Literal(text.clone()), ends_line: false })
                }
                PieceKind::Dots { .. } => {}
                PieceKind::Run { first, last, row, is_glued } => {
                    let body = self.add_repeat(block, *first, last.clone(), sentence);
                    self.repeats[body.repeat].is_glued = *is_glued;
                    match &row[..] {
                        [Piece { kind: PieceKind::Value(name), .. }]
                            if PLACEHOLDERS.contains(&name.to_lowercase().as_str()) =>
                        {
                            self.repeats[body.repeat].are_tests =
                                name.to_lowercase().contains("case") || name.eq_ignore_ascii_case("test");
                            awaited = Some(body);
                        }
                        _ => {
                            let shared = row.iter().map(|piece| {
                                piece.indexes.iter().zip(&row[0].indexes).take_while(|(a, b)| a == b).count()
                            });
                            let is_of_outer_runs = block.is_some_and(|outer| !self.repeats[outer.repeat].are_tests);
                            let inherited = if is_of_outer_runs { shared.min().unwrap_or(0) } else { 0 };
                            awaited = self.add_nested(Some(body), row, told, inherited).or(awaited);
                        }
                    }
                }
            }
            if piece.ends_line {
                self.end_line(block);
            }
        }
        awaited
    }
}
