//! Guarantees that go beyond the range of one value.

use super::*;

const LIST: &str = r"The first line has an integer $n$ ($1 \le n \le 99$). The second line has $n$ integers $a_1, \ldots, a_n$
    ($0 \le a_i \le 9$).";
const OF_THE_LIST: &str = "n: 1..99; a[n]: 0..9";
const COUNT: &str = r"The first line has an integer $n$ ($1 \le n \le 9$).";

#[test]
fn what_holds_for_some_values_is_counted() {
    for (guarantee, count) in [
        ("It is guaranteed that at least one $a_i$ is positive.", "count(a > 0) >= 1"),
        ("At least two of the integers are odd.", "count(a % 2 != 0) >= 2"),
        ("There is an $i$ such that $a_i = 0$.", "count(a == 0) >= 1"),
        ("Some $a_i$ is positive.", "count(a > 0) >= 1"),
        (r"$a_i \le 4$ for some $1 \le i \le n$.", "count(a <= 4) >= 1"),
    ] {
        assert_reads(&with_the_input(&format!("{LIST} {guarantee}")), &format!("{OF_THE_LIST}; require {count}"));
    }
}

#[test]
fn a_form_of_query_that_must_occur_is_counted() {
    let input = "The first line has an integer $q$ ($1 \\le q \\le 9$). The next $q$ lines describe the queries.\n\n\
        - `1 x` ($1 \\le x \\le 5$): feed an ant.\n- `2 k` ($1 \\le k \\le q$): weigh it.\n\nThere is at least one query of type 2.";
    assert_reads(
        &with_the_input(input),
        "q: 1..9; let of_type2 = 0; repeat q { either { 1, x: 1..5 } or { 2, k: 1..q, of_type2 += 1 } }; require of_type2 >= 1",
    );
}

#[test]
fn a_character_is_counted_in_each_word_or_in_all_of_them() {
    let grid =
        format!("{COUNT} Each of the next $n$ lines has a string $s_i$ of length $n$ that consists of `o` and `x`.");
    let with = |guarantee: &str| with_the_input(&format!("{grid} {guarantee}"));
    assert_reads(
        &with("Each $s_i$ contains at least one `o`."),
        r#"n: 1..9; repeat n { s: string(n, "ox"); require count(s, "o") >= 1 }"#,
    );
    assert_reads(
        &with("There is exactly one `o`."),
        r#"n: 1..9; repeat n { s: string(n, "ox") }; require sum(count(s, "o")) == 1"#,
    );
    assert_eq!(read(&with("Each column contains at least one `o`.")).unread.len(), 1);
}

#[test]
fn values_differ_within_a_row_or_across_all_lists() {
    let matrix = |adjective: &str, guarantee: &str| {
        let rows = r"integers $a_{i,1}, \ldots, a_{i,n}$ ($1 \le a_{i,j} \le 99$).";
        with_the_input(&format!("{COUNT} Each of the next $n$ lines has $n$ {adjective} {rows} {guarantee}"))
    };
    let in_a_row = "n: 1..9; repeat n { a[n]: 1..99 distinct }";
    assert_reads(&matrix("distinct", ""), in_a_row);
    assert_reads(&matrix("", r"$a_{i,j} \ne a_{i,k}$."), in_a_row);
    assert_reads(
        &matrix("", "All $a_{i,j}$ are distinct."),
        "n: 1..9; let all_a = set; repeat n { repeat n { a: 1..99, require a not in all_a, add a to all_a } inline }",
    );
    let second = r"The third line has $n$ integers $b_1, \ldots, b_n$ ($1 \le b_i \le 99$).";
    assert_reads(
        &with_the_input(&format!(r"{LIST} {second} $a_i \ne b_j$.")),
        "n: 1..99; let all_a_b = set; repeat n { a: 0..9, add a to all_a_b } inline; \
         repeat n { b: 1..99, require b not in all_a_b } inline",
    );
    assert_reads(
        &with_the_input(&format!(r"{LIST} {second} $a_1, \ldots, a_n, b_1, \ldots, b_n$ are all distinct.")),
        "n: 1..99; let all_a_b = set; repeat n { a: 0..9, require a not in all_a_b, add a to all_a_b } inline; \
         repeat n { b: 1..99, require b not in all_a_b, add b to all_a_b } inline",
    );
}

