//! Inputs that are shown in a block, as on AtCoder.

use super::*;

fn shown(constraints: &[&str], format: &str) -> String {
    let constraints: String = constraints.iter().map(|line| format!("- {line}\n")).collect();
    format!("## Constraints\n\n{constraints}\n## Input\n\nIt has this format:\n\n{format}\n\n## Output\n\nPrint it.\n")
}

const COUNT: &str = "$1 \\leq N \\leq 1.5 \\times 10^5$";

#[test]
fn dots_make_arrays_rows_and_grids() {
    for (constraints, format, expected) in [
        (&["$0 \\leq A_i \\leq 9$"][..], "N\nA_0 A_1 \\ldots A_{N-1}", "A[N]: 0..9"),
        (
            &["$|x_i|, |y_i| \\leq 9$", "If $i \\neq j$, then $(x_i, y_i) \\neq (x_j, y_j)$."],
            "N\nx_1 y_1\n:\nx_N y_N",
            "repeat N { x, y: -9..9 } distinct (x, y)",
        ),
        (
            &["$1 \\leq K_i \\leq 5$", "$1 \\leq B_{i,j} \\leq N$", "$\\sum_{i=1}^{N} K_i \\leq 999$"],
            "N\nK_1 B_{1,1} \\dots B_{1,K_1}\n\\vdots\nK_N B_{N,1} \\dots B_{N,K_N}",
            "repeat N { K: 1..5, B[K]: 1..N }; require sum(K) <= 999",
        ),
        (
            &["$0 \\leq B_{i,j} \\leq 9$", "$\\sum_{j=1}^{N} B_{i,j} > 0$ $(1 \\leq i \\leq N)$"],
            "N\nB_{1,1} \\dots B_{1,N}\n\\vdots\nB_{N,1} \\dots B_{N,N}",
            "repeat N { B[N]: 0..9; require sum(B) > 0 }",
        ),
        (
            &["$C_{i,j}$ is `o` or `x`."],
            "N\nC_{1,1}C_{1,2}\\dots C_{1,N}\n\\vdots\nC_{N,1}C_{N,2}\\dots C_{N,N}",
            "repeat N { C: string(N, \"ox\") }",
        ),
        (
            &["$1 \\leq D_{i,j} \\leq 9$", "$D_{i,j} = D_{j,i}$"],
            "N\nD_{11} ... D_{1N}\n:\nD_{N1} ... D_{NN}",
            "repeat N { D[N]: 1..9 } symmetric",
        ),
    ] {
        let text = shown(&[&[COUNT], constraints].concat(), &format!("```\n{format}\n```"));
        assert_reads(&text, &format!("N: 1..15*10^4; {expected}"));
    }
}

#[test]
fn a_placeholder_takes_the_blocks_that_follow() {
    let tests =
        "```\nT\n\\mathrm{case}_1\n\\vdots\n\\mathrm{case}_T\n```\n\nEach case is in this format:\n\n```\nN\n```";
    assert_reads(
        &shown(&["$1 \\leq T \\leq 9$", COUNT, "The sum of $N$ over all test cases is at most $10^6$."], tests),
        "T: 1..9; repeat T { N: 1..15*10^4 }; require sum(N) <= 10^6",
    );
    let queries = "```\nN\nquery_1\n\\vdots\nquery_N\n```\n\nEach query has one of these formats:\n\n```\n1 x\n```\n\n```\n2 x\n```";
    let by_type = ["In a query of type 1, $1 \\leq x \\leq 5$.", "In a query of the second kind, $0 \\leq x \\leq N$."];
    assert_reads(
        &shown(&[COUNT, by_type[0], by_type[1]], queries),
        "N: 1..15*10^4; repeat N { either { 1, x: 1..5 } or { 2, x: 0..N } }",
    );
}

#[test]
fn japanese_is_read_by_the_same_grammar() {
    let text = "### 制約\n\n- $N$ は $2$ 以上 $100$ 以下の整数\n- $S$ は英小文字からなる長さ $N$ の文字列\n- $1 \\leq u_i < v_i \\leq N$\n\
        - 与えられるグラフは木である\n\n### 入力\n\n次の形式で与えられる。\n\n```\nN\nS\nu_1 v_1\n\\vdots\nu_{N-1} v_{N-1}\n```\n\n### 出力\n";
    assert_reads(text, "N: 2..100; S: string(N, \"a-z\"); tree(N) ascending as u v");
}

#[test]
fn products_lengths_and_short_words_may_be_written_tersely() {
    for (constraints, format, expected) in [
        (&["$1 \\leq H, W \\leq 9$", "$1 \\leq K \\leq H W$"][..], "H W K", "H, W: 1..9, K: 1..H*W"),
        (
            &["$1 \\leq N \\leq 9$", "$|S| = N$", "Each character of $S$ is one of `+*1`."],
            "S",
            r#"S: string(1..9, "*+1")"#,
        ),
        (
            &["$S$ is a string of length $4$ consisting of `a` and `b`.", "The number of `a`s in $S$ is at most $2$."],
            "S",
            r#"S: string(4, "ab"); require count(S, "a") <= 2"#,
        ),
        (
            &["$c_{i,j}$ is `.` or `#`."],
            "c_{1,1}c_{1,2}\nc_{2,1}c_{2,2}",
            r##"c1: string(2, "#."); c2: string(2, "#.")"##,
        ),
    ] {
        assert_reads(&shown(constraints, &format!("```\n{format}\n```")), expected);
    }
}

#[test]
fn a_sum_may_have_a_bare_index_and_an_edge_may_not_come_back() {
    let rows = "```\nN M\nu_1 v_1\n:\nu_M v_M\n```";
    let bounds = ["$2 \\leq N, M \\leq 9$", "$1 \\leq u_i, v_i \\leq N$"];
    let with = |more: &[&str]| shown(&[&bounds, more].concat(), rows);
    assert_reads(&with(&["$\\sum_i u_i \\leq 20$"]), "N, M: 2..9; repeat M { u, v: 1..N }; require sum(u) <= 20");
    assert_reads(
        &with(&["The graph is a simple directed graph.", "$(u_i, v_i) \\neq (v_j, u_j)$"]),
        "N, M: 2..9; graph(N, M) as u v",
    );
}
