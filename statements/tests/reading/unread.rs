//! Nothing is guessed in silence.

use super::*;

const LIST: &str = "The first line has an integer $n$ ($1 \\le n \\le 99$). The next line has $n$ integers $a_1, \\dots, a_n$ \
    ($1 \\le a_i \\le 999$).";

#[test]
fn a_sentence_about_the_input_that_is_not_understood_is_quoted() {
    for sentence in [
        "It is guaranteed that an answer exists.",
        "The ants never meet.",
        "Each crumb is worth at most 5.",
        "It is guaranteed that the input is valid.",
        "The array contains all integers from 1 to 9.",
        "All a_i are distinct, except for one pair.",
        "At most one a_i is odd.",
        "One of the a_i is positive.",
        "Not all a_i are equal.",
        "No three numbers are equal.",
        "$j \\ne j' \\Rightarrow a_j \\ne a_{j'}$.",
        "The ants come in pairs (e.g. two of them).",
        "Numbers at even positions are even.",
        "There is no i such that a_i = 3.",
        "The values are pairwise coprime.",
        "If n > 5, then a_i < 100.",
        "a_1 < 5 or a_n < 5.",
        "The sum of the squares of a_i is at most 1000.",
        "The numbers were chosen at random.",
    ] {
        let reading = read(&with_the_input(&format!("{LIST} {sentence}")));
        assert!(
            reading.model.is_some() && reading.unread == [sentence.replace('$', "")],
            "{sentence}: {:?}",
            reading.unread
        );
    }
}

#[test]
fn a_guarantee_elsewhere_is_quoted_and_a_mere_task_is_not() {
    let unread = |story: &str| read(&format!("{story}\n\n{}", with_the_input(LIST))).unread;
    for story in [
        "It is guaranteed that some ant is heavy.",
        "No two ants have the same weight.",
        "You are given a convex polygon.",
    ] {
        assert_eq!(unread(story), [story]);
    }
    assert_eq!(unread("Count the distinct weights. Find whether they can be sorted."), [""; 0]);
    let named = read(&format!("Luckily, all the $a_i$ are distinct.\n\n{}", with_the_input(LIST)));
    assert_eq!(description(&named), "n: 1..99; a[n]: 1..999 distinct");
    let after =
        format!("{}It is guaranteed that it is at most 100.", with_the_input(LIST).replace("answer.\n", "answer. "));
    assert_eq!(read(&after).unread, ["It is guaranteed that it is at most 100."]);
}

#[test]
fn a_word_beside_a_noun_and_a_drawn_formula_are_not_passed_over() {
    assert!(read(&with_the_input(&LIST.replace("$n$ integers", "$n$ lucky integers"))).unread[0].contains("lucky"));
    let drawn = format!("{LIST} Here <img class=\"tex-formula\" src=\"1.png\"> denotes the weight.");
    assert_eq!(read(&with_the_input(&drawn)).unread, ["Here [picture] denotes the weight."]);
}

#[test]
fn a_missing_bound_is_a_guess_from_the_samples() {
    let reading = read(&with_a_sample(&with_the_input("The only line has an integer $x$ ($x \\ge 3$)."), "42"));
    assert_eq!((description(&reading).as_str(), reading.has_guesses), ("x: 3..42", true));
    assert_eq!(reading.unread, ["No upper bound was found for x, so it is a guess."]);
}

#[test]
fn a_sentence_that_a_sample_breaks_is_left_out_and_quoted() {
    let reading = read(&with_a_sample(&with_the_input(&format!("{LIST} All $a_i$ are distinct.")), "2\n5 5"));
    assert_eq!(description(&reading), "n: 1..99; a[n]: 1..999");
    assert_eq!((&reading.unread[..], reading.misfit), (&["All a_i are distinct.".to_string()][..], None));
}

#[test]
fn a_layout_that_a_sample_breaks_is_a_misfit() {
    let reading = read(&with_a_sample(&with_the_input(LIST), "2\n5 5\n7"));
    assert!(
        reading
            .misfit
            .is_some_and(|misfit| misfit.starts_with("Sample 1 does not fit") && reading.unread.contains(&misfit))
    );
}

#[test]
fn distinct_cells_are_not_distinct_rows() {
    let rows = r"The first line has an integer $n$ ($1 \le n \le 9$). Each of the next $n$ lines has three integers $x$, $y$ and $c$
        ($1 \le x, y, c \le 9$), a cell and its colour.";
    assert_eq!(read(&with_the_input(&format!("{rows} All cells are distinct."))).unread, ["All cells are distinct."]);
}

#[test]
fn a_dialogue_is_known_by_its_words_where_its_section_is_missing() {
    let reading = read(&format!("{}Remember to flush the output.", with_the_input(LIST)));
    assert!(reading.judging.is_interactive && reading.unread == ["The problem is interactive."]);
}

#[test]
fn a_guarantee_is_not_read_by_calling_its_subject_a_string() {
    let sentence = "It is guaranteed that the string s can be made balanced.";
    let input = format!(r"The only line has a binary string $s$ ($1 \le |s| \le 9$). {sentence}");
    assert_eq!(read(&with_the_input(&input)).unread, [sentence]);
}
