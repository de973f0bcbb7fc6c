//! Makes the tests of a plan. Each test's bytes depend only on the seed and its own line of the plan.

use crate::engine::draw;
use crate::engine::trial::{self, Fault};
use crate::exec::{Events, Pool, Runner};
use crate::load::corpus::SavedCase;
use crate::system::files;
use crate::task::{Planned, Problem, Program, Sample, TestSource};
use anyhow::{Context, Result, bail, ensure};
use generators::{Case, Rules, Seed, Size};
use std::collections::{HashMap, HashSet};

/// One test, with its bytes as the caller chose to keep them.
pub struct Made<K> {
    pub name: String,
    /// 0 for a sample.
    pub subtask: usize,
    pub origin: String,
    pub input: K,
    pub answer: K,
    pub input_hash: String,
    pub answer_hash: String,
    pub checked_by_brute: bool,
}

enum Source<'p> {
    Drawn(Case, Option<&'p Program>),
    Given(&'p Sample),
}

struct Job<'p> {
    subtask: usize,
    label: String,
    source: Source<'p>,
}

pub struct Builder<'a> {
    pub problem: &'a Problem,
    pub seed: Seed,
    pub corpus: &'a [SavedCase],
    pub events: &'a dyn Events,
}

impl Builder<'_> {
    /// `keep` takes each input and answer as it is made, so that they need not all be in memory.
    pub fn build<K: Send>(&self, pool: &mut Pool, keep: impl Fn(Vec<u8>) -> Result<K> + Sync) -> Result<Vec<Made<K>>> {
        let problem = self.problem;
        let reference =
            problem.reference().context("a test set needs answers; give a trusted `solution` or a --brute")?;
        let planned_generators = problem
            .plan
            .iter()
            .filter_map(|line| if let TestSource::Generator(program) = &line.source { Some(program) } else { None });
        let programs = [Some(reference), problem.brute(), problem.checker_program()].into_iter().flatten();
        pool.build(programs.chain(problem.generators()).chain(&problem.validator).chain(planned_generators))?;
        let saved = self.saved_cases()?;
        let jobs = self.jobs(problem.plan.iter(), &saved)?;
        self.events.phase("making tests", Some(jobs.len() as u64));
        let made = pool.map(&jobs, |job, runner| {
            let made = self
                .make(job, reference, runner, &keep)
                .with_context(|| format!("the test {} of subtask {}", job.label, job.subtask));
            self.events.step();
            made
        })?;
        let missing = made.iter().filter(|made| made.is_none()).count();
        if missing > 0 {
            self.events.warn(&format!("{missing} of {} tests are left out: no input fitted their subtask and the validator, or only a brute gives answers and it cannot afford them", made.len()));
        }
        let mut seen = HashSet::new();
        let mut is_new = |job: &Job, made: &Made<K>| {
            // A saved case goes into every subtask that it fits; nothing else appears twice.
            let in_subtask = seen.insert((made.input_hash.clone(), Some(made.subtask)));
            seen.insert((made.input_hash.clone(), None)) || in_subtask && job.label.starts_with("corpus")
        };
        let mut tests: Vec<Made<K>> =
            jobs.iter().zip(made).filter_map(|(job, made)| made.filter(|made| is_new(job, made))).collect();
        for run in tests.chunk_by_mut(|a, b| a.subtask == b.subtask) {
            let (digits, subtask_digits) =
                (run.len().to_string().len().max(2), problem.subtasks.len().to_string().len());
            run.iter_mut().zip(1..).for_each(|(test, number)| {
                test.name = format!("{:0subtask_digits$}-{number:0digits$}-{}", test.subtask, test.name)
            });
        }
        self.inspect(&tests)?;
        Ok(tests)
    }

    fn saved_cases(&self) -> Result<Vec<Sample>> {
        let sample = |case: &SavedCase| {
            Ok(Sample {
                name: case.name(),
                input: self.problem.cleaned(files::read(&case.input)?, &case.input.display())?,
                answer: None,
            })
        };
        self.corpus.iter().map(sample).collect()
    }

    fn jobs<'p>(&'p self, plan: impl Iterator<Item = &'p Planned>, saved: &'p [Sample]) -> Result<Vec<Job<'p>>> {
        let problem = self.problem;
        let given = |subtask, label: &str, sample| Job { subtask, label: label.into(), source: Source::Given(sample) };
        let mut jobs: Vec<Job> = problem.samples.iter().map(|sample| given(0, "sample", sample)).collect();
        let mut numbers: HashMap<(usize, String), u64> = HashMap::new();
        for line in plan {
            let (name, size, family, generator) = match &line.source {
                TestSource::File(sample) => {
                    jobs.push(given(line.subtask, "file", sample));
                    continue;
                }
                TestSource::Generator(generator) => (generator.name.as_str(), Size::Tiny, None, Some(generator)),
                TestSource::Family { family, size } => (
                    problem.model().context("nothing can draw inputs")?.families()[*family].name,
                    *size,
                    Some(*family),
                    None,
                ),
            };
            let label = if generator.is_some() { "generated".into() } else { format!("{name}-{size}") };
            for _ in 0..line.count {
                let next = numbers.entry((line.subtask, format!("{name} {size}"))).or_default();
                let case = Case { family, subtask: Some(line.subtask), ..Case::new(self.seed, size, *next) };
                jobs.push(Job { subtask: line.subtask, label: label.clone(), source: Source::Drawn(case, generator) });
                *next += 1;
            }
        }
        for subtask in 1..=problem.subtasks.len() {
            jobs.extend(
                saved
                    .iter()
                    .filter(|case| problem.fits(&case.input, Some(subtask)))
                    .map(|case| given(subtask, "corpus", case)),
            );
        }
        jobs.sort_by_key(|job| job.subtask);
        Ok(jobs)
    }

    fn make<K>(
        &self,
        job: &Job,
        reference: &Program,
        runner: &mut Runner,
        keep: &impl Fn(Vec<u8>) -> Result<K>,
    ) -> Result<Option<Made<K>>> {
        let problem = self.problem;
        let (input, origin, given_answer) = match &job.source {
            Source::Given(sample) => {
                draw::refusal(problem, runner, &sample.input)?
                    .map_or(Ok(()), |refusal| Err(anyhow::anyhow!("{}: {refusal}", sample.name)))?;
                (
                    sample.input.clone(),
                    if job.label == "corpus" { format!("corpus case {}", sample.name) } else { sample.name.clone() },
                    sample.answer.as_ref(),
                )
            }
            Source::Drawn(case, generator) => {
                // Generators and answers go into the set as they are, so they come from fresh processes.
                let Some(input) = draw::draw(problem, *generator, &mut runner.fresh(), case)?.input else {
                    return Ok(None);
                };
                match generator {
                    Some(generator) => (
                        problem.cleaned(input, generator)?,
                        format!("generator {}, case {}", generator.name, case.number),
                        None,
                    ),
                    None => {
                        let family = job.label.rsplit_once('-').map_or("", |(family, _)| family);
                        (
                            input,
                            format!(
                                "--subtask {} --family {family} --size {} --case {}",
                                job.subtask, case.size, case.number
                            ),
                            None,
                        )
                    }
                }
            }
        };
        if let Some(model) = problem.model() {
            model
                .validate(&input, Rules { subtask: Some(job.subtask).filter(|&subtask| subtask > 0), strict: true })?;
        }
        let patience = problem.fixed_brute_time.unwrap_or(problem.trusted_limits().time);
        let Some(answer) = trial::answer(problem, reference, &mut runner.fresh(), &input, patience)? else {
            return Ok(None);
        };
        let answer = files::normalized(answer);
        // A program is not asked about the largest tests, where it would only use up its time.
        let is_large =
            matches!(&job.source, Source::Drawn(case, _) if case.size >= Size::Large) && input.len() > 20_000;
        let brute = problem.brute().filter(|brute| problem.trusted().is_some() && (brute.is_function() || !is_large));
        let second = brute
            .map(|brute| trial::answer(problem, brute, runner, &input, problem.brute_time() / 2))
            .transpose()?
            .flatten();
        let opinions =
            [(second.as_ref(), brute.map(Program::to_string)), (given_answer, Some("the given answer".into()))];
        for (other, name) in opinions.into_iter().filter_map(|(other, name)| other.zip(name)) {
            if let Some((_, remark)) = trial::check(problem, runner, [&input, &answer, other])? {
                let what = format!("{reference} disagrees with {name}");
                bail!(Fault { what, errors: remark.unwrap_or_default().into(), input: Some(input) });
            }
        }
        Ok(Some(Made {
            name: job.label.clone(),
            subtask: job.subtask,
            origin,
            input_hash: files::sha256(&input),
            answer_hash: files::sha256(&answer),
            checked_by_brute: second.is_some() || problem.trusted().is_none(),
            input: keep(input)?,
            answer: keep(answer)?,
        }))
    }

    fn inspect<K>(&self, tests: &[Made<K>]) -> Result<()> {
        for subtask in 1..=self.problem.subtasks.len() {
            let answers: Vec<&String> =
                tests.iter().filter(|test| test.subtask == subtask).map(|test| &test.answer_hash).collect();
            ensure!(
                !answers.is_empty(),
                "subtask {subtask} would have no test of its own; give it some under [[tests]]"
            );
            if answers.iter().all(|answer| *answer == answers[0]) {
                self.events.warn(&format!(
                    "the answers of subtask {subtask} are all alike, so printing a constant would pass it"
                ));
            }
        }
        Ok(())
    }
}
