//! Turns a syntax tree into a `Schema`: resolves its names, checks its types, and notes what drawing needs to know.

mod covers;
mod demands;
mod expressions;
mod foresight;
mod functions;
mod graphs;
mod hints;
mod intervals;
mod lines;
mod matrices;
mod polygons;
mod previous;
mod rows;
mod sets;
mod state;
mod subtask;
mod totals;
mod values;
mod words;

use super::error::{Parsed, Span, mistake};
use super::schema::{Block, Item, Kind, Schema, Slot, Total, VarId, Variable};
use super::syntax::{self, Expression, Flag, Modifier, ModifierKind, Name};

const MAX_NAMES: usize = 500;

struct OpenBlock {
    first_var: VarId,
    /// So many `Rows` enclose the block.
    depth: usize,
    totals: Vec<usize>,
}

#[derive(Default)]
struct Analyser<'a> {
    source: &'a str,
    variables: Vec<Variable>,
    /// Each variable links to the one that was visible last when it was defined.
    previous: Vec<Option<VarId>>,
    totals: Vec<Total>,
    slots: Vec<Slot>,
    /// Each slot holds a number, a collection or a value of the previous row.
    holdings: Vec<state::Holding>,
    /// Each enclosing `Rows` must carry these values from row to row.
    recalls: Vec<previous::Recalls<'a>>,
    /// A subtask's condition starts at this byte of the source.
    condition_at: usize,
    /// This variable is the newest visible one; the others hang from it by `previous`.
    visible: Option<VarId>,
    /// These variables stand in a `glue` that has ended. Their names are used where no visible one fits.
    glued: Vec<VarId>,
    /// The bare name of this array means its latest value.
    element: Option<VarId>,
    blocks: Vec<OpenBlock>,
    /// Each enclosing `Rows` lists the variables of its count here.
    enclosing_counts: Vec<Vec<VarId>>,
    branch_depth: usize,
    /// So many blocks in braces have opened so far.
    blocks_opened: usize,

    operators: usize,
    in_glue: bool,
    in_total: bool,
    ambiguous: bool,
    has_graph: bool,
    /// Sets have named these words of several characters.
    vocabulary: Vec<&'a [u8]>,
    /// If set, the present condition has a form that only a demand can meet, and no hint.
    needs_seeking: bool,
}

/// A clause's modifiers wait here until some part of the analysis takes them.
type Modifiers<'a> = &'a [Modifier];

/// The tree and a subtask's `conditions`, if any, have their places in `source`. Those start at `condition_at`.
pub fn analyse(
    tree: &syntax::Description,
    conditions: &[Expression],
    source: &str,
    condition_at: usize,
) -> Parsed<Schema> {
    let mut analyser = Analyser { source, condition_at, ..Analyser::default() };
    analyser.open_block();
    let mut items = analyser.lines(&tree.0)?;
    if !items.iter().any(lines::writes) {
        return mistake(0..0, "the description is empty", "try `N: 1..100; A[N]: 1..10^9`");
    }
    for condition in conditions {
        items.extend(analyser.subtask_part(condition)?);
    }
    let root = analyser.close_block(items);
    super::ranges::survey(&root, &mut analyser.variables);
    analyser.learn_covers(&root, 0);
    let Analyser { mut variables, totals, slots, ambiguous, has_graph, .. } = analyser;
    super::elements::find_rules(&root, &mut variables);
    super::balances::find(&root, &totals, &mut variables);
    super::paces::find(&root, &mut variables);
    Ok(Schema { source: source.into(), condition_at, variables, totals, slots, root, ambiguous, has_graph })
}

/// Gives the next modifier, which stays where it is.
fn peek<'a>(modifiers: &Modifiers<'a>) -> Option<&'a ModifierKind> {
    modifiers.first().map(|modifier| &modifier.node)
}

/// Passes over the next modifier, and gives its place.
fn take(modifiers: &mut Modifiers) -> Span {
    modifiers.split_off_first().map_or(0..0, |modifier| modifier.span.clone())
}

fn accept(modifiers: &mut Modifiers, flag: Flag) -> bool {
    peek(modifiers) == Some(&ModifierKind::Flag(flag)) && modifiers.split_off_first().is_some()
}

impl<'a> Analyser<'a> {
    fn unexpected<T>(&self, span: &Span, wanted: &str, hint: &str) -> Parsed<T> {
        let found = self.source[span.clone()].escape_debug();
        mistake(span.clone(), format_args!("expected {wanted}, found `{found}`"), hint)
    }

