//! A statement that is only plain text, in LaTeX.

use crate::task::Problem;

/// A description is no language for contestants. Only a built-in problem has its input and its subtasks in words.
pub fn in_latex(problem: &Problem) -> String {
    let mut tex = format!("\\problemname{{{}}}\n\n{}\n", latex(&problem.title), with_mathematics(&problem.statement));
    let Some(model) = problem.model().filter(|_| problem.built_in_name().is_some()) else { return tex };
    let lines = model.summary().lines().map(|line| format!("\\noindent\\texttt{{{}}}\n", latex(line)));
    tex += &format!("\n\\section*{{Input}}\n\n{}", Vec::from_iter(lines).join("\n"));
    tex += "\n\\section*{Scoring}\n\n\\begin{enumerate}\n";
    for subtask in &problem.suite.subtasks {
        let condition = if subtask.condition.is_empty() { "no further limits" } else { &subtask.condition };
        tex += &format!("\\item {} points: {}\n", subtask.points, latex(condition));
    }
    tex + "\\end{enumerate}\n"
}

pub fn latex(text: &str) -> String {
    let escaped = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}

/// All is text but what stands between dollars, which is left as it is.
fn with_mathematics(mut text: &str) -> String {
    let mut tex = String::new();
    while let Some(start) = text.find('$') {
        let length = formula_length(&text[start..]);
        tex += &latex(&text[..start]);
        tex += length.map_or("\\$", |length| &text[start..start + length]);
        text = &text[start + length.unwrap_or(1)..];
    }
    tex + &latex(text)
}

/// In `$5 or $6` the dollars are prices: a formula's own touch it, and no digit follows the last.
fn formula_length(text: &str) -> Option<usize> {
    let mark = if text.starts_with("$$") { "$$" } else { "$" };
    let (formula, after) = text[mark.len()..].split_once(mark)?;
    let is_tight = formula == formula.trim() && !after.starts_with(|c: char| c.is_ascii_digit());
    (!formula.is_empty() && !formula.contains("\n\n") && (is_tight || mark == "$$"))
        .then_some(formula.len() + 2 * mark.len())
}

#[cfg(test)]
mod tests {
    #[test]
    fn mathematics_is_left_alone_and_the_rest_stays_text() {
        let rows = [
            (r"$1 \le a_i \le 10^9$, 5% of a_i", r"$1 \le a_i \le 10^9$, 5\% of a\_i"),
            (r"$$ x^2 $$ \input", r"$$ x^2 $$ \textbackslash{}input"),
            ("$5 or $6, a_1 for $7", r"\$5 or \$6, a\_1 for \$7"),
        ];
        for (text, tex) in rows {
            assert_eq!(super::with_mathematics(text), tex);
        }
    }
}
