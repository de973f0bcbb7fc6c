//! What a self-check holds against a run that no answer has faulted.

use super::compare::Difference;
use super::crash::Crash;
use super::verdict::Verdict;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    CheckedBuild,
    WiderIntegers,
    PreciseFloats,
    LargerInfinity,
    LargerArrays,
    UnsetMemory,
    Independence,
    /// This one holds the solution against others that are not trusted.
    Against,
}

#[derive(Clone, Debug)]
pub struct Objection {
    pub check: Check,
    pub grounds: Grounds,
}

#[derive(Clone, Debug)]
pub enum Grounds {
    Undefined(Undefined),
    /// The first of them differs from the solution's output.
    Outputs(Vec<SecondOutput>),
}

/// A checked build has stopped at this.
#[derive(Clone, Debug, PartialEq)]
pub struct Undefined {
    /// Its kind and its place tell one bug from another.
    pub crash: Crash,
    /// This says in plain words what the program does.
    pub words: String,
}

/// A twin or another solution has printed this for the same input, or the solution for its tests apart.
#[derive(Clone, Debug)]
pub struct SecondOutput {
    pub program: String,
    pub output: Vec<u8>,
    /// It takes the answer's side in this.
    pub difference: Option<Difference>,
}

/// This is the place in the source that a self-check blames.
#[derive(Clone, Debug)]
pub struct Cause {
    pub file: String,
    pub line: usize,
    /// This is the variable or the expression, if one can be named.
    pub culprit: Option<String>,
    /// The culprit has the first type, and a twin gives it the second.
    pub types: Option<[&'static str; 2]>,
    /// These lines of the source show it, each with its number.
    pub listing: Vec<(usize, String)>,
}

/// This says why a self-check does not count for a solution.
#[derive(Clone, Debug, PartialEq)]
pub enum Dismissal {
    CannotBeBuilt,
    FailsASample(String),
    /// It differs where the solution is known to be right.
    IsContradicted,
    /// It differs where its change should make no difference.
    ChangesTheMeaning,
    SolutionIsRandom,
    TestsMayDepend,
}

impl Check {
    pub fn verdict(self) -> Verdict {
        match self {
            Check::CheckedBuild | Check::LargerArrays | Check::UnsetMemory => Verdict::UndefinedBehaviour,
            Check::Against => Verdict::Difference,
            _ => Verdict::WrongAnswer,
        }
    }
}

impl Objection {
    pub fn undefined(&self) -> Option<&Undefined> {
        if let Grounds::Undefined(undefined) = &self.grounds { Some(undefined) } else { None }
    }

    pub fn outputs(&self) -> &[SecondOutput] {
        if let Grounds::Outputs(outputs) = &self.grounds { outputs } else { &[] }
    }
}
