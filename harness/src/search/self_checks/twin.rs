//! One twin, and when its difference counts.

use super::inspection::{Found, Inspection};
use super::{SelfChecks, outputs, trials};
use crate::assess::{is_tiny, largest_number};
use crate::search::mutants::twins::Rewrite;
use crate::task::compare::Difference;
use crate::task::{Check, CheckedRun, Dismissal, Ending, Overflow, Program, Run, SecondOutput, Tracing};
use anyhow::Result;
use parking_lot::Mutex;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// No float lacks the digits for numbers up to this, and no infinity is too small for them.
const SMALL_NUMBER: u128 = 100;
/// This is above the usual moduli. A value that was cut to 32 bits leaves no other trace than such a number.
const NEAR_32_BITS: u128 = 0x3f3f_3f3f;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Wider,
    /// Its integers have 128 bits.
    Widest,
    Precise,
    Infinity,
    Arrays,
    Filled,
}

pub struct Twin {
    pub kind: Kind,
    pub rewrite: Rewrite,
    pub program: Program,
    /// The first has a still larger infinity, and the second only the wider types that those need.
    controls: Option<[Program; 2]>,
    has_run: AtomicBool,
    is_dismissed: AtomicBool,
    /// The lock is held while it is on trial.
    has_stood_trial: Mutex<bool>,
}

impl Twin {
    pub fn new(kind: Kind, rewrite: Rewrite, program: Program, controls: Option<[Program; 2]>) -> Twin {
        Twin {
            kind,
            rewrite,
            program,
            controls,
            has_run: AtomicBool::new(false),
            is_dismissed: AtomicBool::new(false),
            has_stood_trial: Mutex::new(false),
        }
    }

    pub fn check(&self) -> Check {
        match self.kind {
            Kind::Wider | Kind::Widest => Check::WiderIntegers,
            Kind::Precise => Check::PreciseFloats,
            Kind::Infinity => Check::LargerInfinity,
            Kind::Arrays => Check::LargerArrays,
            Kind::Filled => Check::UnsetMemory,
        }
    }

    pub fn has_run(&self) -> bool {
        self.has_run.load(Relaxed)
    }

    pub fn is_dismissed(&self) -> bool {
        self.is_dismissed.load(Relaxed)
    }

    pub fn dismiss(&self, checks: &SelfChecks, why: Dismissal) {
        self.is_dismissed.store(true, Relaxed);
        let mut ledger = checks.ledger.lock();
        match self.kind {
            // The twin with 64 bits still counts, and the overflow is reported as a lead.
            Kind::Widest => ledger.has_dismissed_more = true,
            _ => ledger.dismiss(self.check(), why),
        }
    }

    pub fn objection(self: &Arc<Twin>, inspection: &mut Inspection) -> Result<Option<Found>> {
        let (checks, input, run) = (inspection.selection.all, inspection.input, inspection.run);
        if !inspection.runner.can_build(&self.program)? {
            self.dismiss(checks, Dismissal::CannotBeBuilt);
        }
        self.has_run.store(true, Relaxed);
        let Some(output) = inspection.output_of(&self.program, input)? else { return Ok(None) };
        inspection.count(self.check());
        let problem = inspection.problem();
        let Some(difference) = outputs::real_difference(problem, inspection.runner, input, [&run.output, &output])?
        else {
            return Ok(None);
        };
        if inspection.is_right {
            self.dismiss(checks, Dismissal::IsContradicted);
            return Ok(None);
        }
        if !self.stands_trial(inspection)? {
            return Ok(None);
        }
        let Some(cured) = self.explanation(inspection, &output, &difference)? else { return Ok(None) };
        let second = SecondOutput { program: "its twin".into(), output, difference: Some(difference) };
        Ok(Some(Found { twin: Some(Arc::clone(self)), cured, ..Found::of_outputs(self.check(), vec![second]) }))
    }

    /// Gives the overflows that it cures, or `None` unless its change is seen to be the reason for a difference.
    fn explanation(
        &self,
        inspection: &mut Inspection,
        output: &[u8],
        difference: &Difference,
    ) -> Result<Option<Vec<Overflow>>> {
        let own = inspection.checked()?.unwrap_or_default();
        let is_explained = match self.kind {
            _ if own.undefined.is_some() => false,
            Kind::Wider | Kind::Widest => return self.cured(inspection, &own, output, difference),
            Kind::Precise => largest_number(inspection.input) > SMALL_NUMBER,
            Kind::Infinity => {
                self.agrees_with_its_controls(inspection, output)? && self.sound_run(inspection, &own)?.is_some()
            }
            Kind::Arrays => !inspection.has_seen_every_index()?,
            // It is also optimized less than the solution.
            Kind::Filled => inspection
                .output_of(&self.program.traced(Tracing::Zeroed), inspection.input)?
                .is_some_and(|zeroed| outputs::difference(inspection.problem(), &zeroed, output).is_some()),
        };
        Ok(is_explained.then(Vec::new))
    }

