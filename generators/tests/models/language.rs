use crate::*;

#[test]
fn each_form_accepts_and_refuses() {
    let rows = [
        ("X: -2^2..2*3+1", "-4", "8"),
        ("X: -7/2..-7%2", "-4", "2"),
        ("X: 2e5..2^3^2*1_000", "512000", "199999"),
        ("X: min(3, 1, 2)..max(1, abs(-2))", "2", "3"),
        ("X: 0.0..1.0 decimals 2", "0.5", "0.505"),
        ("X: 0..9 decimals 1, N: 0..X", "2.5 2", "2.5 3"),
        ("1, \"add\"", "1 add", "1 Add"),
        ("A[3]: 1..9 distinct", "3 1 2", "1 2 1"),
        ("A[3]: 1..9 sorted", "1 1 2", "1 2 1"),
        ("A[2]: 1..9 sorted distinct", "1 2", "1 1"),
        ("P[I in 2..3]: 1..I-1", "1 2", "2 1"),
        ("P[3]: permutation from 0", "2 0 1", "1 2 3"),
        ("S: string(1..3, \"a-c-\")", "a-c", "abd"),
        ("S: string(4, \"()\") balanced", "(())", "())("),
        ("tree(3)", "1 2\n3 2", "1 2\n2 1"),
        ("tree(3) rooted", "2 3\n1 2", "1 2\n3 2"),
        ("graph(3, 2)", "1 2\n2 3", "1 2\n2 1"),
        ("graph(3, 2) directed", "1 2\n2 1", "1 2\n3 3"),
        ("graph(3, 3) directed acyclic", "1 2\n2 3\n1 3", "1 2\n2 3\n3 1"),
        ("graph(3, 2) directed connected multi", "1 2\n3 2", "1 2\n1 2"),
        ("repeat 2 { X: 1..9, Y: 1..9 } distinct (X, Y)", "1 1\n1 2", "1 2\n1 2"),
        ("repeat 1..2 { X: 1..9 }", "1\n2", "1\n2\n3"),
        ("glue { H: 0..23 width 2, \":\", M: 0..59 width 2 }", "07:05", "07: 05"),
        ("L: 1..9, R: 1..9, require 1 <= L < R and not R == 9 or L == 9", "9 1", "2 9"),
        ("S: string(3, \"#.\"), require count(S, \"#\") == len(S) - 1", "#.#", "#.."),
        ("repeat 2 { repeat 2 { N: 1..9 }; require sum(N) <= 5 }", "2 3 4 1", "1 1 3 3"),
        ("repeat 2 { either { 1, X: 1..9 } or { 2, X: 1..9 } }; require sum(X) < 9", "1 4 2 4", "1 5 2 4"),
        ("N: 1..2; either { require N == 1, X: 1..5 } or { require N == 2, X: 6..9 }", "2 6", "2 5"),
        ("repeat 2 { either { X: 1..9 } or { X: 1..9, Y: 1..9 } }", "1 2\n3", "1 2\n3 4\n5"),
        ("version 1\r\n# a comment\r\nN: 1..5, # another\r\n M: N..5\r\n", "2 2", "2 1"),
    ];
    for (description, valid, invalid) in rows {
        let model = described(description);
        assert_eq!(model.validate(valid.as_bytes(), Rules::default()), Ok(()), "{description}");
        assert!(model.validate(invalid.as_bytes(), Rules::default()).is_err(), "{description} takes {invalid}");
    }
}

