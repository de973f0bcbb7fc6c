//! A statement that is too much, missing or in the wrong place.

use super::Source;
use super::proposals::{COMMON, Proposals, RARE, REMOTE, USUAL};
use super::variables::Variable;
use crate::search::mutants::declarations::leftmost_name;
use crate::search::mutants::host::is_a_function;
use crate::search::mutants::loop_macros;
use crate::search::mutants::syntax::{Syntax, ancestors, children, field, is_a_loop};
use std::collections::BTreeMap;
use tree_sitter::Node;

const PRINTING: [&str; 4] = ["print", "cout", "puts", "write"];
const MOST_PRINTS: usize = 4;
const GROWING: [&str; 9] = ["append", "add", "push", "push_back", "emplace_back", "insert", "put", "offer", "emplace"];

pub fn is_a_block(node: Node) -> bool {
    matches!(node.kind(), "block" | "compound_statement" | "module" | "constructor_body")
}

pub fn propose<'t>(node: Node<'t>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let syntax = source.syntax;
    if is_a_block(node) {
        commented_out(node, syntax, proposals);
        missing_resets(node, source, proposals);
        if syntax.grammar.is_script {
            misindented(node, syntax, proposals);
        }
        for pair in children(node).windows(2).filter(|pair| pair.iter().all(|it| syntax.expression_of(*it).is_some())) {
            proposals.swap(pair[0], pair[1], REMOTE);
        }
        several_prints(node, syntax, proposals);
    }
    let prints = |statement| prints(statement, syntax);
    let end = syntax.grammar.statement_end();
    match node.kind() {
        "break_statement" | "break_expression" => {
            proposals.replace(node, syntax.of(node).replacen("break", "continue", 1), COMMON);
            dropped(node, RARE, syntax, proposals);
        }
        "continue_statement" | "continue_expression" => {
            proposals.replace(node, syntax.of(node).replacen("continue", "break", 1), RARE);
            dropped(node, RARE, syntax, proposals);
        }
        "return_statement" if node.named_child_count() == 0 => dropped(node, RARE, syntax, proposals),
        "expression_statement" => {
            dropped(node, if prints(node) { 2.0 * USUAL } else { 1.1 * RARE }, syntax, proposals);
            let branch = ancestors(node).find(|around| !is_a_block(*around));
            if node.next_named_sibling().is_none() && branch.is_some_and(|it| it.kind() == "if_statement") {
                // The case is dealt with, and the program goes on as if it were not.
                let mut jumps = if ancestors(node).any(is_a_loop) { vec!["break", "continue"] } else { Vec::new() };
                jumps.extend(if ancestors(node).any(is_a_function) {
                    &["return", "return 0"][..]
                } else {
                    &["exit()"]
                });
                jumps.iter().for_each(|jump| _ = proposals.insert_after(node, &format!("{jump}{end}"), RARE));
            }
            if syntax.of(node).starts_with("exit(") && ancestors(node).any(is_a_function) {
                proposals.replace(node, format!("return{end}"), COMMON);
            }
            let is_the_last = node.next_named_sibling().is_none() && branch.is_some_and(is_a_function);
            if is_the_last && !prints(node) && !syntax.grammar.checks_flow {
                proposals.replace(node, format!("return {}", syntax.of(node)), RARE);
            }
        }
        _ if is_a_loop(node) && prints(node) && node.end_position().row <= node.start_position().row + 2 => {
            dropped(node, COMMON, syntax, proposals)
        }
        _ => {}
    }
}

fn prints(statement: Node, syntax: &Syntax) -> bool {
    PRINTING.iter().any(|word| syntax.of(statement).contains(word))
}

/// Debug prints come in a row.
fn several_prints<'t>(block: Node<'t>, syntax: &Syntax, proposals: &mut Proposals<'t>) {
    let statements = children(block);
    let is_a_print = |statement: &Node| statement.kind() == "expression_statement" && prints(*statement, syntax);
    for row in (2..=MOST_PRINTS).filter(|&count| count < statements.len()).flat_map(|count| statements.windows(count)) {
        if row.iter().all(is_a_print) {
            proposals
                .splice(row[0], row[0].start_byte()..row[row.len() - 1].end_byte(), "", USUAL)
                .is_a_statement_of_its_own = true;
        }
    }
}

fn dropped<'t>(statement: Node<'t>, odds: f32, syntax: &Syntax, proposals: &mut Proposals<'t>) {
    let has_neighbours = statement.parent().is_some_and(|block| {
        is_a_block(block)
            && (!syntax.grammar.is_script || children(block).len() > 1 && syntax.indentation(statement).is_some())
    });
    proposals.replace(statement, if has_neighbours { "" } else { syntax.grammar.empty_statement }, odds);
}

