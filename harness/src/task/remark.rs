//! What a setter should look at, though it need not be a fault. `view/remarks.rs` has the words.

use super::answer_spread::AnswerSpread;
use generators::Bound;

/// A `String` that has no name here is a program, as people call it.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// A validator or a checker has given no verdict on a damaged copy of a test.
    Crashes {
        program: String,
        fate: String,
        test: String,
        damage: Damage,
    },
    /// The validators accept each of these, on every test that was tried.
    AcceptsDamagedInputs {
        test: String,
        damages: Vec<Damage>,
    },
    AcceptsDamagedOutputs {
        checker: String,
        test: String,
        damages: Vec<Damage>,
    },
    DegenerateAnswers(AnswerSpread),
    TestPastTheStatement {
        statement: String,
        bound: Bound,
        test: String,
        found: i128,
    },
    /// An input is accepted that goes one past the bound.
    WiderThanStated {
        statement: String,
        bound: Bound,
        authority: Authority,
    },
    /// Inputs at the bound are refused.
    NarrowerThanStated {
        statement: String,
        bound: Bound,
        authority: Authority,
        complaint: String,
    },
}

/// This says which inputs are valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Authority {
    Description,
    Validator,
}

/// This is a way to spoil an input or an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Damage {
    #[strum(to_string = "emptied")]
    Empty,
    #[strum(to_string = "without its last line")]
    NoLastLine,
    #[strum(to_string = "without its last token")]
    NoLastToken,
    #[strum(to_string = "with a further line of junk")]
    FurtherLine,
    #[strum(to_string = "with a word for its first number")]
    Word,
    #[strum(to_string = "with 30 nines for its first number")]
    HugeFirst,
    #[strum(to_string = "with 2147483647 for its last number")]
    LargeLast,
    #[strum(to_string = "with -1000000000 for its first number")]
    NegativeFirst,
    #[strum(to_string = "with -1000000000 for its last number")]
    NegativeLast,
    #[strum(to_string = "with a leading zero")]
    LeadingZero,
    #[strum(to_string = "with a blank at its start")]
    LeadingBlank,
    #[strum(to_string = "with an empty line at its end")]
    EmptyLine,
    #[strum(to_string = "replaced by bytes that are no text")]
    Binary,
}
