//! What a solution is declared to get.

use super::expectation::Expectation;
use super::verdict::Verdict;
use glob::{MatchOptions, Pattern};

#[derive(Clone, Default)]
pub struct Declared {
    /// There is one for each subtask, or one for the whole.
    pub by_subtask: Vec<Expectation>,
    /// Packages declare in this way.
    pub demands: Vec<Demand>,
    pub compiles: Compiles,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Compiles {
    #[default]
    Always,
    Perhaps,
    Never,
}

#[derive(Clone, Default)]
pub struct Demand {
    /// It is about these tests, by their names or their folders'. Empty for all.
    pub tests: Vec<Pattern>,
    /// Each of them must get one of these, unless this is empty.
    pub permitted: Vec<Verdict>,
    /// One of them must get one of these, unless this is empty.
    pub required: Vec<Verdict>,
    pub score: Option<ScoreDemand>,
    /// People call its tests this, if not by their pattern.
    pub place: Option<String>,
    /// This says whether the times on its tests set the time limit, where a package has only a rule for that.
    pub is_timed: bool,
}

#[derive(Clone, Copy)]
pub enum ScoreDemand {
    Between(f64, f64),
    /// Some points, and not all.
    Partial,
}

impl Declared {
    pub fn by_subtask(by_subtask: Vec<Expectation>) -> Declared {
        Declared { by_subtask, ..Declared::default() }
    }

    pub fn demanding(demand: Demand) -> Declared {
        Declared { demands: vec![demand], ..Declared::default() }
    }

    /// It must pass every test.
    pub fn right() -> Declared {
        Declared::demanding(Demand::of(&[], &[]))
    }

    pub fn is_empty(&self) -> bool {
        self.by_subtask.is_empty() && self.demands.is_empty() && self.compiles == Compiles::Always
    }

    /// This is false also if it declares nothing.
    pub fn allows_a_failure(&self) -> bool {
        !self.is_empty() && !self.is_right()
    }

    /// Says whether it must pass every test.
    pub fn is_right(&self) -> bool {
        let is_by_demand =
            self.demands.iter().any(|demand| demand.tests.is_empty() && demand.permitted == [Verdict::Accepted]);
        is_by_demand || !self.by_subtask.is_empty() && !self.by_subtask.iter().any(Expectation::allows_a_failure)
    }
}

impl Demand {
    /// It gets one of `required` somewhere, and elsewhere passes or gets one of `also`.
    pub fn of(required: &[Verdict], also: &[Verdict]) -> Demand {
        let permitted = [&[Verdict::Accepted], required, also].concat();
        Demand { permitted, required: required.into(), ..Demand::default() }
    }

    pub fn any_failure() -> Demand {
        Demand::of(&Verdict::FAILURES, &[])
    }

    pub fn is_about(&self, test: &str) -> bool {
        self.tests.is_empty() || matches_or_lies_in(&self.tests, test)
    }
}

/// Says whether a pattern matches a path, or one of its folders.
pub fn matches_or_lies_in(patterns: &[Pattern], path: &str) -> bool {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    std::path::Path::new(path)
        .ancestors()
        .any(|path| patterns.iter().any(|pattern| pattern.matches_path_with(path, options)))
}
