//! A type that is too narrow, for a product or for a variable.

use super::expressions::{Use, operand, use_of};
use super::proposals::{Aim, COMMON, Proposals, RARE, Splice, USUAL};
use super::variables::is_a_numeral;
use super::{Source, c_types};
use crate::build::Integers;
use crate::search::mutants::declarations::{is_a_declaration, leftmost_name, scope_of};
use crate::search::mutants::host::is_a_function;
use crate::search::mutants::syntax::{Operation, ancestors, field};
use crate::search::mutants::twins::wider_in_rust;
use crate::system::order::SharedSort;
use tree_sitter::Node;

const MOST_DECLARATIONS: usize = 16;
const MOST_PRODUCTS: usize = 8;
/// Java reads a wider number by another name.
const READERS: [(&str, &str); 4] =
    [("nextInt", "nextLong"), ("readInt", "readLong"), ("ni", "nl"), ("Integer.parseInt", "Long.parseLong")];

pub fn propose<'t>(node: Node<'t>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let syntax = source.syntax;
    if !matches!(syntax.grammar.integers, Integers::AsInC | Integers::AsInJava) {
        return;
    }
    let suffix = syntax.grammar.wide_suffix;
    if let Some((span, code)) = wider_operation(node, source) {
        let is_a_sum = syntax.binary(node).is_some_and(|it| it.sign == "+");
        let odds = if is_a_sum { RARE } else { 2.0 * USUAL };
        let around = ancestors(node).find(|around| syntax.call(*around).is_some());
        let named_type = around.and_then(|call| c_types::with_its_type_named(call, "long long", source));
        proposals.several([(span, code)].into_iter().chain(named_type).collect(), odds, Aim::Room);
    }
    let sum = syntax.call(node).filter(|call| call.word == "accumulate");
    if let Some(start) = sum.and_then(|call| call.arguments.get(2).copied()).filter(|start| is_a_numeral(*start)) {
        proposals.replace(start, format!("{}{suffix}", syntax.of(start)), 4.0 * USUAL).aimed_at(Aim::Room);
    }
    if let Some(of) = field(node, "type").filter(|of| node.kind() == "cast_expression" && syntax.of(*of) == "int") {
        let wide = if syntax.grammar.integers == Integers::AsInC { "long long" } else { "long" };
        proposals.replace(of, wide, COMMON).aimed_at(Aim::Room);
    }
}

/// Widens the first operand of a product, a shift or a sum.
fn wider_operation(node: Node, source: &Source) -> Option<Splice> {
    let syntax = source.syntax;
    let Operation { left, sign: sign @ ("*" | "<<" | "+"), .. } = syntax.binary(node)? else { return None };
    let is_the_first = syntax.binary(left).is_none_or(|inner| inner.sign != sign);
    let may_be_large =
        source.variables.may_be_a_number(node) && !matches!(use_of(node, syntax), Use::Index | Use::Size | Use::Other);
    let (code, suffix) = (operand(left, "*", syntax), syntax.grammar.wide_suffix);
    let widened = if is_a_numeral(left) { format!("{code}{suffix}") } else { format!("1{suffix} * {code}") };
    (is_the_first && may_be_large).then(|| (left.byte_range(), widened))
}

/// Each of these edits takes a build, and in Java a look at the whole source. So only the likeliest are made.
pub fn propose_for_variables<'t>(suspects: &[Node<'t>], source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let syntax = source.syntax;
    let is_narrow = |declaration: &&Node| {
        let of = field(**declaration, "type").map_or("", |of| syntax.of(of).trim_end_matches(['[', ']', ' ']));
        is_a_declaration(**declaration) && c_types::is_narrow(of)
    };
    let mut declarations: Vec<(f32, Node)> =
        suspects.iter().filter(is_narrow).map(|&it| (odds_of_overflowing(it, source), it)).collect();
    declarations.order_by(|one, other| other.0.total_cmp(&one.0));
    for (odds, declaration) in declarations.into_iter().take(MOST_DECLARATIONS) {
        if syntax.grammar.integers == Integers::AsInJava {
            proposals.widen(wider_in_java(declaration, source).unwrap_or_default(), odds);
        } else {
            proposals.widen(c_types::wider(&c_types::with_receivers(declaration, source), source), odds);
            proposals.widen(c_types::wider(&[declaration], source), odds / 2.0);
        }
    }
    match syntax.grammar.integers {
        Integers::AsInRust => {
            wider_in_rust(syntax).into_iter().for_each(|splices| proposals.widen(splices, 2.0 * USUAL))
        }
        // A wider product cannot be stored in an `int`.
        Integers::AsInJava => {
            let is_a_product = |node: &&Node| syntax.binary(**node).is_some_and(|it| it.sign != "+");
            let products =
                suspects.iter().filter(is_a_product).filter_map(|&node| Some((node, wider_operation(node, source)?)));
            for (product, splice) in products.take(MOST_PRODUCTS) {
                let flow = source.flow().from(&[product]);
                if !flow.is_empty() {
                    proposals.widen([flow, vec![splice]].concat(), USUAL);
                }
            }
        }
        Integers::AsInC | Integers::Unbounded => {}
    }
}

/// A sum or a product that is kept grows, and a loop's counter does not.
fn odds_of_overflowing(declaration: Node, source: &Source) -> f32 {
    let syntax = source.syntax;
    let names = c_types::names_of(&[declaration], syntax);
    let is_declared_here = |used: Node| {
        let variable = source.variables.named(leftmost_name(used));
        variable.is_some_and(|it| names.contains(&it.name) && declaration.byte_range().contains(&it.node.start_byte()))
    };
    let grows = |node: &Node| match syntax.assignment(*node) {
        Some(Operation { left, sign, right }) => {
            is_declared_here(left) && (matches!(sign, "+=" | "*=" | "-=") || syntax.of(right).contains(['+', '*']))
        }
        None => false,
    };
    let is_printed =
        |node: &Node| node.kind() == "identifier" && is_declared_here(*node) && use_of(*node, syntax) == Use::Printed;
    let is_a_counter = declaration.parent().is_some_and(|parent| parent.kind() == "for_statement");
    let first_value = syntax.of(declaration).split_once('=').map_or("", |(_, value)| value);
    let scope = || source.within(scope_of(declaration).byte_range());
    let odds = if is_a_counter {
        RARE / 2.0
    } else if is_a_function(declaration) {
        RARE
    } else if scope().any(|node| grows(&node)) {
        3.0 * USUAL
    } else if first_value.contains(['*', '+']) {
        USUAL
    } else {
        COMMON
    };
    if scope().any(|node| is_printed(&node)) { 2.0 * odds } else { odds }
}

fn wider_in_java<'t>(declaration: Node<'t>, source: &Source<'t>) -> Option<Vec<Splice>> {
    let syntax = source.syntax;
    let of = field(declaration, "type")?;
    let word = field(of, "element").unwrap_or(of);
    if syntax.of(word) == "float" {
        return Some(vec![(word.byte_range(), "double".into())]);
    }
    let mut splices = Some(source.flow().with(declaration)).filter(|splices| !splices.is_empty())?;
    for (narrow, wide) in READERS {
        let code = syntax.of(declaration);
        let calls = code.match_indices(narrow).filter(|(at, _)| code[at + narrow.len()..].starts_with('('));
        splices
            .extend(calls.map(|(at, _)| declaration.start_byte() + at).map(|at| (at..at + narrow.len(), wide.into())));
    }
    Some(splices)
}
