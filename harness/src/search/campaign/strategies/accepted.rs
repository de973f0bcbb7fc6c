//! Draws inputs like those that the validator accepts, where it knows a rule that the description lacks. Luck meets such
//! a rule only on small inputs. But a shape that keeps it at one size mostly keeps it at the next, so shapes are sifted
//! from size to size.

use super::{Learner, LearnerTurn, Strategy};
use crate::exec::Pool;
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::task::Layer;
use anyhow::Result;
use generators::steer::{Pattern, Suggested};
use generators::{Case, Model, Size};

/// Each step has a size, its counts, and the most shapes that get that far.
const STEPS: [(Size, Option<usize>, usize); 4] = [
    (Size::Tiny, Some(10), usize::MAX),
    (Size::Small, Some(40), 24),
    (Size::Medium, Some(600), 8),
    (Size::Max, None, 2),
];

struct Accepted<'a> {
    campaign: &'a Campaign<'a>,
    model: &'a dyn Model,
    rounds: u64,
}

pub fn new<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    let applies = campaign.submission.problem.has_validator() && campaign.plan.family.is_none();
    let learner = Accepted { campaign, model: campaign.model()?, rounds: 0 };
    applies.then(|| Strategy::learning(Layer::Random, Size::Medium, learner))
}

impl Learner for Accepted<'_> {
    /// Has no more once the validator accepts most shapes up to the medium size: plain draws then do.
    fn generation(&mut self, turn: LearnerTurn, pool: &mut Pool) -> Result<Option<Vec<Candidate>>> {
        let plan = self.campaign.plan;
        let like = Case { seed: plan.seed_of_generations(), ..plan.case(Size::Max, 0) };
        let mut patterns = Pattern::of_each_family(self.model, &like, self.rounds);
        patterns.retain(|pattern| self.model.families()[self.model.family_of(&pattern.case)].killer.is_none());
        self.rounds += 1;
        let (mut generation, mut accepted_share) = (Vec::new(), 1.0);
        for (size, cap, most) in STEPS {
            if size == Size::Max && accepted_share > 0.5 {
                return Ok(None);
            }
            // The styles come first, and would take every place in every round.
            let turned = (self.rounds as usize - 1) * most.min(patterns.len()) % patterns.len().max(1);
            patterns.rotate_left(turned);
            patterns.truncate(most);
            let accepted = turn.map(pool, &patterns, |pattern, runner| {
                let input = pattern.input(self.model, cap)?;
                turn.is_accepted(runner, &input, size).then(|| (pattern.clone(), input))
            })?;
            accepted_share *= accepted.len() as f64 / patterns.len().max(1) as f64;
            patterns = accepted.iter().map(|(pattern, _)| pattern.clone()).collect();
            if size >= Size::Medium && !accepted.is_empty() {
                turn.note_news();
            }
            generation.extend(accepted.into_iter().map(|(pattern, input)| self.candidate(&pattern, size, input)));
        }
        Ok(Some(generation))
    }
}

impl Accepted<'_> {
    fn candidate(&self, pattern: &Pattern, size: Size, input: Vec<u8>) -> Candidate {
        let family = self.model.families()[self.model.family_of(&pattern.case)].name;
        let how = format!("a shape of the family {family} that the validator accepts");
        Candidate::aimed(Case { size, ..pattern.case }, Layer::Random, Some(Suggested { input, how }), Asking::Bold)
    }
}
