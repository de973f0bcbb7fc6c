//! An empty answer may be right, but a trusted program that gives no other is at fault.

use super::draw::draw;
use crate::assess::Reference;
use crate::exec::{Patience, Pool, Silence};
use crate::task::{Inputs, Problem};
use anyhow::{Result, bail};
use generators::{Case, Seed, Size};
use std::time::Duration;

/// It is given so many inputs to break its silence on, or as many as fit in this time.
const CHANCES: u64 = 200;
const CHANCES_TIME: Duration = Duration::from_secs(2);
const SIZES: [Size; 4] = [Size::Tiny, Size::Small, Size::Tiny, Size::Medium];

/// This must be called before any verdict that rests on the trusted program's answers.
pub fn ensure_answers_are_printed(problem: &Problem, pool: &mut Pool) -> Result<()> {
    let Some(reference) = problem.reference().filter(|_| !problem.is_interactive()) else { return Ok(()) };
    let can_draw = !matches!(problem.inputs, Inputs::Listed);
    let timer = pool.timer(Some(CHANCES_TIME));
    for (number, size) in (0..CHANCES).zip(SIZES.into_iter().cycle()) {
        let is_undecided = pool.silence(reference).is_some_and(|silence| silence.runs < CHANCES);
        if !can_draw || !is_undecided || timer.is_up() || pool.is_cancelled() {
            break;
        }
        let case = Case::new(Seed(0), size, number);
        let patience = Patience::Exactly(timer.left().unwrap_or_default());
        // Whatever goes wrong on these inputs is not what the user asked about.
        if let Ok(Some(input)) =
            draw(problem, problem.generator_of(&case), &mut pool.solo(), &case).map(|drawn| drawn.input)
        {
            let _ = Reference { problem, program: reference }.ask(&mut pool.solo(), &input, patience);
        }
    }
    match pool.silence(reference) {
        Some(Silence { written_file: Some(name), .. }) => {
            bail!(
                "{reference} never prints, and it wrote `{name}`; if the problem asks for files, give --input-file and --output-file"
            )
        }
        Some(Silence { runs, .. }) if can_draw && !pool.is_cancelled() => {
            bail!(
                "{reference} never prints: its output was empty on all {runs} inputs, so there is nothing to compare with"
            )
        }
        _ => Ok(()),
    }
}

/// Says whether waiting for more inputs is pointless: the answers go to a file.
pub fn answers_go_to_a_file(problem: &Problem, pool: &Pool) -> bool {
    problem
        .reference()
        .and_then(|reference| pool.silence(reference))
        .is_some_and(|silence| silence.written_file.is_some())
}
