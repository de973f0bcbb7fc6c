//! Searches for a small edit that makes a wrong solution right.
//!
//! A false repair is worse than none. So the edits are first screened on a bank of failing and passing cases, many in one
//! build, and one that is left counts only once it has passed a search of its own, in a build of its own.

mod bank;
mod clues;
mod draws;
mod pace;
mod proof;
mod screen;
mod strays;

pub use bank::Known;
pub use proof::Proof;

use crate::assess::Submission;
use crate::build::SourceText;
use crate::exec::{Pool, Timer};
use crate::search::copies::Copies;
use crate::search::mutants::fixes::{Counts, Fix, fixes_of};
use crate::search::mutants::{Grammar, Syntax};
use crate::system::files;
use crate::task::{Failure, Program, Role, Tracing, Verdict};
use anyhow::Result;
use bank::Bank;
use generators::Seed;
use screen::Screen;
use std::collections::BTreeSet;
use std::time::Duration;

pub const USUAL_TIME: Duration = Duration::from_secs(5);
const MOST_SHOWN: usize = 3;
/// Judges take no longer source.
const MOST_BYTES: usize = 512 << 10;
/// An edit that is left when the time is up is still put to the test, until the time has run over by this factor.
const OVERTIME: f64 = 1.5;
/// On a small input the solution gets this long, and so many times what it has taken on the failing one.
const TIME_ON_A_SMALL_INPUT: Duration = Duration::from_millis(250);
const TIMES_THE_FAILING_RUN: u32 = 4;
/// Where the cases are few, many edits pass them by chance. Only one with these odds is worth a word then.
const LEAST_ODDS_OF_A_LEAD: f32 = 0.2;
/// It shows nothing that a line is reached only by failing cases, unless so many passing ones were watched.
const LEAST_PASSING: usize = 10;

#[derive(Clone, Copy)]
pub struct RepairJob<'a> {
    pub submission: Submission<'a>,
    pub source: &'a SourceText,
    pub failure: &'a Failure,
    /// These are the samples, the saved cases or the tests.
    pub known: &'a [Known],
    /// A crash, a compiler's warning or a self-check points at these lines.
    pub blamed_lines: &'a [usize],
    pub seed: Seed,
    pub subtask: Option<usize>,
    pub time: Duration,
}

pub struct Repairs {
    /// This is the source as it was run, with plain line ends.
    pub source: String,
    pub outcome: Outcome,
    pub tried: usize,
    /// Time ran out before so many edits.
    pub untried: usize,
    /// Most failing cases reach these lines, and no passing one does.
    pub suspect_lines: Vec<usize>,
    /// So many failing and passing cases were watched for that.
    pub watched: Counts,
}

pub enum Outcome {
    /// Each is the whole source with one repair. They are on different lines, and the likeliest comes first.
    Found(Vec<String>, Proof),
    /// The cases are too few to tell the edits on these lines apart.
    Ambiguous {
        lines: Vec<usize>,
    },
    /// An edit has passed so many cases, and there was no time for the rest.
    Unproven {
        cases: usize,
    },
    /// An unchanged copy of the source does not fail as the solution does.
    CannotBeTried,
    NotFound,
}

impl Repairs {
    pub fn sources(&self) -> &[String] {
        if let Outcome::Found(sources, _) = &self.outcome { sources } else { &[] }
    }
}

