//! The statements of the built-in problems, taken literally.
//!
//! Each `solve` takes a valid input and returns its answer, or `None` if it cannot afford that input. What it does with
//! an invalid input is unspecified, and includes panicking. Nothing here is shared with the fast solvers.

pub mod dogs;
pub mod maze;
pub mod procesor;

use std::fmt::Write;

/// Gives a function that returns the next number of a valid input on each call.
fn reader(input: &str) -> impl FnMut() -> u64 {
    let mut words = input.trim_start_matches('\u{feff}').split_ascii_whitespace();
    move || words.next().and_then(|word| word.parse().ok()).expect("a brute is given only valid input")
}

/// Writes the numbers with `separator` between them and a newline after the last.
fn join(numbers: impl ExactSizeIterator<Item = u32>, separator: char) -> String {
    let mut text = String::with_capacity(11 * numbers.len());
    for number in numbers {
        write!(text, "{number}").expect("writing to a string cannot fail");
        text.push(separator);
    }
    text.pop();
    text + "\n"
}