#[test]
fn empty_lists_and_continued_lines_have_their_layout() {
    let rows = [
        ("N: 0..0; A[N]: 1..9; 5", "0\n\n5\n"),
        ("repeat 0 { 1 }; tree(1); 5", "5\n"),
        ("2, repeat 2 { 3, 4 }, 5; 6", "2 3 4 3 4 5\n6\n"),
        ("repeat 2 { 3, 4 }, 5; 6", "3 4 3 4 5\n6\n"),
        ("repeat 0 { 3, 4 }, 5; 6", "5\n6\n"),
        ("repeat 2 { repeat 2 { 3, 4 }, 5 }", "3 4 3 4 5\n3 4 3 4 5\n"),
        ("repeat 2 { 3, 4 } inline; 6", "3 4 3 4\n6\n"),
        ("repeat 0 { 3, 4 } inline; 6", "\n6\n"),
        ("repeat 2 { 1; repeat 2 { 3, 4 } inline }", "1\n3 4 3 4\n1\n3 4 3 4\n"),
        ("repeat 2 { repeat 2 { 3 } } inline, 5", "3 3 3 3 5\n"),
        ("X: -0.5..-0.5 decimals 3", "-0.500\n"),
    ];
    for (description, expected) in rows {
        assert_eq!(text(&drawn(&described(description), Size::Tiny, 0)), expected);
    }
}

#[test]
fn a_mistake_gets_a_line_a_caret_and_a_hint() {
    let error = Described::new("Size: 1..9\nA[size]: 1..9", &[]).err().unwrap().to_string();
    assert_eq!(
        error,
        "line 2 of the description: unknown name `size`\n  2 | A[size]: 1..9\n    |   ^^^^\n  hint: did you mean `Size`?"
    );
    let deep = format!("X: {}1{}..2", "(".repeat(500), ")".repeat(500));
    let long = format!("X: 1..9, Y: 1..{}X", "X+".repeat(5000));
    let rows = [
        ("", "empty"),
        ("N: 9..1", "range is empty"),
        ("N: 1..9; N: 1..9", "defined already"),
        ("repeat 2 { X: 1..9 }; Y: 1..X", "closing brace"),
        ("N: 1..10^99", "128 bits"),
        ("N: 1..9 M: 1..9", "separated by commas"),
        ("A[3]: 1..9 distnct", "did you mean `distinct`"),
        ("repeat 3 { X: 1..9", "never closed"),
        ("X: 0.5..1", "decimals"),
        ("A[3]: 1..9; require A < 3", "is an array"),
        ("1 ≤ N ≤ 9", "`<=`"),
        ("version 2; N: 1..9", "reads version 1"),
        (&deep, "nested more than 32"),
        (&long, "more than 200 operators"),
    ];
    for (description, words) in rows {
        let error = Described::new(description, &[]).err().map(|error| error.to_string());
        assert!(error.as_ref().is_some_and(|error| error.contains(words)), "{description}: {error:?}");
    }
}

#[test]
fn an_input_that_cannot_be_drawn_points_at_its_line() {
    let rows = [
        ("N: 1..9\nrequire N > 9", "line 2"),
        ("N: 1..9\n\nX: 10..N", "line 3"),
        ("A[10]: 1..9 distinct", "line 1"),
        ("N: 1..5\nA[10^12]: 1..9", "line 2"),
        ("repeat 10^6 { repeat 10^6 { 1 } }", "at most 20000000"),
        ("N: 10^6..10^7; repeat N { A[N]: 1..9 }", "at most 20000000"),
    ];
    for (description, words) in rows {
        let error = described(description).draw(&Case::new(Seed(1), Size::Tiny, 0)).unwrap_err().to_string();
        assert!(error.contains(words), "{description}: {error}");
    }
}

#[test]
fn subtask_conditions_reach_inside_blocks_and_are_met_at_their_bounds() {
    let conditions = ["N <= 10 and A <= 5", "sum(N) <= 100", "T == 1 and max(A) <= 7"];
    let model =
        Described::new("T: 1..1000; repeat T { N: 1..10^4; A[N]: 1..10^9 }; require sum(N) <= 10^4", &conditions)
            .unwrap();
    for (subtask, outside) in [(1, "1 1 6"), (2, &format!("1 101 {}", "1 ".repeat(101))), (3, "2 1 1 1 1")] {
        assert!(model.validate(outside.as_bytes(), Rules::default()).is_ok());
        assert!(model.validate(outside.as_bytes(), Rules::of(Some(subtask))).is_err());
        let draw =
            |number| model.draw(&Case { subtask: Some(subtask), ..Case::new(Seed(1), Size::Max, number) }).unwrap();
        let inputs: Vec<Vec<u8>> = (0..8).map(draw).collect();
        assert!(inputs.iter().all(|input| model.validate(input, Rules::of(Some(subtask))).is_ok()));
        assert!(inputs.iter().any(|input| numbers(input)[1] == [10, 100, 10_000][subtask - 1]), "subtask {subtask}");
    }
}

