//! Widens a Java source from some expressions on: each `int` that their values can flow into becomes a `long`.

use super::Splice;
use super::culprit::overflowing_node;
use crate::search::mutants::declarations::{Declarations, is_a_declaration, stored_name};
use crate::search::mutants::syntax::{Syntax, ancestors, children, field};
use crate::task::Overflow;
use std::collections::HashSet;
use tree_sitter::Node;

const ARITHMETIC: [&str; 10] = ["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"];
/// Each of these gives a `long` when it is given one.
const PASSING_ON: [&str; 3] = ["min", "max", "abs"];
/// A value that passes through more variables than this is not followed further.
const MOST_STEPS: usize = 32;

/// This is what all widenings of a source have in common.
pub struct Flow<'t> {
    syntax: &'t Syntax,
    declarations: Declarations<'t>,
    nodes: Vec<Node<'t>>,
    /// Each is a declaration, and a value that is put into it.
    stores: Vec<(Node<'t>, Node<'t>)>,
    /// Each expression is `long` if its word `int` or one of its parts becomes that. The inner ones come first.
    expressions: Vec<(Node<'t>, Vec<Node<'t>>)>,
}

/// These words `int` become `long`, and these expressions with them.
type Wide<'t> = HashSet<Node<'t>>;

pub(super) fn from_overflows(syntax: &Syntax, overflows: &[Overflow]) -> Vec<Splice> {
    let (mut splices, mut seeds) = (Vec::new(), Vec::new());
    for node in overflows.iter().filter(|it| it.bits == Some(32)).filter_map(|it| overflowing_node(syntax, it)) {
        if let Some(cast) = field(node, "type") {
            splices.push((cast.byte_range(), "long".into()));
            seeds.push(node);
        } else if let Some(operation) = syntax.binary(node) {
            splices.extend(wrapped(operation.left, "(long) ("));
            seeds.push(node);
        } else {
            seeds.extend(syntax.assignment(node).map(|assignment| assignment.right));
        }
    }
    // A cast that narrows an index goes around one that widens its first operand.
    [Flow::of(syntax).from(&seeds), splices].concat()
}

fn wrapped(node: Node, opening: &str) -> [Splice; 2] {
    [(node.start_byte()..node.start_byte(), opening.into()), (node.end_byte()..node.end_byte(), ")".into())]
}

