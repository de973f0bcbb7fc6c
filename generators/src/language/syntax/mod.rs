//! A description as it is written: a tree that parses and prints. It knows nothing of what its names mean; `analysis`
//! finds that out, and never changes the tree.

pub mod build;
mod lexer;
mod parse;
mod print;
#[cfg(test)]
mod tests;

pub use parse::{parse, parse_conditions};

use super::error::Span;
use strum::{EnumString, IntoStaticStr, VariantNames};

pub const MOST_DECIMALS: u32 = 18;

/// A node has a place in the text. Equality ignores the place, and a node that was built has none until it is printed.
#[derive(Clone, Debug)]
pub struct Located<T> {
    pub node: T,
    pub span: Span,
}

pub type Name = Located<String>;
pub type Expression = Located<ExpressionKind>;
pub type Clause = Located<ClauseKind>;
pub type Modifier = Located<ModifierKind>;
pub type Line = Vec<Clause>;

#[derive(Clone, Debug, PartialEq)]
pub struct Description(pub Vec<Line>);

pub fn has_conditions(lines: &[Line]) -> bool {
    lines.iter().flatten().any(|clause| match &clause.node {
        ClauseKind::Require(_) => true,
        ClauseKind::Repeat { body, .. } | ClauseKind::Glue(body) => has_conditions(body),
        ClauseKind::Graph { rest, .. } => has_conditions(std::slice::from_ref(rest)),
        ClauseKind::Either(branches) => branches.iter().any(|branch| has_conditions(branch)),
        _ => false,
    })
}

/// A clause is what stands between the commas of a line.
#[derive(Clone, Debug, PartialEq)]
pub enum ClauseKind {
    /// The token is always this number, as the input spells it.
    Numeral(String),
    Text(Quoted),
    /// The clause defines values, as in `N, A[N]: 1..9 distinct`.
    Values {
        heads: Vec<Head>,
        domain: Located<Domain>,
        modifiers: Vec<Modifier>,
    },
    Repeat {
        count: RowCount,
        body: Vec<Line>,
        modifiers: Vec<Modifier>,
    },
    /// The size is the vertices and, unless it is a tree, the edges. Each edge's line goes on with `rest`.
    Graph {
        size: Located<(Expression, Option<Expression>)>,
        modifiers: Vec<Modifier>,
        rest: Line,
    },
    Either(Vec<Vec<Line>>),
    Glue(Vec<Line>),
    Require(Expression),
    Let(Name, Expression),
    /// The clause is `K = X`, or with an operator `K += X`.
    Assign(Name, Option<Operator>, Expression),
    /// The clause is `add (X, Y) to S` or `remove X from S`.
    Collect {
        is_removal: bool,
        member: Vec<Expression>,
        collection: Name,
    },
}

