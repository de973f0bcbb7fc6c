//! The twins with a larger infinity. A large constant is taken for one only by the name under which it is stored: any other
//! may be a bound or a modulus of the statement.

use super::integers::wider_integers;
use super::{Flow, Rewrite, Site};
use crate::build::Integers;
use crate::search::mutants::declarations::stored_name;
use crate::search::mutants::on_one_line;
use crate::search::mutants::syntax::{Syntax, ancestors, children, field};
use tree_sitter::Node;

const LEAST_INFINITY: i128 = 9999;
/// Two of the first still fit into 64 bits, and so do two of the second.
const MOST_IN_64_BITS: [i128; 2] = [2_000_000_000_000_000_000, 4_000_000_000_000_000_000];
/// Each is a name, or the start of one, for the best value so far or for a table of them.
const BEST_SO_FAR: [&str; 10] = ["ans", "res", "ret", "best", "dp", "dis", "cost", "opt", "memo", "score"];
const FILLERS: [&str; 4] = ["fill", "fill_n", "assign", "resize"];

/// An output that two larger infinities agree on does not depend on which they are.
#[derive(Clone, Copy)]
pub enum Raise {
    Some,
    More,
}

struct Constant<'t> {
    node: Node<'t>,
    value: i128,
    stored_as: Option<&'t str>,
}

pub fn larger_infinities(syntax: &Syntax, raise: Raise) -> Option<Rewrite> {
    let nodes = syntax.nodes();
    let constants: Vec<Constant> = nodes.iter().filter_map(|&node| large_constant(node, syntax)).collect();
    let is_stored = |name: &str| nodes.iter().any(|&node| syntax.of(node) == name && store_of(node, syntax).is_some());
    let is_an_infinity = |constant: &Constant| {
        constant
            .stored_as
            .is_some_and(|name| is_the_best_so_far(name, constant.value) || is_named_infinite(name) && is_stored(name))
    };
    let (mut sites, mut raised): (Vec<Site>, Vec<Node>) = (Vec::new(), Vec::new());
    for infinity in constants.iter().filter(|constant| is_an_infinity(constant)) {
        let Some(larger) = larger(infinity.value.abs(), raise, syntax).filter(|_| !raised.contains(&infinity.node))
        else {
            continue;
        };
        // A source may write the number out again where it asks whether anything was found.
        let is_the_same = |other: &&Constant| {
            other.value.abs() == infinity.value.abs() && (is_an_infinity(other) || is_compared(other.node, syntax))
        };
        let uses: Vec<&Constant> = constants.iter().filter(is_the_same).collect();
        raised.extend(uses.iter().map(|constant| constant.node));
        let splices =
            uses.iter().map(|it| (it.node.byte_range(), format!("({}{larger})", if it.value < 0 { "-" } else { "" })));
        let name = infinity
            .stored_as
            .filter(|name| is_named_infinite(name))
            .map_or_else(|| on_one_line(syntax.of(infinity.node)), String::from);
        sites.push(Site::new(infinity.node.start_byte(), vec![name], splices.collect(), syntax));
    }
    let mut rewrite = Rewrite::of_sites(sites)?;
    if syntax.grammar.integers == Integers::AsInJava {
        rewrite.basics = Flow::of(syntax).from(&raised);
    } else if let Some(Rewrite { sites, companions, basics, formats, needs_the_shim }) = wider_integers(syntax, &[]) {
        rewrite.basics = sites.into_iter().flat_map(|site| site.splices).chain(companions).chain(basics).collect();
        rewrite.formats = formats;
        rewrite.needs_the_shim = needs_the_shim;
    }
    Some(rewrite)
}

/// Gives a literal, unless no type has room for one.
fn larger(value: i128, raise: Raise, syntax: &Syntax) -> Option<String> {
    let nth = raise as usize;
    match syntax.grammar.integers {
        Integers::Unbounded => Some(format!("{value} * 10 ** {}", [20, 40][nth])),
        _ if value >= MOST_IN_64_BITS[0] => None,
        integers => {
            let suffix = if integers == Integers::AsInRust { "" } else { "L" };
            Some(format!("{}{suffix}", (value * [1_000_000, 100_000_000][nth]).min(MOST_IN_64_BITS[nth])))
        }
    }
}

fn is_named_infinite(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.contains("inf") && !name.contains("info") || name == "oo"
}

/// A least value that starts low, or a greatest that starts high, is a bound.
fn is_the_best_so_far(name: &str, value: i128) -> bool {
    let name = name.to_ascii_lowercase();
    let extremes = if value > 0 { ["min", "mn"] } else { ["max", "mx"] };
    BEST_SO_FAR.iter().chain(&extremes).any(|start| name.starts_with(start)) || ["d", "f"].contains(&name.as_str())
}

fn is_compared(node: Node, syntax: &Syntax) -> bool {
    let operation = node.parent().and_then(|parent| syntax.binary(parent));
    operation.is_some_and(|operation| ["==", "!=", "<", "<=", ">", ">="].contains(&operation.sign))
}

fn large_constant<'t>(node: Node<'t>, syntax: &'t Syntax) -> Option<Constant<'t>> {
    let value = syntax.constant(node).filter(|value| value.unsigned_abs() >= LEAST_INFINITY as u128)?;
    let is_a_part = ancestors(node).take(2).any(|around| syntax.constant(around).is_some());
    (!is_a_part).then(|| Constant { node, value, stored_as: store_of(node, syntax).map(|name| syntax.of(name)) })
}

/// Gives the name of the variable that gets a value, or of the container that is filled with it.
fn store_of<'t>(value: Node<'t>, syntax: &Syntax) -> Option<Node<'t>> {
    let mut inner = value;
    for around in ancestors(value) {
        let is_the_last = || children(around).last() == Some(&inner);
        match around.kind() {
            "preproc_def" | "const_item" => return field(around, "name").filter(|_| is_the_last()),
            "init_declarator" | "variable_declarator" | "let_declaration" => {
                let target = ["declarator", "name", "pattern"].into_iter().find_map(|part| field(around, part));
                return target.filter(|_| field(around, "value") == Some(inner)).map(stored_name);
            }
            "parenthesized_expression" | "unary_expression" | "unary_operator" | "list_comprehension" => {}
            "list" if around.named_child_count() == 1 => {}
            "binary_operator" if inner.kind() == "list" => {}
            // The parser takes `vector<int> d(n, INF)` for a function.
            "parameter_declaration" => {}
            "function_declarator" => return field(around, "declarator"),
            "argument_list" | "parameter_list" if around.named_child_count() > 1 && is_the_last() => {}
            _ => match (syntax.assignment(around), syntax.call(around)) {
                (Some(assignment), _) if assignment.sign == "=" && assignment.right == inner => {
                    return Some(stored_name(assignment.left));
                }
                (_, Some(call)) if FILLERS.contains(&call.word) => {
                    let object = field(around, "function").and_then(|function| field(function, "argument"));
                    return object.or(call.arguments.first().copied()).map(stored_name);
                }
                (_, Some(call)) if call.word == "vector" => {}
                _ => return None,
            },
        }
        inner = around;
    }
    None
}
