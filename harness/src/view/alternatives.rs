//! A wrong answer that may be another right one.

use crate::system::order::SharedSort;
use crate::task::compare::Kind;
use crate::task::{Failure, Reason};
use generators::tokens;

/// This is only for a failure by a built-in comparison: a checker program knows better.
pub fn likeness(failure: &Failure) -> Option<&'static str> {
    let (Reason::Differs(difference), Some(answer)) = (&failure.reason, &failure.answer) else { return None };
    let is_about_tokens = matches!(difference.kind, Kind::Token | Kind::Missing | Kind::Extra);
    how_alike(answer, &failure.run.output).filter(|_| is_about_tokens)
}

fn how_alike(answer: &[u8], output: &[u8]) -> Option<&'static str> {
    let [expected, got] = [answer, output].map(|text| tokens(text).collect::<Vec<_>>());
    let ([expected_lines, got_lines], first) = ([answer, output].map(lines), expected.first()?);
    let differing = expected_lines.iter().zip(&got_lines).find(|(expected, got)| expected != got);
    if expected == got {
        None
    } else if sorted(expected.clone()) == sorted(got.clone()) || differing.is_some_and(|(a, b)| are_anagrams(a, b)) {
        Some("the output has the same values in another order")
    } else if differing.is_some_and(|(expected, got)| have_one_total(expected, got)) {
        Some("the numbers differ, but have the same sum or product")
    } else if expected_lines[0] == [*first]
        && got_lines.first() == Some(&expected_lines[0])
        && is_a_witness(&expected, &got, differing)
    {
        Some("the first line agrees, and only the example after it differs")
    } else {
        None
    }
}

type Line<'a> = Vec<&'a [u8]>;

fn lines(text: &[u8]) -> Vec<Line<'_>> {
    text.split(|&byte| byte == b'\n')
        .map(|line| tokens(line).collect::<Line>())
        .filter(|line| !line.is_empty())
        .collect()
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.order();
    items
}

fn number(token: &[u8]) -> Option<i128> {
    std::str::from_utf8(token).ok()?.parse().ok()
}

fn are_anagrams(one: &Line, other: &Line) -> bool {
    match (&one[..], &other[..]) {
        ([one], [other]) => number(one).is_none() && sorted(one.to_vec()) == sorted(other.to_vec()),
        _ => sorted(one.clone()) == sorted(other.clone()),
    }
}

fn have_one_total(one: &Line, other: &Line) -> bool {
    let total = |line: &Line, start, fold: fn(i128, i128) -> Option<i128>| {
        line.iter().try_fold(start, |total, token| fold(total, number(token)?)).filter(|&total| total != 0)
    };
    let agree = |start, fold| total(one, start, fold).is_some_and(|own| Some(own) == total(other, start, fold));
    one.len() > 1 && other.len() > 1 && (agree(0, i128::checked_add) || agree(1, i128::checked_mul))
}

/// Says whether what follows a verdict or a best value looks like its proof, and not like the answers to further
/// queries.
fn is_a_witness(expected: &Line, got: &Line, differing: Option<(&Line, &Line)>) -> bool {
    let is_a_list = differing.is_some_and(|(expected, got)| expected.len() > 1 && got.len() > 1);
    let is_a_verdict = expected[0].eq_ignore_ascii_case(b"yes") || expected[0].eq_ignore_ascii_case(b"possible");
    let is_yes_or_no = |line: &Line| matches!(line[..], [word] if [&b"no"[..], b"yes", b"impossible", b"possible"].iter().any(|verdict| word.eq_ignore_ascii_case(verdict)));
    let is_about_a_verdict = differing.is_none_or(|(expected, got)| is_yes_or_no(expected) || is_yes_or_no(got));
    got.len() > 1 && (is_a_list || is_a_verdict && !is_about_a_verdict)
}

#[cfg(test)]
mod tests {
    use super::how_alike;

    #[test]
    fn outputs_that_look_like_alternatives_are_told_from_plain_mistakes() {
        let alike = [
            ("1 2", "2 1"),
            ("1\n2", "2\n1"),
            ("abc", "cab"),
            ("1 5", "3 3"),
            ("1 6", "2 3"),
            ("YES\n4", "YES\n7"),
            ("2\n1 4", "2\n2 9"),
        ];
        let unlike = [
            ("3", "4"),
            ("12", "21"),
            ("1\n2", "1\n3"),
            ("YES\nNO", "YES\nYES"),
            ("YES\n4", "NO"),
            ("2\n1 4", "3\n1 2 4"),
            ("1 2", ""),
            ("", "1"),
        ];
        for (rows, is_alike) in [(&alike[..], true), (&unlike, false)] {
            for (answer, output) in rows {
                assert_eq!(
                    how_alike(answer.as_bytes(), output.as_bytes()).is_some(),
                    is_alike,
                    "{answer:?} {output:?}"
                );
            }
        }
    }
}
