//! The options that follow a value, a block or a graph.

use super::Parser;
use crate::language::error::{Parsed, mistake};
use crate::language::syntax::lexer::TokenKind;
use crate::language::syntax::{Flag, MOST_DECIMALS, Modifier, ModifierKind, Name};
use strum::VariantNames;

/// These modifiers are no flags, and are long enough to be misspelt.
const WORDS: [&str; 9] =
    ["distinct", "sorted", "where", "decimals", "width", "route", "diagonal", "disjoint", "polygon"];

impl Parser<'_> {
    /// `has_columns` says whether `distinct` and `sorted` name columns, as they do after a block.
    pub(super) fn modifiers(&mut self, has_columns: bool) -> Parsed<Vec<Modifier>> {
        let mut modifiers = Vec::new();
        while WORDS.iter().chain(&["from", "as"]).any(|&word| word == self.peek().text)
            || self.peek().text.parse::<Flag>().is_ok()
        {
            modifiers.push(self.located(|parser| parser.modifier(has_columns))?);
        }
        Ok(modifiers)
    }

    fn modifier(&mut self, has_columns: bool) -> Parsed<ModifierKind> {
        let word = self.take().text;
        if let Ok(flag) = word.parse() {
            return Ok(ModifierKind::Flag(flag));
        }
        Ok(match word {
            "decimals" => ModifierKind::Decimals(self.small_number(word, MOST_DECIMALS)?),
            "width" => ModifierKind::Width(self.small_number(word, 38)?),
            "from" => ModifierKind::From(self.small_number(word, 1)?),
            "where" => ModifierKind::Where(self.expression()?),
            "distinct" => ModifierKind::Distinct(if has_columns { self.columns()? } else { Vec::new() }),
            "sorted" => ModifierKind::Sorted(if has_columns { self.columns()? } else { Vec::new() }),
            "as" => ModifierKind::As([self.name()?, self.name()?]),
            "diagonal" => ModifierKind::Diagonal(self.expression()?),
            "route" => {
                let from = self.expression()?;
                self.expect("to", "write `route 1 to N` or `route 1 to all`")?;
                ModifierKind::Route([from, self.expression()?])
            }
            "disjoint" => {
                let hint = "write `disjoint L..R`, or `disjoint L..R-1` if intervals may touch";
                if self.starts_tuple() {
                    return mistake(self.span(), "an interval is written as a range", hint);
                }
                ModifierKind::Disjoint(self.range(hint)?)
            }
            _ if self.peek().text == "(" => ModifierKind::Polygon(self.columns()?),
            _ => return self.unexpected("`(`", "write `repeat N { X, Y: -1000..1000 } polygon (X, Y)`"),
        })
    }

    fn small_number(&mut self, option: &str, most: u32) -> Parsed<u32> {
        match self.peek().kind {
            TokenKind::Number { value, scale: 0 } if value <= most.into() => {
                self.at += 1;
                Ok(value as u32)
            }
            _ => {
                self.unexpected(format_args!("a number from 0 to {most}"), format_args!("write it as in `{option} 1`"))
            }
        }
    }

    fn columns(&mut self) -> Parsed<Vec<Name>> {
        if !self.accept("(") {
            return Ok(vec![self.name()?]);
        }
        let columns = self.list(Self::name)?;
        self.expect(")", "write it as in `distinct (X, Y)`")?;
        Ok(columns)
    }

    pub(super) fn hint_for_a_stray_word(&self) -> String {
        match crate::closest(self.peek().text, WORDS.iter().chain(Flag::VARIANTS).copied()) {
            Some(option) if option != self.peek().text => format!("did you mean `{option}`?"),
            Some(option) => format!("`{option}` does not apply here"),
            None => "values on one line are separated by commas, and lines by `;` or a line break".into(),
        }
    }
}
