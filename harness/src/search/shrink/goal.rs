//! Which failures of a smaller input count as the failure that is being shrunk.

use crate::task::compare::Kind;
use crate::task::{Failure, Reason, Signature};

pub enum Goal {
    /// No failure is known yet: the brute cannot afford the input.
    AnyFailure,
    Keep(Signature),
    /// This is the bug of one test, which must not slide into another bug of the same solution.
    KeepSymptom(Signature, Option<Symptom>),
}

/// This says how an answer is wrong, beyond being wrong. Two bugs of one solution often differ in this.
#[derive(PartialEq, Eq)]
pub struct Symptom {
    /// Otherwise only the length or the layout is wrong.
    has_wrong_token: bool,
    answer_says_none: bool,
    output_says_none: bool,
}

impl Goal {
    pub fn same_kind(failure: &Failure) -> Goal {
        Goal::Keep(failure.signature())
    }

    pub fn same_bug(failure: &Failure) -> Goal {
        Goal::KeepSymptom(failure.signature(), Symptom::of(failure))
    }

    pub fn is_met_by(&self, failure: &Failure) -> bool {
        match self {
            Goal::AnyFailure => true,
            Goal::Keep(signature) => failure.signature() == *signature,
            Goal::KeepSymptom(signature, symptom) => {
                failure.signature() == *signature && Symptom::of(failure) == *symptom
            }
        }
    }
}

impl Symptom {
    fn of(failure: &Failure) -> Option<Symptom> {
        let Failure { reason: Reason::Differs(difference), answer: Some(answer), run, .. } = failure else {
            return None;
        };
        Some(Symptom {
            has_wrong_token: difference.kind == Kind::Token,
            answer_says_none: says_none(answer),
            output_says_none: says_none(&run.output),
        })
    }
}

/// Statements ask for `-1` or a word, such as IMPOSSIBLE, where there is no solution.
fn says_none(text: &[u8]) -> bool {
    matches!(text.trim_ascii(), b"-1" | [b'A'..=b'Z' | b'a'..=b'z', ..])
}
