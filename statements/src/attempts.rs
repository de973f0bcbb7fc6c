//! Holds a description to the samples. Where they refuse it, or the language does, one sentence may have been misread.

use crate::Sample;
use crate::describe::{self, Draft};
use crate::layout::Layout;
use crate::rules::Rule;
use crate::sentence::Sentence;
use generators::{Described, Model, Rules};

/// Each takes an analysis, and a reading of the samples.
const MOST_ATTEMPTS: usize = 40;

pub struct Attempt {
    pub draft: Draft,
    pub model: Option<Described>,
    pub misfit: Option<String>,
}

impl Attempt {
    fn holds(&self) -> bool {
        self.model.is_some() && self.misfit.is_none()
    }
}

/// A sentence that has to be left out is unread.
pub fn best(layout: &Layout, sentences: &[Sentence], rules: &[Rule], samples: &[Sample]) -> Attempt {
    let without = |left_out: Option<usize>| {
        let kept: Vec<Rule> = rules.iter().filter(|rule| Some(rule.sentence) != left_out).cloned().collect();
        let mut draft = describe::draft(layout, sentences, &kept);
        draft.unread.extend(left_out);
        let model = draft.tree.take().and_then(|tree| Described::built(tree).ok());
        Attempt { misfit: model.as_ref().and_then(|model| misfit(model, samples)), model, draft }
    };
    let whole = without(None);
    if whole.holds() {
        return whole;
    }
    let mut suspects: Vec<usize> = rules.iter().map(|rule| rule.sentence).collect();
    suspects.dedup();
    let others =
        suspects.into_iter().take(MOST_ATTEMPTS).map(|sentence| without(Some(sentence))).filter(Attempt::holds);
    others.min_by_key(|attempt| attempt.draft.remarks.len()).unwrap_or(whole)
}

fn misfit(model: &Described, samples: &[Sample]) -> Option<String> {
    samples.iter().zip(1..).find_map(|(sample, number)| {
        let error = model.validate(sample.input.as_bytes(), Rules::of(None)).err()?;
        Some(format!("Sample {number} does not fit the description: {error}.").replace(char::is_control, " "))
    })
}
