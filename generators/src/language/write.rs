//! Plays a tape back and writes its text. An edited tape is mended on the way: a value that has fallen out of
//! its range moves to the nearest end, one that breaks its demand moves to the next that meets it, and a missing one
//! is the simplest.

use super::numeral;
use super::outline::Outline;
use super::schema::{Extent, Number, Rows, Schema, Span, Word};
use super::seek;
use super::walk::{FUEL_FOR_ANY_INPUT, Source, State, Walk};
use crate::scanner::{Complaint, Scanned};
use crate::writer::Writer;

/// A list on an edited tape may lack at most so many values.
const MOST_MADE_UP: usize = 16;

struct Player<'t> {
    tape: std::slice::Iter<'t, i128>,
    writer: Writer,
    glued: bool,
    outline: Option<Outline>,
}

pub struct Written {
    pub tape: Vec<i128>,
    pub text: Vec<u8>,
    pub outline: Option<Outline>,
}

/// Writes a tape's text, or gives `None` if the tape breaks a rule.
pub fn write(schema: &Schema, tape: &[i128], outlined: bool) -> Option<Written> {
    let outline = outlined.then(|| Outline::new(schema));
    let player = Player { tape: tape.iter(), writer: Writer::default(), glued: false, outline };
    let mut walk = Walk::new(schema, player, FUEL_FOR_ANY_INPUT);
    walk.state.tape.reserve(tape.len());
    walk.run().ok()?;
    Some(Written { tape: walk.state.tape, text: walk.source.writer.bytes, outline: walk.source.outline })
}

impl Player<'_> {
    fn next(&mut self, low: i128, high: i128) -> i128 {
        self.tape.next().copied().unwrap_or(0).clamp(low, high)
    }

    fn start_token(&mut self) -> &mut Vec<u8> {
        if !self.glued {
            self.writer.token(b"");
        }
        &mut self.writer.bytes
    }

    /// An edit can turn a value into a count; without this check the rest would be made up at any length.
    fn check_supply(&self, wanted: usize) -> Scanned<()> {
        if wanted <= self.tape.len() + MOST_MADE_UP {
            return Ok(());
        }
        Err(Complaint::silent())
    }
}

impl Source for Player<'_> {
    type Mark = ();

    fn mark(&self) {}

    /// Only one branch is ever tried, so a failure ends the walk.
    fn rewind(&mut self, (): ()) {}

    fn position(&self, _span: &Span) -> usize {
        0
    }

    #[inline]
    fn number(&mut self, state: &mut State, number: &Number, low: i128, high: i128) -> Scanned<i128> {
        let variable = &state.schema.variables[number.var];
        let mut value = self.next(low, high);
        if let Some(demand) = &variable.demand {
            value = seek::mended(&mut state.values, number.var, demand, value, (low, high));
        }
        match variable.spelling(value) {
            Some(word) => self.start_token().extend_from_slice(word),
            None => numeral::write(self.start_token(), value, variable.scale, number.width),
        }
        if let Some(outline) = &mut self.outline {
            outline.number(state, number, low, high);
        }
        Ok(value)
    }

    fn word(&mut self, state: &mut State, word: &Word, low: usize, high: usize) -> Scanned<()> {
        let length =
            if let Extent::Between(..) = word.length { self.next(low as i128, high as i128) as usize } else { low };
        self.check_supply(length)?;
        if length > 0 {
            self.start_token();
        }
        for place in 0..length {
            let wanted = self.next(0, 255) as u8;
            let character = match state.given_characters.get(place) {
                Some(&given) => given,
                None if word.alphabet.contains(&wanted) => wanted,
                None => word.alphabet[0],
            };
            self.writer.bytes.push(character);
            state.values.lists[word.var].push(character.into());
        }
        if let Some(outline) = &mut self.outline {
            outline.word(state, word, low);
        }
        Ok(())
    }

    fn branches(&mut self, state: &State, count: usize) -> (usize, usize) {
        if let Some(outline) = &mut self.outline {
            outline.begin_branch(state, count);
        }
        (self.next(0, count as i128 - 1) as usize, 1)
    }

    fn end_branch(&mut self, state: &State) {
        if let Some(outline) = &mut self.outline {
            outline.end_branch(state);
        }
    }

    fn begin_rows(&mut self, state: &mut State, rows: &Rows, low: usize, high: usize) -> Scanned<Option<usize>> {
        let count =
            if let Extent::Between(..) = rows.extent { self.next(low as i128, high as i128) as usize } else { low };
        if rows.columns().next().is_some() {
            self.check_supply(count)?;
        }
        if let Some(outline) = &mut self.outline {
            outline.begin_rows(state, rows, low);
        }
        Ok(Some(count))
    }

    fn begin_row(&mut self, state: &State, _row: usize) {
        if let Some(outline) = &mut self.outline {
            outline.row_boundary(state);
        }
    }

    fn end_rows(&mut self, state: &State) {
        if let Some(outline) = &mut self.outline {
            outline.end_rows(state);
        }
    }

    fn literal(&mut self, text: &[u8]) -> Scanned<()> {
        self.start_token().extend_from_slice(text);
        Ok(())
    }

    fn line_end(&mut self) -> Scanned<()> {
        self.writer.end_line();
        Ok(())
    }

    fn glue(&mut self, begins: bool) -> Scanned<()> {
        self.start_token();
        self.glued = begins;
        Ok(())
    }
}
