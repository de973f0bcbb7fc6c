//! Draws under running state: values that leave room for later rows, and branches that fill and drain it.

use super::conditions::hinted;
use super::{Drawer, STYLED_RETRIES, Style};
use crate::language::schema::{Pace, VarId};
use crate::language::seek;
use crate::language::walk::State;
use crate::random::Draws;
use crate::size_hints::Branches;

/// A value may take so many times its share of the room, so that a uniform one takes its share on average.
const LEEWAY: i128 = 2;

impl Drawer<'_> {
    /// Gives the part of a range that leaves the later rows their share.
    pub(super) fn paced_range(
        &mut self,
        state: &mut State,
        var: VarId,
        pace: &Pace,
        range: (i128, i128),
    ) -> (i128, i128) {
        let Some(rows_left) = self.frames.last().map(|frame| (frame.count - frame.row) as i128) else { return range };
        let (mut low, mut high) = hinted(state, var, range, |_| true);
        if let Some(demand) = &state.schema.variables[var].demand {
            let Some(ends) = seek::ends(&mut state.values, var, demand, (low, high)) else { return range };
            (low, high) = ends;
        }
        let end = pace.budget.as_ref().and_then(|budget| budget.eval(&state.values)).unwrap_or(high);
        let reserved = pace.least_step.eval(&state.values).unwrap_or(0).max(0).saturating_mul(rows_left - 1);
        let spare = end.saturating_sub(low).saturating_sub(reserved).max(0);
        // Rounding at random spreads a small surplus over all the rows.
        let shares = rows_left * pace.sharers;
        let stride = spare.saturating_mul(LEEWAY).saturating_add(self.random.uniform(0, shares - 1)) / shares;
        // Another condition may hold nowhere so near.
        let widening = self.retries.saturating_sub(STYLED_RETRIES) as i128;
        let stride = stride.min(spare).saturating_add(widening).min(high.saturating_sub(low));
        if pace.rises { (low, low + stride) } else { (high - stride, high) }
    }

    /// Picks the branch to try first, where running state has a say in that.
    pub(super) fn stateful_branch(&self, count: usize) -> Option<usize> {
        let frame = self.frames.last()?;
        // A condition after the branches may allow only one of them, so each gets its turn.
        if self.retries > 0
            && let Some(failed) = frame.first_branch
        {
            return Some((failed + 1) % count);
        }
        // Random branches keep a stack shallow; these make it as deep as it can be, and then empty it.
        let phases = match self.style {
            Style::High | Style::Sorted => Branches::InOrder,
            Style::Reversed => Branches::Reversed,
            _ => return None,
        };
        Some(phases.at(frame.row, frame.count, count))
    }
}