/// A head is a name before a colon, with its length if it is an array.
#[derive(Clone, Debug, PartialEq)]
pub struct Head {
    pub name: Name,
    pub length: Option<RowCount>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RowCount {
    Plain(Amount),
    /// The rows have an index, as in `I in 1..N`.
    Indexed(Name, Range),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    One(Expression),
    Between(Range),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub low: Expression,
    pub high: Expression,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    Numbers(Range),
    Set(Vec<Amount>),
    Words { length: Amount, alphabet: Located<Quoted> },
    Permutation,
}

/// A modifier is an option after a value, a block or a graph. The analysis says which apply where.
#[derive(Clone, Debug, PartialEq)]
pub enum ModifierKind {
    Flag(Flag),
    Decimals(u32),
    Width(u32),
    From(u32),
    Where(Expression),
    /// Only rows name their columns, here and in `Sorted`; an array means its own values.
    Distinct(Vec<Name>),
    Sorted(Vec<Name>),
    As([Name; 2]),
    Route([Expression; 2]),
    Diagonal(Expression),
    Disjoint(Range),
    Polygon(Vec<Name>),
}

/// A flag is a modifier of one word.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Flag {
    Prime,
    Balanced,
    Descending,
    Covering,
    Inline,
    Rooted,
    Directed,
    Acyclic,
    Multi,
    Loops,
    Connected,
    Ascending,
    Bipartite,
    Forest,
    Symmetric,
    Antisymmetric,
    Simple,
    Convex,
    Strict,
    Clockwise,
    #[strum(to_string = "counterclockwise", serialize = "anticlockwise")]
    Counterclockwise,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExpressionKind {
    /// A number is never negative. It is kept times ten to the power of its decimal places, which come second.
    Number(i128, u32),
    Text(Quoted),
    Name(Name),
    Element(Name, Box<Expression>),
    Call(Function, Vec<Expression>),
    Negative(Box<Expression>),
    Not(Box<Expression>),
    Power(Box<[Expression; 2]>),
    /// A chain has operators of one precedence, as in `A + B - C` or `1 <= L < R`. It is flat, so it is never deep.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
    InSet {
        value: Box<Expression>,
        is_negated: bool,
        set: Vec<Amount>,
    },
    InCollection {
        member: Vec<Expression>,
        is_negated: bool,
        collection: Name,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Function {
    Min,
    Max,
    Sum,
    Abs,
    Gcd,
    Prime,
    Prev,
    Len,
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Or,
    And,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    Plus,
    Minus,
    Times,
    Divided,
    Remainder,
}

/// The levels of an expression run from the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Precedence {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

/// Each operator has its printed form and its precedence here, in the order of the enum.
const OPERATORS: [(Operator, &str, Precedence); 13] = [
    (Operator::Or, " or ", Precedence::Or),
    (Operator::And, " and ", Precedence::And),
    (Operator::Less, " < ", Precedence::Comparison),
    (Operator::AtMost, " <= ", Precedence::Comparison),
    (Operator::Equal, " == ", Precedence::Comparison),
    (Operator::Unequal, " != ", Precedence::Comparison),
    (Operator::AtLeast, " >= ", Precedence::Comparison),
    (Operator::Greater, " > ", Precedence::Comparison),
    (Operator::Plus, " + ", Precedence::Sum),
    (Operator::Minus, "-", Precedence::Sum),
    (Operator::Times, "*", Precedence::Product),
    (Operator::Divided, "/", Precedence::Product),
    (Operator::Remainder, " % ", Precedence::Product),
];

/// This text can stand between quotes, which have no escapes.
#[derive(Clone, Debug, PartialEq)]
pub struct Quoted(String);

impl Quoted {
    pub fn new(bytes: &[u8]) -> Option<Quoted> {
        let text = String::from_utf8(bytes.to_vec()).ok()?;
        let has_both_quotes = text.contains('"') && text.contains('\'');
        (!has_both_quotes && !text.contains(char::is_control)).then_some(Quoted(text))
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl<T: PartialEq> PartialEq for Located<T> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl<T> From<T> for Located<T> {
    fn from(node: T) -> Self {
        Located { node, span: 0..0 }
    }
}

impl Operator {
    pub fn precedence(self) -> Precedence {
        OPERATORS[self as usize].2
    }
}

impl Range {
    pub fn span(&self) -> Span {
        self.low.span.start..self.high.span.end
    }
}

impl Amount {
    /// Gives the low end and the high end. A single value is both.
    pub fn ends(&self) -> [&Expression; 2] {
        match self {
            Amount::One(value) => [value; 2],
            Amount::Between(range) => [&range.low, &range.high],
        }
    }
}

impl Expression {
    pub fn precedence(&self) -> Precedence {
        use ExpressionKind::*;
        match &self.node {
            Chain(_, links) => links[0].0.precedence(),
            Not(_) => Precedence::Not,
            InSet { .. } | InCollection { .. } => Precedence::Comparison,
            Negative(_) => Precedence::Sign,
            Power(_) => Precedence::Power,
            Number(..) | Text(_) | Name(_) | Element(..) | Call(..) => Precedence::Atom,
        }
    }

    /// Lists every name in it, other than those of functions. A name may come several times.
    pub fn names(&self) -> Vec<&str> {
        use ExpressionKind::*;
        let (own, parts): (Option<&self::Name>, Vec<&Expression>) = match &self.node {
            Number(..) | Text(_) => (None, Vec::new()),
            Name(name) => (Some(name), Vec::new()),
            Element(name, index) => (Some(name), vec![index]),
            Call(_, arguments) => (None, arguments.iter().collect()),
            Negative(inner) | Not(inner) => (None, vec![inner]),
            Power(both) => (None, both.iter().collect()),
            Chain(first, links) => (None, links.iter().map(|(_, operand)| operand).chain([&**first]).collect()),
            InSet { value, set, .. } => (None, set.iter().flat_map(Amount::ends).chain([&**value]).collect()),
            InCollection { member, collection, .. } => (Some(collection), member.iter().collect()),
        };
        parts.into_iter().flat_map(Expression::names).chain(own.map(|name| name.node.as_str())).collect()
    }
}
