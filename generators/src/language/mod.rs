//! The input description language: one text gives a validator, a generator and a minimizer.

mod across;
mod algebra;
mod analysis;
mod anatomy;
mod balances;
mod census;
mod collection;
mod draw;
mod edit;
mod elements;
mod error;
mod expr;
mod figures;
mod moved;
pub(crate) mod numeral;
mod outline;
mod paces;
mod packing;
mod ranges;
mod read;
mod schema;
mod seek;
pub mod syntax;
mod volumes;
mod walk;
mod write;

pub use error::DescriptionError;
pub use packing::{Packed, Part, Tests};
pub(crate) use walk::is_balanced;

use crate::family::FamilyEnum;
use crate::killers::Killer;
use crate::minimize::{self, Editable, Minimized, Oracle, Search, Space};
use crate::{
    Bound, Case, Count, Definition, DrawError, EditableInput, Family, Graph, InputError, Model, PlannedDraws, Prefixes,
    Rules, Size, SizeHints, Volume,
};
use anatomy::{Anatomy, Counted};
use draw::{Aim, Fullest, Style};
use edit::Document;
use moved::{Move, moved};
use schema::Schema;
use std::sync::OnceLock;

/// This rises with each release in which a seed draws other bytes from some description. Test sets record it.
pub const DRAWS_VERSION: u32 = 1;

/// These styles are drawn at the bounds, in this order, if a description has them.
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

/// A description gives this input model.
pub struct Described {
    text: String,
    tree: syntax::Description,
    whole: Schema,
    /// Each subtask has the description again, with its own condition.
    subtasks: Vec<Schema>,
    conditions: Vec<String>,
    /// The fullest input of the whole description, and then of each subtask, is worked out once it is needed.
    fullest: Vec<OnceLock<Fullest>>,
    styles: Vec<Style>,
    killers: Vec<Killer>,
    counted: Vec<Counted>,
    /// The harness sees the styles and then the killers as these families.
    families: Vec<Family>,
    hardest: Vec<&'static str>,
    has_conditions: bool,
}

impl Described {
    /// `conditions` holds one text per subtask, empty where there are no more limits.
    pub fn new(text: &str, conditions: &[&str]) -> Result<Described, DescriptionError> {
        let source = text.replace("\r\n", "\n").replace('\r', "\n");
        let tree = syntax::parse(&source).map_err(|mistake| mistake.render(&source, usize::MAX))?;
        Described::of_tree(text, &source, &tree, conditions)
    }

    /// Makes the model of a tree that was built, and not parsed.
    pub fn built(tree: syntax::Description) -> Result<Described, DescriptionError> {
        let (text, tree) = tree.printed();
        Described::of_tree(&text, &text, &tree, &[])
    }

    /// Gives the same description with another value for a bound, or `None` if that is no plain number here.
    pub fn with_bound(&self, bound: &Bound) -> Option<Described> {
        self.rewritten(bound, Move::End)
    }

    fn rewritten(&self, bound: &Bound, how: Move) -> Option<Described> {
        let (text, tree) = moved(self.tree.clone(), bound, how)?.printed();
        Described::of_tree(&text, &text, &tree, &Vec::from_iter(self.conditions.iter().map(String::as_str))).ok()
    }

    pub fn tree(&self) -> &syntax::Description {
        &self.tree
    }

