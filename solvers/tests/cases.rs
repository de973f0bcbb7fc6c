//! The statements' samples, and inputs that must be refused.

use solvers::{Unusable, dogs, maze, procesor};

type Solve = fn(&[u8]) -> Result<Vec<u8>, Unusable>;

#[track_caller]
fn answers(solve: Solve, input: &str, answer: &str) {
    assert_eq!(solve(input.as_bytes()), Ok(answer.into()));
}

#[track_caller]
fn refuses(solve: Solve, inputs: &[(&str, &str)]) {
    for (flaw, input) in inputs {
        assert_eq!(solve(input.as_bytes()), Err(Unusable), "{flaw}");
    }
}

#[test]
fn samples() {
    answers(maze::solve, "5 6\n1 2\n3 3 1 4\n1 2\n2 5 2\n1 4\n1\n2\n3\n4\n5\n6\n", "2\n1\n2\n4\n2\n3\n");
    answers(dogs::solve, "3\n1\n1\n3\n3\n1 2\n2 3\n3 1\n10\n", "3\n2\n2\n");
    answers(dogs::solve, "3\n3\n1\n3\n3\n1 2\n2 3\n3 1\n10\n", "2\n2\n1\n");
    answers(procesor::solve, "3 3\n2 1 2\n1\n2 1 3\n2\n2 2 3\n3\n", "0 1 2\n");
    answers(procesor::solve, "4 6\n2 4 2\n3\n2 4 1\n6\n1 3 1\n2 3 1\n2\n1 2 2\n2 2 3\n7\n", "5 0 14 3\n");
    answers(
        procesor::solve,
        "5 6\n2 4 2\n10\n2 5 3\n2\n2 2 3\n1\n2 1 4\n3\n1 3 1\n2 3 4\n2147483663\n",
        "15 6 7 12 5\n",
    );
}

#[test]
fn maze_takes_the_largest_k() {
    answers(maze::solve, "2 2  1 2  1 1  1000000000000000 999999999999999", "1\n2\n");
}

#[test]
fn dogs_count_the_first_and_the_last_second() {
    answers(dogs::solve, "2  1 1  2  1 2  2 1  1000", "501\n500\n");
    answers(dogs::solve, "2  1 1000  1  1 2  1000", "1\n1\n");
}

#[test]
fn procesor_ties_a_register_to_its_own_rotation() {
    answers(procesor::solve, "2 3  2 1 2 0  1 1 1  2 1 2 4294967295", "1431655765 1431655765\n");
    answers(procesor::solve, "2 3  2 1 2 0  1 1 1  2 1 2 1", "-1\n");
}

#[test]
fn maze_refuses() {
    refuses(
        maze::solve,
        &[
            ("empty", ""),
            ("one room", "1 1  0  1"),
            ("huge counts", "800000 800000  1 2"),
            ("missing query", "2 2  1 2  1 1  1"),
            ("extra query", "2 1  1 2  1 1  1 1"),
            ("K of 0", "2 1  1 2  1 1  0"),
            ("K too large", "2 1  1 2  1 1  1000000000000001"),
            ("K wraps round", "2 1  1 2  1 1  18446744073709551617"),
            ("bare sign", "2 1  1 2  1 1  +"),
            ("no such room", "2 1  1 3  1 1  1"),
            ("loops", "2 1  1 1  1 2  1"),
            ("one-way corridor", "3 1  1 2  2 1 3  1 1  1"),
            ("repeated corridor", "4 1  2 2 2  2 1 1  1 4  1 3  1"),
            ("cycle apart", "5 1  1 2  1 1  2 4 5  2 3 5  2 3 4  1"),
        ],
    );
}

#[test]
fn dogs_refuse() {
    refuses(
        dogs::solve,
        &[
            ("huge count", "1000 1"),
            ("wait of 0", "2  0 1  1  1 2  5"),
            ("no pairs", "2  1 1  0  5"),
            ("hears itself", "2  1 1  1  2 2  5"),
            ("no such dog", "2  1 1  1  1 3  5"),
            ("T too large", "2  1 1  1  1 2  1001"),
            ("missing T", "2  1 1  1  1 2"),
            ("extra token", "2  1 1  1  1 2  5 5"),
        ],
    );
}

#[test]
fn procesor_refuses() {
    refuses(
        procesor::solve,
        &[
            ("one register", "1 1  1 1 0"),
            ("huge counts", "100000 100000  1 1 1"),
            ("no such instruction", "2 1  3 1 1"),
            ("full turn", "2 1  1 1 32"),
            ("result too large", "2 1  2 1 2 4294967296"),
            ("negative result", "2 1  2 1 2 -1"),
            ("bad instruction after a contradiction", "2 2  2 1 1 1  1 3 0"),
            ("extra token after a contradiction", "2 1  2 1 1 1  7"),
        ],
    );
}
