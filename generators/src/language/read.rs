//! Takes a walk's values from an input's text.

use super::draw::ListId;
use super::numeral;
use super::schema::{Number, Rows, Schema, Span, Variable, Word};
use super::walk::{FUEL_FOR_ANY_INPUT, Source, State, Walk};
use crate::InputError;
use crate::scanner::{Layout, Scanned, Scanner};
use std::collections::BTreeMap;

/// A number of so many digits does not fit in 128 bits.
const MORE_THAN_128_BITS: usize = 40;

struct Reader<'a> {
    scanner: Scanner<'a>,
    glued: bool,
    /// Where elements are counted, this has each list as it ends, with its length.
    lists: Option<Vec<(ListId, usize)>>,
}

/// Gives the tape of a valid input.
pub fn read(schema: &Schema, text: &[u8], strict: bool) -> Result<Vec<i128>, InputError> {
    walked(schema, text, strict, false).map(|walk| walk.state.tape)
}

/// Counts how many elements each list that occurs in a valid input has in all.
pub fn elements(schema: &Schema, text: &[u8]) -> Result<BTreeMap<ListId, i128>, InputError> {
    let mut elements = BTreeMap::new();
    for (list, length) in walked(schema, text, false, true)?.source.lists.unwrap_or_default() {
        *elements.entry(list).or_default() += length as i128;
    }
    Ok(elements)
}

fn walked<'d, 'a>(
    schema: &'d Schema,
    text: &'a [u8],
    strict: bool,
    counts_elements: bool,
) -> Result<Walk<'d, Reader<'a>>, InputError> {
    let read_as = |layout| {
        let reader =
            Reader { scanner: Scanner::new(text, layout), glued: false, lists: counts_elements.then(Vec::new) };
        let mut walk = Walk::new(schema, reader, FUEL_FOR_ANY_INPUT);
        match walk.run().and_then(|()| walk.source.scanner.finish()) {
            Ok(()) => Ok(walk),
            Err(complaint) => Err(walk.last_row.filter(|row| row.at >= complaint.at).unwrap_or(complaint)),
        }
    };
    let walk = match (strict, schema.ambiguous) {
        (true, _) => read_as(Layout::Strict),
        // Line ends tell the branches apart where the tokens alone do not.
        (false, true) => read_as(Layout::Lines).or_else(|by_lines| {
            read_as(Layout::Free).map_err(|by_tokens| if by_tokens.at > by_lines.at { by_tokens } else { by_lines })
        }),
        (false, false) => read_as(Layout::Free),
    };
    walk.map_err(|complaint| complaint.locate(text))
}

impl<'a> Reader<'a> {
    /// Takes the next token, or inside `glue` as much of it as `length` takes.
    #[inline]
    fn piece(&mut self, name: &dyn std::fmt::Display, length: impl FnOnce(&[u8]) -> usize) -> Scanned<&'a [u8]> {
        if !self.glued {
            self.scanner.start_token(name)?;
            return Ok(self.scanner.word());
        }
        let rest = self.scanner.rest();
        let piece = &rest[..length(rest).min(rest.len())];
        self.scanner.at += piece.len();
        Ok(piece)
    }

    fn note(&mut self, list: ListId, length: usize) {
        self.lists.iter_mut().for_each(|ended| ended.push((list, length)));
    }

    fn chosen_word(&mut self, variable: &Variable) -> Scanned<i128> {
        let words = variable.spellings.iter().map(|(_, word)| word);
        let longest = |rest: &[u8]| words.clone().filter(|word| rest.starts_with(word)).map(Vec::len).max();
        let piece = self.piece(&variable.name, |rest| longest(rest).unwrap_or(0))?;
        if let Some(&(code, _)) = variable.spellings.iter().find(|(_, word)| word == piece) {
            return Ok(code);
        }
        let choices: Vec<String> = words.map(|word| format!("`{}`", word.escape_ascii())).collect();
        Err(self.scanner.wrong_token(format_args!("{}, one of {}", variable.name, choices.join(", "))))
    }
}

fn numeral_length(text: &[u8], number: &Number, scale: usize, signed: bool) -> usize {
    let digits =
        |from: usize, most: usize| text.iter().skip(from).take(most).take_while(|c| c.is_ascii_digit()).count();
    let sign = usize::from(signed && text.starts_with(b"-"));
    let whole = sign + digits(sign, if number.width > 0 { number.width } else { MORE_THAN_128_BITS });
    if scale > 0 && text.get(whole) == Some(&b'.') { whole + 1 + digits(whole + 1, scale) } else { whole }
}

