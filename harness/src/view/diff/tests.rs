use super::{Line, Row, window};
use crate::task::compare::Comparison;
use crate::task::compare::examples::{EXACT, LINES, TOKENS};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn shown(comparison: Comparison, answer: &str, output: &str) -> Vec<String> {
    let difference = comparison.difference(answer.as_bytes(), output.as_bytes()).unwrap();
    let text = |sign: &str, line: Line| format!("{sign}{} {}", line.number, line.parts.concat());
    let lines = |row| match row {
        Row::Same(line) => [Some(text(" ", line)), None],
        Row::Differs { expected, got } => [expected.map(|line| text("-", line)), got.map(|line| text("+", line))],
    };
    window(answer.as_bytes(), output.as_bytes(), &difference).into_iter().flat_map(lines).flatten().collect()
}

#[test]
fn the_difference_is_in_sight() {
    let long = |letter| format!("{}{letter}{}\n", "a".repeat(40), "z".repeat(9));
    assert_eq!(shown(LINES, &long('b'), &long('c')), ["-1 …aaaaaaaaaaaabzzzzzzzzz", "+1 …aaaaaaaaaaaaczzzzzzzzz"]);
    assert_eq!(shown(EXACT, "1 2\n", "1 2 \n"), ["-1 1 2⏎", "+1 1 2·⏎"]);
    assert_eq!(shown(EXACT, "1\n", "1"), ["-1 1⏎", "+1 1(no line break)"]);
    assert_eq!(shown(LINES, "a\nb\nc\nd\ne\n", "a\nb\nc\n"), [" 2 b", " 3 c", "-4 d", "-5 e"]);
    assert_eq!(shown(LINES, "1\n2\n3\n", "1\n\n\n2\n4\n"), ["-3 3", "+5 4"]);
    assert_eq!(shown(LINES, "pace\n", "pаce\n"), ["-1 pace", "+1 p\\u{430}ce"]);
}

fn piece() -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        "1", "2", "a", "A", "1.0", " ", " ", "\n", "\n", "\r\n", "\r", "\t", "\x0b", "\0", "\\x00", "é", "\u{a0}",
        "\u{200b}", "·",
    ];
    let pieces = pieces.map(Vec::from).into_iter().chain([
        vec![0xff],
        vec![0xc3],
        b"x".repeat(50),
        b"1 ".repeat(70),
        b" ".repeat(50),
    ]);
    proptest::sample::select(pieces.collect::<Vec<_>>())
}

/// Gives an answer, and an output that has other pieces in one place.
fn texts() -> impl Strategy<Value = (Vec<u8>, Vec<u8>)> {
    let pieces = |most| proptest::collection::vec(piece(), 0..most).prop_map(|pieces| pieces.concat());
    (pieces(10), pieces(4), pieces(4), pieces(10))
        .prop_map(|(start, right, wrong, end)| ([&start[..], &right, &end].concat(), [start, wrong, end].concat()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_judged_different_is_marked_visibly_and_no_shared_line_is((answer, output) in texts()) {
        let line = |text: &[u8], number: usize| text.split_inclusive(|&byte| byte == b'\n').nth(number - 1).map(Vec::from);
        let seen = |line: &Option<Line>| line.as_ref().map(|line| line.parts.concat().trim_end().to_string());
        for comparison in [LINES, TOKENS, EXACT, LINES.ignoring_case(), LINES.within(1e-6)] {
            let Some(difference) = comparison.difference(&answer, &output) else { continue };
            let rows = window(&answer, &output, &difference);
            let mut is_visible = false;
            for row in &rows {
                let Row::Differs { expected, got } = row else { continue };
                is_visible |= seen(expected) != seen(got);
                for marked in expected.iter().chain(got) {
                    prop_assert_ne!(line(&answer, marked.number), line(&output, marked.number));
                }
            }
            prop_assert!(is_visible, "{comparison:?}: {rows:?}");
        }
    }
}
