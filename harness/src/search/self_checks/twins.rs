//! The twins of a solution, and which of them a run is held against.

use super::inspection::{Found, Inspection};
use super::twin::{Kind, Twin};
use crate::build::{Integers, SourceText};
use crate::search::mutants::twins::{
    Raise, Rewrite, larger_arrays, larger_infinities, precise_floats, wider_integers, widest_integers, zeroed,
};
use crate::search::mutants::{Grammar, Syntax};
use crate::task::{Check, Overflow, Program, Tracing};
use anyhow::Result;
use parking_lot::Mutex;
use std::sync::Arc;

/// Judges take no longer source.
const MOST_BYTES: usize = 256 << 10;
/// Each takes a build, and a solution's lines may overflow in many combinations.
const MOST_BY_OVERFLOWS: usize = 6;

/// There may be no twin that cures them.
type ForOverflows = (Vec<Overflow>, Option<Arc<Twin>>);

pub struct Twins {
    pub syntax: Syntax,
    /// A copy of this has the solution's standard.
    template: Program,
    fixed: Vec<Arc<Twin>>,
    /// Java's wider twin follows the overflows of a run.
    by_overflows: Mutex<Vec<ForOverflows>>,
}

impl Twins {
    pub fn of(solution: &Program, source: &SourceText) -> Option<Twins> {
        let grammar =
            Grammar::of(&source.path).filter(|_| source.text.len() <= MOST_BYTES && !source.tracings.is_empty())?;
        let template = source.template(solution);
        let syntax = Syntax::parse(&source.text, grammar).ok()?;
        let mut twins = Twins { syntax, template, fixed: Vec::new(), by_overflows: Mutex::default() };
        let syntax = &twins.syntax;
        let mut rewrites = vec![
            (Kind::Wider, wider_integers(syntax, &[])),
            (Kind::Widest, widest_integers(syntax)),
            (Kind::Precise, precise_floats(syntax)),
            (Kind::Infinity, larger_infinities(syntax, Raise::Some)),
        ];
        if source.tracings.contains(&Tracing::Filled) {
            rewrites.extend([(Kind::Arrays, larger_arrays(syntax)), (Kind::Filled, Some(zeroed(syntax)))]);
        }
        twins.fixed = rewrites.into_iter().filter_map(|(kind, rewrite)| Some(twins.twin(kind, rewrite?))).collect();
        Some(twins)
    }

    fn twin(&self, kind: Kind, rewrite: Rewrite) -> Arc<Twin> {
        let program = match kind {
            Kind::Filled => self.template.traced(Tracing::Filled),
            _ => self.copy(&rewrite.whole(&self.syntax)),
        };
        let further = (kind == Kind::Infinity).then(|| larger_infinities(&self.syntax, Raise::More)).flatten();
        let controls = further.map(|further| [further.whole(&self.syntax), rewrite.with_only(&[], &self.syntax)]);
        Arc::new(Twin::new(kind, rewrite, program, controls.map(|texts| texts.map(|text| self.copy(&text)))))
    }

    pub fn copy(&self, text: &str) -> Program {
        self.template.with_text(text)
    }

    pub fn usual(&self) -> impl Iterator<Item = &Arc<Twin>> {
        self.fixed.iter().filter(|twin| matches!(twin.kind, Kind::Wider | Kind::Precise | Kind::Infinity))
    }

    pub fn objection(&self, inspection: &mut Inspection) -> Result<Option<Found>> {
        let by_overflows = self.by_the_overflows_of(inspection)?;
        for twin in by_overflows.iter().chain(&self.fixed) {
            if inspection.wants(twin.check())
                && !twin.is_dismissed()
                && has_a_lead(twin, inspection)?
                && let Some(found) = twin.objection(inspection)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn by_the_overflows_of(&self, inspection: &mut Inspection) -> Result<Option<Arc<Twin>>> {
        if self.syntax.grammar.integers != Integers::AsInJava || !inspection.wants(Check::WiderIntegers) {
            return Ok(None);
        }
        let mut overflows = inspection.checked()?.map(|checked| checked.overflows.clone()).unwrap_or_default();
        overflows.retain(|overflow| overflow.bits == Some(32));
        if overflows.is_empty() {
            return Ok(None);
        }
        let mut known = self.by_overflows.lock();
        let serves = |(own, twin): &&ForOverflows| {
            let is_at_hand = twin.as_ref().is_some_and(|twin| !twin.is_dismissed());
            overflows.iter().all(|overflow| own.contains(overflow)) && (is_at_hand || own.len() == overflows.len())
        };
        if let Some((_, twin)) = known.iter().find(serves) {
            return Ok(twin.clone());
        }
        if known.len() == MOST_BY_OVERFLOWS {
            return Ok(None);
        }
        let twin = wider_integers(&self.syntax, &overflows).map(|rewrite| self.twin(Kind::Wider, rewrite));
        known.push((overflows, twin.clone()));
        Ok(twin)
    }
}

/// The checked build does the work of some twins. They are built only where it has seen something, or cannot see.
fn has_a_lead(twin: &Twin, inspection: &mut Inspection) -> Result<bool> {
    let is_asked_for = inspection.selection.only.is_some();
    Ok(match twin.kind {
        Kind::Wider | Kind::Precise | Kind::Infinity => true,
        Kind::Widest if is_asked_for => twin.has_run(),
        Kind::Widest => {
            let is_of_64_bits = |overflow: &Overflow| overflow.bits.is_none_or(|bits| bits == 64);
            inspection.checked()?.is_some_and(|checked| checked.overflows.iter().any(is_of_64_bits))
        }
        _ if is_asked_for => true,
        Kind::Arrays => !inspection.has_seen_every_index()?,
        Kind::Filled => {
            let prints_the_same =
                inspection.checked()?.is_some_and(|it| it.output.as_ref() == Some(&inspection.run.output));
            !prints_the_same || !inspection.has_seen_every_index()?
        }
    })
}
