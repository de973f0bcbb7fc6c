//! A smaller input of the same kind, to see how the time grows.

use super::climb::Pattern;
use crate::Model;
use crate::canvas::Kind;
use crate::random::simplest;

/// An input with no list this long is large by its values.
const LONG_LIST: usize = 128;
/// The first so many lists are cut that have at least this part of the longest one's length.
const MOST_CUT: usize = 4;
const COMPARABLE_ONE_IN: usize = 16;

/// Cuts the long lists to one part in `one_in`, or else divides the values by it. Cutting a list off may cut
/// off what makes it slow, so it is made anew where the input has a pattern.
pub fn part_of(model: &dyn Model, input: &[u8], pattern: Option<&Pattern>, one_in: usize) -> Option<Vec<u8>> {
    let mut canvas = model.canvas(input, None)?;
    let lists = canvas.surface.lists();
    let longest = lists.iter().map(|list| list.len).max().unwrap_or(0);
    if longest < LONG_LIST {
        let values = canvas.values.clone();
        canvas.paint(|column| {
            let centre = simplest(column.low, column.high);
            let divided = |&place: &usize| centre + (values[place] - centre) / one_in as i128;
            (column.kind == Kind::Value).then(|| column.places.iter().map(divided).collect())
        });
    } else if let Some(anew) = pattern.and_then(|pattern| pattern.input(model, Some(longest / one_in))) {
        return Some(anew);
    }
    let long = lists.iter().enumerate().filter(|(_, list)| list.len >= LONG_LIST.max(longest / COMPARABLE_ONE_IN));
    for (place, whole) in long.take(MOST_CUT) {
        let kept = (whole.len / one_in).max(whole.least);
        // Cutting one list may have cut this one too.
        let present = canvas.surface.lists().get(place).map_or(0, |list| list.len);
        if let Some(cut) = (present > kept).then(|| canvas.surface.without(place, kept..present)).flatten() {
            canvas = model.canvas(&cut, None)?;
        }
    }
    Some(canvas.into_text()).filter(|part| part != input)
}
