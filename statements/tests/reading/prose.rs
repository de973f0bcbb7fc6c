//! Input sections that are told in sentences, as on Codeforces, CSES, USACO, Kattis and DMOJ.

use super::*;

#[test]
fn lines_lists_and_bounds_keep_their_names() {
    for (input, expected) in [
        (
            "The first line holds two integers $n$ and $k$ ($1 \\le k < n \\le 2 \\cdot 10^5$) — the ants and the crumbs. \
             The second line contains $n$ integers $w_1, w_2, \\ldots, w_n$ ($|w_i| \\le 10^9$).",
            "n: 2..2*10^5, k: 1..n-1; w[n]: -10^9..10^9",
        ),
        (
            "The first line has an integer $q$ ($1 \\le q \\le 100\\,000$). Then $q$ lines follow. Each line has three \
             integers $l$, $r$ and $x$ ($1 \\le l \\le r \\le q$, $0 \\le x < 2^{30}$, $x \\ne l$).",
            "q: 1..100000; repeat q { l: 1..q, r: l..q, x: 0..2^30-1 where x != l }",
        ),
        (
            "The first line contains $h$ and $w$ ($1 \\le h, w \\le 500$, $h \\cdot w \\le 1000$). Each of the next $h$ lines \
             contains $w$ characters. Each character is `.` or `#`.",
            "h, w: 1..500; require h*w <= 1000; repeat h { s: string(w, \"#.\") }",
        ),
        (
            "The first line contains an even integer $n$ ($2 \\le n \\le 1000$). The next line contains $n-1$ integers \
             $p_2, \\dots, p_n$ ($1 \\le p_i < i$).",
            "n: 2..1000 where n % 2 == 0; p[i in 2..n]: 1..i-1",
        ),
        (
            "The input consists of one line with an integer $1 \\le n \\le 50$, followed by a string $s$ of length $n$, made of \
             lowercase letters and digits.",
            "n: 1..50, s: string(n, \"0-9a-z\")",
        ),
        (
            "The first line has a string $s$ of length 3, made of uppercase letters `A`, `B` and `C`.",
            "s: string(3, \"ABC\")",
        ),
        (
            "The first line has an integer $t$ ($1 \\le t \\le 9$). The next $t$ lines have two integers $s_i$ and $t_i$ \
             ($0 \\le s_i < t_i \\le 50$).",
            "t: 1..9; repeat t { s: 0..49, t_2: s+1..50 }",
        ),
    ] {
        assert_reads(&with_the_input(input), expected);
    }
}

#[test]
fn tests_have_their_totals() {
    let input = "There are several test cases. The first line contains the number of test cases $t$ ($1 \\le t \\le 10^4$). \
        The first line of each test case contains an integer $n$ ($1 \\le n \\le 10^5$). The second line contains a binary \
        string $s$ of length $n$.\n\nIt's guaranteed that the sum of $n$ over all test cases doesn't exceed $3 \\cdot 10^5$.";
    assert_reads(
        &with_the_input(input),
        "t: 1..10^4; repeat t { n: 1..10^5; s: string(n, \"01\") }; require sum(n) <= 3*10^5",
    );
}

#[test]
fn the_usual_guarantees_on_lists_are_read() {
    let list =
        "The first line has an integer $n$ ($1 \\le n \\le 99$). The next line has $n$ integers $a_1, \\dots, a_n$";
    for (rest, expected) in [
        (" ($1 \\le a_i \\le 999$). All $a_i$ are distinct.", "a[n]: 1..999 distinct"),
        (" ($1 \\le a_i \\le 999$), which are not necessarily distinct.", "a[n]: 1..999"),
        (" ($1 \\le a_i \\le 999$) in non-decreasing order.", "a[n]: 1..999 sorted"),
        (" ($0 \\le a_1 < a_2 < \\dots < a_n \\le 999$).", "a[n]: 0..999 distinct sorted"),
        (" ($1 \\le a_i \\le n$). It is guaranteed that $a$ is a permutation.", "a[n]: permutation"),
        (" ($1 \\le a_i \\le 3$, $a_i \\ne a_{i+1}$).", "a[n]: 1..3 where prev(a) != a"),
        (", each between 5 and 50.", "a[n]: 5..50"),
    ] {
        assert_reads(&with_the_input(&format!("{list}{rest}")), &format!("n: 1..99; {expected}"));
    }
}