#[test]
fn draws_reach_ties_both_ends_and_both_splits_of_a_total() {
    let model = described("N: 5..5; A[N]: -10^9..10^9");
    let arrays: Vec<Vec<i128>> =
        (0..100).map(|number| numbers(&drawn(&model, Size::Tiny, number))[1..].to_vec()).collect();
    assert!(arrays.iter().any(|array| array.iter().all(|&value| value == array[0])));
    assert!(arrays.iter().any(|array| array.contains(&1_000_000_000) && array.contains(&-1_000_000_000)));
    let model = described("T: 1..100; repeat T { N: 1..1000; A[N]: 0..1 }; require sum(N) <= 1000");
    let starts: Vec<Vec<i128>> =
        (0..8).map(|number| numbers(&drawn(&model, Size::Max, number))[..2].to_vec()).collect();
    assert!(starts.contains(&vec![1, 1000]) && starts.iter().any(|start| start[0] == 100), "{starts:?}");
}

#[test]
fn braces_in_comments_and_quotes_change_no_draw() {
    let grid = |between: &str| described(&format!("N: 1..99\n{between}\nM: 1..99; repeat N {{ A[M]: 0..9 }}"));
    for (plain, braced) in [("", "# {"), ("\"(\"", "\"{\""), ("S: string(2, \"(\")", "S: string(2, \"{\")")] {
        for number in 0..30 {
            let [plain, braced] = [plain, braced].map(|between| numbers(&drawn(&grid(between), Size::Small, number)));
            assert_eq!(plain, braced);
        }
    }
}

#[test]
fn fixed_text_counts_towards_the_limits() {
    let long = format!("\"{}\"", "x".repeat(60_000));
    let rows = [
        format!("repeat 10^7 {{ {long} }}"),
        format!("N: 100..100; repeat N {{ repeat N {{ glue {{ 1, {long} }} }} }}"),
        format!("repeat 10^7 {{ either {{ 1 }} or {{ {long} }} }}"),
        format!("repeat 10^7 {{ {} }}", ["1"; 5000].join(", ")),
        "A[10^7]: 0..9 width 38".into(),
    ];
    for description in rows {
        let error = described(&description).draw(&Case::new(Seed(1), Size::Max, 0)).map(|input| input.len());
        assert!(error.as_ref().is_err_and(|error| error.0.contains("at most 200000000 bytes")), "{error:?}");
    }
}

/// Going through the word in each row would take 10^12 steps.
#[test]
fn a_long_word_is_counted_once_for_all_rows() {
    let model = described("N: 1..10^6; S: string(N, \"ab\"); repeat N { X: count(S, \"a\")..N - count(S, \"b\") }");
    let input = drawn(&model, Size::Max, 1);
    let letters = input.iter().filter(|&&byte| byte == b'a').count() as i128;
    assert!(numbers(&input)[1..].iter().all(|&value| value == letters));
    assert_eq!(model.validate(&input, STRICT), Ok(()));
}

#[test]
fn a_repeated_edge_is_found_among_many() {
    let model = described("M: 1..10^5; graph(10^4, M) connected");
    let input = drawn(&model, Size::Max, 1);
    assert_eq!(model.validate(&input, STRICT), Ok(()));
    let mut lines: Vec<&str> = text(&input).lines().collect();
    (lines[70_000], lines[90_000]) = (lines[5], lines[6]);
    assert_eq!(model.validate(lines.join("\n").as_bytes(), Rules::default()).unwrap_err().line, 70_001);
}

#[test]
fn a_subtask_limits_a_name_in_every_glue() {
    let model = Described::new("glue { H: 1..9 }, glue { H: 1..9 }", &["H <= 5"]).unwrap();
    assert_eq!(model.validate(b"5 5", Rules::of(Some(1))), Ok(()));
    assert!(model.validate(b"6 5", Rules::of(Some(1))).is_err());
}
