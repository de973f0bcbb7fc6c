//! A dialogue with an interactor, line by line.

use super::text::{clipped, grouped};
use crate::task::{Dialogue, Speaker, Standstill};

pub const TITLE: &str = "dialogue (> the solution, < the interactor)";
const WIDTH: usize = 110;

fn gap(speaker: Speaker) -> &'static str {
    if speaker == Speaker::NextPass { "" } else { " " }
}

/// A longer one shows its start and its end, where it went wrong.
pub fn lines(dialogue: &Dialogue, most: usize) -> Vec<String> {
    let shown =
        |(speaker, line): (Speaker, &[u8])| format!("{}{}{}", speaker.mark(), gap(speaker), clipped(line, WIDTH));
    let (all, count) = (dialogue.lines(), dialogue.lines().count());
    if count == 0 {
        return vec!["(nothing was said)".into()];
    }
    if count <= most {
        return all.map(shown).collect();
    }
    let gap = format!("… {} more lines", grouped((count - most) as u64));
    all.clone().take(most / 2).map(shown).chain([gap]).chain(all.skip(count - most.div_ceil(2)).map(shown)).collect()
}

/// Gives every line, however long.
pub fn whole(dialogue: &Dialogue) -> Vec<u8> {
    dialogue
        .lines()
        .flat_map(|(speaker, line)| [speaker.mark().as_bytes(), gap(speaker).as_bytes(), line, b"\n"].concat())
        .collect()
}

pub fn why_it_stood_still(dialogue: &Dialogue, standstill: Standstill) -> &'static str {
    let last = dialogue.turns.last().filter(|turn| turn.speaker == Speaker::Solution);
    match (standstill, last) {
        (Standstill::Flood, _) => "it keeps writing, and does not read the interactor's replies",
        (Standstill::ReadsToTheEnd, _) => {
            "it waits for the interactor, which waits for it; its source reads to the end of the input, which does not \
             come, so read line by line"
        }
        (Standstill::BothListen, None) if dialogue.turns.iter().all(|turn| turn.speaker == Speaker::Interactor) => {
            "it has said nothing, and waits for the interactor, which waits for it; either it reads more than it was \
             sent, as to the end of the input, or it must flush the output after each line"
        }
        (Standstill::BothListen, None) => {
            "it waits for the interactor, which waits for it; flush the output after each line"
        }
        (Standstill::BothListen, Some(turn)) if !turn.text.ends_with(b"\n") => {
            "it waits for the interactor, which waits for it; end its last line, and flush the output"
        }
        (Standstill::BothListen, Some(_)) => {
            "it waits for the interactor, which waits for it; both must flush their output after each line"
        }
    }
}
