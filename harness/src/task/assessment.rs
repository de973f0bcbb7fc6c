//! What became of a solution on one input.

use super::compare::Difference;
use super::crash::Crash;
use super::objection::Objection;
use super::program::Role;
use super::run::{Ending, Run};
use super::verdict::Verdict;

#[derive(Clone)]
pub enum Assessment {
    /// The output was held against an answer, and is right.
    Compared(Run),
    /// There was no answer to compare with. The run ended well, and these weaker checks held.
    Unanswered {
        run: Run,
        checks: Vec<&'static str>,
    },
    Failed(Box<Failure>),
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    pub run: Run,
    pub reason: Reason,
}

#[derive(Clone, Debug)]
pub enum Reason {
    /// The run crashed or passed a limit; its output was not looked at.
    Ending,
    /// A thread died of an exception, and the output is not known to be right.
    LostThread,
    /// An empty output would be right, but the judge wants the file.
    NoOutputFile,
    Differs(Difference),
    /// A checker program or an interactor refused the output. The difference, if any, is only for showing.
    Refused {
        by: Role,
        remark: String,
        difference: Option<Difference>,
        /// It earns this part of the test's points all the same.
        share: f64,
    },
    /// The statement wants remainders of the modulus, and the output has this number.
    NoRemainder {
        number: i128,
        modulus: i128,
    },
    /// A built-in solver's output failed the check of this name.
    CrossCheck(&'static str),
    /// The run itself ended well, but a self-check objects.
    Objection(Box<Objection>),
}

/// Failures with one signature count as the same bug.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    verdict: Verdict,
    signal: Option<i32>,
    crash: Option<Crash>,
}

/// This failure was run again with the machine to itself.
#[derive(Clone)]
pub struct Confirmed {
    pub failure: Failure,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Steady,
    /// The same input also passes.
    Flaky,
    /// Ctrl-C came first.
    Unconfirmed,
}

impl Assessment {
    pub fn run(&self) -> &Run {
        match self {
            Assessment::Compared(run) | Assessment::Unanswered { run, .. } => run,
            Assessment::Failed(failure) => &failure.run,
        }
    }

    pub fn verdict(&self) -> Verdict {
        if let Assessment::Failed(failure) = self { failure.verdict() } else { Verdict::Accepted }
    }

    pub fn failure(self) -> Option<Failure> {
        if let Assessment::Failed(failure) = self { Some(*failure) } else { None }
    }
}

impl Failure {
    pub fn verdict(&self) -> Verdict {
        match &self.reason {
            Reason::Objection(objection) => objection.check.verdict(),
            Reason::Ending => Verdict::of(self.run.ending),
            Reason::LostThread => Verdict::RuntimeError,
            _ => Verdict::WrongAnswer,
        }
    }

    pub fn signature(&self) -> Signature {
        // What a solution does once it has been refused is no part of the bug.
        if let Reason::Refused { by: Role::Interactor, .. } = self.reason {
            return Signature { verdict: self.verdict(), signal: None, crash: None };
        }
        let signal = if let Ending::Signal(signal) = self.run.ending { Some(signal) } else { None };
        let undefined = self.objection().and_then(Objection::undefined).map(|undefined| undefined.crash.clone());
        Signature { verdict: self.verdict(), signal, crash: undefined.or_else(|| self.run.crash()) }
    }

    pub fn rests_on_an_answer(&self) -> bool {
        self.verdict() == Verdict::WrongAnswer
            && self.objection().is_none()
            && !matches!(self.reason, Reason::NoRemainder { .. })
    }

    pub fn objection(&self) -> Option<&Objection> {
        if let Reason::Objection(objection) = &self.reason { Some(objection) } else { None }
    }

    /// Gives what `difference` holds the output against.
    pub fn expected(&self) -> Option<&[u8]> {
        match self.objection() {
            Some(objection) => Some(&objection.outputs().first()?.output),
            None => self.answer.as_deref(),
        }
    }

    pub fn difference(&self) -> Option<&Difference> {
        match &self.reason {
            Reason::Differs(difference) => Some(difference),
            Reason::Refused { difference, .. } => difference.as_ref(),
            Reason::Objection(objection) => objection.outputs().first()?.difference.as_ref(),
            Reason::Ending
            | Reason::LostThread
            | Reason::NoOutputFile
            | Reason::CrossCheck(_)
            | Reason::NoRemainder { .. } => None,
        }
    }

    pub fn wrong_token(&self) -> Option<usize> {
        self.difference().map(|difference| difference.token)
    }
}

impl Reason {
    pub fn share(&self) -> f64 {
        if let Reason::Refused { share, .. } = self { *share } else { 0.0 }
    }

    /// Says what a checker program said, if one did.
    pub fn remark(&self) -> &str {
        if let Reason::Refused { remark, .. } = self { remark } else { "" }
    }
}

impl Confirmed {
    pub fn steady(failure: Failure) -> Confirmed {
        Confirmed { failure, standing: Standing::Steady }
    }

    pub fn is_flaky(&self) -> bool {
        self.standing == Standing::Flaky
    }
}
