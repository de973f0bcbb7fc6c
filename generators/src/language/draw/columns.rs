//! Plans whole columns before their rows are drawn: edges, figures, distinct values, sorted values, and patterns.

use super::family::Style;
use super::members::fixed_demand;
use super::style::{self, Order};
use super::{
    Drawer, Frame, Sorting,
    conditions::{hinted, narrow},
    impossible,
};
use crate::Size;
use crate::language::schema::{Figure, GraphRows, Rows, VarId};
use crate::language::walk::State;
use crate::random::{Draws, distinct_below};
use crate::scanner::Scanned;
use crate::shapes::guaranteed::Request;

/// Distinct columns share so many bits, so that a point of their box fits in an `i128`.
const BOX_BITS: usize = 120;
/// One distinct column in so many is a single long cycle, which a shuffle seldom gives.
const CYCLE_ONE_IN: u32 = 8;

impl Drawer<'_> {
    pub(super) fn plan(&mut self, state: &mut State, rows: &Rows, count: usize) -> Scanned<Frame> {
        rows.columns().for_each(|column| self.plans[column.var].clear());
        let counted_by = rows.extent.high().variable().or_else(|| rows.extent.high().variables().pop());
        let sorting =
            rows.sorted.first().map(|_| Sorting { descends: rows.descending, is_strict: !rows.distinct.is_empty() });
        let mut frame = Frame { count, first_var: rows.first_var, counted_by, order: sorting, ..Frame::default() };
        let order = Order::of(self.style);
        if let Some(graph) = &rows.graph {
            self.plan_edges(state, rows, graph, count)?;
            return Ok(frame);
        }
        if let Some(figure) = &rows.figure {
            self.plan_figure(state, rows, figure, &mut frame)?;
            return Ok(frame);
        }
        if !rows.distinct.is_empty() {
            let ranges: Option<Vec<_>> = rows.distinct.iter().map(|&var| fixed_range(state, rows, var)).collect();
            let has_demands = rows.distinct.iter().any(|&var| state.schema.variables[var].demand.is_some());
            match ranges {
                Some(ranges) if has_demands => {
                    let is_planned = ranges.len() == 1 && self.plan_distinct_members(state, rows, ranges[0], count)?;
                    frame.may_swap = is_planned && rows.sorted.is_empty();
                    frame.distinct_rows = (!is_planned).then(Default::default);
                }
                Some(ranges) if !are_tied_by_a_condition(state, rows) => self.plan_distinct(rows, ranges, count)?,
                _ => frame.distinct_rows = Some(Default::default()),
            }
        }
        let can_plan = frame.distinct_rows.is_none();
        // A pattern would put next to each other the values that a demand on each row may keep apart.
        let needs_swaps = frame.may_swap && fixed_demand(state, rows, rows.distinct[0]).is_none();
        let wants_pattern = can_plan && order != Order::Any && !needs_swaps;
        let patterned = if wants_pattern { rows.columns().next().map(|column| column.var) } else { None };
        for &var in rows.sorted.iter().chain(&patterned) {
            let is_free = can_plan && self.plans[var].is_empty() && !state.schema.variables[var].is_count;
            if let Some((low, high)) = fixed_range(state, rows, var)
                && is_free
            {
                self.plans[var] = if state.schema.variables[var].demand.is_some() {
                    self.members(state, rows, var, (low, high), count)
                } else {
                    let affordable = self.affordable_range(state.schema, var, low, high);
                    let values = self.list_apart(var, affordable, count);
                    values.unwrap_or_else(|| (0..count).map(|_| self.styled(state.schema, var, low, high)).collect())
                };
            }
        }
        match (rows.sorted.first(), patterned) {
            (Some(&first), _) if self.plans[first].is_empty() => frame.unplanned_sort = Some((first, rows.descending)),
            (Some(_), _) => self.sort_plans(rows, count),
            (None, Some(var)) if rows.distinct.is_empty() || rows.distinct == [var] && order != Order::Periodic => {
                order.arrange(&mut self.plans[var], self.random);
            }
            (None, _) if rows.distinct.len() == 1 && !needs_swaps => self.order_apart(rows.distinct[0]),
            (None, _) => {}
        }
        Ok(frame)
    }

    fn plan_figure(&mut self, state: &mut State, rows: &Rows, figure: &Figure, frame: &mut Frame) -> Scanned<()> {
        match figure {
            Figure::Disjoint(intervals) => frame.fences = self.plan_intervals(state, rows, intervals, frame.count)?,
            Figure::Polygon(polygon) => self.plan_polygon(state, rows, polygon, frame.count)?,
        }
        let columns = figure.columns();
        if !rows.distinct.is_empty() && !columns.iter().all(|var| rows.distinct.contains(var)) {
            frame.distinct_rows = Some(Default::default());
        }
        frame.unplanned_sort =
            rows.sorted.first().filter(|var| !columns.contains(var)).map(|&var| (var, rows.descending));
        Ok(())
    }

    fn plan_edges(&mut self, state: &State, rows: &Rows, graph: &GraphRows, count: usize) -> Scanned<()> {
        let vertices = graph.vertices.eval(&state.values).unwrap_or(0);
        let Some(guarantees) = graph.guarantees(&state.values, vertices as usize) else {
            return impossible(&rows.span, "a route between vertices of the graph", "an end that is none");
        };
        let (fewest, most) = guarantees.edge_counts(graph.rules, vertices);
        if !(fewest..=most).contains(&(count as i128)) {
            return impossible(&rows.span, format_args!("a number of edges that {vertices} vertices can have"), count);
        }
        // Labels in order now and then: vertex 1 at the end of a path is its own kind of hard.
        let is_in_order = self.scale.size() >= Size::Large && self.style == Style::Sorted;
        let (shape, shuffle) = match &self.apart {
            Some(apart) => (apart.tree_shape, apart.shuffles_labels),
            None => (style::tree_shape(self.style, self.random), !is_in_order),
        };
        let rules = graph.rules;
        let has_a_core = self.apart.as_ref().is_some_and(|apart| apart.has_a_core) && !rules.spans();
        let has_room = |core: i128| rules.edge_counts(core).1 >= count as i128;
        let core = if has_a_core { narrow(0, vertices, has_room) } else { None };
        let in_use =
            core.map_or(vertices, |(fewest, _)| self.random.uniform(fewest, vertices.min(2 * fewest))) as usize;
        let vertices = vertices as usize;
        let edges = if guarantees.are_none() {
            Some(rules.draw(self.random, shape, in_use, count, shuffle))
        } else {
            Request { rules, guarantees, shape, vertices, edges: count, shuffles: shuffle }.draw(self.random)
        };
        let Some(edges) = edges else { return impossible(&rows.span, "a route that ascends", "one that cannot") };
        let label = |end: u32| i128::from(end) + graph.first_label;
        (self.plans[graph.ends[0]], self.plans[graph.ends[1]]) =
            edges.into_iter().map(|(a, b)| (label(a), label(b))).unzip();
        Ok(())
    }

    /// Draws different points of the box that the columns span, or of a smaller one that their styles favour.
    fn plan_distinct(&mut self, rows: &Rows, ranges: Vec<(i128, i128)>, count: usize) -> Scanned<()> {
        let widest = 1_i128 << (BOX_BITS / ranges.len());
        let side = (1_i128..).find(|side| side.saturating_pow(ranges.len() as u32) > count as i128).unwrap_or(1) + 1;
        let span = |(low, high): (i128, i128)| high.saturating_sub(low).saturating_add(1).min(widest);
        let volume = |ranges: &[(i128, i128)]| ranges.iter().map(|&range| span(range)).product::<i128>();
        let ranges = self.box_within_reach(&rows.distinct, ranges, |ranges| volume(ranges) >= count as i128);
        let favoured = |(&var, &(low, high)): (&VarId, &(i128, i128))| {
            let (from, to) = self.distributions[var].window(low, high);
            let from = from.min(high.saturating_sub(side - 1)).max(low);
            (from, to.max(from.saturating_add(side - 1)).min(high))
        };
        let windows: Vec<_> = rows.distinct.iter().zip(&ranges).map(favoured).collect();
        let Some(ranges) = [windows, ranges].into_iter().find(|ranges| volume(ranges) >= count as i128) else {
            return impossible(&rows.span, format_args!("room for {count} distinct rows"), "too few values");
        };
        let mut points = distinct_below(volume(&ranges), count, self.random);
        for (place, (&var, &range)) in rows.distinct.iter().zip(&ranges).enumerate() {
            let is_last = place + 1 == ranges.len();
            let take = |point: &mut i128| {
                if is_last { *point } else { std::mem::replace(point, *point / span(range)) % span(range) }
            };
            self.plans[var] = points.iter_mut().map(take).map(|offset| range.0 + offset).collect();
        }
        if self.random.one_in(CYCLE_ONE_IN) && ranges.len() == 1 && count > 2 {
            // One long cycle, for a permutation; for other values just another order.
            let plan = &mut self.plans[rows.distinct[0]];
            plan.sort_unstable();
            plan.rotate_left(1);
        }
        Ok(())
    }

    /// Sorts the planned rows by the sorted columns, keeping each row's values together.
    fn sort_plans(&mut self, rows: &Rows, count: usize) {
        let planned: Vec<VarId> =
            rows.columns().map(|column| column.var).filter(|&var| !self.plans[var].is_empty()).collect();
        if let [only] = planned[..] {
            return if rows.descending { Order::Reversed } else { Order::Sorted }
                .arrange(&mut self.plans[only], self.random);
        }
        let mut order: Vec<usize> = (0..count).collect();
        let key = |row: usize| rows.sorted.iter().map_while(|&var| self.plans[var].get(row)).collect::<Vec<_>>();
        order.sort_by_cached_key(|&row| key(row));
        if rows.descending {
            order.reverse();
        }
        for var in planned {
            self.plans[var] = order.iter().map(|&row| self.plans[var][row]).collect();
        }
    }
}

/// Gives a column's range, if it is the same in every row.
pub fn fixed_range(state: &mut State, rows: &Rows, var: VarId) -> Option<(i128, i128)> {
    let column =
        rows.column(var).filter(|c| c.low.is_known_before(rows.first_var) && c.high.is_known_before(rows.first_var))?;
    let (low, high) = (column.low.eval(&state.values)?, column.high.eval(&state.values)?);
    let is_fixed = |other: &VarId| *other == var || *other < rows.first_var;
    (low <= high).then(|| {
        hinted(state, var, (low, high), |hint| hint.at.is_none() && hint.holds.variables().iter().all(is_fixed))
    })
}

/// Says whether a condition ties distinct columns to each other, as `L < R` does, so that they fill no box.
fn are_tied_by_a_condition(state: &State, rows: &Rows) -> bool {
    let is_tied = |&var: &VarId| {
        let mut mentioned = state.schema.variables[var].hints.iter().flat_map(|hint| hint.holds.variables());
        mentioned.any(|other| other != var && rows.distinct.contains(&other))
    };
    rows.distinct.iter().any(is_tied)
}
