//! Draws plain random cases, from the model or a generator.

use super::{Applicable, Batch, Strategy};
use crate::exec::Pool;
use crate::search::stress::campaign::TimeSlice;
use crate::search::stress::plan::Stock;
use crate::search::stress::schedule::Schedule;
use crate::task::Layer;
use anyhow::Result;
use generators::Size;

struct Random<'a> {
    schedule: &'a Schedule<'a>,
    size: Size,
    stock: Stock,
}

/// Every shard runs at least one of these cases. They are tiny, unless the user asks for another size.
pub fn opening<'a>(schedule: &'a Schedule<'a>) -> Applicable<'a> {
    let size = schedule.model().and(schedule.plan.size).unwrap_or(Size::Tiny);
    Some(Box::new(Random { schedule, size, stock: Stock::endless(schedule.plan.shard.count) }))
}

pub fn at<'a>(schedule: &'a Schedule<'a>, size: Size) -> Applicable<'a> {
    Some(Box::new(Random { schedule, size, stock: Stock::endless(u64::from(size < Size::Large)) }))
}

/// The first cases at the bounds are those of the model's hardest families, which no run goes without.
pub fn hardest<'a>(schedule: &'a Schedule<'a>) -> Applicable<'a> {
    let at_least = schedule.model()?.hardest().len() as u64;
    let cases = if schedule.plan.cases.is_some() { at_least } else { u64::MAX };
    Some(Box::new(Random { schedule, size: Size::Max, stock: Stock { cases, at_least } }))
}

impl Strategy for Random<'_> {
    fn name(&self) -> String {
        format!("{} cases", self.schedule.grid.label(self.size))
    }

    fn layer(&self) -> Layer {
        Layer::Random
    }

    fn stock(&self) -> Stock {
        self.stock
    }

    fn batch(&mut self, _: TimeSlice, _: &mut Pool, _: u64) -> Result<Batch<'_>> {
        Ok(Batch::Lazy(Box::new(|runner, number| self.schedule.case(runner, self.size, number))))
    }
}
