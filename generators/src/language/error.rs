//! A mistake in a description, shown with its line, a caret and a hint.

use std::fmt;

/// A span is a range of bytes in the description's text.
pub type Span = std::ops::Range<usize>;

#[derive(Clone, Debug)]
pub struct DescriptionError {
    is_in_a_condition: bool,
    /// Both count from 1, and the column counts bytes.
    line: usize,
    column: usize,
    words: String,
}

impl DescriptionError {
    /// Gives it with a place that editors can jump to, for a description that is a file of its own.
    pub fn in_file(&self, name: &str) -> String {
        if self.is_in_a_condition {
            self.to_string()
        } else {
            format!("{name}:{}:{}: {}", self.line, self.column, self.words)
        }
    }
}

impl fmt::Display for DescriptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = if self.is_in_a_condition { "subtask's condition" } else { "description" };
        write!(f, "line {} of the {what}: {}", self.line, self.words)
    }
}

impl std::error::Error for DescriptionError {}

pub struct SpannedError {
    pub span: Span,
    pub message: String,
    pub hint: String,
}

pub type Parsed<T> = Result<T, Box<SpannedError>>;

pub fn mistake<T>(span: Span, message: impl fmt::Display, hint: impl fmt::Display) -> Parsed<T> {
    Err(boxed(span, &message, &hint))
}

fn boxed(span: Span, message: &dyn fmt::Display, hint: &dyn fmt::Display) -> Box<SpannedError> {
    Box::new(SpannedError { span, message: message.to_string(), hint: hint.to_string() })
}

/// So many characters are shown on each side of the caret.
const CONTEXT: usize = 70;

impl SpannedError {
    pub fn render(&self, source: &str, condition_at: usize) -> DescriptionError {
        let (before, after) = source.split_at(self.span.start);
        let is_in_a_condition = before.len() >= condition_at;
        let origin = if is_in_a_condition { condition_at } else { 0 };
        let line = 1 + before[origin..].matches('\n').count();
        let shown = |c: char| if c.is_control() { ' ' } else { c };
        let mut left: Vec<char> = before.chars().rev().take_while(|&c| c != '\n').take(CONTEXT).map(shown).collect();
        left.reverse();
        let right: String = after.chars().take_while(|&c| c != '\n').take(CONTEXT).map(shown).collect();
        let carets = "^".repeat(source[self.span.clone()].chars().count().min(right.chars().count()).max(1));
        let gutter = " ".repeat(line.to_string().len());
        let words = format!(
            "{}\n  {line} | {}{}\n  {gutter} | {}{carets}\n  hint: {}",
            self.message,
            String::from_iter(&left),
            right.trim_end(),
            " ".repeat(left.len()),
            self.hint
        );
        let column = 1 + before.bytes().rev().take_while(|&byte| byte != b'\n').count();
        DescriptionError { is_in_a_condition, line, column, words }
    }
}
