//! Holds a solution's results to what its package demands.

use super::TestResult;
use crate::task::{Demand, ScoreDemand, Verdict};

/// Scores are kept to three decimals.
const ROUNDING: f64 = 1e-3;

/// Says why it is not met, as the rest of a sentence about the solution.
pub fn unmet(demand: &Demand, tests: &[TestResult], score: f64, total: f64) -> Option<String> {
    let mut results =
        tests.iter().filter(|test| demand.is_about(&test.name)).filter_map(|test| Some((&test.name, test.verdict?)));
    let is_permitted = |verdict: &Verdict| demand.permitted.is_empty() || demand.permitted.contains(verdict);
    if let Some((name, verdict)) = results.clone().find(|(_, verdict)| !is_permitted(verdict)) {
        return Some(format!("it must not get {}, and did on {name}", verdict.code()));
    }
    if !demand.required.is_empty() && !results.any(|(_, verdict)| demand.required.contains(&verdict)) {
        let place = demand.place.clone().or(demand.tests.last().map(ToString::to_string)).unwrap_or("some test".into());
        let wanted = if demand.required == Verdict::FAILURES {
            "fail".into()
        } else {
            format!("get {}", demand.required[0].code())
        };
        return Some(format!("it must {wanted} on {place}"));
    }
    match demand.score? {
        ScoreDemand::Partial => {
            (score == 0.0 || score >= total - ROUNDING).then(|| "it must get some points, and not all".into())
        }
        ScoreDemand::Between(least, most) => (!(least - ROUNDING..=most + ROUNDING).contains(&score))
            .then(|| format!("it must get from {least} to {most} points")),
    }
}