#[test]
fn edges_form_the_graph_that_is_guaranteed() {
    let edges = |count: &str, guarantee: &str| {
        with_the_input(&format!(
            "The first line has two integers $n$ and $m$ ($2 \\le n, m \\le 99$). Each of the next ${count}$ lines has two \
             integers $u$ and $v$ ($1 \\le u, v \\le n$): the ends of an edge. {guarantee}"
        ))
    };
    for (count, guarantee, expected) in [
        ("m", "", "graph(n, m) multi loops as u v"),
        ("m", "The graph is connected and has no self-loops or multiple edges.", "graph(n, m) connected as u v"),
        ("m", "There may be multiple edges, but no self-loops.", "graph(n, m) multi as u v"),
        ("n - 1", "It is guaranteed that the edges form a tree.", "tree(n) as u v"),
    ] {
        assert_reads(&edges(count, guarantee), &format!("n, m: 2..99; {expected}"));
    }
}

#[test]
fn tagged_queries_are_read_from_quotations_and_from_bullets() {
    let head = "The first line has an integer $q$ ($1 \\le q \\le 9$). The next $q$ lines describe the queries.";
    let expected = "q: 1..9; repeat q { either { 1, k: 1..q, x: 0..5 } or { 2, k: 1..q } }";
    let quoted =
        "Each is either \"1 $k$ $x$\" or \"2 $k$\".\n\n## Constraints\n\n* $1 \\le k \\le q$\n* $0 \\le x \\le 5$";
    assert_reads(&with_the_input(&format!("{head} {quoted}")), expected);
    let bullets =
        "\n\n- `1 k x` ($1 \\le k \\le q$, $0 \\le x \\le 5$): feed an ant.\n- `2 k` ($1 \\le k \\le q$): weigh it.";
    assert_reads(&with_the_input(&format!("{head}{bullets}")), expected);
}

#[test]
fn a_story_may_have_the_bounds_and_a_heading_its_text() {
    let text = "A farmer has $N$ goats ($1 \\leq N \\leq 10^5$) and $M$ pails ($1 \\leq M \\leq N$).\n\n\
        INPUT FORMAT (from the terminal):\nThe first line contains $N$ and $M$.\n\n\
        The next line contains the weights of the $N$ goats, each in the range $[1, 10^9]$.\n\n\
        OUTPUT FORMAT (to the terminal):\nThe least time.\n\nSAMPLE INPUT:\n2 1\n5 7\nSAMPLE OUTPUT:\n12\nBoth of the goats wait.\n";
    assert_reads(text, "N: 1..10^5, M: 1..N; a[N]: 1..10^9");
    assert_eq!(read(text).samples[0].answer.as_deref(), Some("12\n"));
}

#[test]
fn bounds_may_be_told_by_way_of_other_values() {
    for (input, expected) in [
        (
            r"The only line has two integers $n$ and $m$ ($1 \le n \cdot m \le 999$).",
            "n, m: 1..999; require 1 <= n*m; require n*m <= 999",
        ),
        (
            r"The only line has three integers $a$, $b$ and $c$ ($1 \le a \le b \le c \le 200 \ 000$).",
            "a: 1..200000, b: a..200000, c: b..200000",
        ),
        (r"The only line has a positive integer $n$. $n$ does not exceed $65\,535$.", "n: 1..65535"),
        (r"The only line has two integers $c$ and $c_0$ ($1 \le c_0 \le c \le 9$).", "c: 1..9, c0: 1..c"),
        (
            r"The only line has a string $s$ ($1 \le |s| \le 9$, $s_i \in \{\text{L}, \text{R}\}$). Here $|s|$ is the length of $s$.",
            r#"s: string(1..9, "LR")"#,
        ),
    ] {
        assert_reads(&with_the_input(input), expected);
    }
}

#[test]
fn rows_may_be_announced_first_and_named_later() {
    let input = r"The first line has an integer $n$ ($1 \le n \le 9$). The next $n$ lines contain two integers each.
        The $i$-th of them contains $x_i$ and $y_i$ ($0 \le x_i, y_i \le 5$).";
    assert_reads(&with_the_input(input), "n: 1..9; repeat n { x, y: 0..5 }");
    let input = r"The first line has an integer $n$ ($1 \le n \le 9$). The next $n$ lines describe the ants as $x_i$, $y_i$
        ($0 \le x_i, y_i \le 5$).";
    assert_reads(&with_the_input(input), "n: 1..9; repeat n { x, y: 0..5 }");
}

#[test]
fn pairs_beside_a_list_of_parents_are_no_edges() {
    let input = r"The first line has integers $n$ and $q$ ($2 \le n, q \le 99$), the number of vertices of the tree and of queries.
        The second line has $n - 1$ integers $p_2, \ldots, p_n$ ($1 \le p_i < i$), the parents.
        Each of the next $q$ lines has two vertices $u$ and $v$ ($1 \le u, v \le n$).";
    assert_reads(&with_the_input(input), "n, q: 2..99; p[i in 2..n]: 1..i-1; repeat q { u, v: 1..n }");
}

