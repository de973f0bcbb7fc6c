//! What the output section says.

use super::*;
use statements::Judging;

fn judging(output: &str) -> Judging {
    read(&format!("## Input\n\nThe only line has an integer $n$ ($1 \\le n \\le 9$).\n\n## Output\n\n{output}\n"))
        .judging
}

#[test]
fn a_tolerance_and_any_case_are_read() {
    assert_eq!(judging("An absolute or relative error of $10^{-6}$ is allowed.").tolerance, Some(1e-6));
    assert_eq!(judging("It is right if $|x - y| \\le 10^{-4}$.").tolerance, Some(1e-4));
    let any_case = judging("Print YES or NO. You may print each letter in any case.");
    assert!(any_case.ignores_case && any_case.several_answers.is_none() && any_case.tolerance.is_none());
}

#[test]
fn several_answers_are_right_unless_one_is_singled_out() {
    let several = |output: &str| judging(output).several_answers.is_some();
    assert!(several("If there are several such routes, print any of them.") && several("Print the ants in any order."));
    assert!(!several("Print the length of the shortest route."));
    assert!(!several("If there are several answers, print the smallest."));
}

#[test]
fn a_modulus_counts_only_where_it_is_that_of_all_the_output() {
    assert_eq!(judging("Print the number of ways modulo $10^9 + 7$.").modulus, Some(1_000_000_007));
    assert_eq!(judging("Print the count, modulo $998\\,244\\,353$.").modulus, Some(998_244_353));
    assert_eq!(judging("Print the least cost, and the number of ways modulo $10^9 + 7$.").modulus, None);
    assert_eq!(judging("Print the least cost. Print the number of ways modulo $10^9 + 7$.").modulus, None);
    let in_the_story =
        "Count the ways, modulo $998244353$.\n\n## Input\n\nIt has $n$.\n\n## Output\n\nPrint the answer.";
    assert_eq!(read(in_the_story).judging.modulus, Some(998_244_353));
    let against_a_sample =
        "Print it modulo $10^9 + 7$.\n\n## Example\n\nInput:\n```\n1\n```\nOutput:\n```\n2000000000\n```";
    assert_eq!(judging(against_a_sample).modulus, None);
}
