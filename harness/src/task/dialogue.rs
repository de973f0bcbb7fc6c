//! What passed between a solution and an interactor.

use super::run::Run;
use crate::system::files;

#[derive(Clone, Debug)]
pub struct Dialogue {
    /// The speakers alternate.
    pub turns: Vec<Turn>,
    pub interactor: Run,
    /// It ended on what the solution had said, before it could learn that the solution had ended.
    pub interactor_ended_first: bool,
    pub standstill: Option<Standstill>,
}

#[derive(Clone, Debug)]
pub struct Turn {
    pub speaker: Speaker,
    pub text: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Speaker {
    Solution,
    Interactor,
    /// Nobody speaks: the solution starts again.
    NextPass,
}

/// This says why the solution was stopped with time left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standstill {
    /// Each waits for a word from the other.
    BothListen,
    /// Each waits, and the solution's source has a call that returns only at the end of the input.
    ReadsToTheEnd,
    /// The solution writes and writes, and does not listen.
    Flood,
}

impl Speaker {
    /// A line starts with this in a report, as in Kattis's samples.
    pub fn mark(self) -> &'static str {
        match self {
            Speaker::Solution => ">",
            Speaker::Interactor => "<",
            Speaker::NextPass => "---",
        }
    }
}

impl Dialogue {
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = (Speaker, &[u8])> + Clone {
        self.turns.iter().flat_map(|turn| files::lines(&turn.text).map(|line| (turn.speaker, line)))
    }
}

impl Run {
    /// Says whether two runs on one input came out differently because their interactor played differently.
    pub fn was_dealt_otherwise_than(&self, other: &Run) -> bool {
        let (Some(ours), Some(theirs)) = (&self.dialogue, &other.dialogue) else { return false };
        // A run may have been cut off in the middle of a turn.
        let differ = |(one, other): &(&Turn, &Turn)| {
            one.speaker != other.speaker || !one.text.starts_with(&other.text) && !other.text.starts_with(&one.text)
        };
        match ours.turns.iter().zip(&theirs.turns).find(differ) {
            Some((one, other)) => one.speaker == Speaker::Interactor && other.speaker == Speaker::Interactor,
            // The same words got another ruling.
            None => self.finished() && (self.output == other.output || ours.interactor_ended_first),
        }
    }
}
