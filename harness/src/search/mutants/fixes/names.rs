//! Another variable in scope, another member, and indexes that are swapped.

use super::Source;
use super::expressions::{MEMBERS, SUBSCRIPTS, Use, operand, use_of};
use super::proposals::{COMMON, Proposals, RARE, REMOTE, USUAL};
use super::variables::{Variable, is_a_numeral};
use crate::search::mutants::syntax::{ancestors, children, field, is_a_loop};
use crate::system::order::SharedSort;
use std::collections::BTreeSet;
use tree_sitter::Node;

const MOST_ALTERNATIVES: usize = 16;
/// A term that is missing is one of so many variables.
const MOST_TERMS: usize = 6;
/// A longer expression is not mixed up with a name.
const LONGEST_EXPRESSION: usize = 16;

pub fn propose<'t>(node: Node<'t>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let syntax = source.syntax;
    match node.kind() {
        "identifier" => of_a_name(node, source, proposals),
        kind if MEMBERS.contains(&kind) => of_a_member(node, source, proposals),
        kind if SUBSCRIPTS.contains(&kind) => {
            if let [inner, second] = children(node)[..]
                && SUBSCRIPTS.contains(&inner.kind())
                && let [_, first] = children(inner)[..]
            {
                proposals.swap(first, second, COMMON);
            }
        }
        "tuple" | "expression_list" | "pattern_list" | "tuple_pattern" | "list" | "initializer_list" => {
            let elements = children(node);
            if elements.len() <= 4 {
                elements.windows(2).for_each(|pair| proposals.swap(pair[0], pair[1], RARE));
            }
        }
        _ => {}
    }
    if !source.variables.may_be_a_number(node) || node.kind() == "parenthesized_expression" {
        return;
    }
    let is_at_hand = |it: &&Variable| source.variables.is_a_number(it) && is_readable(it, node, source);
    let numbers = || source.variables.visible_at(node.start_byte()).filter(is_at_hand).collect();
    let used = use_of(node, syntax);
    if used != Use::Other && node.kind() != "identifier" && node.byte_range().len() <= LONGEST_EXPRESSION {
        put_the_likeliest(node, numbers(), if is_a_numeral(node) { COMMON } else { RARE }, source, proposals);
    }
    if !matches!(used, Use::Other | Use::Operand) && !is_a_numeral(node) {
        missing_terms(node, numbers(), source, proposals);
    }
}

fn of_a_name<'t>(node: Node<'t>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let (syntax, variables) = (source.syntax, &source.variables);
    let Some(parent) = node.parent() else { return };
    let is_a_label = ["attribute", "field", "name"].iter().any(|part| field(parent, part) == Some(node));
    let Some(own) = variables.named(node).filter(|own| own.node != node && !is_a_label) else { return };
    let is_changed =
        parent.kind() == "update_expression" || syntax.assignment(parent).is_some_and(|it| it.left == node);
    // `a & a` is only a roundabout way to drop an operand.
    let other_operand = syntax
        .binary(parent)
        .filter(|it| !["+", "*"].contains(&it.sign))
        .map(|it| [it.left, it.right].map(|side| syntax.of(side)));
    let fits = |other: &&Variable| {
        can_stand_for(other, own, source)
            && is_readable(other, node, source)
            && !(is_changed && other.is_final)
            && other.name != own.name
            && !other_operand.is_some_and(|both| both.contains(&other.name))
    };
    put_the_likeliest(node, variables.visible_at(node.start_byte()).filter(fits).collect(), USUAL, source, proposals);
    if !variables.is_a_number(own) || use_of(node, syntax) == Use::Other {
        return;
    }
    for plain in ["0", "1"] {
        proposals.replace(node, plain, REMOTE / 2.0);
    }
    let is_in_scope = |part: Node| {
        variables.named(part).is_none_or(|it| it.scope.contains(&node.start_byte()) && is_readable(it, node, source))
    };
    let is_a_neighbour = |other: &Node| {
        (SUBSCRIPTS.contains(&other.kind()) || syntax.call(*other).is_some_and(|call| call.arguments.len() <= 1))
            && other.byte_range().len() <= LONGEST_EXPRESSION
            && use_of(*other, syntax) != Use::Other
            && variables.may_be_a_number(*other)
            && source.within(other.byte_range()).all(is_in_scope)
    };
    let neighbours: BTreeSet<&str> =
        source.within(source.around(node)).filter(is_a_neighbour).map(|it| syntax.of(it)).collect();
    for code in neighbours.iter().take(MOST_ALTERNATIVES) {
        proposals.replace(node, *code, RARE / neighbours.len() as f32);
    }
}

