//! Draws disjoint intervals: the shortest ones are placed first, and each may then stretch up to its neighbours.

use super::conditions::{hinted, narrow};
use super::style::{Distribution, Order};
use super::{Drawer, impossible};
use crate::language::expr::Expr;
use crate::language::schema::{Intervals, Number, Rows, VarId};
use crate::language::walk::State;
use crate::random::Draws;
use crate::scanner::Scanned;
use rand::seq::SliceRandom;

/// In one list in so many each interval takes all its room, so that neighbours just fail to meet.
const FILLED_ONE_IN: u32 = 5;
/// One list in so many is scattered whatever the style, since a style that packs the intervals leaves none a length.
const SCATTERED_ONE_IN: u32 = 3;

pub struct Fences {
    ends: [Expr; 2],
    anchor: VarId,
    anchor_range: [Expr; 2],
    stretch: VarId,
    /// Each row's room is its least start and its greatest end.
    rooms: Vec<[i128; 2]>,
    are_filled: bool,
}

/// Gives what is left of a column's range at the present values of the others.
fn present_range(state: &mut State, column: &Number) -> Option<(i128, i128)> {
    let (low, high) = (column.low.eval(&state.values)?, column.high.eval(&state.values)?);
    let (low, high) = (low <= high).then(|| hinted(state, column.var, (low, high), |_| true))?;
    state.values.latest[column.var] = low;
    let hints = &state.schema.variables[column.var].hints;
    hints.iter().all(|hint| !hint.monotone || hint.holds.holds(&state.values)).then_some((low, high))
}

/// Gives the shortest interval at a place, if there is any. Its values are left as the latest.
fn shortest_at(state: &mut State, rows: &Rows, intervals: &Intervals, place: i128) -> Option<[i128; 2]> {
    state.values.latest[intervals.anchor] = place;
    let Some(stretch) = intervals.stretch else { return intervals.ends(&state.values) };
    let (low, high) = present_range(state, rows.column(stretch)?)?;
    let mut length_at = |value| {
        state.values.latest[stretch] = value;
        intervals.ends(&state.values).map(|[start, end]| end.saturating_sub(start))
    };
    state.values.latest[stretch] = if length_at(low)? <= length_at(high)? { low } else { high };
    intervals.ends(&state.values)
}

/// Gives the places at which an interval can stand.
fn places(state: &mut State, rows: &Rows, intervals: &Intervals) -> Option<(i128, i128)> {
    if let Some(earlier) = intervals.stretch.filter(|&stretch| stretch < intervals.anchor) {
        present_range(state, rows.column(earlier)?)?;
    }
    let (low, high) = present_range(state, rows.column(intervals.anchor)?)?;
    narrow(low, high, |place| shortest_at(state, rows, intervals, place).is_some())
}

