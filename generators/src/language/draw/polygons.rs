//! Chooses the box in which a polygon is drawn, and plans its coordinates.

use super::columns::fixed_range;
use super::conditions::narrow;
use super::style::Distribution;
use super::{Drawer, impossible};
use crate::language::schema::{PolygonRows, Rows, VarId};
use crate::language::walk::State;
use crate::scanner::Scanned;
use crate::shapes::polygon::{Bounds, FEWEST_VERTICES, MOST_COORDINATE};

type Range = (i128, i128);

fn bounds([x, y]: [Range; 2]) -> Bounds {
    Bounds { low: [x.0 as i64, y.0 as i64], size: [(x.1 - x.0) as i64, (y.1 - y.0) as i64] }
}

impl Drawer<'_> {
    pub(super) fn plan_polygon(
        &mut self,
        state: &mut State,
        rows: &Rows,
        polygon: &PolygonRows,
        count: usize,
    ) -> Scanned<()> {
        let PolygonRows { rules, coordinates: [x, y] } = *polygon;
        let mut usable = |var| {
            let (low, high) = fixed_range(state, rows, var)?;
            Some((low.max(-MOST_COORDINATE), high.min(MOST_COORDINATE))).filter(|(low, high)| low < high)
        };
        let (Some(across), Some(up), FEWEST_VERTICES..) = (usable(x), usable(y), count) else {
            return impossible(&rows.span, "three vertices or more, in ranges that have an area", "a flat polygon");
        };
        let favoured = [self.favoured(x, across), self.favoured(y, up)];
        let widened = |extra: i128| {
            let side = |(from, to): Range, (low, high): Range| ((from - extra).max(low), (to + extra).min(high));
            bounds([side(favoured[0], across), side(favoured[1], up)])
        };
        let whole = bounds([across, up]);
        let roomy = narrow(0, 2 * MOST_COORDINATE, |extra| rules.is_roomy(widened(extra), count));
        let touches_sides = matches!(self.distributions[x], Distribution::High | Distribution::Ends);
        let mut boxes = roomy.map(|(extra, _)| widened(extra)).into_iter().chain([whole]);
        let Some(points) = boxes.find_map(|bounds| rules.draw(self.random, bounds, count, touches_sides)) else {
            self.hold_to(state, rows, rules.fewer_vertices(whole, count));
            return impossible(&rows.span, format_args!("room for such a polygon of {count} vertices"), "too little");
        };
        (self.plans[x], self.plans[y]) = points.into_iter().map(|[x, y]| (i128::from(x), i128::from(y))).unzip();
        Ok(())
    }

    /// Gives the part of a coordinate's range that the case's size, magnitude and style ask for.
    fn favoured(&self, var: VarId, (low, high): Range) -> Range {
        let (low, high) = match self.lone_number_reach {
            Some(reach) => Distribution::Small(reach).window(low, high),
            None => self.within_reach(var, low, high),
        };
        // It is the largest polygon that overflows, not a small one in the far corner.
        if self.distributions[var] == Distribution::High {
            (low, high)
        } else {
            self.distributions[var].window(low, high)
        }
    }
}
