//! Makes a drawn word keep the rules among its letters.

use super::Drawer;
use super::covers::Wanted;
use super::style::Order;
use crate::language::schema::Word;
use crate::language::walk::State;
use rand::seq::SliceRandom;

impl Drawer<'_> {
    pub(super) fn arrange_letters(&mut self, state: &mut State, word: &Word) {
        let wanted = Wanted::of(state, word.var, state.values.lists[word.var].len());
        let letters = &mut state.values.lists[word.var];
        let is_a_letter = |value| u8::try_from(value).is_ok_and(|letter| word.alphabet.contains(&letter));
        if let Some(wanted) = wanted.filter(|wanted| !word.balanced && wanted.all(is_a_letter)) {
            self.cover(letters, &wanted);
        }
        if word.letters.distinct {
            self.replace_repeats(letters, &word.alphabet);
        }
        if word.letters.sorted {
            if word.letters.descending { Order::Reversed } else { Order::Sorted }.arrange(letters, self.random);
        }
    }

    /// Gives each repeat an unused letter, as far as the alphabet has some. A style's order is kept.
    fn replace_repeats(&mut self, letters: &mut [i128], alphabet: &[u8]) {
        let mut unused: Vec<i128> = alphabet.iter().map(|&it| it.into()).filter(|it| !letters.contains(it)).collect();
        unused.shuffle(self.random);
        let mut has_changed = false;
        for place in 0..letters.len().min(alphabet.len()) {
            if letters[..place].contains(&letters[place])
                && let Some(letter) = unused.pop()
            {
                letters[place] = letter;
                has_changed = true;
            }
        }
        if has_changed {
            self.restore_order(letters);
        }
    }
}
