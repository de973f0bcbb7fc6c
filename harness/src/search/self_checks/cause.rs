//! Narrows an objection down to one declaration or expression.

use super::inspection::{Found, Inspection};
use super::twin::Kind;
use super::twins::Twins;
use super::{SelfChecks, outputs};
use crate::exec::{Pool, Timer};
use crate::search::mutants::twins::{Rewrite, Site, culprit};
use crate::system::files;
use crate::task::{Cause, Failure, Objection, Overflow, Tracing};
use anyhow::Result;
use std::collections::BTreeSet;
use std::time::Duration;

/// Each step takes a build.
const MOST_TIME: Duration = Duration::from_secs(30);
const MOST_TRIED_ONE_BY_ONE: usize = 6;

struct Narrowing<'a> {
    checks: &'a SelfChecks<'a>,
    twins: &'a Twins,
    rewrite: &'a Rewrite,
    /// Its sites set memory that the twin fills.
    is_filled: bool,
    failure: &'a Failure,
    /// The whole twin has printed this.
    output: &'a [u8],
    timer: Timer,
}

pub fn of_undefined(checks: &SelfChecks, objection: &Objection, pool: &Pool) -> Option<Cause> {
    let source = pool.source(checks.submission.solution)?;
    let line = objection.undefined()?.crash.line_in(&files::file_name(&source.path))?;
    let file = source.name_for(checks.submission.solution);
    Some(Cause { file, line, culprit: None, types: None, listing: listing(&source.text, [line]) })
}

pub fn of_found<'a>(
    checks: &'a SelfChecks<'a>,
    found: &'a Found,
    failure: &'a Failure,
    pool: &mut Pool,
) -> Result<Option<Cause>> {
    let (Some(twins), Some(twin), Some(second)) = (&checks.twins, &found.twin, found.objection.outputs().first())
    else {
        return Ok(of_undefined(checks, &found.objection, pool));
    };
    let narrowing = Narrowing {
        checks,
        twins,
        rewrite: &twin.rewrite,
        is_filled: twin.kind == Kind::Filled,
        failure,
        output: &second.output,
        timer: pool.timer(Some(MOST_TIME)),
    };
    let solution = checks.submission.solution;
    let file = pool.source(solution).map(|source| source.name_for(solution)).unwrap_or_default();
    let cured: Vec<&Overflow> = found.cured.iter().filter(|overflow| overflow.is_in(files::last_part(&file))).collect();
    let overflow = narrowing.overflow_that_matters(&cured, pool)?;
    let site = match overflow {
        Some(overflow) => Some(culprit(&twins.syntax, overflow)),
        None if narrowing.is_about_a_format(pool)? => {
            Narrowing { rewrite: &twin.rewrite.of_the_formats(), ..narrowing }.site_that_matters(pool)?
        }
        None => narrowing.site_that_matters(pool)?,
    };
    Ok(site.map(|Site { line, names, types, .. }| Cause {
        file,
        line,
        culprit: (!names.is_empty()).then(|| names.join(", ")),
        types,
        listing: listing(&twins.syntax.text, [line, overflow.map_or(line, |overflow| overflow.line)]),
    }))
}

fn listing<const N: usize>(source: &str, lines: [usize; N]) -> Vec<(usize, String)> {
    let with_its_text = |line: usize| Some((line, source.lines().nth(line.checked_sub(1)?)?.into()));
    BTreeSet::from(lines).into_iter().filter_map(with_its_text).collect()
}

impl Narrowing<'_> {
    /// Gives what a twin prints with only some sites, for each choice of them that compiles.
    fn outputs(&self, choices: &[Vec<&Site>], pool: &mut Pool) -> Result<Vec<Option<Vec<u8>>>> {
        let selection = self.checks.thorough();
        pool.map(choices, |sites, runner| {
            let copy = self.twins.copy(&self.rewrite.with_only(sites, &self.twins.syntax));
            let copy = if self.is_filled { copy.traced(Tracing::Filled) } else { copy };
            let Failure { input, run, .. } = self.failure;
            Inspection::of(selection, &mut runner.fresh(), input, run).output_of(&copy, input)
        })
    }

    /// Says for each choice whether it does what the twin does. Setting memory to zero undoes that instead.
    fn suffice(&self, choices: &[Vec<&Site>], pool: &mut Pool) -> Result<Vec<bool>> {
        let is_the_twins =
            |output: &[u8]| outputs::difference(self.checks.submission.problem, output, self.output).is_none();
        let suffices = |output: Option<Vec<u8>>| output.is_some_and(|it| is_the_twins(&it) != self.is_filled);
        Ok(self.outputs(choices, pool)?.into_iter().map(suffices).collect())
    }

    fn is_about_a_format(&self, pool: &mut Pool) -> Result<bool> {
        Ok(!self.rewrite.of_the_formats().sites.is_empty() && self.suffice(&[Vec::new()], pool)? == [true])
    }

    /// Gives the first whose line, once it is widened, changes the output; or else the first of all.
    fn overflow_that_matters<'o>(&self, cured: &[&'o Overflow], pool: &mut Pool) -> Result<Option<&'o Overflow>> {
        let sites = &self.rewrite.sites;
        if cured.len() < 2 || sites.is_empty() {
            return Ok(cured.first().copied());
        }
        let about = |overflow: &&Overflow| {
            let line = self.twins.syntax.text.lines().nth(overflow.line - 1).unwrap_or_default();
            let words: Vec<&str> = line.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
            let is_named = |site: &&Site| site.names.iter().any(|name| words.contains(&name.as_str()));
            sites.iter().filter(|site| site.line == overflow.line || is_named(site)).collect()
        };
        let choices: Vec<Vec<&Site>> = cured.iter().take(MOST_TRIED_ONE_BY_ONE).map(about).collect();
        let differs =
            |output: &Option<Vec<u8>>| output.as_ref().is_some_and(|output| *output != self.failure.run.output);
        Ok(Some(cured[self.outputs(&choices, pool)?.iter().position(differs).unwrap_or(0)]))
    }

    /// Halves the sites. Where neither half is enough, the first is kept, and the search is for what it lacks.
    fn site_that_matters(&self, pool: &mut Pool) -> Result<Option<Site>> {
        let (mut kept, mut left): (Vec<&Site>, Vec<&Site>) = (Vec::new(), self.rewrite.sites.iter().collect());
        let mut is_known_to_suffice = left.len() == 1 && !self.is_filled;
        while left.len() > 1 && !self.timer.is_up() {
            let later = left.split_off(left.len() / 2);
            match self.suffice(&[[&kept[..], &left].concat(), [&kept[..], &later].concat()], pool)?[..] {
                [true, _] => is_known_to_suffice = true,
                [_, true] => (left, is_known_to_suffice) = (later, true),
                _ => kept.extend(std::mem::replace(&mut left, later)),
            }
        }
        let [site] = left[..] else { return Ok(None) };
        if !is_known_to_suffice && self.suffice(&[[&kept[..], &[site]].concat()], pool)? != [true] {
            return Ok(None);
        }
        let finer = &site.finer[..site.finer.len().min(MOST_TRIED_ONE_BY_ONE)];
        let choices: Vec<Vec<&Site>> = finer.iter().map(|one| [&kept[..], &[one]].concat()).collect();
        let one = self.suffice(&choices, pool)?.iter().position(|&suffices| suffices);
        Ok(Some(one.map_or(site, |nth| &finer[nth]).clone()))
    }
}