    /// Gives the place of the word that a clause or a modifier starts with.
    fn keyword(&self, span: &Span) -> Span {
        span.start..span.start + self.source[span.clone()].bytes().take_while(u8::is_ascii_alphabetic).count()
    }

    fn refuse_the_rest(&self, modifiers: Modifiers) -> Parsed<()> {
        let Some(modifier) = modifiers.first() else { return Ok(()) };
        let word = self.keyword(&modifier.span);
        let hint = format!("`{}` does not apply here", &self.source[word.clone()]);
        self.unexpected(&word, "`,` or the end of the line", &hint)
    }

    /// Lists the variables visible from one of them, newest first.
    fn chain(&self, from: Option<VarId>) -> impl Iterator<Item = VarId> {
        std::iter::successors(from, |&var| self.previous[var])
    }

    fn find(&self, from: Option<VarId>, name: &str) -> Option<VarId> {
        self.chain(from).find(|&var| self.variables[var].name == name)
    }

    /// A name from a `glue` may be defined again, and then means the newer value. A subtask's condition is about
    /// all values of a name, so it does not look here.
    fn find_glued(&self, name: &Name) -> Option<VarId> {
        let var = self.variables.iter().rposition(|variable| variable.name == name.node)?;
        let is_known = self.element.is_none_or(|element| var < element);
        (self.glued.contains(&var) && is_known && name.span.start < self.condition_at).then_some(var)
    }

    fn look_up(&self, name: &Name) -> Option<VarId> {
        self.find(self.visible, &name.node).or_else(|| self.find_glued(name))
    }

    /// Ends the names of a block whose variables start at `first_var`.
    fn hide(&mut self, outside: Option<VarId>, first_var: VarId) {
        self.visible = outside;
        self.glued.retain(|&var| var < first_var);
    }

    fn resolve(&self, name: &Name) -> Parsed<VarId> {
        if let Some(var) = self.look_up(name) {
            return Ok(var);
        }
        let known = self.chain(self.visible).map(|var| self.variables[var].name.as_str());
        let is_a_list_of_words = |variable: &Variable| {
            variable.name == name.node
                && variable.kind == Kind::Word
                && self.source[variable.span.end..].starts_with('[')
        };
        let hint = match crate::closest(&name.node, known) {
            _ if self.variables.iter().any(is_a_list_of_words) => {
                format!("a condition on each word follows its `string(…)`, as in `where len({}) > 1`", name.node)
            }
            _ if self.variables.iter().any(|variable| variable.name == name.node && variable.kind == Kind::Index) => {
                format!("an index ends with its array or block; try `repeat {} in 1..N {{ require … }}`", name.node)
            }
            _ if self.variables.iter().any(|variable| variable.name == name.node) => {
                format!("it ended at its closing brace; `sum({0})`, `min({0})` and `max({0})` reach inside", name.node)
            }
            Some(close) => format!("did you mean `{close}`?"),
            None => format!("define it before this point, as in `{}: 1..100`", name.node),
        };
        mistake(name.span.clone(), format_args!("unknown name `{}`", name.node), hint)
    }

    fn define(&mut self, Name { node: name, span }: &Name, kind: Kind) -> Parsed<VarId> {
        let span = span.clone();
        if self.find(self.visible, name).is_some() {
            return mistake(span, format_args!("`{name}` is defined already"), "give this value another name");
        }
        if self.variables.len() == MAX_NAMES {
            return mistake(span, format_args!("more than {MAX_NAMES} names"), "use an array, or `repeat`");
        }
        self.previous.push(self.visible);
        self.variables.push(Variable {
            name: name.clone(),
            span,
            kind,
            branch_depth: self.branch_depth,
            blocks_before: self.blocks_opened,
            ..Variable::default()
        });
        self.visible = Some(self.variables.len() - 1);
        Ok(self.variables.len() - 1)
    }

    fn open_block(&mut self) {
        let depth = self.enclosing_counts.len();
        self.blocks.push(OpenBlock { first_var: self.variables.len(), depth, totals: Vec::new() });
    }

    fn close_block(&mut self, items: Vec<Item>) -> Block {
        self.foresee(&items);
        Block { items, totals: self.blocks.pop().map(|block| block.totals).unwrap_or_default() }
    }
}
