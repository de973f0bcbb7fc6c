//! Makes every value of a cover occur: the list is drawn in its style, and elements that it can spare take the
//! missing values.

use super::Drawer;
use super::columns::fixed_range;
use super::style::Order;
use crate::language::schema::{Rows, VarId};
use crate::language::walk::State;
use rand::seq::SliceRandom;

/// A list must hold these values, in order, and each so many times.
pub struct Wanted {
    values: Vec<i128>,
    copies: usize,
}

impl Wanted {
    /// Gives `None` if the variable has no cover, or one that so many elements cannot hold.
    pub fn of(state: &State, var: VarId, most: usize) -> Option<Wanted> {
        let cover = state.schema.variables[var].cover.as_ref()?;
        let copies = usize::try_from(cover.copies.eval(&state.values)?).ok()?;
        let room = most.checked_div(copies)?;
        let ranges = cover.ranges_at(&state.values)?;
        if ranges.iter().any(|&(low, high)| high.saturating_sub(low) >= room as i128) {
            return None;
        }
        let values = crate::sort::distinct(ranges.into_iter().flat_map(|(low, high)| low..=high));
        (values.len() <= room).then_some(Wanted { values, copies })
    }

    pub fn all(&self, is_allowed: impl Fn(i128) -> bool) -> bool {
        self.values.iter().all(|&value| is_allowed(value))
    }
}

/// Raises the least count of an array whose count is not written, so that its cover has room.
pub fn least_count(state: &State, rows: &Rows, low: usize, high: usize) -> usize {
    let wanted = rows.array.and_then(|array| Wanted::of(state, array, high));
    wanted.map_or(low, |wanted| low.max(wanted.values.len() * wanted.copies))
}

impl Drawer<'_> {
    /// Where an array's cover cannot be met, the walk will refuse it.
    pub(super) fn plan_cover(&mut self, state: &mut State, rows: &Rows, count: usize) {
        let Some((var, wanted)) = rows.array.and_then(|var| Some((var, Wanted::of(state, var, count)?))) else {
            return;
        };
        let Some((low, high)) = fixed_range(state, rows, var) else { return };
        if !wanted.all(|value| (low..=high).contains(&value)) {
            return;
        }
        let mut plan = std::mem::take(&mut self.plans[var]);
        if plan.is_empty() {
            plan = self.members(state, rows, var, (low, high), count);
        }
        if plan.is_empty() {
            plan = (0..count).map(|_| self.styled(state.schema, var, low, high)).collect();
        }
        self.cover(&mut plan[..count], &wanted);
        if !rows.sorted.is_empty() {
            if rows.descending { Order::Reversed } else { Order::Sorted }.arrange(&mut plan, self.random);
        }
        self.plans[var] = plan;
    }

    pub(super) fn cover(&mut self, list: &mut [i128], wanted: &Wanted) {
        let mut places: Vec<usize> = (0..list.len()).collect();
        places.shuffle(self.random);
        let mut lacking = vec![wanted.copies; wanted.values.len()];
        places.retain(|&place| match wanted.values.binary_search(&list[place]) {
            Ok(nth) if lacking[nth] > 0 => {
                lacking[nth] -= 1;
                false
            }
            _ => true,
        });
        if lacking.iter().all(|&copies| copies == 0) {
            return;
        }
        let missing = wanted.values.iter().zip(lacking).flat_map(|(&value, copies)| std::iter::repeat_n(value, copies));
        places.into_iter().zip(missing).for_each(|(place, value)| list[place] = value);
        self.restore_order(list);
    }

    /// Sorts a changed list again, if the style is a sorted one.
    pub(super) fn restore_order(&mut self, list: &mut [i128]) {
        if let order @ (Order::Sorted | Order::Reversed) = Order::of(self.style) {
            order.arrange(list, self.random);
        }
    }
}
