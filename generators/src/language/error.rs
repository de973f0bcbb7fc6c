//! A mistake in a description, shown with its line, a caret and a hint.

use std::fmt;

/// A span is a range of bytes in the description's text.
pub type Span = std::ops::Range<usize>;

#[derive(Clone, Debug)]
pub struct DescriptionError(String);

impl fmt::Display for DescriptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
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
        let (origin, what) =
            if before.len() >= condition_at { (condition_at, "subtask's condition") } else { (0, "description") };
        let line = 1 + before[origin..].matches('\n').count();
        let shown = |c: char| if c.is_control() { ' ' } else { c };
        let mut left: Vec<char> = before.chars().rev().take_while(|&c| c != '\n').take(CONTEXT).map(shown).collect();
        left.reverse();
        let right: String = after.chars().take_while(|&c| c != '\n').take(CONTEXT).map(shown).collect();
        let carets = "^".repeat(source[self.span.clone()].chars().count().min(right.chars().count()).max(1));
        let gutter = " ".repeat(line.to_string().len());
        DescriptionError(format!(
            "line {line} of the {what}: {}\n  {line} | {}{}\n  {gutter} | {}{carets}\n  hint: {}",
            self.message,
            String::from_iter(&left),
            right.trim_end(),
            " ".repeat(left.len()),
            self.hint
        ))
    }
}