impl Drawer<'_> {
    /// Ranges that cannot be worked out ahead leave the intervals to luck.
    pub(super) fn plan_intervals(
        &mut self,
        state: &mut State,
        rows: &Rows,
        intervals: &Intervals,
        count: usize,
    ) -> Scanned<Option<Box<Fences>>> {
        let Some((low, high)) = places(state, rows, intervals) else { return Ok(None) };
        if count == 0 {
            return Ok(None);
        }
        let Some([start, end]) = shortest_at(state, rows, intervals, low) else { return Ok(None) };
        // Empty intervals meet nothing, but they get room too, or none could stretch.
        let pitch = end.saturating_sub(start).saturating_add(1).max(1);
        let most = (high.saturating_sub(low) / pitch).saturating_add(1);
        if most < count as i128 {
            self.hold_to(state, rows, most as usize);
            return impossible(&rows.span, format_args!("room for {count} disjoint intervals"), format_args!("{most}"));
        }
        let places = self.spaced(state, intervals.anchor, (low, high), pitch, count);
        let order = self.order_of_intervals(rows, intervals, count);
        self.plans[intervals.anchor] = order.iter().map(|&nth| places[nth]).collect();
        let (Some(stretch), Some(anchor)) = (intervals.stretch, rows.column(intervals.anchor)) else { return Ok(None) };

        let [grows_left, grows_right] = [&intervals.start, &intervals.end].map(|end| end.mentions(stretch));
        let fence_after = |nth: usize| {
            let gap = places[nth + 1].saturating_sub(places[nth]) - pitch;
            let share = if grows_left && grows_right { gap / 2 } else { gap * i128::from(grows_right) };
            end.saturating_add(places[nth].saturating_sub(low)).saturating_add(share)
        };
        let room = |&nth: &usize| {
            let least = if nth > 0 { fence_after(nth - 1).saturating_add(1) } else { i128::MIN };
            [least, if nth + 1 < count { fence_after(nth) } else { i128::MAX }]
        };
        Ok(Some(Box::new(Fences {
            ends: [intervals.start.clone(), intervals.end.clone()],
            anchor: anchor.var,
            anchor_range: [anchor.low.clone(), anchor.high.clone()],
            stretch,
            rooms: order.iter().map(room).collect(),
            are_filled: self.random.one_in(FILLED_ONE_IN) && self.reaches[stretch].is_none(),
        })))
    }

    /// Draws rising values that are at least `pitch` apart.
    fn spaced(&mut self, state: &State, var: VarId, (low, high): (i128, i128), pitch: i128, count: usize) -> Vec<i128> {
        let high = high - pitch * (count as i128 - 1);
        if self.random.one_in(SCATTERED_ONE_IN) {
            self.distributions[var] = Distribution::Uniform;
        }
        let mut values: Vec<i128> = (0..count).map(|_| self.styled(state.schema, var, low, high)).collect();
        values.sort_unstable();
        values.into_iter().zip(0..).map(|(value, before)| value + pitch * before).collect()
    }

    /// Chooses which interval from the left each row has.
    fn order_of_intervals(&mut self, rows: &Rows, intervals: &Intervals, count: usize) -> Vec<usize> {
        let is_own = |&var: &VarId| var == intervals.anchor || Some(var) == intervals.stretch;
        let wanted = match rows.sorted.first() {
            Some(var) if is_own(var) && rows.descending => Order::Reversed,
            Some(var) if is_own(var) => Order::Sorted,
            _ => Order::of(self.style),
        };
        let mut order: Vec<usize> = (0..count).collect();
        match wanted {
            Order::Sorted => {}
            Order::Reversed => order.reverse(),
            Order::Any | Order::Periodic => order.shuffle(self.random),
        }
        order
    }

    /// Gives the part of a range that keeps the present row's interval in its room.
    #[inline]
    pub(super) fn fenced_range(&self, state: &mut State, var: VarId, (low, high): (i128, i128)) -> (i128, i128) {
        let Some(frame) = self.frames.last() else { return (low, high) };
        let Some(fences) = frame.fences.as_ref().filter(|fences| fences.stretch == var) else { return (low, high) };
        if fences.anchor > var {
            state.values.latest[fences.anchor] = self.plans[fences.anchor][frame.row];
        }
        let [least, most] = fences.rooms[frame.row];
        let fits = |value| {
            state.values.latest[var] = value;
            let both = |[low, high]: &[Expr; 2]| low.eval(&state.values).zip(high.eval(&state.values));
            // In `D: 1..9, S: 1..M-D` the length must leave the planned place in its range.
            let keeps_place = |(low, high)| (low..=high).contains(&state.values.latest[fences.anchor]);
            both(&fences.ends).is_some_and(|(start, end)| least <= start && end <= most)
                && (fences.anchor < var || both(&fences.anchor_range).is_some_and(keeps_place))
        };
        match narrow(low, high, fits) {
            // A row that is drawn again may have been too long for a condition.
            Some((_, to)) if fences.are_filled && to < high && self.retries == 0 => (to, to),
            Some(range) => range,
            None => (low, high),
        }
    }
}
