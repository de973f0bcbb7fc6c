//! The input models of the built-in problems.

mod dogs;
mod maze;
mod procesor;

use crate::minimize::{self, Editable, Minimized, Oracle, Search, Space};
use crate::random::Random;
use crate::scanner::{Layout, Scanned, Scanner};
use crate::{
    Case, CrossCheck, Definition, DrawError, Family, Graph, InputError, Mistake, Model, PlannedDraws, Prefixes, Rules,
    Size, TokenName,
};
use std::marker::PhantomData;
use std::sync::Arc;

pub fn dogs() -> Arc<dyn Model> {
    Arc::new(Typed::<dogs::Dogs>(PhantomData))
}

pub fn maze() -> Arc<dyn Model> {
    Arc::new(Typed::<maze::Maze>(PhantomData))
}

pub fn procesor() -> Arc<dyn Model> {
    Arc::new(Typed::<procesor::Procesor>(PhantomData))
}

/// A subtask, a size, the families to draw at that size, and how many tests of each.
type PlanLine = (usize, Size, &'static str, u64);

/// A valid input of a built-in problem. `Typed` makes a `Model` of it.
trait Input: Editable + 'static {
    const NAME: &str;
    const SUMMARY: &str;
    const FAMILIES: &[Family];
    const HARDEST: &[&str];
    const PLAN: &[PlanLine];
    /// What `prefix` counts.
    const UNIT: &str;

    fn read(scanner: &mut Scanner, subtask: Option<usize>) -> Scanned<Self>;
    fn draw(family: &str, case: &Case, random: &mut Random) -> Self;
    fn units(&self) -> usize;
    fn prefix(&self, units: usize) -> Self;
    fn token_name(&self, answer: &[u8], token: usize) -> Option<TokenName>;
    fn graph(&self) -> Graph;
    fn sketch(&self, mistake: Option<Mistake>) -> Vec<String>;
    fn cross_checks(&self, answer: &[u64], random: &mut Random) -> Vec<CrossCheck>;
}

struct Typed<I>(PhantomData<fn() -> I>);

impl<I: Input> Typed<I> {
    fn read(text: &[u8], rules: Rules) -> Result<I, InputError> {
        let mut scanner = Scanner::new(text, if rules.strict { Layout::Strict } else { Layout::Free });
        let input = I::read(&mut scanner, rules.subtask).and_then(|input| scanner.finish().map(|()| input));
        input.map_err(|complaint| complaint.locate(text))
    }

    fn parse(text: &[u8]) -> Option<I> {
        Self::read(text, Rules::default()).ok()
    }

    fn input(&self, case: &Case) -> I {
        let family = I::FAMILIES[self.family_of(case)].name;
        I::draw(family, case, &mut case.random(family))
    }
}

impl<I: Input> Model for Typed<I> {
    fn definition(&self) -> Definition<'_> {
        Definition::BuiltIn(I::NAME)
    }

    fn summary(&self) -> &str {
        I::SUMMARY
    }

    fn families(&self) -> &[Family] {
        I::FAMILIES
    }

    fn hardest(&self) -> &[&'static str] {
        I::HARDEST
    }

    fn default_plan(&self, _subtasks: usize) -> Vec<PlannedDraws> {
        let mut plan = Vec::new();
        for &(subtask, size, names, count) in I::PLAN {
            for name in names.split_whitespace() {
                let family =
                    I::FAMILIES.iter().position(|family| family.name == name).expect("a family of this problem");
                plan.push(PlannedDraws { subtask, family, size, count });
            }
        }
        plan
    }

    fn draw(&self, case: &Case) -> Result<Vec<u8>, DrawError> {
        Ok(self.input(case).text())
    }

    fn validate(&self, text: &[u8], rules: Rules) -> Result<(), InputError> {
        Self::read(text, rules).map(drop)
    }

    fn canonical(&self, text: &[u8]) -> Result<Vec<u8>, InputError> {
        Ok(Self::read(text, Rules::default())?.text())
    }

    fn minimize(&self, text: &[u8], search: &Search, oracle: &mut dyn Oracle) -> Result<Minimized, InputError> {
        let space = Space {
            valid: &|text| self.validate(text, Rules::of(search.subtask)).is_ok(),
            draw: &|case| Some(self.input(case)),
            // These families are aimed, so new draws hit often enough to always be worth a second or two.
            fresh_runs: 4000,
        };
        Ok(minimize::minimize(Self::read(text, Rules::default())?, space, search, oracle))
    }

    fn prefixes(&self, text: &[u8]) -> Option<Prefixes<'_>> {
        let input = Self::parse(text)?;
        Some(Prefixes {
            unit: I::UNIT.into(),
            count: input.units(),
            cut: Box::new(move |n| Some(input.prefix(n).text())),
        })
    }

    fn graph(&self, text: &[u8]) -> Option<Graph> {
        Some(Self::parse(text)?.graph())
    }

    fn token_name(&self, input: &[u8], answer: &[u8], token: usize) -> Option<TokenName> {
        Self::parse(input)?.token_name(answer, token)
    }

    fn sketch(&self, text: &[u8], mistake: Option<Mistake>) -> Vec<String> {
        Self::parse(text).map(|input| input.sketch(mistake)).unwrap_or_default()
    }

    fn cross_checks(&self, text: &[u8], answer: &[u8]) -> Vec<CrossCheck> {
        let mut random = Case::new(crate::Seed(text.len() as u64), Size::Large, 0).random("cross-check");
        Self::parse(text).map(|input| input.cross_checks(&unsigned(answer), &mut random)).unwrap_or_default()
    }
}

/// The leading tokens of an output that are unsigned numbers.
fn unsigned(output: &[u8]) -> Vec<u64> {
    crate::tokens(output).map_while(|token| crate::scanner::parse_integer(token)?.try_into().ok()).collect()
}

fn one_per_line(values: impl IntoIterator<Item = u64>) -> Vec<u8> {
    let mut writer = crate::writer::Writer::default();
    values.into_iter().for_each(|value| writer.line([value]));
    writer.bytes
}

fn number(value: impl Into<i128>, low: u64, high: u64, group: usize) -> minimize::Number {
    minimize::Number { value: value.into(), low: low.into(), high: high.into(), group }
}