    /// The tree has its places in `source`, which is `text` with plain line ends.
    fn of_tree(
        text: &str,
        source: &str,
        tree: &syntax::Description,
        conditions: &[&str],
    ) -> Result<Described, DescriptionError> {
        let condition_at = source.len() + 1;
        let analysed = |condition: &&str| {
            let source = &format!("{source}\n{condition}");
            syntax::parse_conditions(source, condition_at)
                .and_then(|conditions| analysis::analyse(tree, &conditions, source, condition_at))
                .map_err(|mistake| mistake.render(source, condition_at))
        };
        let whole = analysed(&"")?;
        let subtasks = conditions.iter().map(analysed).collect::<Result<_, _>>()?;
        let styles = Style::all_for(&whole);
        let Anatomy { counted, features } = Anatomy::of(&whole);
        let killers = Killer::all_for(&features);
        let ordinary = styles.iter().map(|style| style.to_family());
        let families = ordinary.chain(killers.iter().map(|killer| killer.to_family())).collect();
        let hardest = HARDEST.iter().filter(|style| styles.contains(style)).map(|style| style.name()).collect();
        let text = text.trim().to_string();
        let fullest = (0..=conditions.len()).map(|_| OnceLock::new()).collect();
        let has_conditions = syntax::has_conditions(&tree.0);
        let tree = tree.clone();
        Ok(Described {
            text,
            tree,
            whole,
            subtasks,
            conditions: conditions.iter().map(|it| it.to_string()).collect(),
            fullest,
            styles,
            killers,
            counted,
            families,
            hardest,
            has_conditions,
        })
    }

    fn schema(&self, subtask: Option<usize>) -> &Schema {
        subtask.and_then(|subtask| self.subtasks.get(subtask.checked_sub(1)?)).unwrap_or(&self.whole)
    }

    fn fullest(&self, subtask: Option<usize>) -> &Fullest {
        let known = self.fullest.get(subtask.unwrap_or(0)).unwrap_or(&self.fullest[0]);
        known.get_or_init(|| Fullest::of(self.schema(subtask)))
    }

