//! The input models of the built-in problems.

mod dogs;
mod maze;
mod procesor;

use crate::editable::{Column, ColumnKind, Editor};
use crate::family::FamilyEnum;
use crate::killers::Killer;
use crate::minimize::{self, Editable, Minimized, Oracle, Scalar, Search, Space};
use crate::random::Random;
use crate::scanner::{Layout, Scanned, Scanner};
use crate::{
    Case, Count, CrossCheck, Definition, DrawError, EditableInput, Family, Graph, InputError, Mistake, Model,
    PlannedDraws, Prefixes, Rules, Size, SizeHints, Spread, TokenName,
};
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::Arc;
use strum::VariantArray;

pub fn dogs() -> Arc<dyn Model> {
    Arc::new(Typed::<dogs::Dogs>::new())
}

pub fn maze() -> Arc<dyn Model> {
    Arc::new(Typed::<maze::Maze>::new())
}

pub fn procesor() -> Arc<dyn Model> {
    Arc::new(Typed::<procesor::Procesor>::new())
}

/// A line names a subtask, a size, the families to draw at that size, and how many tests of each.
type PlanLine<F> = (usize, Size, &'static [F], u64);

/// A value of such a type is a valid input of a built-in problem. `Typed` makes a `Model` of it.
trait BuiltIn: for<'a> Editable<'a> + Sized {
    type Family: FamilyEnum;

    const NAME: &str;
    const SUMMARY: &str;
    const HARDEST: &[Self::Family];
    const PLAN: &[PlanLine<Self::Family>];
    /// These general killers mean something here, each with the size at which the last subtask's tests have it.
    const KILLERS: &[(Killer, Option<Size>)];
    /// The unit names what `prefix` counts.
    const UNIT: &str;
    /// The widest range of a value that obeys `Case::magnitude` is this wide, or 0 if none does.
    const WIDEST_VALUES: u128 = 0;

    fn read(scanner: &mut Scanner, subtask: Option<usize>) -> Scanned<Self>;
    fn draw(family: Self::Family, case: &Case, random: &mut Random) -> Self;
    fn counts(&self) -> Vec<Count>;
    fn spreads(&self) -> Vec<Option<Spread>>;
    /// Gives all the values that `with_numbers` can change, where `numbers` leaves out some.
    fn all_numbers(&self) -> Vec<Scalar> {
        self.numbers()
    }
    fn units(&self) -> usize;
    fn prefix(&self, units: usize) -> Self;
    fn token_name(&self, answer: &[u8], token: usize) -> Option<TokenName>;
    fn graph(&self) -> Graph;
    fn sketch(&self, mistake: Option<Mistake>) -> Vec<String>;
    fn cross_checks(&self, answer: &[u64], random: &mut Random) -> Vec<CrossCheck>;
}

struct Typed<I> {
    /// The families come in the order of the enum's variants, and the killers follow.
    families: Vec<Family>,
    hardest: Vec<&'static str>,
    input: PhantomData<fn() -> I>,
}

impl<I: BuiltIn> Typed<I> {
    fn new() -> Self {
        let own = I::Family::VARIANTS.iter().map(|family| family.to_family());
        Typed {
            families: own.chain(I::KILLERS.iter().map(|(killer, _)| killer.to_family())).collect(),
            hardest: I::HARDEST.iter().map(|family| family.name()).collect(),
            input: PhantomData,
        }
    }

    fn read(text: &[u8], rules: Rules) -> Result<I, InputError> {
        let mut scanner = Scanner::new(text, if rules.strict { Layout::Strict } else { Layout::Free });
        let input = I::read(&mut scanner, rules.subtask).and_then(|input| scanner.finish().map(|()| input));
        input.map_err(|complaint| complaint.locate(text))
    }

    fn parse(text: &[u8]) -> Option<I> {
        Self::read(text, Rules::default()).ok()
    }

    fn killer_of(&self, case: &Case) -> Option<Killer> {
        Some(I::KILLERS[self.family_of(case).checked_sub(I::Family::VARIANTS.len())?].0)
    }

    fn opened(&self, input: I, subtask: Option<usize>) -> EditableInput<'_> {
        let numbers = input.all_numbers();
        let editor = Editor::new(input.into_input(), move |text| self.validate(text, Rules::of(subtask)).is_ok());
        EditableInput::new(editor, numbers.iter().map(|number| number.value).collect(), columns(&numbers))
    }

    /// Draws a case's input, or the one that a killer's case starts from.
    fn input(&self, case: &Case) -> I {
        let own = if self.killer_of(case).is_some() { Case { family: None, ..*case } } else { *case };
        let family = I::Family::VARIANTS[self.family_of(&own)];
        let case = if I::WIDEST_VALUES == 0 { Case { magnitude: None, ..*case } } else { *case };
        I::draw(family, &case, &mut case.random(family.name()))
    }
}