    /// Runs its checked build. Gives `None` if that finds a fault which the solution does not have.
    fn sound_run(&self, inspection: &mut Inspection, own: &CheckedRun) -> Result<Option<CheckedRun>> {
        let theirs = inspection.checked_run_of(&self.program.traced(Tracing::SelfChecks))?.unwrap_or_default();
        let is_new = |overflow: &Overflow| !own.overflows.iter().any(|known| known.has_the_line_of(overflow));
        Ok((theirs.undefined.is_none() && !theirs.overflows.iter().any(is_new)).then_some(theirs))
    }

    /// A hash overflows in the twin too.
    fn cured(
        &self,
        inspection: &mut Inspection,
        own: &CheckedRun,
        output: &[u8],
        difference: &Difference,
    ) -> Result<Option<Vec<Overflow>>> {
        let differing = [&output[difference.in_answer.clone()], &inspection.run.output[difference.in_output.clone()]];
        let has_a_wide_number =
            differing.into_iter().chain([inspection.input]).any(|text| largest_number(text) >= NEAR_32_BITS);
        if own.overflows.is_empty() && (!has_a_wide_number || self.kind == Kind::Widest) {
            return Ok(None);
        }
        let Some(theirs) = self.sound_run(inspection, own)? else { return Ok(None) };
        let mut cured = own.overflows.clone();
        cured.retain(|overflow| !theirs.overflows.iter().any(|left| left.has_the_line_of(overflow)));
        let is_shown = own.overflows.is_empty() || !cured.is_empty() && (theirs.output.is_some() || has_a_wide_number);
        Ok(is_shown.then_some(cured))
    }

    fn agrees_with_its_controls(&self, inspection: &mut Inspection, output: &[u8]) -> Result<bool> {
        let Some(controls) = &self.controls else { return Ok(false) };
        for (control, expected) in controls.iter().zip([output, &inspection.run.output]) {
            let printed = inspection.output_of(control, inspection.input)?;
            if printed.is_none_or(|printed| outputs::difference(inspection.problem(), &printed, expected).is_some()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn stands_trial(&self, inspection: &mut Inspection) -> Result<bool> {
        let mut has_stood_trial = self.has_stood_trial.lock();
        if !*has_stood_trial && let Some(why) = self.trial(inspection)? {
            self.dismiss(inspection.selection.all, why);
        }
        *has_stood_trial = true;
        Ok(!self.is_dismissed())
    }

    /// It must pass the samples, and print what the solution does on small numbers. Those may overflow too, as in a
    /// factorial, but a solution means to wrap if it does so on the tiniest inputs, on most, or even in the twin.
    fn trial(&self, inspection: &mut Inspection) -> Result<Option<Dismissal>> {
        for sample in &inspection.selection.all.samples {
            let output = inspection.output_of(&self.program, &sample.input)?;
            if output.map(|output| trials::passes(inspection, sample, &output)).transpose()? != Some(true) {
                return Ok(Some(Dismissal::FailsASample(sample.name.clone())));
            }
        }
        if self.kind == Kind::Filled {
            return Ok(None);
        }
        let (mut agreeing, mut differing) = (0, 0);
        let small_inputs = trials::on_small_inputs(inspection, &mut |inspection, input, own| {
            let is_small = largest_number(input) <= SMALL_NUMBER;
            let Some(output) = inspection.output_of(&self.program, input)? else {
                return Ok(if is_small { Break(()) } else { Continue(()) });
            };
            let Some(difference) =
                outputs::real_difference(inspection.problem(), inspection.runner, input, [&own, &output])?
            else {
                agreeing += 1;
                return Ok(Continue(()));
            };
            if !is_small {
                return Ok(Continue(()));
            }
            differing += 1;
            let run = &Run::new(Ending::Exit(0), own);
            let selection = super::Selection { is_routine: false, ..inspection.selection };
            let on_this = &mut Inspection::of(selection, inspection.runner, input, run);
            let overflows = self.explanation(on_this, &output, &difference)?.is_some();
            Ok(if overflows && !is_tiny(input) && self.kind != Kind::Arrays { Continue(()) } else { Break(()) })
        })?;
        Ok((small_inputs.is_break() || differing > agreeing).then_some(Dismissal::ChangesTheMeaning))
    }
}
