//! Checks what a finished word or array holds.

use super::{Source, Walk};
use crate::language::schema::{Kind, LetterRules, Span, VarId, Word};
use crate::scanner::Scanned;

impl<S: Source> Walk<'_, S> {
    /// Makes a list ready to be searched, and checks `covering`.
    pub(super) fn finish_list(&mut self, var: VarId, span: &Span) -> Scanned<()> {
        let variable = &self.state.schema.variables[var];
        if !variable.is_searched {
            return Ok(());
        }
        let values = &mut self.state.values;
        let mut sorted = values.lists[var].clone();
        sorted.sort_unstable();
        values.sorted_lists[var] = Some(sorted);
        let Some(cover) = variable.cover.as_ref().filter(|cover| cover.is_a_rule) else { return Ok(()) };
        let Some(ranges) = cover.ranges_at(values) else { return self.no_value(span) };
        // However wide a range is, a value is missing within the list's length.
        let mut wanted = ranges.into_iter().flat_map(|(low, high)| low..=high);
        let Some(missing) = wanted.find(|&value| values.occurrences(var, value) == Some(0)) else { return Ok(()) };
        let (what, missing) = match variable.kind {
            Kind::Word => ("letter", format!("`{}`", missing as u8 as char)),
            _ => ("value", variable.shown(missing)),
        };
        self.broken(span, format_args!("every {what} to occur in {}", variable.name), format_args!("no {missing}"))
    }

    pub(super) fn check_letters(&self, word: &Word, span: &Span) -> Scanned<()> {
        let LetterRules { distinct, sorted, descending } = word.letters;
        let name = &self.state.schema.variables[word.var].name;
        let letters = &self.state.values.lists[word.var];
        let shown = |letter: i128| letter as u8 as char;
        let is_backwards = |pair: &&[i128]| if descending { pair[0] < pair[1] } else { pair[0] > pair[1] };
        if sorted && let Some(pair) = letters.windows(2).find(is_backwards) {
            let found = format_args!("`{}` after `{}`", shown(pair[1]), shown(pair[0]));
            return self.broken(span, format_args!("the letters of {name} in sorted order"), found);
        }
        // A repeat comes within one alphabet's length, so this looks at few letters.
        if distinct && let Some(place) = (0..letters.len()).find(|&place| letters[..place].contains(&letters[place])) {
            let found = format_args!("`{}` twice", shown(letters[place]));
            return self.broken(span, format_args!("distinct letters in {name}"), found);
        }
        Ok(())
    }
}
