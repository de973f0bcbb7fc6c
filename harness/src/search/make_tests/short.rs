//! Says when the largest tests of a subtask stay under its bounds.

use super::Made;
use crate::exec::Events;
use generators::Volume;

pub fn warn_of_short_lists<K>(tests: &[Made<K>], events: &Events) {
    for tests in tests.chunk_by(|a, b| a.subtask == b.subtask) {
        let mut largest: Vec<&Volume> = Vec::new();
        for volume in tests.iter().flat_map(|test| &test.volumes) {
            match largest.iter_mut().find(|known| known.count.name == volume.count.name) {
                Some(known) if known.count.largest < volume.count.largest => *known = volume,
                Some(_) => {}
                None => largest.push(volume),
            }
        }
        for volume in largest.into_iter().filter(|volume| volume.is_short()) {
            let (subtask, name, found) = (tests[0].subtask, &volume.count.name, volume.count.largest);
            let bound = volume.count.bound.unwrap_or(found);
            events.warn(&format!(
                "the largest drawn test of subtask {subtask} has only {name} = {found} of {bound}, so a slow solution \
                 may pass; add larger ones under [[tests]]"
            ));
        }
    }
}
