//! How varied the answers of a set are.

use super::text::{counted, visible};
use crate::task::AnswerSpread;
use serde::Serialize;

pub fn line(spread: &AnswerSpread) -> String {
    let mut text = format!("answers: {} different in {}", spread.different, counted(spread.tests as u64, "test"));
    text.extend(spread.commonest.as_ref().map(|(answer, count)| format!("; {count} are `{}`", visible(answer))));
    text.extend(
        spread.numbers.filter(|[least, most]| least < most).map(|[least, most]| format!("; from {least} to {most}")),
    );
    text
}

/// This is the schema of `answers` in the JSON. A number may have more digits than a reader of JSON keeps.
#[derive(Serialize)]
pub struct AnswersObject {
    tests: usize,
    different: usize,
    commonest: Option<String>,
    commonest_count: usize,
    least: Option<String>,
    greatest: Option<String>,
}

pub fn json(AnswerSpread { tests, different, commonest, numbers }: &AnswerSpread) -> AnswersObject {
    let [least, greatest] = [0, 1].map(|end| numbers.map(|ends| ends[end].to_string()));
    let (commonest, commonest_count) =
        commonest.as_ref().map_or((None, 0), |(answer, count)| (Some(answer.clone()), *count));
    AnswersObject { tests: *tests, different: *different, commonest, commonest_count, least, greatest }
}
