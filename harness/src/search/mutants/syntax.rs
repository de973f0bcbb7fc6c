//! A parsed source, and one vocabulary for the nodes of all grammars.

use super::loop_macros::disguised;
use crate::build::{Grammar, MOST_PARSED_BYTES, ShimPlacement};
use crate::system::order::SharedSort;
use anyhow::{Context, Result, ensure};
use std::ops::Range;
use tree_sitter::{Node, Parser, Tree};

/// A splice puts text in the place of some bytes.
pub type Splice = (Range<usize>, String);

/// Finding a node's parent takes as long as the node is deep. Deeper code is left as it is.
const MOST_DEPTH: usize = 200;

/// No mistake in these changes what a right solution prints.
const SKIPPED_KINDS: [&str; 9] = [
    "assert_statement",
    "static_assert_declaration",
    "preproc_if",
    "preproc_function_def",
    "attribute_item",
    "annotation",
    "decorator",
    "string",
    "use_declaration",
];
const NO_CODE: [&str; 6] = ["comment", "string", "char_literal", "character", "preproc_include", "preproc_call"];
const DEBUGGING: [&str; 7] = ["assert", "debug", "dbg", "cerr", "std::cerr", "eprint", "System.err"];

pub struct Syntax {
    pub text: String,
    pub grammar: &'static Grammar,
    tree: Tree,
    line_starts: Vec<usize>,
}

/// An operation is a comparison, a sum or an assignment.
#[derive(Clone, Copy)]
pub(super) struct Operation<'t, 's> {
    pub left: Node<'t>,
    pub sign: &'s str,
    pub right: Node<'t>,
}

pub(super) struct CallNode<'t, 's> {
    /// The name is the last word of what is called.
    pub name: Node<'t>,
    pub word: &'s str,
    pub arguments: Vec<Node<'t>>,
}

impl Syntax {
    pub fn parse(text: &str, grammar: &'static Grammar) -> Result<Syntax> {
        ensure!(text.len() <= MOST_PARSED_BYTES, "it has more than {MOST_PARSED_BYTES} bytes");
        let mut parser = Parser::new();
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        parser.set_language(&(grammar.parser)())?;
        let for_the_parser = if grammar.has_macros { disguised(&text) } else { text.clone() };
        let tree = parser.parse(for_the_parser, None).context("it cannot be parsed")?;
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Ok(Syntax { text, grammar, tree, line_starts })
    }

    pub(super) fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub(super) fn of(&self, node: Node) -> &str {
        &self.text[node.byte_range()]
    }

    /// Gives the byte at which a shim goes into the source, and the shim on lines of its own.
    pub(super) fn placed(&self, shim: &str) -> (usize, String) {
        let comes_first = |node: &Node| match self.grammar.shim_placement {
            ShimPlacement::AfterIncludes => matches!(node.kind(), "preproc_include" | "preproc_call" | "preproc_def"),
            ShimPlacement::BeforeFirstStatement => {
                node.kind() == "future_import_statement" || self.of(*node).starts_with(['"', '\''])
            }
            ShimPlacement::AtTheEnd => true,
        };
        let next = children(self.root()).into_iter().find(|node| !comes_first(node));
        (next.map_or(self.text.len(), |node| node.start_byte()), format!("\n{shim}"))
    }

    /// Each goes in at a byte. At one byte, they come in their order.
    pub(super) fn with_insertions(&self, mut insertions: Vec<(usize, String)>) -> String {
        insertions.order_by_key(|&(at, _)| at);
        let (mut text, mut from) = (String::new(), 0);
        for (at, code) in insertions {
            text.extend([&self.text[from..at], &code]);
            from = at;
        }
        text + &self.text[from..]
    }

    pub(super) fn bytes_of_line(&self, line: usize) -> Option<Range<usize>> {
        Some(
            *self.line_starts.get(line.checked_sub(1)?)?
                ..self.line_starts.get(line).copied().unwrap_or(self.text.len()),
        )
    }

    /// Gives the blanks before a node, if it is the first on its line.
    pub(super) fn indentation(&self, node: Node) -> Option<&str> {
        let before = &self.text[self.line_starts[node.start_position().row]..node.start_byte()];
        before.trim_ascii().is_empty().then_some(before)
    }

    /// Spells a call of `min`, `max` or `abs`, if the language has it.
    pub(super) fn function(&self, name: &str, arguments: &[&str]) -> Option<String> {
        match (self.grammar.math_prefix, arguments) {
            (Some(prefix), _) => Some(format!("{prefix}{name}({})", arguments.join(", "))),
            (None, [first, rest @ ..]) if self.grammar.blocks_are_values => {
                Some(format!("({first}).{name}({})", rest.join(", ")))
            }
            _ => (name == "abs").then(|| format!("abs({})", arguments.join(", "))),
        }
    }

    /// Gives the line and the column, both from 1.
    pub(super) fn place_of(&self, byte: usize) -> (usize, usize) {
        let line = self.line_starts.partition_point(|&start| start <= byte);
        (line, self.text[self.line_starts[line - 1]..byte].chars().count() + 1)
    }

    /// The line and the column count from 1, and the column counts bytes.
    pub(super) fn byte_at(&self, line: usize, column: usize) -> Option<usize> {
        Some(self.line_starts.get(line.checked_sub(1)?)? + column.checked_sub(1)?).filter(|&at| at < self.text.len())
    }