impl<'a> Source for Reader<'a> {
    type Mark = (Scanner<'a>, bool, usize);

    fn mark(&self) -> Self::Mark {
        (self.scanner, self.glued, self.lists.as_ref().map_or(0, Vec::len))
    }

    fn rewind(&mut self, (scanner, glued, lists): Self::Mark) {
        self.scanner = scanner;
        self.glued = glued;
        self.lists.iter_mut().for_each(|ended| ended.truncate(lists));
    }

    fn position(&self, _span: &Span) -> usize {
        self.scanner.token_at
    }

    #[inline]
    fn number(&mut self, state: &mut State, number: &Number, low: i128, high: i128) -> Scanned<i128> {
        let variable = &state.schema.variables[number.var];
        if !variable.spellings.is_empty() {
            return self.chosen_word(variable);
        }
        let name = &variable.name;
        let scale = variable.scale;
        let piece = self.piece(name, |rest| numeral_length(rest, number, scale as usize, low < 0))?;
        let Some(value) = numeral::parse(piece, scale).filter(|value| (low..=high).contains(value)) else {
            let [low, high] = [low, high].map(|end| numeral::shown(end, scale));
            let what = if scale == 0 { "an integer".into() } else { format!("a number of {scale} decimal places") };
            return Err(self.scanner.wrong_token(format_args!("{name}, {what} from {low} to {high}")));
        };
        if self.scanner.layout == Layout::Strict && (scale > 0 || number.width > 0 || !crate::scanner::is_plain(piece))
        {
            let mut canonical = Vec::new();
            numeral::write(&mut canonical, value, scale, number.width);
            if canonical != piece {
                return Err(self.scanner.wrong_token(format_args!("{name} written as {}", canonical.escape_ascii())));
            }
        }
        Ok(value)
    }

    fn word(&mut self, state: &mut State, word: &Word, low: usize, high: usize) -> Scanned<()> {
        let name = &state.schema.variables[word.var].name;
        let absent =
            if self.scanner.layout == Layout::Free { self.scanner.at_end() } else { self.scanner.at_line_end() };
        if high == 0 || low == 0 && absent {
            self.note(ListId::Word(word.var), 0);
            return Ok(());
        }
        let fits = |c: &u8| word.alphabet.contains(c);
        // The walk checks the given characters.
        let given = state.given_characters.len();
        let belongs = |&(place, c): &(usize, &u8)| fits(c) || place < given && c.is_ascii_graphic();
        let piece = self.piece(name, |rest| rest.iter().take(high).enumerate().take_while(belongs).count())?;
        let lengths = || if low == high { low.to_string() } else { format!("{low} to {high}") };
        let expected =
            || format!("{name}, a word of {} characters among `{}`", lengths(), word.alphabet.escape_ascii());
        if piece.is_empty() && low > 0 {
            return Err(self.scanner.wrong_token(expected()));
        }
        if let Some((_, stray)) = piece.iter().enumerate().find(|character| !belongs(character)) {
            return Err(self.scanner.broken(expected(), format_args!("the character `{}`", stray.escape_ascii())));
        }
        if !(low..=high).contains(&piece.len()) {
            return Err(self.scanner.broken(expected(), format_args!("{} characters", piece.len())));
        }
        self.note(ListId::Word(word.var), piece.len());
        state.values.lists[word.var].extend(piece.iter().map(|&c| i128::from(c)));
        Ok(())
    }

    fn branches(&mut self, _state: &State, count: usize) -> (usize, usize) {
        (0, count)
    }

    fn begin_rows(&mut self, _state: &mut State, _rows: &Rows, _low: usize, _high: usize) -> Scanned<Option<usize>> {
        Ok(None)
    }

    fn counted_rows(&mut self, rows: &Rows, count: usize) {
        self.note(ListId::Rows(rows.span.start), count);
    }

    fn has_row(&mut self, rows: &Rows) -> bool {
        match rows.inline {
            true if self.glued => self.scanner.rest().first().is_some_and(|c| !c.is_ascii_whitespace()),
            true => !self.scanner.at_line_end(),
            false => !self.scanner.at_end(),
        }
    }

    fn literal(&mut self, text: &[u8]) -> Scanned<()> {
        let shown = text.escape_ascii();
        let piece = self.piece(&shown, |_| text.len())?;
        let same_number =
            || crate::scanner::parse_integer(piece).is_some_and(|a| crate::scanner::parse_integer(text) == Some(a));
        if piece == text || self.scanner.layout != Layout::Strict && same_number() {
            return Ok(());
        }
        Err(self.scanner.wrong_token(format_args!("`{shown}`")))
    }

    fn line_end(&mut self) -> Scanned<()> {
        self.scanner.end_line()
    }

    fn glue(&mut self, begins: bool) -> Scanned<()> {
        self.glued = begins;
        match self.scanner.rest().first() {
            _ if begins => self.scanner.start_token(&"a token"),
            Some(next) if !next.is_ascii_whitespace() => Err(self.scanner.unexpected("the end of the token")),
            _ => Ok(()),
        }
    }
}

/// Writing checks every rule, but where branches look alike the text may be read another way.
pub fn reads_back(schema: &Schema, text: &[u8]) -> bool {
    !schema.ambiguous || read(schema, text, true).is_ok()
}
