//! The statements' samples, and the edges of what each brute affords.

use brute::{dogs, maze, procesor};

#[track_caller]
fn answers(solve: fn(&str) -> Option<String>, input: &str, answer: &str) {
    assert_eq!(solve(input).as_deref(), Some(answer));
}

/// The path that is slowest to settle: tour t goes t rooms out and back, and ends after t (t + 1) steps.
fn slow_path(rooms: u64, steps: u64) -> String {
    let middle: String = (2..rooms).map(|room| format!("2 {} {}\n", room + 1, room - 1)).collect();
    format!("{rooms} 1\n1 2\n{middle}1 {}\n{steps}\n", rooms - 1)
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
fn untidy_text_reads_like_clean_text() {
    answers(dogs::solve, "\u{feff}2\r\n+1  01\r\n\r\n1\r\n1\t2\r\n5", "1\n1\n");
}

#[test]
fn maze_affords_any_k_on_two_thousand_rooms() {
    let (settled, period) = (1_999 * 2_000, 2 * 1_999);
    answers(maze::solve, &slow_path(2_000, settled + 200_000_000_000 * period + 7), "8\n");
}

#[test]
fn maze_affords_five_million_steps_on_any_tree() {
    answers(maze::solve, &slow_path(5_000, 5_000_000), "1933\n");
    assert_eq!(maze::solve(&slow_path(5_000, 5_000_001)), None);
}

#[test]
fn procesor_ties_a_register_to_its_own_rotation() {
    answers(procesor::solve, "2 3  2 1 2 0  1 1 1  2 1 2 4294967295", "1431655765 1431655765\n");
    answers(procesor::solve, "2 3  2 1 2 0  1 1 1  2 1 2 1", "-1\n");
}

#[test]
fn procesor_affords_eighty_thousand_reports() {
    let log = |reports| format!("2 {reports}\n{}", "2 1 2\n5\n".repeat(reports));
    answers(procesor::solve, &log(80_000), "0 5\n");
    assert_eq!(procesor::solve(&log(80_001)), None);
}
