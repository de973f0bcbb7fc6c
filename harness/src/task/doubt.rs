//! Why a run may have missed a failure, or why the one that it found is no proof. `view/doubts.rs` has the words.

use super::objection::Check;
use super::verdict::Verdict;
use generators::Count;
use std::path::PathBuf;

/// A `String` that has no name here is a program, as people call it.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    // These are about a failure.
    /// No input that is surely valid is known to fail.
    PossiblyInvalid {
        why: String,
    },
    /// The answer may be the wrong one of the two, for that other reason.
    PossiblyWrongAnswer(Box<Doubt>),
    BruteGoesWrong {
        fault: String,
    },
    NobodyIsTrusted,
    /// These sentences of the statement were not understood.
    Unread(Vec<String>),
    /// What a twin takes for an infinity may be a number of the statement.
    MayBeACap,

    // These are about the answers.
    NoBrute,
    /// There is no brute, and these have found nothing.
    OnlySelfChecks(Vec<Check>),
    CheckerNeedsAnswers {
        cases: u64,
    },
    OneProgram {
        solution: String,
        reference: String,
    },
    FailsASample {
        reference: String,
        sample: String,
    },
    /// Outputs have differed, and this sentence of the statement allows that.
    SeveralAnswers(String),
    EmptyAnswers,
    SameAnswers {
        commonest: Vec<u8>,
        others: u64,
    },
    UnansweredSavedCases(u64),
    OwnAnswers {
        solution: String,
        tests: u64,
    },

    // These are about the inputs.
    GuessedBounds,
    SameDialogue,
    FewInputs {
        distinct: u64,
        seeds: u64,
    },
    MostRefused {
        refused: u64,
        drawn: u64,
        refusal: ValidatorRefusal,
    },
    LargeRefused(ValidatorRefusal),
    FewCases {
        compared: u64,
        remedy: Remedy,
    },
    /// A `--duration` ended before so many of the cases that a default run never goes without.
    NoTimeForTheHardest {
        cases: u64,
    },
    ShortOfBound {
        count: Count,
        remedy: Remedy,
    },

    // These are about a checker or an interactor.
    CheckerAcceptsJunk(String),
    InteractorAcceptsJunk(String),
    UncheckedNotes(String),
    WithholdsPoints(String),
    PartIsAll {
        judge: String,
        points: f64,
    },
    BetterThanTheAnswer(String),
    Overpaid(String),
    WrongHash {
        file: &'static str,
        test: String,
    },

    // These are about hardening.
    CannotBeRun(String),
    FailsOtherwise(String),
    UndeclaredVerdict {
        solution: String,
        verdict: Verdict,
    },
    RightSolutionFails {
        solution: String,
        verdict: Verdict,
        input: PathBuf,
    },
    JudgeBreaks {
        fault: String,
    },
    NoInputsFor {
        subtask: String,
    },
    NoTimeForLastElement {
        count: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct ValidatorRefusal {
    /// The validator said this last.
    pub words: String,
    pub is_of_a_generator: bool,
}

/// This is what would let a run show more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    SpareTheBrute,
    LetItRun,
    RunLonger,
    AskForTheBounds,
    UseAGenerator,
}
