//! The expressions and conditions of a learnt description.

use crate::infer::table::Rule;
use crate::language::numeral;
use std::fmt::{Display, Formatter, Result};

#[derive(Clone)]
pub enum Expr {
    /// With its decimal places.
    Number(i128, u32),
    Name(String),
    Text(Quoted),
    Offset(Box<Expr>, i128),
    Binary(Box<Expr>, Operator, Box<Expr>),
    Call(Function, Vec<Expr>),
    Element(String, Box<Expr>),
}

#[derive(Clone, Copy)]
pub enum Function {
    Min,
    Max,
    Sum,
    Abs,
    Len,
    Count,
}

#[derive(Clone, Copy)]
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

/// Loosest first.
#[derive(PartialEq, PartialOrd)]
enum Binding {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Atom,
}

/// A `require`, and the rule that it states.
#[derive(Clone)]
pub struct Condition {
    pub rule: Rule,
    pub holds: Expr,
}

/// Text that a description can put between quotes.
#[derive(Clone)]
pub struct Quoted {
    text: String,
    quote: char,
}

impl Quoted {
    pub fn new(bytes: &[u8]) -> Option<Quoted> {
        let text = String::from_utf8(bytes.to_vec()).ok().filter(|text| !text.contains(char::is_control))?;
        let quote = ['"', '\''].into_iter().find(|&quote| !text.contains(quote))?;
        Some(Quoted { text, quote })
    }
}

impl Rule {
    pub fn requires(self, holds: Expr) -> Condition {
        Condition { rule: self, holds }
    }
}

impl From<i128> for Expr {
    fn from(value: i128) -> Expr {
        Expr::Number(value, 0)
    }
}

impl From<&str> for Expr {
    fn from(name: &str) -> Expr {
        Expr::Name(name.to_string())
    }
}

impl From<Quoted> for Expr {
    fn from(text: Quoted) -> Expr {
        Expr::Text(text)
    }
}

impl Function {
    pub fn of(self, argument: impl Into<Expr>) -> Expr {
        Expr::Call(self, vec![argument.into()])
    }

    fn name(self) -> &'static str {
        match self {
            Function::Min => "min",
            Function::Max => "max",
            Function::Sum => "sum",
            Function::Abs => "abs",
            Function::Len => "len",
            Function::Count => "count",
        }
    }
}

impl Operator {
    pub fn between(self, left: impl Into<Expr>, right: impl Into<Expr>) -> Expr {
        Expr::Binary(Box::new(left.into()), self, Box::new(right.into()))
    }

    fn written(self) -> (&'static str, Binding) {
        match self {
            Operator::Or => (" or ", Binding::Or),
            Operator::And => (" and ", Binding::And),
            Operator::Less => (" < ", Binding::Comparison),
            Operator::AtMost => (" <= ", Binding::Comparison),
            Operator::Equal => (" == ", Binding::Comparison),
            Operator::Unequal => (" != ", Binding::Comparison),
            Operator::AtLeast => (" >= ", Binding::Comparison),
            Operator::Greater => (" > ", Binding::Comparison),
            Operator::Plus => (" + ", Binding::Sum),
            Operator::Minus => ("-", Binding::Sum),
            Operator::Times => ("*", Binding::Product),
            Operator::Divided => ("/", Binding::Product),
            Operator::Remainder => (" % ", Binding::Product),
        }
    }
}

impl Expr {
    pub fn element(list: &str, index: impl Into<Expr>) -> Expr {
        Expr::Element(list.to_string(), Box::new(index.into()))
    }

    pub fn plus(self, by: i128) -> Expr {
        match self {
            Expr::Offset(inner, own) => inner.plus(own + by),
            Expr::Number(value, 0) => Expr::from(value + by),
            _ if by == 0 => self,
            _ => Expr::Offset(Box::new(self), by),
        }
    }

    /// Keeps an offset last, where the next one merges with it.
    pub fn minus(self, other: Expr) -> Expr {
        match self {
            Expr::Offset(inner, own) => inner.minus(other).plus(own),
            _ => Operator::Minus.between(self, other),
        }
    }

    fn binding(&self) -> Binding {
        match self {
            Expr::Offset(..) => Binding::Sum,
            Expr::Binary(_, operator, _) => operator.written().1,
            _ => Binding::Atom,
        }
    }

    fn write_operand(&self, f: &mut Formatter, needs_brackets: bool) -> Result {
        if needs_brackets { write!(f, "({self})") } else { write!(f, "{self}") }
    }
}

impl Display for Quoted {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{0}{1}{0}", self.quote, self.text)
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Expr::Number(value, scale) => f.write_str(&numeral::shown(*value, *scale)),
            Expr::Name(name) => f.write_str(name),
            Expr::Text(text) => text.fmt(f),
            Expr::Offset(inner, by) => write!(f, "{inner}{by:+}"),
            Expr::Binary(left, operator, right) => {
                let (sign, binding) = operator.written();
                left.write_operand(f, left.binding() < binding)?;
                f.write_str(sign)?;
                right.write_operand(f, right.binding() <= binding)
            }
            Expr::Call(function, arguments) => {
                write!(f, "{}({})", function.name(), super::text::joined(arguments, ", "))
            }
            Expr::Element(list, index) => write!(f, "{list}[{index}]"),
        }
    }
}