impl<I: BuiltIn> Model for Typed<I> {
    fn definition(&self) -> Definition<'_> {
        Definition::BuiltIn(I::NAME)
    }

    fn summary(&self) -> &str {
        I::SUMMARY
    }

    fn families(&self) -> &[Family] {
        &self.families
    }

    fn hardest(&self) -> &[&'static str] {
        &self.hardest
    }

    fn default_plan(&self, _subtasks: usize) -> Vec<PlannedDraws> {
        let mut plan = Vec::new();
        for &(subtask, size, families, count) in I::PLAN {
            for wanted in families {
                let family =
                    I::Family::VARIANTS.iter().position(|known| known == wanted).expect("every variant is listed");
                plan.push(PlannedDraws { subtask, family, size, count });
            }
        }
        let subtask = plan.last().map_or(1, |line| line.subtask);
        for (&(_, size), family) in I::KILLERS.iter().zip(I::Family::VARIANTS.len()..) {
            plan.extend(size.map(|size| PlannedDraws { subtask, family, size, count: 1 }));
        }
        plan
    }

    fn draw(&self, case: &Case) -> Result<Vec<u8>, DrawError> {
        match self.killer_of(case) {
            Some(_) => self.draw_editable(case, &SizeHints::default()).map(EditableInput::into_text),
            None => Ok(self.input(case).text()),
        }
    }

    /// Each family decides its own counts, so size hints are ignored.
    fn draw_editable(&self, case: &Case, _size_hints: &SizeHints) -> Result<EditableInput<'_>, DrawError> {
        let blank = |case: &Case| self.opened(self.input(case), case.subtask);
        self.killer_of(case).map_or_else(|| Ok(blank(case)), |killer| killer.draw(case, &|case, _| Ok(blank(case))))
    }

    fn editable(&self, text: &[u8], subtask: Option<usize>) -> Option<EditableInput<'_>> {
        Some(self.opened(Self::read(text, Rules::of(subtask)).ok()?, subtask))
    }

    fn widest_values(&self) -> u128 {
        I::WIDEST_VALUES
    }

    fn counts(&self, input: &[u8]) -> Vec<Count> {
        Self::parse(input).map(|input| input.counts()).unwrap_or_default()
    }

    fn spreads(&self, input: &[u8], _: Option<usize>) -> Vec<Spread> {
        Self::parse(input).iter().flat_map(I::spreads).flatten().collect()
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
            draw: &|case| Some(self.input(case).into_input()),
            // These families are aimed, so new draws hit often enough to always be worth a second or two.
            fresh_runs: 4000,
        };
        Ok(minimize::minimize(Self::read(text, Rules::default())?.into_input(), space, search, oracle))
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

/// Makes a column of each group of numbers.
fn columns(numbers: &[Scalar]) -> Vec<Column> {
    let mut columns = BTreeMap::new();
    for (place, &Scalar { low, high, group, .. }) in numbers.iter().enumerate() {
        let empty = || Column { variable: group, kind: ColumnKind::Value, places: Vec::new(), low, high };
        columns.entry(group).or_insert_with(empty).places.push(place);
    }
    columns.into_values().collect()
}

/// Gives the leading tokens of an output that are unsigned numbers.
fn unsigned(output: &[u8]) -> Vec<u64> {
    crate::tokens(output).map_while(|token| crate::scanner::parse_integer(token)?.try_into().ok()).collect()
}

fn one_per_line(values: impl IntoIterator<Item = u64>) -> Vec<u8> {
    let mut writer = crate::writer::Writer::default();
    values.into_iter().for_each(|value| writer.line([value]));
    writer.bytes
}

fn count(name: &str, value: usize, bound: u64) -> Count {
    Count { name: name.into(), largest: value as u64, bound: Some(bound) }
}

fn spread(name: &str, low: u64, high: u64, values: impl IntoIterator<Item = u64>) -> Option<Spread> {
    Spread::of(name, [low.into(), high.into()], values.into_iter().map(Into::into))
}

fn number(value: impl Into<i128>, low: u64, high: u64, group: usize) -> Scalar {
    Scalar { value: value.into(), low: low.into(), high: high.into(), group }
}
