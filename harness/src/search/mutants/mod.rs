//! Small, plausible mistakes in a right solution, fixes of a wrong one, and twins of any. This is all text: nothing here builds or runs.

mod bounds;
mod change;
mod constants;
mod declarations;
pub mod fixes;
mod host;
mod loop_macros;
mod magnitudes;
mod marks;
mod omissions;
mod switch;
mod syntax;
#[cfg(test)]
mod tests;
pub mod twins;
mod widths;

pub use crate::build::{Grammar, lines_reached};
pub use change::Change;
pub use marks::with_marks;
pub use switch::{Switched, switched, with_steps};
pub use syntax::Syntax;

use crate::system::order::SharedSort;
use std::collections::HashSet;
use std::ops::Range;
use tree_sitter::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Mistake {
    #[strum(serialize = "off by one")]
    OffByOne,
    #[strum(serialize = "early stop")]
    EarlyStop,
    #[strum(serialize = "narrower type")]
    NarrowerType,
    #[strum(serialize = "dropped reset")]
    DroppedReset,
    #[strum(serialize = "dropped step")]
    DroppedStep,
    #[strum(serialize = "dropped modulus")]
    DroppedModulus,
    #[strum(serialize = "dropped case")]
    DroppedCase,
    #[strum(serialize = "while as if")]
    WhileAsIf,
    #[strum(serialize = "opposite function")]
    Opposite,
    #[strum(serialize = "smaller constant")]
    SmallerConstant,
}

#[derive(Clone)]
pub struct Mutant {
    pub mistake: Mistake,
    /// The line and the column count from 1.
    pub line: usize,
    pub column: usize,
    /// This is the code around the change, on one line.
    pub was: String,
    /// This is empty where that code is dropped.
    pub becomes: String,
    pub change: Change,
}

/// Holds a mutant as an operator proposes it.
struct Edit<'t> {
    mistake: Mistake,
    node: Node<'t>,
    span: Range<usize>,
    replacement: String,
    /// People are shown this part. It holds the span.
    shown: Range<usize>,
    /// These say what was and what becomes, where the code is too long to show that.
    wording: Option<[String; 2]>,
    /// A type, for one, cannot change while the program runs.
    is_fixed_at_build: bool,
}

impl<'t> Edit<'t> {
    fn new(mistake: Mistake, node: Node<'t>, replacement: impl Into<String>) -> Edit<'t> {
        let span = node.byte_range();
        let replacement = replacement.into();
        Edit { mistake, node, shown: span.clone(), span, replacement, wording: None, is_fixed_at_build: false }
    }

    /// Shows more code around a change that says little by itself.
    fn shown_in(self, around: Node) -> Edit<'t> {
        Edit { shown: around.byte_range(), ..self }
    }

    fn fixed_at_build(self) -> Edit<'t> {
        Edit { is_fixed_at_build: true, ..self }
    }
}

impl Mutant {
    fn of(edit: Edit, syntax: &Syntax) -> Mutant {
        let Edit { mistake, node, span, replacement, shown, wording, is_fixed_at_build } = edit;
        let is_dropped = span == shown && replacement == syntax.grammar.empty_statement;
        let (line, column) = syntax.place_of(span.start);
        let change = Change { span, replacement, host: if is_fixed_at_build { None } else { host::of(node, syntax) } };
        let changed = if is_dropped { String::new() } else { change.within(syntax, shown.clone()) };
        let [was, becomes] = wording.unwrap_or([syntax.text[shown].into(), changed]).map(|code| on_one_line(&code));
        Mutant { mistake, line, column, was, becomes, change }
    }
}

/// Gives the mutants in the order of the source. Some may not compile.
pub fn mutants_of(syntax: &Syntax) -> Vec<Mutant> {
    let mut edits = edits_of(&syntax.nodes(), syntax);
    let mut seen = HashSet::new();
    edits.retain(|edit| seen.insert((edit.span.clone(), edit.replacement.clone())));
    edits.order_by_key(|edit| edit.span.start);
    edits.into_iter().map(|edit| Mutant::of(edit, syntax)).collect()
}

fn edits_of<'t>(nodes: &[Node<'t>], syntax: &Syntax) -> Vec<Edit<'t>> {
    let widths = widths::Widths::of(syntax);
    let mut edits = Vec::new();
    let first_bindings = omissions::first_bindings(syntax);
    for &node in nodes.iter().filter(|node| !node.has_error() && !loop_macros::are_arguments(**node, syntax)) {
        edits.extend(bounds::edits(node, syntax));
        edits.extend(omissions::edits(node, syntax, &first_bindings));
        edits.extend(magnitudes::edits(node, syntax));
        edits.extend(widths.edits(node, syntax));
    }
    edits
}

fn on_one_line(code: &str) -> String {
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}