impl RepairJob<'_> {
    /// Gives `None` where no repair is looked for: for a failure of another kind, or a source that cannot be edited.
    pub fn run(self, pool: &mut Pool) -> Result<Option<Repairs>> {
        let RepairJob { submission, source, failure, .. } = self;
        let is_of_its_kind = matches!(failure.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError);
        let can_be_edited = submission.solution.path().is_some() && source.text.len() <= MOST_BYTES;
        // A self-check names its line itself, and has no answer that an edit could be held to.
        let applies = is_of_its_kind && failure.objection().is_none() && can_be_edited && !self.time.is_zero();
        let Some(grammar) = Grammar::of(&source.path).filter(|_| applies) else { return Ok(None) };
        let syntax = &Syntax::parse(&source.text, grammar)?;
        let name = files::file_name(&source.path);
        let extension = name.rsplit('.').next().unwrap_or_default();
        let copies = Copies { template: source.template(submission.solution), syntax, extension, ends_loops: true };
        pool.events().phase("looking for a repair; Ctrl-C skips this", None);
        self.search(&copies, pool).map(Some)
    }

    fn search(self, copies: &Copies, pool: &mut Pool) -> Result<Repairs> {
        let timer = &pool.timer(Some(self.time));
        let drafts = &Copies { template: self.draft_of(&copies.template), ..*copies };
        let marked = clues::begin_marked_copy(drafts, pool);
        let bank = &mut Bank::gather(self, pool)?;
        let clues = clues::of(self, bank, &marked, pool)?;
        let mut fixes = fixes_of(copies.syntax, &clues);
        pool.check_cancelled()?;
        // With no answer, any edit that hides a crash would pass.
        fixes.retain(|fix| fix.only_makes_room || self.is_judged());
        let is_only_a_lead = !self.can_compare_draws() && !proof::are_enough(bank.compared(), bank.counts().failing);
        fixes.retain(|fix| fix.odds >= LEAST_ODDS_OF_A_LEAD || !is_only_a_lead);
        let mut screen = Screen::new(self, drafts, &fixes, pool)?;
        let outcome = match is_only_a_lead {
            true => self.leads(&mut screen, bank, copies, timer, pool)?,
            false => self.repairs(&mut screen, bank, copies, timer, pool)?,
        };
        let (tried, untried) = screen.progress();
        let watched = clues.spectrum.cases();
        let suspect_lines =
            if watched.passing >= LEAST_PASSING { clues.spectrum.only_in_failures() } else { Vec::new() };
        Ok(Repairs { source: copies.syntax.text.clone(), outcome, tried, untried, suspect_lines, watched })
    }

    /// Screens until some edits are left, and puts the likeliest to the test. What fails one joins the bank.
    fn repairs(
        self,
        screen: &mut Screen,
        bank: &mut Bank,
        copies: &Copies,
        timer: &Timer,
        pool: &mut Pool,
    ) -> Result<Outcome> {
        loop {
            screen.until_some_survive(bank, timer, pool)?;
            let contenders = screen.take_the_likeliest(MOST_SHOWN);
            match proof::prove(self, &contenders, copies, bank, pool)? {
                // More time would tell, so a guess is not shown.
                Outcome::Found(_, proof) if proof.is_only_a_lead() => {
                    return Ok(Outcome::Unproven { cases: proof.cases });
                }
                Outcome::NotFound if !contenders.is_empty() && timer.elapsed() < self.time.mul_f64(OVERTIME) => {
                    screen.survivors_again(bank, pool)?
                }
                outcome => return Ok(outcome),
            }
        }
    }

    /// Few cases cannot put an edit to the test. They can still single one out, if nearly all others fail them.
    fn leads(
        self,
        screen: &mut Screen,
        bank: &mut Bank,
        copies: &Copies,
        timer: &Timer,
        pool: &mut Pool,
    ) -> Result<Outcome> {
        screen.all(bank, timer, pool)?;
        let lines: BTreeSet<usize> = screen.survivors().map(|fix| fix.line).collect();
        if lines.len() > MOST_SHOWN {
            return Ok(Outcome::Ambiguous { lines: lines.into_iter().collect() });
        }
        let contenders: Vec<&Fix> = screen.take_the_likeliest(MOST_SHOWN);
        proof::prove(self, &contenders, copies, bank, pool)
    }

    /// A draft is on trial for its output alone, so no fast run of it is repeated for being near a limit.
    fn draft_of(self, template: &Program) -> Program {
        let copy = template.in_role(Role::Rival);
        if self.source.tracings.contains(&Tracing::Draft) { copy.traced(Tracing::Draft) } else { copy }
    }

    fn time_on_a_small_input(self) -> Duration {
        (TIME_ON_A_SMALL_INPUT + TIMES_THE_FAILING_RUN * self.failure.run.cpu).min(self.submission.problem.limits.time)
    }

    /// Says whether anything knows what is right on the failing input.
    fn is_judged(self) -> bool {
        self.failure.answer.is_some() || self.submission.problem.judges().next().is_some()
    }

    /// An input that may be invalid must not decide against an edit.
    fn can_draw(self) -> bool {
        let problem = self.submission.problem;
        !problem.families().is_empty() && !problem.may_break_its_statement()
    }

    fn can_compare_draws(self) -> bool {
        let problem = self.submission.problem;
        self.can_draw() && (problem.reference().is_some() || problem.judges().next().is_some())
    }
}