    /// Gives the words and signs of all the code, with those in the bodies of macros.
    pub(super) fn tokens(&self) -> Vec<Range<usize>> {
        let (mut tokens, mut unread) = (Vec::new(), vec![self.root()]);
        while let Some(node) = unread.pop() {
            match node.kind() {
                kind if NO_CODE.iter().any(|part| kind.contains(part)) => {}
                "preproc_arg" if !self.of(node).starts_with('#') => {
                    let body = Syntax::parse(self.of(node), self.grammar).map(|body| body.tokens()).unwrap_or_default();
                    tokens.extend(body.into_iter().map(|it| node.start_byte() + it.start..node.start_byte() + it.end));
                }
                _ if node.child_count() == 0 => tokens.extend(Some(node.byte_range()).filter(|span| !span.is_empty())),
                _ => unread.extend(Vec::from_iter(node.children(&mut node.walk())).into_iter().rev()),
            }
        }
        tokens
    }

    /// Gives the nodes of the code that a judge runs, each before its children.
    pub(super) fn nodes(&self) -> Vec<Node<'_>> {
        let mut nodes = Vec::new();
        let mut unread = vec![(self.root(), 0)];
        while let Some((node, depth)) = unread.pop() {
            if depth <= MOST_DEPTH && !self.is_skipped(node) {
                nodes.push(node);
                unread.extend(children(node).into_iter().rev().map(|child| (child, depth + 1)));
            }
        }
        nodes
    }

    fn is_skipped(&self, node: Node) -> bool {
        let code = self.of(node);
        match node.kind() {
            "preproc_ifdef" => {
                let is_about_the_judge = field(node, "name").is_some_and(|name| self.of(name) == "ONLINE_JUDGE");
                code.starts_with("#ifndef") == is_about_the_judge
            }
            "expression_statement" => DEBUGGING.iter().any(|start| code.starts_with(start)),
            kind => SKIPPED_KINDS.contains(&kind),
        }
    }

    pub(super) fn binary<'t>(&self, node: Node<'t>) -> Option<Operation<'t, '_>> {
        let kinds = ["binary_expression", "binary_operator", "boolean_operator", "comparison_operator"];
        self.operation(node, &kinds)
    }

    /// An assignment may also be `+=` or its like.
    pub(super) fn assignment<'t>(&self, node: Node<'t>) -> Option<Operation<'t, '_>> {
        let kinds = ["assignment_expression", "compound_assignment_expr", "assignment", "augmented_assignment"];
        self.operation(node, &kinds)
    }

    fn operation<'t>(&self, node: Node<'t>, kinds: &[&str]) -> Option<Operation<'t, '_>> {
        if !kinds.contains(&node.kind()) || node.child_count() != 3 {
            return None;
        }
        Some(Operation { left: node.child(0)?, sign: self.of(node.child(1)?), right: node.child(2)? })
    }

    pub(super) fn call<'t>(&self, node: Node<'t>) -> Option<CallNode<'t, '_>> {
        let mut name = match node.kind() {
            "call_expression" | "call" => field(node, "function")?,
            "method_invocation" => field(node, "name")?,
            _ => return None,
        };
        while let Some(last) = ["name", "field", "attribute"].into_iter().find_map(|part| field(name, part)) {
            name = last;
        }
        Some(CallNode { name, word: self.of(name), arguments: children(field(node, "arguments")?) })
    }

    /// Gives a number as it is written, where that is a whole one.
    pub(super) fn number(&self, node: Node) -> Option<i128> {
        let is_a_literal =
            node.kind().ends_with("_literal") || ["integer", "float", "preproc_arg"].contains(&node.kind());
        let word = self.of(node).trim().replace(['_', '\''], "").to_ascii_lowercase();
        if !is_a_literal || self.of(node).starts_with('\'') {
            return None;
        }
        let digits = word.split(['u', 'l', 'i']).next()?;
        if let Some(hex) = digits.strip_prefix("0x") {
            return i128::from_str_radix(hex, 16).ok();
        }
        let with_an_exponent =
            || digits.parse::<f64>().ok().filter(|value| digits.contains('e') && value.fract() == 0.0);
        digits.parse().ok().or_else(|| with_an_exponent().map(|value| value as i128))
    }

    /// Gives the expression of a statement that is no more than that.
    pub(super) fn expression_of<'t>(&self, statement: Node<'t>) -> Option<Node<'t>> {
        let is_whole = self.grammar.is_script || self.of(statement).ends_with(';');
        if statement.kind() == "expression_statement" && is_whole { statement.named_child(0) } else { None }
    }
}

pub(super) fn field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    node.child_by_field_name(name)
}

/// Gives the named ones, without comments.
pub(super) fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// The nearest comes first.
pub(super) fn ancestors(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(node.parent(), Node::parent)
}

pub(super) fn is_a_loop(node: Node) -> bool {
    let statements = ["for_statement", "for_range_loop", "enhanced_for_statement", "while_statement", "do_statement"];
    statements.contains(&node.kind())
        || ["for_expression", "while_expression", "loop_expression"].contains(&node.kind())
}

/// Gives the condition of a branch or a loop without its brackets, unless it declares a name.
pub(super) fn condition_of(node: Node) -> Option<Node> {
    let mut condition = field(node, "condition")?;
    if matches!(condition.kind(), "condition_clause" | "parenthesized_expression") {
        condition = children(condition).pop()?;
    }
    (!matches!(condition.kind(), "declaration" | "let_condition" | "let_chain")).then_some(condition)
}