#[test]
fn alternatives_and_remainders_are_read() {
    let list = |bounds: &str| format!(r"{COUNT} The second line has $n$ integers $a_1, \ldots, a_n$ ({bounds}).");
    for (bounds, domain) in [
        (r"$a_i = -1$ or $1 \le a_i \le n$", "{-1, 1..n}"),
        (r"$a_i = \pm 1$", "{-1, 1}"),
        (r"$1 \le a_i \le 99, a_{i-1} < a_i$", "1..99 distinct sorted"),
        (r"$1 \le a_i \le 99$, $a_i \equiv 1 \pmod 4$", "1..99 where (a-1) % 4 == 0"),
        (r"$1 \le a_i \le 99$; $a_i$ is not divisible by $n$", "1..99 where a % n != 0"),
    ] {
        assert_reads(&with_the_input(&list(bounds)), &format!("n: 1..9; a[n]: {domain}"));
    }
    assert_reads(
        &with_the_input(
            r"The only line has integers $a$, $b$, $c$ and $d$ ($0 \le a, b, c, d \le 9$; $a \ne b$ or $c \ne d$).",
        ),
        "a, b, c, d: 0..9; require a != b or c != d",
    );
}

#[test]
fn a_guarantee_that_is_understood_may_be_put_in_other_words() {
    for restated in [", that is, the ants weigh differently.", ". In other words, the ants weigh differently."] {
        assert_reads(
            &with_the_input(&format!("{LIST} All $a_i$ are distinct{restated}")),
            &format!("{OF_THE_LIST} distinct"),
        );
    }
    assert_eq!(
        read(&with_the_input(&format!("{LIST} The ants are calm, that is, they weigh differently."))).unread.len(),
        1
    );
}

#[test]
fn a_waiver_ends_at_but() {
    let guarantee = "The numbers are not necessarily distinct, but they are sorted.";
    assert_reads(&with_the_input(&format!("{LIST} {guarantee}")), &format!("{OF_THE_LIST} sorted"));
}

#[test]
fn one_sentence_may_bound_two_totals_and_these_the_tests() {
    let input = r"The first line has the number of test cases $t$. Each test case has two integers $n$ and $q$ ($1 \le n, q \le 9$).
        The sum of the values of $n$ and the sum of the values of $q$ over all test cases do not exceed $50$.";
    assert_reads(
        &with_the_input(input),
        "t: 1..50; repeat t { n, q: 1..9 }; require sum(n) <= 50; require sum(q) <= 50",
    );
}

