//! The built-in comparisons in C, for judges that lack them.

use crate::task::compare::{Comparison, Layout};

const SOURCE: &str = include_str!("compare.c");

/// Gives a testlib-style checker in C for a built-in comparison that a judge lacks.
pub fn comparison_source(comparison: Comparison) -> String {
    let tolerance = comparison.tolerance.unwrap_or(-1.0);
    let settings = [
        ("EXACT", u8::from(comparison.layout == Layout::Exact).to_string()),
        ("BY_LINES", u8::from(matches!(comparison.layout, Layout::Lines | Layout::Exact)).to_string()),
        ("IGNORE_CASE", u8::from(comparison.ignores_case).to_string()),
        ("IGNORE_BOM", u8::from(comparison.ignores_bom).to_string()),
        ("TOLERANCE", format!("({tolerance:e})")),
        ("ABSOLUTE", format!("({:e})", comparison.margins.map_or(-1.0, |margins| margins.absolute))),
        ("RELATIVE", format!("({:e})", comparison.margins.map_or(-1.0, |margins| margins.relative))),
    ];
    let source = match comparison.layout {
        Layout::StrictLines => &include_str!("strict_lines.c").replace("#include \"compare.c\"\n", SOURCE),
        _ => SOURCE,
    };
    settings.map(|(name, value)| format!("#define {name} {value}\n")).concat() + source
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::needs::needs;
    use crate::task::compare::examples::ROWS;
    use std::process::Command;

    #[test]
    fn the_c_comparisons_give_the_verdicts_of_the_rust_ones() {
        needs!("cc");
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
        let run = |words: &str| Command::new("sh").args(["-c", words]).current_dir(&folder).status().unwrap().code();
        for rows in ROWS.chunk_by(|a, b| a.0 == b.0) {
            write("compare.c", comparison_source(rows[0].0).as_bytes());
            assert_eq!(run("cc compare.c -lm -o compare"), Some(0));
            for (comparison, answer, output, difference) in rows {
                write("answer", answer.as_bytes());
                write("output", output);
                let code = run("./compare answer output answer");
                let shown = output.escape_ascii();
                assert_eq!(code, Some(difference.is_some().into()), "{comparison:?} of {answer:?} and {shown}");
            }
        }
    }
}
