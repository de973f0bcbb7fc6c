//! Widens declarations in C and C++, with the formats and the calls that must follow their types.

use super::Source;
use super::expressions::{COMPARISONS, Use, use_of};
use super::proposals::Splice;
use crate::search::mutants::declarations::{declared_names, is_a_declaration, leftmost_name, stored_name};
use crate::search::mutants::host::is_a_function;
use crate::search::mutants::syntax::{CallNode, Syntax, ancestors, field};
use tree_sitter::Node;

/// Each is a type, the next wider one, and the letters of their formats.
const WIDER: [(&str, &str, [&str; 2]); 6] = [
    ("int", "long long", ["d", "lld"]),
    ("short", "int", ["hd", "d"]),
    ("unsigned", "unsigned long long", ["u", "llu"]),
    ("unsigned int", "unsigned long long", ["u", "llu"]),
    ("float", "double", ["f", "lf"]),
    ("double", "long double", ["lf", "Lf"]),
];
/// A repair of more lines is no small one.
const MOST_DECLARATIONS: usize = 6;

pub fn is_narrow(written_type: &str) -> bool {
    WIDER.iter().any(|(narrow, ..)| *narrow == written_type)
}

fn type_of<'s>(declaration: Node, syntax: &'s Syntax) -> &'s str {
    field(declaration, "type").map_or("", |of| syntax.of(of))
}

pub fn names_of<'s>(declarations: &[Node], syntax: &'s Syntax) -> Vec<&'s str> {
    declarations.iter().flat_map(|declaration| declared_names(*declaration)).map(|name| syntax.of(name)).collect()
}

/// Gives a declaration, and those of its type that its values are stored in or returned by.
pub fn with_receivers<'t>(first: Node<'t>, source: &Source<'t>) -> Vec<Node<'t>> {
    let syntax = source.syntax;
    let mut all = vec![first];
    while all.len() < MOST_DECLARATIONS {
        let names = names_of(&all, syntax);
        let uses = source
            .nodes
            .iter()
            .filter(|node| node.kind().ends_with("identifier") && names.contains(&syntax.of(**node)));
        let is_new = |it: &Node| !all.contains(it) && type_of(*it, syntax) == type_of(first, syntax);
        let mut receivers = uses.filter_map(|name| receiver_of(*name, source)).filter(is_new);
        let Some(next) = receivers.find(|it| names_of(&[*it], syntax) != ["main"]) else { break };
        all.push(next);
    }
    all
}

/// An index, a comparison and a remainder pass no large value on.
fn receiver_of<'t>(name: Node<'t>, source: &Source<'t>) -> Option<Node<'t>> {
    let syntax = source.syntax;
    let ends_it = |node: &Node| {
        use_of(*node, syntax) == Use::Index
            || syntax.binary(*node).is_some_and(|it| it.sign == "%" || COMPARISONS.contains(&it.sign))
    };
    let mut values = [name].into_iter().chain(ancestors(name)).take_while(|node| !ends_it(node));
    let store = values.find(|node| matches!(use_of(*node, syntax), Use::Stored | Use::Returned))?.parent()?;
    let declared = match syntax.assignment(store) {
        Some(assignment) => source.variables.named(stored_name(assignment.left))?.node,
        None if store.kind() == "return_statement" => return ancestors(store).find(|around| is_a_function(*around)),
        None => store,
    };
    ancestors(declared).find(|around| is_a_declaration(*around))
}

/// The declarations are all of one type.
pub fn wider(declarations: &[Node], source: &Source) -> Vec<Splice> {
    let syntax = source.syntax;
    let names = names_of(declarations, syntax);
    let row = WIDER.into_iter().find(|(narrow, ..)| *narrow == type_of(declarations[0], syntax));
    let Some((_, wide, formats)) = row.filter(|_| !names.contains(&"main")) else { return Vec::new() };
    let is_wide = |value: &Node| {
        let is_a_wide_name = |node: Node| names.contains(&syntax.of(node)) && use_of(node, syntax) != Use::Index;
        names.contains(&syntax.of(leftmost_name(*value))) || source.within(value.byte_range()).any(is_a_wide_name)
    };
    let types = declarations.iter().filter_map(|declaration| field(*declaration, "type"));
    let mut splices: Vec<Splice> = types.map(|of| (of.byte_range(), wide.into())).collect();
    for (node, call) in source.nodes.iter().filter_map(|&node| Some((node, syntax.call(node)?))) {
        if matches!(call.word, "scanf" | "printf") {
            splices.extend(wider_formats(&call, formats, &is_wide, syntax));
        } else if call.arguments.iter().any(is_wide) && !call.arguments.iter().all(is_wide) {
            splices.extend(with_its_type_named(node, wide, source));
        }
    }
    splices
}

fn wider_formats(
    call: &CallNode,
    [narrow, wide]: [&str; 2],
    is_wide: &dyn Fn(&Node) -> bool,
    syntax: &Syntax,
) -> Vec<Splice> {
    let Some((format, values)) = call.arguments.split_first() else { return Vec::new() };
    let code = syntax.of(*format);
    let splice = |((at, _), value): ((usize, &str), &Node)| {
        let letters = at + code[at..].find(char::is_alphabetic)?;
        let start = format.start_byte() + letters;
        (is_wide(value) && code[letters..].starts_with(narrow)).then(|| (start..start + narrow.len(), wide.into()))
    };
    code.match_indices('%').zip(values).filter_map(splice).collect()
}

/// The library's `min` and `max` take two types only if they are told which one counts.
pub fn with_its_type_named(call: Node, wide: &str, source: &Source) -> Option<Splice> {
    let syntax = source.syntax;
    let CallNode { name, word, .. } = syntax.call(call).filter(|call| matches!(call.word, "min" | "max"))?;
    let is_its_own =
        source.functions.iter().any(|(own, _)| *own == word) || syntax.text.contains(&format!("define {word}"));
    let is_a_template = syntax.grammar.has_macros && syntax.grammar.math_prefix.is_some() && !is_its_own;
    (is_a_template && !syntax.text[name.end_byte()..].starts_with('<'))
        .then(|| (name.end_byte()..name.end_byte(), format!("<{wide}>")))
}