fn can_stand_for(other: &Variable, own: &Variable, source: &Source) -> bool {
    let variables = &source.variables;
    match (variables.is_a_number(own), variables.is_a_number(other)) {
        (true, true) => !source.syntax.grammar.checks_flow || other.width() <= own.width() || own.width().is_none(),
        (false, false) => other.written_type == own.written_type && other.dimensions == own.dimensions,
        // A script's list looks like a number unless it is indexed or the like.
        (false, true) => source.syntax.grammar.is_script && !variables.usage(other.name).is_a_number,
        (true, false) => source.syntax.grammar.is_script && !variables.usage(own.name).is_a_number,
    }
}

fn is_readable(variable: &Variable, at: Node, source: &Source) -> bool {
    let is_in_a_closure =
        |around: Node| around.kind() == "lambda_expression" && around.start_byte() > variable.scope.start;
    if source.syntax.grammar.checks_flow {
        return variable.has_a_value && !ancestors(at).any(is_in_a_closure);
    }
    let repeats_both = |around: Node| is_a_loop(around) && around.byte_range().contains(&variable.node.start_byte());
    let is_elsewhere =
        |around: Node| around.kind().ends_with("_comprehension") || around.kind() == "function_definition";
    variable.node.start_byte() < at.start_byte()
        || ancestors(at).any(|around| repeats_both(around) || is_elsewhere(around))
}

fn put_the_likeliest<'t>(
    node: Node<'t>,
    others: Vec<&Variable<'t>>,
    odds: f32,
    source: &Source<'t>,
    proposals: &mut Proposals<'t>,
) {
    for (share, name) in likeliest(node, others, source).into_iter().take(MOST_ALTERNATIVES) {
        proposals.replace(node, name, odds * share);
    }
}

/// Gives each name its share, by how easily it is mixed up with the node.
fn likeliest<'t>(node: Node, others: Vec<&Variable<'t>>, source: &Source) -> Vec<(f32, &'t str)> {
    let own = source.syntax.of(node);
    let names = source.within(source.around(node)).filter(|other| other.kind() == "identifier");
    let nearby: BTreeSet<&str> = names.map(|name| source.syntax.of(name)).collect();
    let own_row = source.variables.named(node).map(|it| it.node.start_position().row);
    let weight = |other: &Variable| {
        let differing = own.bytes().zip(other.name.bytes()).filter(|(one, other)| one != other).count();
        let looks_alike = differing + own.len().abs_diff(other.name.len()) <= 1;
        let is_never_read = source.variables.usage(other.name).count == 1 && other.name != "_";
        let is_declared_with_it = own_row.is_some_and(|row| row.abs_diff(other.node.start_position().row) <= 1);
        let signs =
            [(looks_alike, 2.0), (nearby.contains(other.name), 3.0), (is_never_read, 4.0), (is_declared_with_it, 2.0)];
        signs.into_iter().filter(|(holds, _)| *holds).map(|(_, factor)| factor).product::<f32>()
    };
    let mut weighted: Vec<(f32, &str)> = others.into_iter().map(|other| (weight(other), other.name)).collect();
    weighted.order_by(|one, other| other.0.total_cmp(&one.0));
    let total: f32 = weighted.iter().map(|(weight, _)| weight).sum();
    weighted.into_iter().map(|(weight, name)| (weight / total, name)).collect()
}

fn missing_terms<'t>(node: Node<'t>, numbers: Vec<&Variable<'t>>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    for (share, name) in likeliest(node, numbers, source).into_iter().take(MOST_TERMS) {
        for sign in ["+", "-", "*"] {
            proposals.operate(
                node,
                sign,
                format!("{} {sign} {name}", operand(node, sign, source.syntax)),
                REMOTE * share,
            );
        }
        proposals.operate(node, "-", format!("{name} - {}", operand(node, "*", source.syntax)), REMOTE * share);
    }
}

fn of_a_member<'t>(node: Node<'t>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let syntax = source.syntax;
    // Those of a class or a module are no data.
    let member_of = |whole: Node<'t>| {
        let is_called = whole.parent().is_some_and(|parent| field(parent, "function") == Some(whole));
        let is_of_a_class = syntax.of(whole).starts_with(char::is_uppercase)
            && source.variables.indexed(whole.named_child(0)?).is_none();
        children(whole).pop().filter(|name| !is_called && !is_of_a_class && syntax.of(*name) != "length")
    };
    let Some(own) = member_of(node) else { return };
    let neighbours = source.within(source.around(node)).filter(|other| MEMBERS.contains(&other.kind()));
    let mut others: BTreeSet<&str> = neighbours.filter_map(member_of).map(|it| syntax.of(it)).collect();
    for pair in [["first", "second"], ["x", "y"], ["0", "1"]].into_iter().filter(|pair| pair.contains(&syntax.of(own)))
    {
        others.extend(pair);
    }
    for other in others.iter().take(MOST_ALTERNATIVES) {
        proposals.replace(own, *other, USUAL / others.len() as f32);
    }
}