#[test]
fn letters_in_a_list_differ_from_each_other_and_edges_in_both_directions() {
    let letters = format!(r"{COUNT} The second line has $n$ distinct lowercase letters $c_1, \ldots, c_n$.");
    assert_reads(&with_a_sample(&with_the_input(&letters), "2\na b"), r#"n: 1..9; c[n]: string(1, "a-z") distinct"#);
    let twigs = r"The first line has two integers $n$ and $m$ ($2 \le n, m \le 9$). Each of the next $m$ lines has two integers
        $u$ and $v$ ($1 \le u \ne v \le n$), the nests that a twig joins. There are no two twigs connecting the same pair of nests.";
    assert_reads(&with_the_input(twigs), "n, m: 2..9; graph(n, m) as u v");
}

#[test]
fn a_bound_may_be_an_element_that_the_row_points_at() {
    let rows =
        r"Each of the next $n$ lines has two integers $k_j$ and $d_j$ ($1 \le k_j \le n$, $0 \le d_j \le a_{k_j}$).";
    assert_reads(
        &with_the_input(&format!("{LIST} {rows}")),
        &format!("{OF_THE_LIST}; repeat n {{ k: 1..n, d: 0..a[k] }}"),
    );
}

#[test]
fn a_long_number_is_a_word_of_digits() {
    let with = |bounds: &str| with_the_input(&format!("The only line has an integer $x$ (${bounds}$)."));
    let word = r#"x: string(1..100, "0-9") where x[1] != "0""#;
    assert_reads(&with(r"1 \le x < 10^{100}"), word);
    for inexact in [r"1 \le x \le 10^{100}", r"5 \le x < 10^{100}"] {
        let reading = read(&with(inexact));
        assert_eq!((description(&reading).as_str(), reading.unread.len()), (word, 1));
    }
}

#[test]
fn what_a_word_lacks_or_has_in_one_place_is_no_alphabet() {
    let grid =
        format!("{COUNT} Each of the next $n$ lines has a string $s_i$ of length $n$ that consists of `o` and `x`.");
    for sentence in
        ["The character `o` does not appear in s_i.", "Additional constraint: the i-th character of s_i is `x`."]
    {
        assert_eq!(read(&with_the_input(&format!("{grid} {sentence}"))).unread, [sentence]);
    }
}

#[test]
fn a_total_number_of_elements_sums_the_counts_of_rows() {
    let rows = r"The next $n$ lines describe the nests. The $i$-th line starts with an integer $k_i$ ($1 \le k_i \le 9$).
        Then $k_i$ integers $a_{i,1}, \ldots, a_{i,k_i}$ ($1 \le a_{i,j} \le 99$) follow. The total number of elements is at most $20$.";
    assert_reads(
        &with_a_sample(&with_the_input(&format!("{COUNT} {rows}")), "1\n2 5 7"),
        "n: 1..9; repeat n { k: 1..9, a[k]: 1..99 }; require sum(k) <= 20",
    );
}

#[test]
fn exact_counts_and_characters_that_have_names_are_read() {
    assert_reads(
        &with_the_input(&format!("{LIST} There is exactly one $i$ such that $a_i = 0$.")),
        &format!("{OF_THE_LIST}; require count(a == 0) == 1"),
    );
    let word = |letters: &str| {
        with_the_input(&format!("{COUNT} The second line has a string $s$ of length $2n$. $s$ consists of {letters}."))
    };
    assert_reads(&word("lowercase letters and question marks"), r#"n: 1..9; s: string(2*n, "?a-z")"#);
    assert_reads(
        &word("$n$ `a`s and $n$ `b`s"),
        r#"n: 1..9; s: string(2*n, "ab"); require count(s, "a") == n; require count(s, "b") == n"#,
    );
}

#[test]
fn the_story_may_give_a_numbers_parity() {
    assert_reads(
        &format!("There are $n$ ants. Here $n$ is even.\n\n{}", with_the_input(COUNT)),
        "n: 1..9 where n % 2 == 0",
    );
}

#[test]
fn one_character_of_a_word_may_be_fixed_or_barred() {
    let word = format!("{COUNT} The second line has a string $s$ of length $n$ that consists of `o` and `x`.");
    for (guarantee, condition) in [
        ("The $n$-th character of $s$ is `x`.", r#"s[n] == "x""#),
        ("The last character of $s$ is `x`.", r#"s[len(s)] == "x""#),
        ("$s$ does not begin with `o`.", r#"s[1] != "o""#),
    ] {
        let expected = format!(r#"n: 1..9; s: string(n, "ox") where {condition}"#);
        assert_reads(&with_the_input(&format!("{word} {guarantee}")), &expected);
    }
    assert_eq!(read(&with_the_input(&format!("{word} The second character of $s$ is `x`."))).unread.len(), 1);
}
