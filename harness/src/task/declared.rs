//! What a solution is declared to get.

use super::expectation::Expectation;
use super::timing::TimeBound;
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
    /// This is set if the times on its tests say what the time limit may be.
    pub time_bound: Option<TimeBound>,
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

    /// Says whether a timeout would come as no surprise.
    pub fn may_time_out(&self) -> bool {
        let permits = |demand: &Demand| demand.permitted.is_empty() || demand.permitted.contains(&Verdict::TimeLimit);
        let by_subtask = self.by_subtask.iter().any(|expected| expected.allows(Verdict::TimeLimit));
        by_subtask
            || !self.demands.is_empty() && self.demands.iter().filter(|demand| demand.tests.is_empty()).all(permits)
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
        let time_bound = match (&permitted[..], required) {
            ([Verdict::Accepted], _) => Some(TimeBound::Lower),
            (_, [Verdict::TimeLimit]) => Some(TimeBound::Upper),
            _ => None,
        };
        Demand { permitted, required: required.into(), time_bound, ..Demand::default() }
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