    fn document(&self, text: &[u8], subtask: Option<usize>) -> Result<Document<'_>, InputError> {
        let schema = self.schema(subtask);
        let unwritable =
            || InputError { line: 1, expected: "an input that can be written again".into(), found: "another".into() };
        Document::new(schema, &read::read(schema, text, false)?).ok_or_else(unwritable)
    }

    fn drawn(&self, case: &Case, style: Style, size_hints: &SizeHints) -> Result<Document<'_>, DrawError> {
        let schema = self.schema(case.subtask);
        let fills = case.size == Size::Max && case.cap.is_none();
        let fullest = fills.then(|| self.fullest(case.subtask));
        let aim = Aim { style, size_hints, counted: &self.counted, fullest };
        Ok(Document::of(schema, draw::draw(schema, case, aim)?))
    }

    /// Draws a case in its style, or gives `None` for a killer's case.
    fn styled(&self, case: &Case) -> Option<Result<Document<'_>, DrawError>> {
        Some(self.drawn(case, *self.styles.get(self.family_of(case))?, &SizeHints::default()))
    }

    fn blank(&self, case: &Case, style: Style, size_hints: &SizeHints) -> Result<EditableInput<'_>, DrawError> {
        let cap =
            case.cap.or((case.size >= Size::Large).then_some(usize::MAX)).map(|cap| cap.min(EditableInput::MOST_COUNT));
        Ok(self.drawn(&Case { cap, ..*case }, style, size_hints)?.into_editable(&self.counted))
    }

    /// Plans each killer at the size where it bites. Values are not what hurts on a graph, so there they stay small.
    fn planned_killers(&self, subtask: usize) -> impl Iterator<Item = PlannedDraws> {
        let has_edges = self.killers.contains(&Killer::LongPath);
        self.killers.iter().zip(self.styles.len()..).map(move |(killer, family)| {
            let (size, count) = killer.in_a_test_set(has_edges);
            PlannedDraws { subtask, family, size, count }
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

    fn has_conditions(&self) -> bool {
        self.has_conditions
    }

    fn families(&self) -> &[Family] {
        &self.families
    }

    fn hardest(&self) -> &[&'static str] {
        &self.hardest
    }

    /// Plans every style at sizes where a brute can check it, then the hardest at the bounds, and the killers.
    fn default_plan(&self, subtasks: usize) -> Vec<PlannedDraws> {
        let in_turn: Vec<Style> = self.styles.iter().copied().filter(|style| !style.is_diverse()).collect();
        let lines: [(Size, &[Style], u64); 7] = [
            (Size::Min, &[Style::Low, Style::High, Style::Mixed], 1),
            (
                Size::Tiny,
                &[Style::Mixed, Style::SmallValues, Style::Ties, Style::Uniform, Style::Periodic, Style::Equal],
                2,
            ),
            (Size::Small, &in_turn, 1),
            (Size::Small, &[Style::Mixed, Style::SmallValues, Style::Ties, Style::Periodic], 1),
            (Size::Medium, &[Style::Mixed, Style::SmallValues, Style::Ends, Style::Equal, Style::Periodic], 1),
            (Size::Large, &[Style::Reversed], 1),
            (Size::Max, HARDEST, 1),
        ];
        let mut plan = Vec::new();
        for subtask in 1..=subtasks {
            for (size, styles, count) in lines {
                let families = styles.iter().filter_map(|style| self.styles.iter().position(|known| known == style));
                plan.extend(families.map(|family| PlannedDraws { subtask, family, size, count }));
            }
            plan.extend(self.planned_killers(subtask).filter(|line| line.count > 0));
        }
        plan
    }

    fn draw(&self, case: &Case) -> Result<Vec<u8>, DrawError> {
        match self.styled(case) {
            Some(document) => document.map(Document::into_text),
            None => self.draw_editable(case, &SizeHints::default()).map(EditableInput::into_text),
        }
    }

    fn draw_editable(&self, case: &Case, size_hints: &SizeHints) -> Result<EditableInput<'_>, DrawError> {
        let family = self.family_of(case);
        match family.checked_sub(self.styles.len()) {
            Some(killer) => {
                self.killers[killer].draw(case, &|case, size_hints| self.blank(case, Style::Uniform, size_hints))
            }
            None => self.blank(case, self.styles[family], size_hints),
        }
    }

    fn editable(&self, text: &[u8], subtask: Option<usize>) -> Option<EditableInput<'_>> {
        self.document(text, subtask).ok().map(|document| document.into_editable(&self.counted))
    }

    fn tests(&self, subtask: Option<usize>) -> Option<Tests<'_>> {
        Tests::of(self, self.schema(subtask))
    }

    fn widest_values(&self) -> u128 {
        ranges::widest_values(&self.whole)
    }

    fn counts(&self, input: &[u8]) -> Vec<Count> {
        census::counts(&self.whole, input)
    }

    fn volumes(&self, input: &[u8], subtask: Option<usize>) -> Vec<Volume> {
        let schema = self.schema(subtask);
        let Ok(elements) = read::elements(schema, input) else { return Vec::new() };
        volumes::volumes(schema, self.fullest(subtask), &elements)
    }

    fn values(&self, input: &[u8]) -> Vec<Count> {
        census::values(&self.whole, input)
    }

    fn spreads(&self, input: &[u8], subtask: Option<usize>) -> Vec<crate::Spread> {
        census::spreads(self.schema(subtask), input)
    }

    fn pinned_at(&self, bound: &Bound) -> Option<Described> {
        self.rewritten(bound, Move::Pin)
    }

    fn validate(&self, text: &[u8], rules: Rules) -> Result<(), InputError> {
        read::read(self.schema(rules.subtask), text, rules.strict).map(drop)
    }

    fn canonical(&self, text: &[u8]) -> Result<Vec<u8>, InputError> {
        self.document(text, None).map(Document::into_text)
    }

    fn minimize(&self, text: &[u8], search: &Search, oracle: &mut dyn Oracle) -> Result<Minimized, InputError> {
        let space = Space {
            valid: &|text| read::reads_back(self.schema(search.subtask), text),
            draw: &|case| self.styled(case)?.ok().map(Document::into_input),
            fresh_runs: 0,
        };
        Ok(minimize::minimize(self.document(text, search.subtask)?.into_input(), space, search, oracle))
    }

    fn prefixes(&self, text: &[u8]) -> Option<Prefixes<'_>> {
        self.document(text, None).ok()?.prefixes()
    }

    fn graph(&self, text: &[u8]) -> Option<Graph> {
        self.document(text, None).ok()?.graph()
    }
}
