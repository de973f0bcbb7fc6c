//! The colours of the terminal views, and the forms that they share.

use anstyle::{AnsiColor, Style};

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const NOTICE: Style = AnsiColor::Yellow.on_default().bold();
pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// Gives nothing without a body.
pub fn section(title: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("\n{HEADING}{title}{HEADING:#}\n{body}") }
}

/// Gives a line for each label and its fact.
pub fn labelled(facts: &[(&str, String)]) -> String {
    facts.iter().map(|(label, fact)| format!("{FAINT}{label:<10}{FAINT:#}{fact}\n")).collect()
}
