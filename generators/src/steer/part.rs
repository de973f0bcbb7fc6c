//! A smaller input of the same kind, to see how the time grows.

use super::climb::Pattern;
use crate::Model;
use crate::editable::ColumnKind;
use crate::random::simplest;

/// An input with no list this long is large by its values.
const LONG_LIST: usize = 128;
/// The first so many lists are cut that have at least this part of the longest one's length.
const MOST_CUT: usize = 4;
const COMPARABLE_ONE_IN: usize = 16;

/// Cuts the long lists to one part in `one_in`, or else divides the values by it. Cutting a list off may cut
/// off what makes it slow, so it is made anew where the input has a pattern.
pub fn part_of(model: &dyn Model, input: &[u8], pattern: Option<&Pattern>, one_in: usize) -> Option<Vec<u8>> {
    let mut editable = model.editable(input, None)?;
    let lists = editable.editor.lists();
    let longest = lists.iter().map(|list| list.len).max().unwrap_or(0);
    if longest < LONG_LIST {
        let values = editable.values.clone();
        editable.set_columns(|column| {
            let centre = simplest(column.low, column.high);
            let divided = |&place: &usize| centre + (values[place] - centre) / one_in as i128;
            (column.kind == ColumnKind::Value).then(|| column.places.iter().map(divided).collect())
        });
    } else if let Some(anew) = pattern.and_then(|pattern| pattern.input(model, Some(longest / one_in))) {
        return Some(anew);
    }
    let long = lists.iter().enumerate().filter(|(_, list)| list.len >= LONG_LIST.max(longest / COMPARABLE_ONE_IN));
    for (place, whole) in long.take(MOST_CUT) {
        let kept = (whole.len / one_in).max(whole.least);
        // Cutting one list may have cut this one too.
        let present = editable.editor.lists().get(place).map_or(0, |list| list.len);
        if let Some(cut) = (present > kept).then(|| editable.editor.without(place, kept..present)).flatten() {
            editable = model.editable(&cut, None)?;
        }
    }
    Some(editable.into_text()).filter(|part| part != input)
}
