//! Checks what a finished word or array holds.

use super::{Source, Walk};
use crate::language::schema::{LetterRules, Span, Word};
use crate::scanner::Scanned;

impl<S: Source> Walk<'_, S> {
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
