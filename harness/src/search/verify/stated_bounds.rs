//! Holds the bounds in a statement against the description, the validators and the tests.

use crate::exec::{Pool, Runner};
use crate::load::statement::Statement;
use crate::search::bounds::{Objector, Reception, objection_of_the_validators, reception};
use crate::search::score::problem_of;
use crate::task::{Authority, Problem, Remark, TestSet};
use anyhow::Result;
use generators::{Bound, Case, Described, Model, Rules, Seed, Size, Spread};

/// This stands for no bound.
const FAR: i128 = 10_i128.pow(24);

struct Comparison<'a> {
    statement: &'a Statement,
    stated: &'a Described,
    set: &'a TestSet,
    /// These are of the tests that fit the statement.
    spreads: Vec<Spread>,
    /// These are the places of those that do not.
    misfits: Vec<usize>,
}

pub fn remarks(statement: &Statement, problem: &Problem, set: &TestSet, pool: &mut Pool) -> Result<Vec<Remark>> {
    let Some(stated) = statement.reading.model.as_ref().filter(|_| statement.flaw().is_none()) else {
        return Ok(Vec::new());
    };
    pool.events().phase("checking the statement's bounds", None);
    let of_tests = pool.map(&set.tests, |test, _| Ok(stated.spreads(&test.input.load()?, None)))?;
    let misfits = (0..of_tests.len()).filter(|&place| of_tests[place].is_empty()).collect();
    let comparison = Comparison { statement, stated, set, spreads: of_tests.concat(), misfits };

    let mut under_flags: Vec<Problem> = Vec::new();
    for under in set.tests.iter().rev().map(|test| problem_of(problem, set, test)) {
        under_flags.extend(under_flags.iter().all(|known| known.test_flags != under.test_flags).then_some(under));
    }
    // An input is valid if any subtask takes it.
    let by_validators = |input: &[u8], runner: &mut Runner| {
        let mut first_complaint = None;
        for under in &under_flags {
            let Some(complaint) = objection_of_the_validators(under, input, runner)? else { return Ok(None) };
            first_complaint.get_or_insert(complaint);
        }
        Ok(first_complaint)
    };
    let by_description = |input: &[u8], _: &mut Runner| {
        Ok(problem.model().and_then(|model| model.validate(input, Rules::default()).err()).map(|it| it.to_string()))
    };
    let mut authorities: Vec<(Authority, &Objector)> = Vec::new();
    if problem.model().is_some() && !problem.stated.gives_the_description {
        authorities.push((Authority::Description, &by_description));
    }
    if problem.has_validator() {
        authorities.push((Authority::Validator, &by_validators));
    }
    let found = pool.map(&comparison.bounds(), |bound, runner| comparison.remarks_on(bound, &authorities, runner))?;
    Ok(found.concat())
}

impl Comparison<'_> {
    /// A guess is not the statement's word. Nor is the least length of a word, which is not measured.
    fn bounds(&self) -> Vec<Bound> {
        let is_stated = |bound: &Bound| {
            let length_of = bound.name.strip_prefix("len(").and_then(|rest| rest.strip_suffix(')'));
            let is_guessed = self.statement.reading.guessed.iter().any(|name| name == length_of.unwrap_or(&bound.name));
            !is_guessed && (bound.is_upper || length_of.is_none())
        };
        // It may be that no test fits.
        let drawn = self.stated.draw(&Case::new(Seed(0), Size::Small, 0)).unwrap_or_default();
        Bound::all_of(&[&self.spreads[..], &self.stated.spreads(&drawn, None)].concat())
            .into_iter()
            .filter(is_stated)
            .collect()
    }

    fn remarks_on(
        &self,
        bound: &Bound,
        authorities: &[(Authority, &Objector)],
        runner: &mut Runner,
    ) -> Result<Vec<Remark>> {
        let statement = || self.statement.name.clone();
        if let Some((test, found)) = self.test_past(bound)? {
            return Ok(vec![Remark::TestPastTheStatement {
                statement: statement(),
                bound: bound.clone(),
                test,
                found,
            }]);
        }
        let mut remarks = Vec::new();
        for &(authority, objector) in authorities {
            let mut at = |bound: &Bound| reception(self.stated, bound, objector, runner);
            if let Reception::Accepted = at(&bound.widened())? {
                remarks.push(Remark::WiderThanStated { statement: statement(), bound: bound.clone(), authority });
            } else if let Some(nearest) = bound.nearest_in(&self.spreads).filter(|&nearest| nearest != bound.value)
                // A sentence that was not read may be the reason for a refusal. So may the way in which inputs are drawn.
                && self.statement.reading.unread.is_empty()
                && let Reception::Refused(complaint) = at(bound)?
                && let Reception::Accepted = at(&bound.at(nearest))?
            {
                remarks.push(Remark::NarrowerThanStated {
                    statement: statement(),
                    bound: bound.clone(),
                    authority,
                    complaint,
                });
            }
        }
        Ok(remarks)
    }

    /// Gives a test that breaks this bound and nothing else, with its value.
    fn test_past(&self, bound: &Bound) -> Result<Option<(String, i128)>> {
        let Some(unbounded) = self.stated.with_bound(&bound.at(if bound.is_upper { FAR } else { -FAR })) else {
            return Ok(None);
        };
        for test in self.misfits.iter().map(|&place| &self.set.tests[place]) {
            if let Some(found) = bound.nearest_in(&unbounded.spreads(&test.input.load()?, None)) {
                return Ok(Some((test.name.clone(), found)));
            }
        }
        Ok(None)
    }
}
