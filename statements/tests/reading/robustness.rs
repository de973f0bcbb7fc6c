//! No text makes the reader panic, or work without end.

use super::*;
use generators::Described;
use statements::{MOST_BYTES, Unreadable};

const PIECES: &str = "The first line|Each of the next|lines|contains|two|integers|a string|of length|each test case|the number of \
    test cases|$|$n$|$a_1, \\dots, a_n$|$a_i$|n|m|u_i|v|(|)|{|}|^|_|\\le|≤|<|=|≠|,|.|;|—|…|1|0|10|99999999999999999999999999999|-|\
    distinct|permutation|tree|sum of|at most|between|and|or|if|`1 x`|\"a\"|\\frac|\\sum|\\text{|\n|\n\n|\n- |\n```\n|<p>|<math>|は|é";

#[test]
fn seeded_jumbles_give_a_description_that_parses_or_none() {
    let pieces = Vec::from_iter(PIECES.split('|'));
    let mut state = 1_u64;
    let mut piece = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        pieces[(state >> 33) as usize % pieces.len()]
    };
    let mut described = 0;
    for length in (0..1500).map(|nth| 2 + nth % 40) {
        let jumble = Vec::from_iter((0..length).map(|_| piece())).join([" ", ""][length % 2]);
        let text =
            with_a_sample(&with_the_input(&format!("The first line contains an integer $n$ {jumble}")), "2\n1 2");
        if let Ok(Reading { model: Some(model), .. }) = statements::read(&text, &[]) {
            assert!(Described::new(model.summary(), &[]).is_ok(), "{text}{}", model.summary());
            described += 1;
        }
    }
    assert!(described > 500);
}

#[test]
fn deep_nesting_is_unread_and_a_huge_text_is_refused() {
    for opening in ["(", "{", "a_{", "-", "\\frac{", "|", "2^", "<div>", "<math><mi>"] {
        assert!(!read(&with_the_input(&format!("It has $1 \\le {}n", opening.repeat(300)))).unread.is_empty());
    }
    let refusal = |text: String| statements::read(&text, &[]).err();
    assert_eq!(refusal(" ".repeat(MOST_BYTES + 1)), Some(Unreadable::TooLarge));
    assert_eq!(refusal(with_the_input(&"word ".repeat(50_000))), Some(Unreadable::TooLarge));
    assert_eq!(refusal("Some ants walk.".into()), Some(Unreadable::NoInputSection));
}

#[test]
fn more_decimal_places_than_the_language_has_are_a_guess() {
    let text =
        with_the_input(r"The only line has a real number $x$ ($0 \le x \le 1$) with at most $19$ decimal places.");
    let reading = read(&text);
    assert_eq!((description(&reading).as_str(), reading.has_guesses), ("x: 0..1 decimals 18", true));
}
