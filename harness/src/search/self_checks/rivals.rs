//! Holds a run against other solutions, none of which is trusted.

use super::inspection::{Found, Inspection};
use crate::assess::{Fault, Outputs, check};
use crate::exec::Request;
use crate::task::compare::{Comparison, Difference};
use crate::task::{Check, Limits, Reason, SecondOutput};
use anyhow::Result;

pub fn objection(inspection: &mut Inspection) -> Result<Option<Found>> {
    let (checks, problem) = (inspection.selection.all, inspection.problem());
    let request = Request::new(inspection.input, Limits { time: problem.brute_time(), ..problem.trusted_limits() });
    let (mut differing, mut agreeing) = (Vec::new(), Vec::new());
    for rival in checks.rivals.iter().filter(|rival| !checks.ledger.lock().wrong_rivals.contains(&rival.id)) {
        let Some(run) = inspection.run_of(rival, request)? else { continue };
        if !run.finished() || run.lost_a_thread() {
            inspection.runner.events().warn(&format!("{rival} {} on some inputs, and has no say on those", run.fate()));
            continue;
        }
        let difference = difference(inspection, &run.output)?;
        let side = if difference.is_some() { &mut differing } else { &mut agreeing };
        side.push(SecondOutput { program: rival.name.clone(), output: run.output, difference });
    }
    if differing.len() + agreeing.len() > 0 {
        inspection.count(Check::Against);
    }
    Ok((!differing.is_empty()).then(|| Found::of_outputs(Check::Against, [differing, agreeing].concat())))
}

/// A checker program is asked both ways, since either output may be the better one.
fn difference(inspection: &mut Inspection, theirs: &[u8]) -> Result<Option<Difference>> {
    let (problem, input, ours) = (inspection.problem(), inspection.input, &inspection.run.output[..]);
    for (output, answer) in [(ours, theirs), (theirs, ours)] {
        match check(problem, inspection.runner, Outputs { input, output, answer: Some(answer) }) {
            Ok(None) if problem.checker_program().is_some() => {}
            Ok(None) => break,
            Ok(Some(Reason::Differs(difference))) => return Ok(Some(difference)),
            Err(error) if !error.is::<Fault>() => return Err(error),
            _ => return Ok(Comparison::LINES.difference(theirs, ours).or(Comparison::EXACT.difference(theirs, ours))),
        }
    }
    Ok(None)
}

/// The brute has sided with the solution.
pub fn dismiss(inspection: &Inspection, outputs: &[SecondOutput]) {
    let checks = inspection.selection.all;
    let differs = |name: &str| outputs.iter().any(|second| second.program == name && second.difference.is_some());
    for rival in checks.rivals.iter().filter(|rival| differs(&rival.name)) {
        inspection.runner.events().warn(&format!("{rival} is wrong by the brute, and is left out from here on"));
        let mut ledger = checks.ledger.lock();
        ledger.wrong_rivals.push(rival.id);
        ledger.has_dismissed_more = true;
    }
}
