//! A condition that is the wrong way round or forgets a case, and `if` for `while`.

use super::Source;
use super::expressions::{COMPARISONS, operand};
use super::proposals::{Aim, COMMON, Proposals, RARE, REMOTE};
use super::variables::is_a_numeral;
use crate::search::mutants::loop_macros;
use crate::search::mutants::syntax::{Syntax, children, condition_of, field};
use std::collections::BTreeSet;
use tree_sitter::Node;

/// A forgotten case lies at the edge of a range.
const EDGES: [&str; 2] = ["0", "1"];
const MOST_TESTED: usize = 4;

pub fn propose<'t>(node: Node<'t>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let syntax = source.syntax;
    let (code, truth) = (syntax.of(node), syntax.grammar.truth);
    if matches!(node.kind(), "true" | "false" | "boolean_literal") {
        proposals.replace(node, truth[usize::from(code.eq_ignore_ascii_case("false"))], COMMON);
    }
    let is_a_branch = matches!(node.kind(), "if_statement" | "if_expression" | "elif_clause");
    if loop_macros::is_one(node, syntax) || !is_a_branch && !node.kind().starts_with("while_") {
        return;
    }
    let Some(condition) = condition_of(node).filter(|it| !syntax.of(*it).contains("__name__")) else { return };
    forgotten_cases(condition, source, proposals);
    if is_a_branch {
        let [.., not] = syntax.grammar.connectives;
        proposals.replace(condition, format!("{not}{}", operand(condition, "**", syntax)), REMOTE);
        another_keyword(node, syntax, proposals);
    }
}

fn forgotten_cases<'t>(condition: Node<'t>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let syntax = source.syntax;
    let compares = |node: &Node| syntax.binary(*node).is_some_and(|it| COMPARISONS.contains(&it.sign));
    let is_a_number = |side: &Node| !is_a_numeral(*side) && source.variables.may_be_a_number(*side);
    let sides = source.within(condition.byte_range()).filter(compares).flat_map(children).filter(is_a_number);
    let tested: BTreeSet<String> = sides.map(|side| operand(side, "+", syntax)).collect();
    let [and, or, _] = syntax.grammar.connectives;
    for (value, edge) in tested.iter().take(MOST_TESTED).flat_map(|value| EDGES.map(|edge| (value, edge))) {
        for (connective, sign) in [(or, "=="), (and, "!=")] {
            let wider = format!("{} {connective} {value} {sign} {edge}", operand(condition, connective, syntax));
            proposals.replace(condition, wider, RARE / tested.len() as f32);
        }
    }
}

fn another_keyword<'t>(branch: Node<'t>, syntax: &Syntax, proposals: &mut Proposals<'t>) {
    let keyword = |word: &str| branch.start_byte()..branch.start_byte() + word.len();
    let previous = branch.prev_sibling();
    if branch.kind() == "elif_clause" {
        proposals.splice(branch, keyword("elif"), "if", COMMON);
    } else if let Some(word) = previous.filter(|word| word.kind() == "else") {
        proposals.several(vec![(word.start_byte()..branch.start_byte(), String::new())], COMMON, Aim::Meaning);
    } else if previous.is_some_and(|it| it.kind() == branch.kind() && field(it, "alternative").is_none()) {
        let chained = if syntax.grammar.is_script { "elif" } else { "else if" };
        // The two branches are one statement then.
        let both = previous.map(|it| (it.start_byte()..it.start_byte(), String::new()));
        proposals.several(both.into_iter().chain([(keyword("if"), chained.into())]).collect(), RARE, Aim::Meaning);
    }
    if branch.kind() != "elif_clause" && field(branch, "alternative").is_none() {
        proposals.splice(branch, keyword("if"), "while", RARE);
    }
}
