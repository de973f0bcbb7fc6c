//! The rules of a word and of its letters.

use crate::*;

#[test]
fn distinct_letters_hold_the_length_to_the_alphabet() {
    for description in ["N: 1..10^5; S: string(N, \"a-z\") distinct", "S: string(1..10^5, \"a-z\") distinct sorted"] {
        let model = described(description);
        for number in 0..8 {
            let input = drawn(&model, Size::Max, number);
            assert_eq!(text(&input).lines().last().unwrap().len(), 26, "{description}");
        }
    }
    let model = described("N: 4..9; S: string(N, \"abc\") distinct");
    let error = model.draw(&Case::new(Seed(1), Size::Tiny, 0)).unwrap_err().to_string();
    assert!(error.contains("expected distinct letters in S"), "{error}");
}

#[test]
fn a_word_shrinks_within_its_rules() {
    type Fails = fn(&str) -> bool;
    let rows: &[(&str, Fails, &str)] = &[
        ("S: string(1..26, \"a-z\") distinct", |word| word.len() > 3, "abcd"),
        ("S: string(1..26, \"a-z\") distinct", |word| !word.bytes().is_sorted(), "ba"),
        ("S: string(1..99, \"a-z\") sorted descending", |word| word.len() > 2, "aaa"),
        ("S: string(1..99, \"a-z\") where S[1] != \"a\" and len(S) % 2 == 1", |word| word.len() > 1, "baa"),
        ("W[1..9]: string(1..5, \"a-z\") where count(W, \"c\") >= 1", |line| line.contains(' '), "c c"),
    ];
    for (description, fails, smallest) in rows {
        let model = described(description);
        let fails = |input: &[u8]| fails(text(input).trim_end());
        let inputs = (0..200).map(|number| drawn(&model, Size::Small, number));
        let starts: Vec<Vec<u8>> = inputs.filter(|input| fails(input)).take(8).collect();
        assert_eq!(starts.len(), 8, "{description}");
        for start in starts {
            let result = minimized(&model, &start, fails).input;
            assert_eq!(text(&result).trim_end(), *smallest, "{description} from {}", text(&start));
        }
    }
}