impl<'t> Flow<'t> {
    pub fn of(syntax: &'t Syntax) -> Flow<'t> {
        let (declarations, nodes) = (Declarations::of(syntax), syntax.nodes());
        let mut flow = Flow { syntax, declarations, nodes, stores: Vec::new(), expressions: Vec::new() };
        flow.stores = flow.nodes.iter().flat_map(|&node| flow.stores_of(node)).collect();
        flow.expressions = flow.nodes.iter().rev().map(|&node| (node, flow.what_widens(node))).collect();
        flow.expressions.retain(|(_, parts)| !parts.is_empty());
        flow
    }

    /// Starts from the `int` of a declaration.
    pub fn with(&self, declaration: Node<'t>) -> Vec<Splice> {
        self.int_of(declaration).map(|int| self.from(&[int])).unwrap_or_default()
    }

    pub fn from(&self, seeds: &[Node<'t>]) -> Vec<Splice> {
        let mut wide: Wide = seeds.iter().copied().collect();
        for _ in 0..MOST_STEPS {
            for (expression, parts) in &self.expressions {
                if parts.iter().any(|part| wide.contains(part)) {
                    wide.insert(*expression);
                }
            }
            let known = wide.len();
            self.stores.iter().for_each(|&(declaration, value)| self.store(declaration, value, &mut wide));
            if wide.len() == known {
                break;
            }
        }
        let indexes = self.nodes.iter().filter_map(|node| match node.kind() {
            "array_access" => field(*node, "index"),
            "dimensions_expr" => children(*node).pop(),
            _ => None,
        });
        let narrowed = indexes.filter(|index| wide.contains(index)).flat_map(|index| wrapped(index, "(int) ("));
        let words = wide.iter().filter(|node| node.kind() == "integral_type");
        narrowed.chain(words.map(|word| (word.byte_range(), "long".into()))).collect()
    }

    fn declaration_of(&self, name: Node) -> Option<Node<'t>> {
        ancestors(self.declarations.of_name(name)?).find(|node| is_a_declaration(*node))
    }

    /// Gives the word `int` in the type of a declaration, or of a new array.
    fn int_of(&self, typed: Node<'t>) -> Option<Node<'t>> {
        let of = field(typed, "type")?;
        Some(field(of, "element").unwrap_or(of)).filter(|word| self.syntax.of(*word) == "int")
    }

    /// Gives what has the type of an expression that names a variable, calls a method or makes an array.
    fn source_of(&self, value: Node<'t>) -> Option<Node<'t>> {
        match value.kind() {
            "identifier" | "field_access" | "array_access" => self.declaration_of(stored_name(value)),
            "method_invocation" => self.declaration_of(field(value, "name")?),
            "array_creation_expression" => Some(value),
            _ => None,
        }
    }

    /// Gives each declaration into which a node puts a value, with that value.
    fn stores_of(&self, node: Node<'t>) -> Vec<(Node<'t>, Node<'t>)> {
        let store = match node.kind() {
            "variable_declarator" => node.parent().zip(field(node, "value")),
            "enhanced_for_statement" => Some(node).zip(field(node, "value")),
            "assignment_expression" => {
                field(node, "left").and_then(|left| self.source_of(left)).zip(field(node, "right"))
            }
            "return_statement" => {
                ancestors(node).find(|around| field(*around, "parameters").is_some()).zip(node.named_child(0))
            }
            "method_invocation" | "object_creation_expression" => return self.arguments_of(node),
            _ => None,
        };
        Vec::from_iter(store)
    }

    fn arguments_of(&self, call: Node<'t>) -> Vec<(Node<'t>, Node<'t>)> {
        let arguments = field(call, "arguments").map(children).unwrap_or_default();
        let name = field(call, "name").or(field(call, "type")).map_or("", |name| self.syntax.of(name));
        if let ("fill", &[array, .., value]) = (name, &arguments[..]) {
            return Vec::from_iter(self.source_of(array).map(|array| (array, value)));
        }
        let is_called = |node: &&Node| {
            node.kind().ends_with("_declaration")
                && field(**node, "name").is_some_and(|own| self.syntax.of(own) == name)
        };
        let lists = self.nodes.iter().filter(is_called).filter_map(|method| field(*method, "parameters")).map(children);
        let fitting: Vec<Vec<Node>> = lists.filter(|parameters| parameters.len() == arguments.len()).collect();
        // Of several overloads, the compiler picks another.
        if let [parameters] = &fitting[..] { parameters.iter().copied().zip(arguments).collect() } else { Vec::new() }
    }

    fn store(&self, declaration: Node<'t>, value: Node<'t>, wide: &mut Wide<'t>) {
        let Some(int) = self.int_of(declaration) else { return };
        let is_an_array = |typed: Node| {
            typed.kind() == "array_creation_expression"
                || field(typed, "type").is_some_and(|of| of.kind() == "array_type")
        };
        if wide.contains(&value) {
            wide.insert(int);
        } else if wide.contains(&int) && declaration.kind() != "enhanced_for_statement" {
            // An array cannot be stored in a wider one.
            let source = self.source_of(value).filter(|source| is_an_array(*source) && value.kind() != "array_access");
            wide.extend(source.and_then(|source| self.int_of(source)));
        }
    }

    fn what_widens(&self, node: Node<'t>) -> Vec<Node<'t>> {
        let mut parts = match node.kind() {
            "binary_expression" if self.syntax.binary(node).is_some_and(|it| ARITHMETIC.contains(&it.sign)) => {
                children(node)
            }
            "parenthesized_expression" | "unary_expression" | "update_expression" | "array_initializer" => {
                children(node)
            }
            "ternary_expression" => {
                ["consequence", "alternative"].into_iter().filter_map(|it| field(node, it)).collect()
            }
            "assignment_expression" => Vec::from_iter(field(node, "left")),
            _ => self
                .syntax
                .call(node)
                .filter(|it| PASSING_ON.contains(&it.word))
                .map(|it| it.arguments)
                .unwrap_or_default(),
        };
        parts.extend(self.source_of(node).and_then(|source| self.int_of(source)));
        parts
    }
}
