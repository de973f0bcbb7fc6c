//! The input description language: one text gives a validator, a generator and a minimizer.

mod across;
mod ast;
mod census;
mod draw;
mod edit;
mod elements;
mod error;
mod expr;
pub(crate) mod numeral;
mod outline;
mod parse;
mod ranges;
mod read;
mod walk;
mod write;

pub use error::DescriptionError;
pub(crate) use walk::is_balanced;

use crate::family::FamilyEnum;
use crate::minimize::{self, Minimized, Oracle, Search, Space};
use crate::{
    Case, Count, Definition, DrawError, Family, Graph, InputError, Model, PlannedDraws, Prefixes, Rules, Size,
};
use ast::Description;
use draw::Style;
use edit::Document;

/// Those that a description has are drawn at the bounds, in this order.
const HARDEST: &[Style] = &[
    Style::High,
    Style::Uniform,
    Style::OneHuge,
    Style::ManySmall,
    Style::Path,
    Style::Star,
    Style::Sorted,
    Style::Low,
];

/// The input model of a description.
pub struct Described {
    text: String,
    whole: Description,
    /// The description again with each subtask's condition.
    subtasks: Vec<Description>,
    styles: Vec<Style>,
    /// The styles again, as the harness sees them.
    families: Vec<Family>,
    hardest: Vec<&'static str>,
}

impl Described {
    /// `conditions` holds one text per subtask, empty where there are no more limits.
    pub fn new(text: &str, conditions: &[&str]) -> Result<Described, DescriptionError> {
        let whole = parse::parse(text, "")?;
        let subtasks = conditions.iter().map(|condition| parse::parse(text, condition)).collect::<Result<_, _>>()?;
        let styles = Style::all_for(&whole);
        let families = styles.iter().map(|style| style.to_family()).collect();
        let hardest = HARDEST.iter().filter(|style| styles.contains(style)).map(|style| style.name()).collect();
        Ok(Described { text: text.trim().to_string(), whole, subtasks, styles, families, hardest })
    }

    fn description(&self, subtask: Option<usize>) -> &Description {
        subtask.and_then(|subtask| self.subtasks.get(subtask.checked_sub(1)?)).unwrap_or(&self.whole)
    }

    fn document(&self, text: &[u8], subtask: Option<usize>) -> Result<Document<'_>, InputError> {
        let description = self.description(subtask);
        let unwritable =
            || InputError { line: 1, expected: "an input that can be written again".into(), found: "another".into() };
        Document::new(description, &read::read(description, text, false)?).ok_or_else(unwritable)
    }

    /// Writing checks every rule, but where branches look alike the text may be read another way.
    fn reads_back(description: &Description, text: &[u8]) -> bool {
        !description.ambiguous || read::read(description, text, true).is_ok()
    }

    fn drawn(&self, case: &Case) -> Result<Document<'_>, DrawError> {
        let description = self.description(case.subtask);
        draw::draw(description, case, self.styles[self.family_of(case)], |tape| {
            Document::new(description, tape).filter(|document| Self::reads_back(description, document.as_text()))
        })
    }
}

impl Model for Described {
    fn definition(&self) -> Definition<'_> {
        Definition::Description(&self.text)
    }

    fn summary(&self) -> &str {
        &self.text
    }

    fn families(&self) -> &[Family] {
        &self.families
    }

    fn hardest(&self) -> &[&'static str] {
        &self.hardest
    }

    /// Every family at sizes where a brute can check it, then the hardest at the bounds.
    fn default_plan(&self, subtasks: usize) -> Vec<PlannedDraws> {
        let lines: [(Size, &[Style], u64); 7] = [
            (Size::Min, &[Style::Low, Style::High, Style::Mixed], 1),
            (
                Size::Tiny,
                &[Style::Mixed, Style::SmallValues, Style::Ties, Style::Uniform, Style::Periodic, Style::Equal],
                3,
            ),
            (Size::Small, &self.styles, 1),
            (Size::Small, &[Style::Mixed, Style::SmallValues, Style::Ties, Style::Periodic], 2),
            (Size::Medium, &[Style::Mixed, Style::SmallValues, Style::Ends, Style::Equal, Style::Periodic], 1),
            (Size::Large, &[Style::Mixed, Style::Reversed], 1),
            (Size::Max, HARDEST, 1),
        ];
        let mut plan = Vec::new();
        for subtask in 1..=subtasks {
            for (size, styles, count) in lines {
                let families = styles.iter().filter_map(|style| self.styles.iter().position(|known| known == style));
                plan.extend(families.map(|family| PlannedDraws { subtask, family, size, count }));
            }
        }
        plan
    }

    fn draw(&self, case: &Case) -> Result<Vec<u8>, DrawError> {
        self.drawn(case).map(Document::into_text)
    }

    fn widest_values(&self) -> u128 {
        ranges::widest_values(&self.whole)
    }

    fn counts(&self, input: &[u8]) -> Vec<Count> {
        read::read(&self.whole, input, false).map(|tape| census::counts(&self.whole, &tape)).unwrap_or_default()
    }

    fn values(&self, input: &[u8]) -> Vec<Count> {
        read::read(&self.whole, input, false).map(|tape| census::values(&self.whole, &tape)).unwrap_or_default()
    }

    fn validate(&self, text: &[u8], rules: Rules) -> Result<(), InputError> {
        read::read(self.description(rules.subtask), text, rules.strict).map(drop)
    }

    fn canonical(&self, text: &[u8]) -> Result<Vec<u8>, InputError> {
        self.document(text, None).map(Document::into_text)
    }

    fn minimize(&self, text: &[u8], search: &Search, oracle: &mut dyn Oracle) -> Result<Minimized, InputError> {
        let space = Space {
            valid: &|text| Self::reads_back(self.description(search.subtask), text),
            draw: &|case| self.drawn(case).ok(),
            fresh_runs: 0,
        };
        Ok(minimize::minimize(self.document(text, search.subtask)?, space, search, oracle))
    }

    fn prefixes(&self, text: &[u8]) -> Option<Prefixes<'_>> {
        self.document(text, None).ok()?.prefixes()
    }

    fn graph(&self, text: &[u8]) -> Option<Graph> {
        self.document(text, None).ok()?.graph()
    }
}
