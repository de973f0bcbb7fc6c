//! A modulus that is missing, and a remainder that may be negative.

use super::expressions::{Use, operand, unbracketed, use_of};
use super::proposals::{Aim, COMMON, Proposals, RARE, USUAL};
use super::variables::is_a_numeral;
use super::{Clues, Source};
use crate::search::mutants::declarations::stored_name;
use crate::search::mutants::syntax::{Operation, Syntax, ancestors};
use std::collections::HashSet;
use tree_sitter::Node;

pub const MODULI: [i128; 2] = [998_244_353, 1_000_000_007];
const LEAST_MODULUS: i128 = 1000;

/// Gives the name of the source's modulus, or else its digits.
pub fn modulus(nodes: &[Node], syntax: &Syntax, clues: &Clues) -> Option<String> {
    let is_known = |value| MODULI.contains(&value) || clues.modulus == Some(value);
    let known = nodes.iter().find(|node| syntax.constant(**node).is_some_and(is_known));
    let named = known.and_then(|constant| name_of(*constant, syntax));
    let is_a_modulus = |divisor: &Node| match syntax.constant(*divisor) {
        Some(value) => value >= LEAST_MODULUS,
        None => syntax.of(*divisor).to_ascii_lowercase().contains("mod"),
    };
    let used = || nodes.iter().filter_map(|node| divisor_in(*node, syntax)).find(is_a_modulus);
    named.or_else(used).map(|node| syntax.of(node).into()).or(clues.modulus.map(|value| value.to_string()))
}

fn divisor_in<'t>(node: Node<'t>, syntax: &Syntax) -> Option<Node<'t>> {
    syntax.binary(node).or(syntax.assignment(node)).filter(|it| it.sign.starts_with('%')).map(|it| it.right)
}

/// Gives the name under which a constant is stored.
fn name_of<'t>(constant: Node<'t>, syntax: &Syntax) -> Option<Node<'t>> {
    let store = constant.parent().filter(|_| use_of(constant, syntax) == Use::Stored)?;
    store.named_child(0).map(stored_name).filter(|name| name.kind() == "identifier")
}

pub fn is_a_modulus(constant: Node, source: &Source) -> bool {
    let syntax = source.syntax;
    let code = syntax.of(name_of(constant, syntax).unwrap_or(constant));
    source.divisors.contains(code)
}

pub fn divisors<'t>(nodes: &[Node], syntax: &'t Syntax) -> HashSet<&'t str> {
    nodes.iter().filter_map(|node| divisor_in(*node, syntax)).map(|it| syntax.of(unbracketed(it))).collect()
}

pub fn propose<'t>(node: Node<'t>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let syntax = source.syntax;
    let keeps_the_sign = !syntax.grammar.is_script;
    let never_negative = |code: &str, modulus: &str| format!("({code} % {modulus} + {modulus}) % {modulus}");
    if let Some(Operation { left, sign: "%", right }) = syntax.binary(node) {
        if keeps_the_sign && syntax.of(left).contains('-') {
            proposals.replace(node, never_negative(syntax.of(left), syntax.of(right)), USUAL).aimed_at(Aim::Magnitude);
        }
        return;
    }
    let Some(modulus) = source.modulus.as_deref() else { return };
    if let Some(Operation { left, sign: sign @ ("+=" | "-=" | "*="), right }) = syntax.assignment(node) {
        let (target, sign) = (syntax.of(left), &sign[..1]);
        let value = format!("({target} {sign} {})", operand(right, if sign == "+" { "+" } else { "*" }, syntax));
        let reduced = if sign == "-" && keeps_the_sign {
            never_negative(&value, modulus)
        } else {
            format!("{value} % {modulus}")
        };
        proposals.replace(node, format!("{target} = {reduced}"), COMMON).aimed_at(Aim::Magnitude);
    }
    if is_a_numeral(node) || node.kind() == "parenthesized_expression" || !source.variables.may_be_a_number(node) {
        return;
    }
    let sign = syntax.binary(node).map(|it| it.sign);
    let is_reduced_next = || ancestors(node).take(2).any(|around| divisor_in(around, syntax).is_some());
    let odds = match (use_of(node, syntax), sign) {
        (Use::Printed, _) => 2.0 * USUAL,
        (Use::Returned, _) => COMMON,
        (Use::Stored, Some(_)) => COMMON,
        (Use::Operand | Use::Argument, Some("*" | "+")) if keeps_the_sign && !is_reduced_next() => RARE,
        (Use::Operand, Some("*")) if keeps_the_sign => COMMON,
        (Use::Operand, None) if keeps_the_sign => RARE / 2.0,
        _ => return,
    };
    let code = operand(node, "%", syntax);
    proposals.operate(node, "%", format!("{code} % {modulus}"), odds).aimed_at(Aim::Magnitude);
    if keeps_the_sign && odds >= COMMON {
        proposals.operate(node, "%", never_negative(&code, modulus), odds / 2.0).aimed_at(Aim::Magnitude);
    }
}
