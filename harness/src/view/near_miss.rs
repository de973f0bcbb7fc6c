//! An output that is wrong only in ways that some judges forgive.

use crate::task::compare::{Comparison, Layout};

/// This has what differs, and how to make a comparison forgive it.
type Leniency = (&'static str, fn(Comparison) -> Comparison);

const LENIENCIES: [Leniency; 5] = [
    ("a byte order mark", Comparison::ignoring_bom),
    ("letter case", Comparison::ignoring_case),
    ("the spelling of a number", |comparison| comparison.within(comparison.tolerance.unwrap_or(0.0))),
    ("a number's last digits", Comparison::with_floats),
    ("white space", |comparison| Comparison { layout: Layout::Tokens, ..comparison }),
];

/// Names the fewest leniencies under which the whole output would be right, if there are any.
pub fn near_miss(strict: Comparison, answer: &[u8], output: &[u8]) -> Option<String> {
    let lenient =
        |chosen: &[Leniency]| chosen.iter().rev().fold(strict, |comparison, (_, forgive)| forgive(comparison));
    let accepts = |chosen: &[Leniency]| lenient(chosen).difference(answer, output).is_none();
    let mut needed = LENIENCIES.to_vec();
    // A package has said what its judge allows.
    if strict.margins.is_some() || !accepts(&needed) {
        return None;
    }
    for index in (0..needed.len()).rev() {
        let without = [&needed[..index], &needed[index + 1..]].concat();
        if accepts(&without) {
            needed = without;
        }
    }
    let mut flag = lenient(&needed);
    if flag.tolerance != strict.tolerance {
        // A judge that reads numbers has a tolerance, so none is no use to anyone.
        flag = Comparison { tolerance: None, ..flag }.with_floats();
    }
    let ways: Vec<&str> = needed.iter().map(|(way, _)| *way).collect();
    Some(format!("it differs only in {}; if the judge allows that, give --checker {flag}", ways.join(" and ")))
}

#[cfg(test)]
mod tests {
    use crate::task::compare::examples::{EXACT, LINES, TOKENS};

    #[test]
    fn the_hint_names_what_differs_and_a_flag_that_accepts_it() {
        let rows = [
            (LINES, "YES", "yes", "letter case", "ignore-case"),
            (TOKENS, "1.5 0", "1.50 -0.0", "the spelling of a number", "tokens,floats"),
            (LINES, "0.3333333", "0.33333333", "a number's last digits", "floats"),
            (EXACT, "1", "\u{feff}1", "a byte order mark", "exact,ignore-bom"),
            (LINES.within(0.1), "NO 1.0", "No\n1.01", "letter case and white space", "tokens,ignore-case,floats:1e-1"),
        ];
        for (strict, answer, output, ways, flag) in rows {
            let hint = super::near_miss(strict, answer.as_bytes(), output.as_bytes()).unwrap();
            assert!(hint.contains(&format!("only in {ways};")) && hint.ends_with(&format!(" {flag}")), "{hint}");
        }
    }

    #[test]
    fn a_real_mistake_further_on_gets_no_hint() {
        assert_eq!(super::near_miss(LINES, b"YES 1", b"yes 2"), None);
        assert_eq!(super::near_miss(LINES.within(1e-9), b"0.3333333", b"0.33333333"), None);
    }
}
