//! Statements in the manner of each judge, and what must be read in them.

mod formats;
mod guarantees;
mod judging;
mod markup;
mod prose;
mod robustness;
mod unread;

use generators::Model;
use statements::Reading;

fn read(text: &str) -> Reading {
    statements::read(text, &[]).unwrap()
}

/// Gives the description on one line.
fn description(reading: &Reading) -> String {
    let lines = reading.model.iter().flat_map(|model| model.summary().lines()).map(str::trim);
    Vec::from_iter(lines).join("; ").replace("{;", "{").replace("; }", " }").replace("; or", " or")
}

#[track_caller]
fn assert_reads(text: &str, expected: &str) {
    let reading = read(text);
    assert_eq!((description(&reading).as_str(), &reading.unread[..]), (expected, &[][..]), "{text}");
}

fn with_the_input(input: &str) -> String {
    format!("Some ants walk on a twig.\n\n## Input\n\n{input}\n\n## Output\n\nPrint the answer.\n")
}

fn with_a_sample(text: &str, sample: &str) -> String {
    format!("{text}\n## Sample Input 1\n\n```\n{sample}\n```\n")
}