#[test]
fn a_subtasks_bounds_narrow_nothing() {
    let text = "## Constraints\n\n~1 \\le N \\le 10^6~\n\n~0 \\le K \\le 9~\n\n### Subtask 1 [20%]\n\n~1 \\le N \\le 100~\n\n\
        ## Input Specification\n\nThe first line contains two space-separated integers, ~N~ and ~K~.\n\n\
        For 3 of the 15 available marks, ~K \\le 1~.\n\n## Output Specification\n\nOutput one integer.\n";
    assert_reads(text, "N: 1..10^6, K: 0..9");
    let bullets = "The only line has an integer $n$ ($1 \\le n \\le 99$).\n\nIn tests worth 20 points:\n\n- $n \\le 5$";
    assert_reads(&with_the_input(bullets), "n: 1..99");
}

#[test]
fn the_samples_settle_where_the_lines_break() {
    let text = with_the_input(
        "The first line has an integer $n$ ($1 \\le n \\le 9$). Then $n$ integers $x_i$ follow ($0 \\le x_i \\le 9$).",
    );
    assert_reads(&with_a_sample(&text, "2\n4 5"), "n: 1..9; x[n]: 0..9");
    assert_reads(&with_a_sample(&text, "2\n4\n5"), "n: 1..9; repeat n { x: 0..9 }");
    assert_reads(&with_a_sample(&text, "2\n45"), "n: 1..9; x: string(n, \"0-9\")");
    let rows = with_the_input(
        r"The first line has an integer $n$ ($1 \le n \le 9$). Each of the next $n$ lines begins with an integer $k$
        ($0 \le k \le n (n - 1)$). Then $k$ integers $x_1, \ldots, x_k$ follow ($0 \le x_i \le 9$).",
    );
    assert_reads(&with_a_sample(&rows, "2\n0\n1 5"), "n: 1..9; repeat n { k: 0..n*(n-1), x[k]: 0..9 }");
}

#[test]
fn the_samples_show_where_a_blank_line_stands() {
    let text = with_the_input(
        r"The first line has the number of test cases $t$ ($1 \le t \le 9$). Each test case has an integer $x$ ($0 \le x \le 9$).
        The test cases are separated by a blank line.",
    );
    assert_reads(&with_a_sample(&text, "2\n\n4\n\n5"), "t: 1..9; repeat t { blank[0]: 0..0; x: 0..9 }");
    assert_reads(&with_a_sample(&text, "2\n4\n\n5"), "t: 1..9; repeat t { x: 0..9; blank[0]: 0..0 }");
    assert_eq!(read(&with_a_sample(&text, "2\n4\n5")).unread, ["The test cases are separated by a blank line."]);
}

#[test]
fn the_samples_show_which_value_is_a_words_length() {
    let text = with_the_input(
        r"The first line has two integers $n$ and $k$ ($1 \le n, k \le 9$). The second line has a binary string.",
    );
    assert_reads(&with_a_sample(&text, "2 3\n101"), r#"n, k: 1..9; s: string(k, "01")"#);
    assert!(read(&with_a_sample(&text, "3 3\n101")).has_guesses);
}

#[test]
fn a_gloss_adds_no_value_and_a_count_is_no_subject() {
    let input = r"The first line has two integers $n$ and $q$ ($1 \le n, q \le 9$), the size of arrays $a$ and $b$.
        The second one contains $n$ integers $b_1, \ldots, b_n$ ($0 \le b_i \le 5$). Each of the next $q$ lines has a binary string $s$
        ($1 \le |s| \le 9$). The sum of the lengths of all $q$ strings is at most $20$.";
    assert_reads(
        &with_the_input(input),
        r#"n, q: 1..9; b[n]: 0..5; repeat q { s: string(1..9, "01") }; require sum(len(s)) <= 20"#,
    );
}

#[test]
fn two_lists_may_share_their_names() {
    let input = "The first line has two integers $n$ and $m$. Each of the next $n$ lines has two integers $a$ and $b$. \
        Each of the next $m$ lines has two integers $a$ and $b$.\n\n## Constraints\n\n- $1 \\le n, m \\le 9$\n- $1 \\le a < b \\le 99$";
    let rows = "{ a: 1..98, b: a+1..99 }";
    assert_reads(&with_the_input(input), &format!("n, m: 1..9; repeat n {rows}; repeat m {rows}"));
}

#[test]
fn a_power_stays_within_what_can_be_worked_out() {
    let with = |bound: &str| {
        with_the_input(&format!(
            r"The only line has two integers $n$ and $k$ ($1 \le n \le 999$, $1 \le k \le {bound}$)."
        ))
    };
    assert_reads(&with(r"\min(2^n, 50)"), "n: 1..999, k: 1..min(2^min(n, 126), 50)");
    assert!(read(&with("2^n")).has_guesses);
}