fn commented_out<'t>(block: Node<'t>, syntax: &Syntax, proposals: &mut Proposals<'t>) {
    let opening = if syntax.grammar.is_script { "#" } else { "//" };
    // A comment before a script's first statement in a block belongs to the block's head.
    let before = std::iter::successors(block.prev_sibling(), Node::prev_sibling).take_while(Node::is_extra);
    let within: Vec<Node> = block.children(&mut block.walk()).filter(Node::is_extra).collect();
    for comment in before.filter(|_| syntax.grammar.is_script).chain(within) {
        let Some(code) = syntax.of(comment).strip_prefix(opening).filter(|_| syntax.indentation(comment).is_some())
        else {
            continue;
        };
        let looks_like_code =
            code.contains(['=', '(', '+', '-']) && code.trim_end().ends_with(syntax.grammar.statement_end());
        let is_output = PRINTING.iter().chain(&["cerr", "debug"]).any(|word| code.contains(word));
        let parses = || Syntax::parse(code.trim(), syntax.grammar).is_ok_and(|code| !code.root().has_error());
        if looks_like_code && parses() {
            for code in [code.trim(), code] {
                proposals.replace(comment, code, if is_output { REMOTE } else { USUAL }).is_a_statement_of_its_own =
                    true;
            }
        }
    }
}

/// The body of a loop or a function changes a variable that still has its value from the last time.
fn missing_resets<'t>(body: Node<'t>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let syntax = source.syntax;
    let is_repeated =
        body.parent().is_some_and(|it| is_a_loop(it) || is_a_function(it) || loop_macros::is_one(it, syntax));
    let Some(&first) = children(body).first().filter(|_| is_repeated) else { return };
    let mut changed: BTreeMap<&str, &Variable> = BTreeMap::new();
    // A function that the body calls may change a global too.
    let reach = if syntax.grammar.has_macros { 0..body.end_byte() } else { body.byte_range() };
    for node in source.within(reach) {
        let variable = changed_by(node, syntax).and_then(|name| source.variables.named(name));
        let outlasts =
            |it: &&Variable| it.node.start_byte() < body.start_byte() && it.scope.contains(&body.start_byte());
        changed.extend(variable.filter(outlasts).map(|variable| (variable.name, variable)));
    }
    let odds = COMMON.min(USUAL / changed.len() as f32);
    for variable in changed.values().filter(|variable| !variable.is_final) {
        if let Some(reset) = reset_of(variable, source) {
            proposals.insert_before(first, &format!("{reset}{}", syntax.grammar.statement_end()), odds);
        }
    }
}

fn changed_by<'t>(node: Node<'t>, syntax: &Syntax) -> Option<Node<'t>> {
    let target = match (syntax.assignment(node), syntax.call(node)) {
        (Some(assignment), _) => assignment.left,
        (_, Some(call)) if GROWING.contains(&call.word) => node,
        _ if node.kind() == "update_expression" => node,
        _ => return None,
    };
    Some(leftmost_name(target))
}

fn reset_of(variable: &Variable, source: &Source) -> Option<String> {
    let (syntax, name) = (source.syntax, variable.name);
    let store = variable.node.parent()?;
    let first_value = field(store, "value").or(syntax.assignment(store).map(|it| it.right));
    let is_a_value = |value: &Node| !matches!(value.kind(), "argument_list" | "initializer_list" | "array_initializer");
    let is_plain = |element: &str| !element.contains('<');
    Some(match first_value.filter(is_a_value) {
        Some(value) if !syntax.of(value).contains('\n') => format!("{name} = {}", syntax.of(value)),
        _ if source.variables.is_a_number(variable) => format!("{name} = 0"),
        _ if variable.dimensions == 0 => format!("{name}.clear()"),
        _ if !syntax.grammar.has_macros => return None,
        _ if is_plain(&variable.written_type) => format!("memset({name}, 0, sizeof {name})"),
        _ => format!("for (auto &each : {name}) each.clear()"),
    })
}

/// The last statement of a script's block belongs after it, or the next one belongs in it.
fn misindented<'t>(block: Node<'t>, syntax: &Syntax, proposals: &mut Proposals<'t>) {
    let statements = children(block);
    let whole = ancestors(block).find(|around| around.kind().ends_with("_statement"));
    let (Some(whole), Some(&last)) = (whole.filter(|it| it.end_byte() == block.end_byte()), statements.last()) else {
        return;
    };
    let (Some(outer), Some(inner)) = (syntax.indentation(whole), syntax.indentation(last)) else { return };
    let mut indent = |statement: Node<'t>, from: &str, to: &str, odds| {
        let lines = statement.start_byte() - from.len()..statement.end_byte();
        let moved = format!("\n{}", &syntax.text[lines.clone()]).replace(&format!("\n{from}"), &format!("\n{to}"));
        proposals.splice(statement, lines, &moved[1..], odds);
    };
    if statements.len() > 1 {
        indent(last, inner, outer, COMMON);
    }
    if let Some(next) = whole.next_named_sibling().filter(|next| syntax.indentation(*next) == Some(outer)) {
        indent(next, outer, inner, RARE);
    }
}
